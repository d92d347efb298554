//! The records of a cited list, written into its address, since a later version's search may find others.
//!
//! They are the row ids of their revisions, as the lengths of the runs that are left out and taken in turn. Each length
//! is in Elias's gamma code, six bits to a letter. Addresses are cited: never change this form.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use crate::record::short_hash;

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// Of the hash that shows an address to be whole.
const CHECK_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Members {
    runs: Arc<str>,
    /// A hash of the conditions that gave them.
    conditions: String,
}

pub struct Rows(Vec<Range<i64>>);

impl Rows {
    pub fn contain(&self, row: i32) -> bool {
        let row = i64::from(row);
        let next = self.0.partition_point(|run| run.end <= row);
        self.0.get(next).is_some_and(|run| run.start <= row)
    }
}

impl Members {
    pub fn new(rows: &[i32], conditions: &str) -> Self {
        let rows = rows
            .iter()
            .map(|&row| i64::from(row))
            .sorted()
            .collect_vec();
        let (mut bits, mut end) = (Vec::new(), 0);
        for run in rows.chunk_by(|one, next| one + 1 == *next) {
            // Row ids count from 1, so no length is 0.
            for length in [run[0] - end, run.len() as i64] {
                let width = length.max(1).ilog2();
                bits.extend((0..width).map(|_| 0));
                bits.extend((0..=width).rev().map(|bit| (length >> bit) as usize & 1));
                end += length;
            }
        }
        bits.resize(bits.len().next_multiple_of(6), 0);
        let letter = |six: &[usize]| LETTERS[six.iter().fold(0, |all, bit| all << 1 | bit)];
        let runs: String = bits.chunks(6).map(letter).map(char::from).collect();
        Self {
            runs: runs.into(),
            conditions: short_hash(conditions),
        }
    }

    pub fn are_of(&self, conditions: &str) -> bool {
        self.conditions == short_hash(conditions)
    }

    pub fn rows(&self) -> Rows {
        let mut bits = (self.runs.bytes())
            .filter_map(|letter| LETTERS.iter().position(|&own| own == letter))
            .flat_map(|six| (0..6).rev().map(move |bit| (six >> bit) as i64 & 1));
        let lengths = std::iter::from_fn(|| {
            let width = bits.by_ref().take(32).position(|bit| bit == 1)?;
            (0..width).try_fold(1_i64, |length, _| Some(length << 1 | bits.next()?))
        });
        let mut end = 0_i64;
        let run = |(left_out, taken): (i64, i64)| {
            end = end.saturating_add(left_out + taken);
            end - taken..end
        };
        Rows(lengths.tuples().map(run).collect())
    }

    fn check(&self) -> String {
        let mut hash = short_hash(&format!("{}.{}", self.runs, self.conditions));
        hash.truncate(CHECK_DIGITS);
        hash
    }
}

impl fmt::Display for Members {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.runs, self.conditions, self.check())
    }
}

impl FromStr for Members {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (runs, conditions, check) = text.split('.').collect_tuple()?;
            let members = Self {
                runs: runs.into(),
                conditions: conditions.to_owned(),
            };
            (members.check() == check).then_some(members)
        };
        read().ok_or_else(|| "it is cut short or mistyped, so copy the whole cited address".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_read_back_from_their_address_whose_form_never_changes() {
        for rows in [&[][..], &[1], &[9, 2, 3, 4, 700], &[i32::MAX]] {
            let written = Members::new(rows, "q=a").to_string();
            let read = written.parse::<Members>().unwrap().rows();
            for row in (0..800).chain([i32::MAX]) {
                assert_eq!(read.contain(row), rows.contains(&row), "{row} in {written}");
            }
            assert!(written[1..].parse::<Members>().is_err());
        }
        // 010 011 00100 1: two left out, three taken, four left out, one taken.
        assert_eq!(&*Members::new(&[2, 3, 4, 9], "").runs, "TJ");
    }
}
