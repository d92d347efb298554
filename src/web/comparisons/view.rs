//! A comparison made ready for its templates, which a record's page and the workbench share.

use std::borrow::Borrow;

use itertools::Itertools;
use strum::VariantArray;

use super::claims;
use super::marked::Marked;
use super::marks::{Marks, first_mark};
use super::overview::Overview;
use crate::compare::{
    Against, CollatedRule, Collation, Comparison, FindingKind, Judgement, Origin, PartKind,
    Reported, Side, Verdict,
};
use crate::record::{Field, Record};
use crate::ruleset::Reading;
use crate::web::address;

pub struct View<'a> {
    pub comparison: &'a Comparison,
    /// The ruleset whose rules are marked and tabled.
    pub ruleset: Option<&'a Collation>,
    pub overview: Overview<'a>,
    pub description: Marked<'a>,
    pub quotation: Marked<'a>,
    record: Option<&'a Record>,
}

/// Rules with their numbers.
type Numbered<'a> = Vec<(usize, &'a CollatedRule)>;

impl<'a> View<'a> {
    pub fn of(comparison: &'a Comparison, record: Option<&'a Record>) -> Self {
        let marks = Marks::of(comparison);
        // Where all of it is the editors' note, its heading says so, and nothing need be set apart.
        let parts = if comparison.basis == Against::Quotation {
            comparison.parts.as_slice()
        } else {
            &[]
        };
        Self {
            comparison,
            ruleset: comparison.rulesets.first(),
            overview: Overview::of(comparison),
            description: Marked::new(&comparison.texts.rules, marks.described, &[]),
            quotation: Marked::new(&comparison.texts.content, marks.quoted, parts),
            record,
        }
    }

    /// What to say of a text that is empty here.
    pub fn lack(&self, side: Side) -> &str {
        let (field, otherwise) = match side {
            Side::Rules => (Field::Rules, "The record does not describe any rules."),
            Side::Content => (Field::Content, "The record has no quotation."),
        };
        self.record
            .and_then(|own| own.notice(&field))
            .unwrap_or(otherwise)
    }

    pub fn claims(&self) -> claims::Section<'_> {
        claims::Section::of(self.comparison)
    }

    pub fn has_texts(&self) -> bool {
        !self.comparison.texts.rules.is_empty() || !self.comparison.texts.content.is_empty()
    }

    pub fn parts_ways(&self) -> bool {
        let kinds = [
            FindingKind::Differs,
            FindingKind::Unattested,
            FindingKind::Omitted,
        ];
        self.comparison
            .findings
            .iter()
            .any(|finding| kinds.contains(&finding.kind))
    }

    /// Whether there were two texts to compare, and nothing sets them against each other.
    pub fn is_without_contradiction(&self) -> bool {
        let Comparison {
            basis,
            clauses,
            findings,
            ..
        } = self.comparison;
        *basis == Against::Quotation
            && !clauses.is_empty()
            && findings
                .iter()
                .all(|finding| finding.kind != FindingKind::Differs)
            && self.rules().all(|(_, rule)| {
                !matches!(
                    rule.shown_verdict(),
                    Verdict::Differs | Verdict::Stale | Verdict::Unexamined
                )
            })
    }

    /// Whether the quotation runs on so far that the description should stay in view beside it.
    pub fn is_lopsided(&self) -> bool {
        let texts = &self.comparison.texts;
        texts.content.len() > texts.rules.len() + 1500
    }

    pub fn has_remarks(&self) -> bool {
        self.comparison.basis == Against::Quotation
            && self
                .comparison
                .parts
                .iter()
                .any(|part| part.kind == PartKind::Remarks)
    }

    pub fn is_emended(&self) -> bool {
        self.rules().any(|(_, rule)| rule.emended.is_some())
    }

    /// What the right-hand text is called.
    pub fn other_text(&self) -> &'static str {
        if self.comparison.basis == Against::Remarks {
            "Editors’ remarks"
        } else {
            "Quotation"
        }
    }

    /// The verdicts that occur among the rules, or else among the clauses, with how often.
    pub fn tally(&self) -> Vec<(Verdict, usize)> {
        let counts = match self.ruleset {
            Some(ruleset) => ruleset
                .rules
                .iter()
                .map(CollatedRule::shown_verdict)
                .counts(),
            None => self
                .comparison
                .clauses
                .iter()
                .map(|clause| clause.standing.verdict)
                .counts(),
        };
        Verdict::VARIANTS
            .iter()
            .filter_map(|verdict| Some((*verdict, *counts.get(verdict)?)))
            .collect()
    }

    pub fn topics(&self) -> Vec<(&'a str, Numbered<'a>)> {
        let by_topic = self.rules().chunk_by(|(_, rule)| rule.topic.as_str());
        by_topic
            .into_iter()
            .map(|(topic, rules)| (topic, rules.collect()))
            .collect()
    }

    fn rules(&self) -> impl Iterator<Item = (usize, &'a CollatedRule)> + use<'a> {
        (1..).zip(self.ruleset.into_iter().flat_map(|ruleset| &ruleset.rules))
    }

    /// The rules in which a reading plays something else than its own text says, by the ground for it.
    pub fn departures(&self, reading: &Reading) -> Vec<(&'a str, Numbered<'a>)> {
        let name = reading.to_string();
        let grounds = self.rules().filter_map(|(number, rule)| {
            let played = rule
                .readings
                .iter()
                .find(|played| played.departs && played.reading == name)?;
            Some((played.basis.as_str(), (number, rule)))
        });
        grounds
            .into_group_map()
            .into_iter()
            .sorted_by_key(|&(ground, _)| ground)
            .collect()
    }

    /// The readings that borrow a rule's value or play its silence, by the ground for it.
    pub fn borrowings(&self, rule: &'a CollatedRule) -> Vec<(&'a str, String)> {
        let is_emendation =
            |reading: &str| rule.emended.is_some() && reading == Reading::Emended.to_string();
        let departing = rule
            .readings
            .iter()
            .filter(|played| played.departs && !is_emendation(&played.reading));
        let grouped = departing
            .map(|played| (played.basis.as_str(), played.reading.as_str()))
            .into_group_map();
        let named = |readings: Vec<&str>| {
            format!(
                "{} reading{}",
                readings.join(" and "),
                if readings.len() > 1 { "s" } else { "" }
            )
        };
        grouped
            .into_iter()
            .map(|(ground, readings)| (ground, named(readings)))
            .sorted()
            .collect()
    }

    pub fn divergence(&self, rule: &CollatedRule) -> Option<String> {
        let ruleset = self.ruleset.filter(|_| rule.switchable)?;
        Some(format!(
            "{}/parting/{}",
            address::play(&ruleset.id),
            address::segment(&rule.name)
        ))
    }

    /// The address of a row's words in one text, if they are marked there.
    pub fn in_text(&self, kind: &str, number: &usize, side: impl Borrow<Side>) -> Option<String> {
        let is_marked = self.has_texts() && (kind == "rule") == self.ruleset.is_some();
        is_marked.then(|| {
            format!(
                "#{}",
                first_mark(&format!("{kind}-{number}"), *side.borrow())
            )
        })
    }

    pub fn clauses(&self) -> impl Iterator<Item = (usize, &'a Judgement)> + use<'a> {
        (1..).zip(&self.comparison.clauses)
    }

    pub fn reviewed(&self) -> usize {
        self.comparison
            .clauses
            .iter()
            .filter(|clause| clause.origin == Origin::Review)
            .count()
    }

    pub fn stale_reviews(&self) -> usize {
        self.comparison.stale_reviews().count()
    }

    /// The rule that a finding belongs to, with its number.
    pub fn rule_of(&self, finding: &Reported) -> Option<(usize, &'a CollatedRule)> {
        let is_shown = finding.ruleset.as_ref() == self.ruleset.map(|ruleset| &ruleset.id);
        self.rules()
            .find(|(_, rule)| is_shown && finding.rule.as_ref() == Some(&rule.name))
    }
}
