//! The kind and rank of every finding in the archive, held in memory so that the audit can be ordered and counted at once.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::copy_finder::CopyFinder;
use super::lookup::shelve;
use crate::archive::catalogue::Card;
use crate::archive::labels::reviewed_or_labelled;
use crate::archive::{Archive, Result, Revision, indexes};
use crate::compare::{FindingKind, Labelling, Origin, Reported, Standing, copied};
use crate::store::comparisons::{findings, fingerprints};
use crate::store::{Db, revisions};

#[derive(Default)]
pub struct FindingIndex {
    /// Likeliest first, and then in the order of the records' ids.
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    /// The record's place among the catalogue's cards.
    pub card: u32,
    pub kind: FindingKind,
    pub rank: u8,
    pub place: Place,
}

/// Where a finding's words are to be had.
pub(super) enum Place {
    /// In the index, at this place among the revision's findings of this kind and rank.
    Indexed(u32),
    /// It depends on other records, and is worded when it is shown.
    Copied,
    /// Its record has a ruleset, a review or a model's labels, and was compared afresh.
    Here(Box<Reported>),
}

impl Line {
    pub fn standing(&self) -> Standing {
        self.finding()
            .map_or(Standing::Unreviewed, |own| own.standing)
    }

    /// Until it is reviewed, a finding is the word of each who raised it.
    pub fn is_from(&self, origin: Origin) -> bool {
        self.finding().map_or(origin == Origin::Suggestion, |own| {
            own.origin == origin || own.reviews.is_empty() && own.found_by.contains(&origin)
        })
    }

    pub fn finding(&self) -> Option<&Reported> {
        match &self.place {
            Place::Here(finding) => Some(finding),
            Place::Indexed(_) | Place::Copied => None,
        }
    }
}

impl FindingIndex {
    /// `cards` are the records that stood after the change `as_of`.
    pub fn of(
        archive: &Archive,
        db: &mut Db,
        cards: &[Card],
        as_of: i32,
        suggestions_only: bool,
    ) -> Result<Self> {
        let (shelved, reviewed) = (shelve(db, as_of)?, reviewed_or_labelled(db, as_of)?);
        let numbered = (0u32..).zip(cards);
        let judged = numbered
            .clone()
            .filter(|(_, card)| {
                let is_read = shelved.contains_key(&*card.id) || reviewed.contains(&*card.id);
                is_read && !suggestions_only || Labelling::is_bundled(&card.id)
            })
            .collect_vec();
        // Row ids are dense, so a table serves as a map.
        let rows = cards.iter().map(|card| card.row as usize + 1).max();
        let mut card_of_row = vec![None; rows.unwrap_or_default()];
        numbered.for_each(|(number, card)| card_of_row[card.row as usize] = Some(number));
        let copied_cards = copies(db, &card_of_row)?
            .into_iter()
            .filter_map(|row| Some((row, card_of(&card_of_row, row)?)))
            .collect_vec();

        let (mut lines, mut finder) = (Vec::new(), CopyFinder::new(as_of));
        for batch in judged.chunks(indexes::BATCH) {
            let rows = batch.iter().map(|(_, card)| card.row).collect_vec();
            let compared = if suggestions_only {
                revisions::load(db, &rows)?
                    .par_iter()
                    .map(Revision::suggestions)
                    .collect()
            } else {
                archive.compare_rows(db, &rows, &shelved, &mut finder, false)?
            };
            for (&(number, card), comparison) in batch.iter().zip(compared) {
                card_of_row[card.row as usize] = None;
                let line = |finding: Reported| Line {
                    card: number,
                    kind: finding.kind,
                    rank: finding.rank,
                    place: Place::Here(finding.into()),
                };
                let findings = comparison.findings.into_iter().chain(comparison.dismissed);
                lines.extend(findings.map(line));
            }
        }
        findings::each(db, |row, kind, rank, nth| {
            let line = |card| Line {
                card,
                kind,
                rank: rank as u8,
                place: Place::Indexed(nth as u32),
            };
            lines.extend(card_of(&card_of_row, row).map(line));
        })?;
        if let Some(copy) = copied(&[], 1) {
            let line = |card| Line {
                card,
                kind: copy.kind,
                rank: copy.likelihood,
                place: Place::Copied,
            };
            // A whole comparison has listed its own.
            let is_wanted =
                |(row, _): &(i32, u32)| suggestions_only || card_of(&card_of_row, *row).is_some();
            lines.extend(
                copied_cards
                    .into_iter()
                    .filter(is_wanted)
                    .map(|(_, card)| line(card)),
            );
        }
        lines.sort_by_key(|line| (Reverse(line.rank), line.card));
        lines.shrink_to_fit();
        Ok(Self { lines })
    }
}

fn card_of(card_of_row: &[Option<u32>], row: i32) -> Option<u32> {
    *card_of_row.get(usize::try_from(row).ok()?)?
}

/// The rows, among those that have a card, whose description also stands over another quotation.
fn copies(db: &mut Db, card_of_row: &[Option<u32>]) -> Result<Vec<i32>> {
    let mut prints = fingerprints::all(db)?;
    prints.retain(|&(row, _)| card_of(card_of_row, row).is_some());
    prints.sort_unstable_by_key(|&(_, hashes)| hashes);
    let groups = prints.chunk_by(|(_, (one, _)), (_, (other, _))| one == other);
    Ok(groups
        .filter(|group| !group.iter().map(|(_, hashes)| hashes).all_equal())
        .flatten()
        .map(|&(row, _)| row)
        .collect())
}
