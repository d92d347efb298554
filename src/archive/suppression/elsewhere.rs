//! Finds suppressed words where they still show: in another field, or in another record. Only a person can say whether they tell.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Hidden;
use crate::archive::{Archive, Result};
use crate::record::Field;
use crate::store::{revisions, search};
use crate::text::fold::{self, Phrase};

/// What stands in more revisions than this, such as a country's name, gives nothing away.
const MOST_REVISIONS: usize = 12;
const MOST_PHRASES: usize = 300;
/// In prose, a shorter run of words may come again by chance.
const LEAST_WORDS: usize = 5;
const MOST_WORDS: usize = 12;

impl Archive {
    /// The ids of the records that show some of this one's suppressed words, in any revision. It may be among them.
    pub fn records_repeating(&self, id: &str) -> Result<Vec<String>> {
        self.read(|db| {
            let mut ids = BTreeSet::new();
            for phrase in Hidden::of(db, id)?.iter().flat_map(phrases) {
                let rows = search::anywhere(db, &[phrase])?;
                if rows.len() <= MOST_REVISIONS {
                    ids.extend(
                        revisions::load(db, &rows)?
                            .into_iter()
                            .map(|own| own.record.id),
                    );
                }
            }
            Ok(ids.into_iter().collect())
        })
    }
}

fn phrases(hidden: &Hidden) -> Vec<Phrase> {
    let mut all = Vec::new();
    for (field, _, text) in &hidden.values {
        let least = match field {
            Field::Location | Field::Extra(_) => 1,
            Field::Rules | Field::Content | Field::Source => LEAST_WORDS,
            _ => continue,
        };
        let present = hidden.shown.text(field).unwrap_or_default();
        let pieces = text.split([',', ';', '.', '(', ')', '\n']).map(str::trim);
        // The end of a coordinate, such as 55"N, is no name.
        let worded = pieces.filter(|piece| piece.matches(char::is_alphabetic).count() > 1);
        for piece in worded.chain([&**text]).filter(|own| !present.contains(own)) {
            let mut words = Vec::new();
            fold::each_word(piece, |word, _| words.push(word.to_owned()));
            words.truncate(MOST_WORDS);
            let prefix = false;
            all.extend((words.len() >= least).then_some(Phrase { words, prefix }));
        }
    }
    all.into_iter().unique().take(MOST_PHRASES).collect()
}
