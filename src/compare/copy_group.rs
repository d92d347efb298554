//! The records that share one description, gathered once, so that asking for each one's copies takes linear time.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Finding;
use super::copies::{MOST_NAMED, copied};

/// The records that have a record's description over another quotation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Copies {
    /// The first few ids.
    named: Vec<String>,
    count: usize,
    /// Differs if any of the ids does.
    digest: u64,
}

impl Copies {
    pub fn finding(&self) -> Option<Finding> {
        copied(&self.named, self.count)
    }
}

pub struct CopyGroup {
    /// Each record's id, and the hash of its quotation.
    members: Vec<(String, i64)>,
    digest: u64,
    /// How many members have each quotation, and their digest.
    alike: HashMap<i64, (usize, u64)>,
    answered: HashMap<i64, Copies>,
}

impl CopyGroup {
    pub fn new(members: Vec<(String, i64)>) -> Self {
        let (mut alike, mut digest) = (HashMap::<_, (usize, u64)>::new(), 0);
        for (id, quotation) in &members {
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(id);
            let own = alike.entry(*quotation).or_default();
            (*own, digest) = ((own.0 + 1, own.1 ^ hash), digest ^ hash);
        }
        Self {
            members,
            digest,
            alike,
            answered: HashMap::new(),
        }
    }

    pub fn over_others_than(&mut self, quotation: i64) -> Copies {
        let find = || {
            let (count, digest) = self.alike.get(&quotation).copied().unwrap_or_default();
            let others = self.members.iter().filter(|(_, own)| *own != quotation);
            Copies {
                named: others.take(MOST_NAMED).map(|(id, _)| id.clone()).collect(),
                count: self.members.len() - count,
                digest: self.digest ^ digest,
            }
        };
        self.answered.entry(quotation).or_insert_with(find).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(ids: impl Iterator<Item = i64>) -> CopyGroup {
        CopyGroup::new(ids.map(|id| (format!("T.{id}"), id / 2)).collect())
    }

    #[test]
    fn copies_are_counted_whole_and_told_apart_beyond_those_that_are_named() {
        let copies = group(0..20).over_others_than(0);
        let message = copies.finding().unwrap().message;
        assert!(
            message.contains("in T.2, T.3, T.4, T.5, T.6 and 13 more"),
            "{message}"
        );
        assert_eq!(copies, group(1..20).over_others_than(0));
        assert_ne!(copies, group((0..19).chain([20])).over_others_than(0));
        assert_eq!(group(0..2).over_others_than(0), Copies::default());
    }
}
