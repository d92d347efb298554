//! The keys that only a reconstruction has.

use itertools::Itertools;

use super::File;
use super::entries::value_key;
use crate::rule::Rule;
use crate::ruleset::reader::Node;
use crate::ruleset::{Authored, Entry, Footing, Passage, Support};

/// These speak of a ruleset's one record.
const NOT_IN_THE_HEAD: [&str; 7] = [
    "evidence",
    "examined",
    "fingerprints",
    "counts",
    "texts",
    "variants",
    "aside",
];
pub(super) const RULE_KEYS: &[&str] = &["stated", "analogy", "assumed", "others", "notes"];
/// A page reads each of them.
const MAX_RECORDS: usize = 100;
const MAX_PASSAGES: usize = 12;

/// Whether the file is a reconstruction's.
pub(super) fn head(root: Node) -> bool {
    if root.get("reconstruction").and_then(Node::flag) != Some(true) {
        return false;
    }
    for key in ["id", "title", "author"] {
        root.require(key);
    }
    for node in NOT_IN_THE_HEAD.into_iter().filter_map(|key| root.get(key)) {
        node.fault::<()>(format!(
            "a reconstruction has no `{}`: each of its rules names its own records",
            node.key
        ));
    }
    true
}

pub(super) fn count_records(root: Node, entries: &[Entry]) {
    let passages = entries.iter().flat_map(Entry::passages);
    if passages.unique_by(|own| &own.record).count() > MAX_RECORDS {
        root.fault::<()>(format!(
            "a reconstruction may name at most {MAX_RECORDS} records"
        ));
    }
}

impl File {
    pub(super) fn reconstructed(&self, node: Node, rule: &'static Rule) -> Option<Entry> {
        let given = Footing::ALL
            .into_iter()
            .filter_map(|footing| Some((footing, node.get(footing.key())?)));
        let Ok((footing, own)) = given.exactly_one() else {
            return node.fault(format!(
                "`{}` needs exactly one of `stated`, `analogy` and `assumed`",
                rule.name
            ));
        };
        let key = value_key(rule);
        own.with_keys(&[key, "says", "why", "from", "others"])?;
        let wanted = |key, is_needed| match is_needed {
            true => own.require(key),
            false => own.get(key),
        };
        let why = wanted("why", footing != Footing::Stated).and_then(Node::text);
        let from = wanted("from", footing != Footing::Assumed);
        let passages = from
            .map(|from| self.cited_passages(from))
            .unwrap_or_default();
        let (value, words) = self.value(own.require(key)?, rule)?;
        let says = own.get("says").and_then(Node::text).unwrap_or(words);
        let says = says.trim_end_matches('.').to_owned();
        let assumed = (footing == Footing::Assumed).then(|| Authored {
            value: value.clone(),
            says: says.clone(),
            why: why.clone().unwrap_or_default(),
        });
        Some(Entry {
            support: Some(Support {
                footing,
                value: Some(value),
                says,
                why,
                passages,
            }),
            assumed,
            others: self.others(node, Some(own), rule)?,
            notes: self.notes(node),
            offset: node.offset,
            ..self.blank(rule)
        })
    }

    /// What records say of a rule that the reconstruction does not play.
    pub(super) fn unplayed_support(&self, node: Node) -> Option<Support> {
        node.with_keys(&["title", "topic", "why", "stated", "notes"])?;
        let own = node.require("stated")?.with_keys(&["says", "from"])?;
        let passages = own.require("from").map(|from| self.cited_passages(from));
        let says = own.require("says")?.text()?;
        Some(Support {
            footing: Footing::Stated,
            value: None,
            says: says.trim_end_matches('.').to_owned(),
            why: None,
            passages: passages?,
        })
    }

    fn cited_passages(&self, from: Node) -> Vec<Passage> {
        let items = from.items();
        if !(1..=MAX_PASSAGES).contains(&items.len()) {
            from.fault::<()>(format!(
                "name a record under `from`, and at most {MAX_PASSAGES} for one rule"
            ));
        }
        let passage = |node: Node| {
            node.with_keys(&["record", "text", "words", "at", "sentence"])?;
            let record = node.require("record").and_then(Node::text);
            let text = node.require("text")?.choice()?;
            Some(Passage {
                anchors: self.required_anchors(node, text),
                record: record?,
                text,
            })
        };
        items.into_iter().filter_map(passage).collect()
    }
}
