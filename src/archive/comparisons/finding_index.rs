//! Every finding of a catalogue in order. A finding's words are worked out when it is first shown.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::assessment::{Assessment, Tag};
use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use crate::archive::catalogue::Card;
use crate::archive::{Archive, Result};
use crate::compare::{Reported, copied};
use crate::store::{self, Db};

pub struct FindingIndex {
    /// Likeliest first, and then in the order of the records' ids.
    pub(super) lines: Vec<Line>,
    /// By row, the findings of the records that had to be compared for their words.
    compared: Mutex<HashMap<i32, Vec<Reported>>>,
}

pub(super) struct Line {
    /// The record's place among the catalogue's cards.
    pub card: u32,
    pub tag: Tag,
    place: Place,
}

/// Where a finding stands in its record's assessment.
#[derive(Clone, Copy)]
enum Place {
    Suggested(usize),
    Judged(usize),
    /// Nowhere, since it depends on other records.
    Copied,
}

impl FindingIndex {
    pub fn of(cards: &[Card], suggestions_only: bool) -> Self {
        let descriptions = Assessment::copied(cards.iter().map(|card| &card.assessment));
        let copy = copied(&[], 1).map(|finding| Tag::of(&finding.into()));
        let mut lines = Vec::new();
        for (card, own) in (0..).zip(cards.iter().map(|card| &card.assessment)) {
            let mut add = |tag, place| lines.push(Line { card, tag, place });
            if let Some(tags) = own.judged.as_ref().filter(|_| !suggestions_only) {
                for (nth, &tag) in tags.iter().enumerate() {
                    add(tag, Place::Judged(nth));
                }
                continue;
            }
            for (nth, &tag) in own.suggested.iter().enumerate() {
                add(tag, Place::Suggested(nth));
            }
            if let Some(tag) = copy.filter(|_| own.has_one_of(&descriptions)) {
                add(tag, Place::Copied);
            }
        }
        lines.sort_by_key(|line| Reverse(line.tag.rank));
        Self {
            lines,
            compared: Mutex::default(),
        }
    }

    /// The finding of each line, with its words.
    pub(super) fn worded(
        &self,
        archive: &Archive,
        db: &mut Db,
        cards: &[Card],
        copies: &mut CopyFinder,
        lines: &[&Line],
    ) -> Result<Vec<Reported>> {
        let compared = || self.compared.lock().unwrap_or_else(PoisonError::into_inner);
        let judged = (lines.iter()).filter(|line| matches!(line.place, Place::Judged(_)));
        let rows = judged.map(|line| cards[line.card as usize].row).unique();
        let rows = (rows.filter(|row| !compared().contains_key(row))).collect_vec();
        let found = archive.judged_findings(db, &rows, copies)?;
        compared().extend(rows.into_iter().zip(found));

        let mut all = Vec::new();
        for line in lines {
            let card = &cards[line.card as usize];
            let finding = match line.place {
                Place::Judged(nth) => {
                    (compared().get(&card.row)).and_then(|own| own.get(nth).cloned())
                }
                Place::Suggested(nth) => stored_findings(db, card.row)?.into_iter().nth(nth),
                Place::Copied => (copies.of_revision(db, card.row)?.finding()).map(Reported::from),
            };
            let changed = || {
                let what =
                    "the index of findings is out of step; ask again, or run ludarium reindex";
                store::Error::Damaged(what.to_owned())
            };
            all.push((finding.filter(|own| own.kind == line.tag.kind)).ok_or_else(changed)?);
        }
        Ok(all)
    }
}
