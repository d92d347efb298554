//! The findings across the archive, likeliest faults first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::AuditQuery;
use super::copy_finder::CopyFinder;
use super::finding_index::{FindingIndex, Line};
use crate::archive::catalogue::{Catalogue, Facet, Sort};
use crate::archive::{Archive, Result, indexes};
use crate::compare::{FindingKind, Reported, Standing};
use crate::export::comparison::AuditLine;

pub struct Audit {
    pub catalogue: Arc<Catalogue>,
    /// As asked, but with games given by their keys.
    pub query: AuditQuery,
    /// How many findings each kind has, given the rest of the query.
    pub kinds: BTreeMap<FindingKind, usize>,
    /// The same for each standing.
    pub standings: BTreeMap<Standing, usize>,
    /// How many records have a finding that is listed.
    pub records: usize,
    finding_index: Arc<FindingIndex>,
    /// Places in the index.
    listed: Vec<u32>,
}

impl Audit {
    pub fn total(&self) -> usize {
        self.listed.len()
    }

    /// The first place from this one on that nobody has ruled on.
    pub fn unreviewed_from(&self, place: usize) -> Option<usize> {
        let further = self
            .lines()
            .skip(place)
            .position(|line| line.tag.standing == Standing::Unreviewed)?;
        Some(place + further)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.listed
            .iter()
            .map(|&place| &self.finding_index.lines[place as usize])
    }
}

impl Archive {
    pub fn audit(&self, query: AuditQuery) -> Result<Audit> {
        let matches = self.select(&query.records)?;
        let catalogue = Arc::clone(&matches.catalogue);
        let finding_index = finding_index(&catalogue, query.suggestions_only);
        let (mut order, mut unseen) = (
            vec![None; catalogue.cards().len()],
            vec![true; catalogue.cards().len()],
        );
        (0u32..)
            .zip(matches.cards())
            .for_each(|(nth, card)| order[card.position()] = Some(nth));
        let (mut kinds, mut standings, mut listed, mut records) =
            (BTreeMap::new(), BTreeMap::new(), Vec::new(), 0);
        for (place, line) in (0..).zip(&finding_index.lines) {
            let (card, tag, origins) = (line.card as usize, line.tag, &query.origins);
            if order[card].is_none()
                || !origins.is_empty() && !origins.iter().any(|&own| tag.is_from(own))
            {
                continue;
            }
            let has_kind = query.kinds.is_empty() || query.kinds.contains(&tag.kind);
            let has_standing = query.admits_standing(tag.standing);
            if has_standing {
                *kinds.entry(tag.kind).or_default() += 1;
            }
            if has_kind {
                *standings.entry(tag.standing).or_default() += 1;
            }
            if has_kind && has_standing {
                listed.push(place);
                records += usize::from(std::mem::take(&mut unseen[card]));
            }
        }
        if query.records.sort != Sort::Relevance {
            listed.sort_by_key(|&place| order[finding_index.lines[place as usize].card as usize]);
        }
        Ok(Audit {
            catalogue,
            query: AuditQuery {
                records: matches.query,
                ..query
            },
            kinds,
            standings,
            records,
            finding_index,
            listed,
        })
    }

    /// Where a record's finding is listed, counted from 0.
    pub fn place_in_audit(&self, audit: &Audit, id: &str, key: &str) -> Result<Option<usize>> {
        let card = audit.catalogue.card(id).map(|card| card.position() as u32);
        let own = (audit.lines().enumerate()).filter(|(_, line)| Some(line.card) == card);
        let (places, lines): (Vec<_>, Vec<_>) = own.unzip();
        let mut copies = CopyFinder::new(audit.catalogue.change.id);
        let findings = self.worded(audit, &mut copies, &lines)?;
        let at = findings.iter().position(|own| own.key() == key);
        Ok(at.map(|at| places[at]))
    }

    /// A stretch of an audit with its words.
    pub fn audit_lines(
        &self,
        audit: &Audit,
        stretch: Range<usize>,
    ) -> impl Iterator<Item = Result<AuditLine>> {
        let places = audit
            .listed
            .get(stretch.start..stretch.end.min(audit.total()))
            .unwrap_or_default();
        let catalogue = &audit.catalogue;
        let mut copies = CopyFinder::new(catalogue.change.id);
        let batch = move |places: &[u32]| -> Result<Vec<AuditLine>> {
            let lines = places
                .iter()
                .map(|&place| &audit.finding_index.lines[place as usize])
                .collect_vec();
            let findings = self.worded(audit, &mut copies, &lines)?;
            let shown = lines.iter().zip(findings).map(|(line, finding)| {
                let card = &catalogue.cards()[line.card as usize];
                let games = catalogue.values_of(card, Facet::Game);
                AuditLine {
                    id: card.id.to_string(),
                    game: games.map(|game| &game.text).join(", "),
                    finding,
                }
            });
            Ok(shown.collect())
        };
        places.chunks(indexes::BATCH).map(batch).flatten_ok()
    }

    fn worded(
        &self,
        audit: &Audit,
        copies: &mut CopyFinder,
        lines: &[&Line],
    ) -> Result<Vec<Reported>> {
        let cards = audit.catalogue.cards();
        self.read(|db| audit.finding_index.worded(self, db, cards, copies, lines))
    }
}

/// Made at a catalogue's first audit.
fn finding_index(catalogue: &Catalogue, suggestions_only: bool) -> Arc<FindingIndex> {
    let make = || FindingIndex::of(catalogue.cards(), suggestions_only).into();
    Arc::clone(catalogue.findings[usize::from(suggestions_only)].get_or_init(make))
}
