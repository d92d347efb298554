//! Moves a catalogue's contents from one state of the archive to another, reading only the records that differ.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::card::Particulars;
use super::column::{Additions, Column};
use super::order::{merged, natural_key};
use super::years::PERIODS;
use super::{Card, Facet, places};
use crate::archive::comparisons::profile::{Profile, Profiler};
use crate::archive::comparisons::{Assessment, Assessor};
use crate::archive::{Archive, Result, Revision, indexes};
use crate::gazetteer::{Gazetteer, Whereabouts};
use crate::record::{Date, Record};
use crate::store::comparisons::{labels, reviews};
use crate::store::{Db, placings, revisions, rulesets, suppressions};

#[derive(Clone, Serialize, Deserialize)]
pub struct Contents {
    /// The change after which the archive stood so.
    pub as_of: i32,
    pub cards: Vec<Card>,
    /// One for each facet, in the order of `Facet`.
    pub columns: Vec<Column>,
    pub gazetteer: Gazetteer,
}

/// Before the first change.
impl Default for Contents {
    fn default() -> Self {
        Self {
            as_of: 0,
            cards: Vec::new(),
            columns: vec![Column::default(); Facet::VARIANTS.len()],
            gazetteer: Gazetteer::default(),
        }
    }
}

/// The ids of the records whose revision, rulesets, reviews, labels or suppressions may differ between two states, in either order.
pub fn touched(db: &mut Db, one: i32, other: i32) -> Result<HashSet<String>> {
    let (after, until) = (one.min(other), one.max(other));
    let mut ids = HashSet::from_iter(revisions::revised_between(db, after, until)?);
    ids.extend(reviews::reviewed_between(db, after, until)?);
    ids.extend(labels::labelled_between(db, after, until)?);
    let masked = suppressions::between(db, after, until)?;
    ids.extend(masked.into_iter().map(|own| own.record));
    if !rulesets::may_differ(db, after, until)? {
        return Ok(ids);
    }
    let mut current = |as_of| -> Result<HashSet<_>> {
        let listings = rulesets::current(db, as_of)?.into_iter();
        Ok(listings.map(|own| (own.evidence, own.revision)).collect())
    };
    let (earlier, later) = (current(after)?, current(until)?);
    let differing = earlier.symmetric_difference(&later);
    ids.extend(differing.filter_map(|(evidence, _)| evidence.clone()));
    Ok(ids)
}

impl Contents {
    pub fn moved_to(mut self, archive: &Archive, db: &mut Db, as_of: i32) -> Result<Self> {
        let mut touched = touched(db, self.as_of, as_of)?;
        let gazetteer = Gazetteer::with(placings::standing(db, as_of)?);
        touched.extend(self.moved_by(&gazetteer));
        self.gazetteer = gazetteer;
        if touched.is_empty() {
            return Ok(Self { as_of, ..self });
        }
        let first_new = self.cards.len() as u32;
        let gone = self
            .cards
            .extract_if(.., |card| touched.contains(&*card.id));
        let printed = |card: &Card| Some((card.id.clone(), card.assessment.fingerprint()?));
        let gone: HashSet<_> = gone.filter_map(|card| printed(&card)).collect();
        let mut rows = Vec::new();
        for id in touched {
            rows.extend(revisions::standing_row(db, &id, as_of)?);
        }
        rows.sort_unstable();

        let (new, additions) = read_cards(archive, db, as_of, &self.gazetteer, &rows, first_new)?;
        let come: HashSet<_> = new.iter().filter_map(printed).collect();
        let stirred = gone.symmetric_difference(&come);
        let stirred: HashSet<i64> = stirred.map(|(_, (description, _))| *description).collect();
        let mut assessor = Assessor::new(archive, as_of);
        for card in &mut self.cards {
            if card.assessment.hangs_on(&stirred) {
                let assessment = assessor.assess(db, &[(&*card.id, card.row)])?.remove(0);
                Arc::make_mut(&mut card.particulars).assessment = assessment;
            }
        }

        let mut cards = merged(self.cards, new, |card| natural_key(&card.id));
        let origins = (0..)
            .zip(&mut cards)
            .map(|(position, card)| std::mem::replace(&mut card.position, position))
            .collect_vec();
        let columns = itertools::izip!(Facet::VARIANTS, self.columns, additions)
            .map(|(&facet, column, added)| match facet {
                Facet::Findings => findings(&cards),
                _ => column.revised(facet, added, &origins),
            })
            .collect();
        Ok(Self {
            as_of,
            cards,
            columns,
            gazetteer: self.gazetteer,
        })
    }
}

/// Cards with positions from `first` on, and their texts in each facet.
fn read_cards(
    archive: &Archive,
    db: &mut Db,
    as_of: i32,
    gazetteer: &Gazetteer,
    rows: &[i32],
    first: u32,
) -> Result<(Vec<Card>, Vec<Additions>)> {
    let mut assessor = Assessor::new(archive, as_of);
    let profiler = Profiler::new(archive, as_of);
    let mut cards = Vec::with_capacity(rows.len());
    let mut additions = Vec::from_iter(Facet::VARIANTS.iter().map(|_| Additions::default()));
    for batch in rows.chunks(indexes::BATCH) {
        let loaded = revisions::load(db, batch)?;
        let named = loaded.iter().map(|own| (own.record.id.as_str(), own.id));
        let assessments = assessor.assess(db, &named.collect_vec())?;
        for (revision, assessment) in loaded.into_iter().zip(assessments) {
            let Revision {
                id: row, record, ..
            } = revision;
            let profile = profiler.profile(db, row, &record)?;
            let whereabouts = gazetteer.whereabouts(&record);
            let particulars = Particulars {
                id: record.id.as_str().into(),
                years: record.date.as_ref().and_then(Date::years),
                has_ends: (record.date.as_ref()).map_or([false; 2], |date| {
                    [date.start.is_some(), date.end.is_some()]
                }),
                points: record.points.as_slice().into(),
                middles: whereabouts.middles.as_slice().into(),
                family: profile.family.as_deref().map(Box::from),
                game_family: profile.game_family.as_deref().map(Box::from),
                aliases: record.game_aliases.join("\n").into(),
                unlisted: profile.unlisted.iter().map(|own| own[..].into()).collect(),
                assessment,
            };
            let card = Card {
                row,
                position: first + cards.len() as u32,
                particulars: particulars.into(),
            };
            let is_playable =
                !crate::archive::rulesets::of_record(db, &record.id, as_of)?.is_empty();
            for (added, &facet) in additions.iter_mut().zip(Facet::VARIANTS) {
                added.add_card(texts(
                    facet,
                    &record,
                    &profile,
                    &whereabouts,
                    &card,
                    is_playable,
                ));
            }
            cards.push(card);
        }
    }
    Ok((cards, additions))
}

fn texts<'a>(
    facet: Facet,
    record: &'a Record,
    profile: &'a Profile,
    whereabouts: &Whereabouts,
    card: &Card,
    is_playable: bool,
) -> Vec<&'a str> {
    let all = |texts: &'a [String]| texts.iter().map(String::as_str).collect();
    let overlaps = |first, last| {
        card.years
            .is_some_and(|(start, end)| start <= last && first <= end)
    };
    match facet {
        Facet::Game => vec![&record.game],
        Facet::Type => all(record.kind.as_slice()),
        Facet::Period => PERIODS
            .into_iter()
            .filter_map(|(name, first, last)| overlaps(first, last).then_some(name))
            .collect(),
        Facet::Region => all(&record.regions),
        Facet::Source => record.sources.iter().map(|own| &*own.text).collect(),
        Facet::Playable => vec![yes_or_no(is_playable)],
        Facet::Rule => profile.features.iter().map(|own| &*own.key).collect(),
        // These hang on other records too.
        Facet::Findings | Facet::Family => Vec::new(),
        Facet::Age => all(&record.ages),
        Facet::Gender => all(&record.genders),
        Facet::Status => all(&record.social_status),
        Facet::Space => all(&record.spaces),
        Facet::Confidence => all(record.confidence_text.as_slice()),
        Facet::Area | Facet::Country | Facet::Province | Facet::Mapped => {
            places::texts(facet, record, whereabouts)
        }
    }
}

/// Made anew for all cards, since one record can make another's description a copy.
fn findings(cards: &[Card]) -> Column {
    let flags = Assessment::have_findings(cards.iter().map(|card| &card.assessment));
    let added = Additions::of_flags(flags, [yes_or_no(false), yes_or_no(true)]);
    let origins = (0..cards.len() as u32).collect_vec();
    Column::default().revised(Facet::Findings, added, &origins)
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}
