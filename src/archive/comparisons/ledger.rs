//! The kind and rank of every finding in the archive, held in memory so that the audit can be ordered and counted at once.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::lookup::shelve;
use crate::archive::catalogue::Card;
use crate::archive::{Archive, Result, indexes};
use crate::compare::{FindingKind, Origin, Reported, Standing, copied};
use crate::store::Db;
use crate::store::comparisons::{findings, fingerprints, reviews};

#[derive(Default)]
pub struct Ledger {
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
    /// Its record has a ruleset or a review, and was compared afresh.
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

impl Ledger {
    /// `cards` are the records that stood after the change `as_of`.
    pub fn of(archive: &Archive, db: &mut Db, cards: &[Card], as_of: i32) -> Result<Self> {
        let (shelved, reviewed) = (
            shelve(db, as_of)?,
            HashSet::<String>::from_iter(reviews::reviewed(db, as_of)?),
        );
        let numbered = (0u32..).zip(cards);
        let judged = numbered
            .clone()
            .filter(|(_, card)| shelved.contains_key(&*card.id) || reviewed.contains(&*card.id))
            .collect_vec();
        let mut card_of_row: HashMap<i32, u32> =
            numbered.map(|(number, card)| (card.row, number)).collect();
        let copies = copies(db, &card_of_row)?;

        let mut lines = Vec::new();
        for batch in judged.chunks(indexes::BATCH) {
            let rows = batch.iter().map(|(_, card)| card.row).collect_vec();
            for (&(number, card), comparison) in batch
                .iter()
                .zip(archive.compare_rows(db, &rows, &shelved, as_of)?)
            {
                card_of_row.remove(&card.row);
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
            let line = |&card| Line {
                card,
                kind,
                rank: rank as u8,
                place: Place::Indexed(nth as u32),
            };
            lines.extend(card_of_row.get(&row).map(line));
        })?;
        if let Some(copy) = copied(&["any record"]) {
            let line = |&card| Line {
                card,
                kind: copy.kind,
                rank: copy.likelihood,
                place: Place::Copied,
            };
            lines.extend(
                copies
                    .iter()
                    .filter_map(|row| card_of_row.get(row))
                    .map(line),
            );
        }
        lines.sort_by_key(|line| (Reverse(line.rank), line.card));
        lines.shrink_to_fit();
        Ok(Self { lines })
    }
}

/// The rows, among those given, whose description also stands over another quotation.
fn copies(db: &mut Db, standing: &HashMap<i32, u32>) -> Result<Vec<i32>> {
    let mut prints = fingerprints::all(db)?;
    prints.retain(|(row, _)| standing.contains_key(row));
    prints.sort_unstable_by_key(|&(_, hashes)| hashes);
    let groups = prints.chunk_by(|(_, (one, _)), (_, (other, _))| one == other);
    Ok(groups
        .filter(|group| !group.iter().map(|(_, hashes)| hashes).all_equal())
        .flatten()
        .map(|&(row, _)| row)
        .collect())
}
