//! Which of one part's versions still stand.

use std::collections::{BTreeSet, HashSet};

use crate::import::bundle::{Entry, Part, Write};
use crate::record::composed;

pub type Version<'a> = (&'a Entry, &'a Write);

/// Oldest first.
pub struct Versions<'a>(pub Vec<Version<'a>>);

/// An archive spells a name in the Unicode form in which it first had it.
pub fn same(one: &str, other: &str) -> bool {
    one == other || composed(one) == composed(other)
}

impl<'a> Versions<'a> {
    pub fn of(entries: impl Iterator<Item = &'a Entry>, part: &Part) -> Self {
        let version = |own: &'a Entry| Some((own, own.writes.iter().find(|it| it.part == *part)?));
        Self(entries.filter_map(version).collect())
    }

    /// Those that no other replaces.
    pub fn heads(&self) -> Vec<Version<'a>> {
        let mut replaced = HashSet::new();
        for (entry, write) in self.0.iter().rev() {
            // What a replaced version replaces is in its successor's base too.
            if !replaced.contains(&entry.change) {
                replaced.extend(&write.after);
            }
        }
        let all = self.0.iter().copied();
        all.filter(|(own, _)| !replaced.contains(&own.change))
            .collect()
    }

    /// The heads that have something to say. If their texts differ, that is a conflict.
    pub fn live(&self) -> Vec<Version<'a>> {
        let mut heads = self.heads();
        if heads.iter().any(|(_, own)| !own.yields) {
            heads.retain(|(_, own)| !own.yields);
        }
        let is_live = |own: &Version| !heads.iter().any(|other| self.is_outdated(own.1, other.1));
        let live: Vec<Version> = heads.iter().copied().filter(is_live).collect();
        // Two people who each turned down the other's text still disagree.
        if live.is_empty() { heads } else { live }
    }

    /// Whether the other's line of versions has had this text and moved on. Two archives that imported one dump have
    /// each its own version of every text, and this makes them one. It does not hold of a text that someone went back
    /// to from one that both knew.
    fn is_outdated(&self, write: &Write, other: &Write) -> bool {
        let past = |of: &'_ Write| {
            let all = self.0.iter().copied();
            Vec::from_iter(all.filter(|(own, _)| of.after.contains(&own.change)))
        };
        let has_text = |(_, own): &Version| same(&own.text, &write.text);
        if same(&write.text, &other.text) || !past(other).iter().any(has_text) {
            return false;
        }
        let mut shared = past(write);
        if !shared.iter().any(has_text) {
            return true;
        }
        shared.retain(|(own, _)| other.after.contains(&own.change));
        let (with_text, without): (Vec<Version>, Vec<Version>) =
            shared.into_iter().partition(has_text);
        let is_earlier = |own: &Entry| with_text.iter().any(|it| it.1.after.contains(&own.change));
        without.iter().all(|(own, _)| is_earlier(own))
    }

    /// The live versions that dispute the text that the archive shows.
    pub fn rivals(&self, shown: &str) -> Vec<Version<'a>> {
        let mut live = self.live();
        live.retain(|(_, own)| !same(&own.text, shown));
        live
    }

    /// The base of a version that is written over the shown text. Only one that settles their conflict replaces its rivals.
    pub fn base(&self, shown: &str, settles: bool) -> BTreeSet<String> {
        let rivals = if settles {
            Vec::new()
        } else {
            self.rivals(shown)
        };
        let mut heads = self.heads();
        heads.retain(|(own, _)| !rivals.iter().any(|(rival, _)| rival.change == own.change));
        let lines = (heads.iter()).flat_map(|(own, write)| write.after.iter().chain([&own.change]));
        lines.cloned().collect()
    }
}
