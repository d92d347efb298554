//! The kind and rank of every finding in the archive, held in memory so that the audit can be ordered and counted at once.

use std::cmp::Reverse;

use itertools::Itertools;

use super::lookup::shelve;
use crate::archive::catalogue::Card;
use crate::archive::labels::reviewed_or_labelled;
use crate::archive::{Archive, Result, indexes};
use crate::compare::{FindingKind, Labelling, Origin, Reported, Standing, copied};
use crate::store::Db;
use crate::store::comparisons::{findings, fingerprints};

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
    pub fn whose(&self) -> (Origin, Standing) {
        match &self.place {
            Place::Here(finding) => (finding.origin, finding.standing),
            Place::Indexed(_) | Place::Copied => (Origin::Suggestion, Standing::Unreviewed),
        }
    }
}

impl FindingIndex {
    /// `cards` are the records that stood after the change `as_of`.
    pub fn of(archive: &Archive, db: &mut Db, cards: &[Card], as_of: i32) -> Result<Self> {
        let (shelved, reviewed) = (shelve(db, as_of)?, reviewed_or_labelled(db, as_of)?);
        let numbered = (0u32..).zip(cards);
        let judged = numbered
            .clone()
            .filter(|(_, card)| {
                shelved.contains_key(&*card.id)
                    || reviewed.contains(&*card.id)
                    || Labelling::is_bundled(&card.id)
            })
            .collect_vec();
        // Row ids are dense, so a table serves as a map.
        let rows = cards.iter().map(|card| card.row as usize + 1).max();
        let mut card_of_row = vec![None; rows.unwrap_or_default()];
        numbered.for_each(|(number, card)| card_of_row[card.row as usize] = Some(number));
        let copies = copies(db, &card_of_row)?;

        let mut lines = Vec::new();
        for batch in judged.chunks(indexes::BATCH) {
            let rows = batch.iter().map(|(_, card)| card.row).collect_vec();
            for (&(number, card), comparison) in batch
                .iter()
                .zip(archive.compare_rows(db, &rows, &shelved, as_of, false)?)
            {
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
        if let Some(copy) = copied(&["any record"]) {
            let line = |card| Line {
                card,
                kind: copy.kind,
                rank: copy.likelihood,
                place: Place::Copied,
            };
            lines.extend(
                copies
                    .iter()
                    .filter_map(|&row| card_of(&card_of_row, row))
                    .map(line),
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
