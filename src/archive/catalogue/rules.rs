//! The facet `rule`, in which each rule is as a facet of its own: values of one widen a query, and several rules narrow it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::{Choice, Facet, Matches, Value};
use crate::archive::comparisons::profile::{Feature, Profiler};
use crate::archive::excerpt::Excerpt;
use crate::archive::{Archive, Result, Revision};
use crate::claim::key;

/// A rule that a query asks for, in the words of one record.
pub struct StatedRule {
    pub label: String,
    pub excerpt: Excerpt,
    /// Who read the words so.
    pub reader: &'static str,
    /// The record gives the rule this value too, besides one that was asked for.
    pub is_contrary: bool,
}

/// Of the facet `rule`.
impl Value {
    /// The rule's name.
    pub fn rule(&self) -> &str {
        key::split(&self.key).0
    }

    /// The two halves of its label.
    pub fn title_and_value(&self) -> (&str, &str) {
        self.label.split_once(": ").unwrap_or(("", &self.label))
    }
}

/// Counted values of the facet `rule`, in a group for each rule. The commonest rules and values come first.
pub fn commonest_rules(values: Vec<(&Value, usize)>) -> Vec<Vec<(&Value, usize)>> {
    let groups = values.into_iter().into_group_map_by(|&(own, _)| own.rule());
    let sorted = groups.into_iter().sorted_by_cached_key(|(rule, group)| {
        let records: usize = group.iter().map(|(_, count)| count).sum();
        (Reverse(records), *rule)
    });
    sorted
        .map(|(_, mut group)| {
            group.sort_by_key(|&(_, count)| Reverse(count));
            group
        })
        .collect()
}

impl Archive {
    /// For each revision, its words for the rules that the query asks for.
    pub fn stated_rules(
        &self,
        matches: &Matches,
        revisions: &[Arc<Revision>],
    ) -> Result<Vec<Vec<StatedRule>>> {
        let asked = (matches.query.choices.iter())
            .filter_map(|choice| match choice {
                (Facet::Rule, Choice::Value(key)) => Some(key.as_str()),
                _ => None,
            })
            .collect_vec();
        if asked.is_empty() {
            return Ok(revisions.iter().map(|_| Vec::new()).collect());
        }
        let is_asked =
            |own: &&Feature| asked.contains(&&*own.key) || asked.contains(&key::split(&own.key).0);
        self.read(|db| {
            let profiler = Profiler::new(self, matches.catalogue.change.id);
            let mut all = Vec::new();
            for Revision { id, record, .. } in revisions.iter().map(Arc::as_ref) {
                let features = profiler.profile(db, *id, record)?.features;
                let stated = |own: &Feature| {
                    Some(StatedRule {
                        label: matches.catalogue.label(Facet::Rule, &own.key)?,
                        excerpt: Excerpt::around(record, own.field(), own.words)?,
                        reader: own.reader(),
                        is_contrary: !is_asked(&own),
                    })
                };
                // Where both texts say it, the description's words will do.
                let found = features.iter().filter(is_asked);
                let rules = found.map(|own| key::split(&own.key).0).collect_vec();
                let ordered = (features.iter())
                    .filter(|own| rules.contains(&key::split(&own.key).0))
                    .sorted_by_key(|own| (key::split(&own.key).0, !is_asked(own), own.field()));
                all.push(
                    ordered
                        .unique_by(|own| &own.key)
                        .filter_map(stated)
                        .collect(),
                );
            }
            Ok(all)
        })
    }
}
