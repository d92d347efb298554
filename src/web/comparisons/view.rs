//! A comparison made ready for its templates, which a record's page and the workbench share.

use std::borrow::Borrow;

use itertools::Itertools;

use super::card::Card;
use super::claims;
use super::marked::Marked;
use super::marks::{Marks, first_mark};
use super::overview::{Findings, Group, Overview};
use crate::compare::{
    Against, CollatedRule, Collation, Comparison, FindingKind, Judgement, Origin, PartKind,
    Reported, Shown,
};
use crate::record::{Field, Record};
use crate::ruleset::Reading;
use crate::ruleset::Text;
use crate::web::edit::Curator;
use crate::web::{Frame, address};

pub struct View<'a> {
    pub comparison: &'a Comparison,
    /// The ruleset whose rules are tabled.
    pub ruleset: Option<&'a Collation>,
    pub overview: Overview<'a>,
    pub description: Marked<'a>,
    pub quotation: Marked<'a>,
    /// What the marks show, with how often.
    pub legend: Vec<(Shown, usize)>,
    /// Whether reviews are stored for it, and shown.
    pub is_reviewable: bool,
    record: Option<&'a Record>,
}

/// Rules with their numbers.
type Numbered<'a> = Vec<(usize, &'a CollatedRule)>;

impl<'a> View<'a> {
    pub fn of(comparison: &'a Comparison, record: Option<&'a Record>) -> Self {
        let marks = Marks::of(comparison);
        let counts = marks.shown.iter().counts();
        let legend = Shown::OF_WORDS
            .iter()
            .filter_map(|own| Some((*own, *counts.get(own)?)))
            .collect();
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
            legend,
            is_reviewable: comparison.revision.is_some(),
            record,
        }
    }

    /// What to say of a text that is empty here.
    pub fn lack(&self, side: Text) -> &str {
        let (field, otherwise) = match side {
            Text::Description => (Field::Rules, "The record does not describe any rules."),
            Text::Quotation => (Field::Content, "The record has no quotation."),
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

    /// Whether there were two texts to set against each other.
    pub fn was_compared(&self) -> bool {
        self.comparison.basis != Against::Nothing && !self.comparison.clauses.is_empty()
    }

    pub fn has_dismissed_difference(&self) -> bool {
        let mut dismissed = self.comparison.dismissed.iter();
        dismissed.any(|finding| finding.kind == FindingKind::Differs)
    }

    /// Who has read the texts, and what that is worth.
    pub fn provenance(&self) -> String {
        let (clauses, all) = (&self.comparison.clauses, self.comparison.clauses.len());
        let has = |origin| {
            clauses.iter().any(|own| own.origin == origin)
                || self
                    .comparison
                    .findings
                    .iter()
                    .any(|own| own.found_by.contains(&origin))
        };
        let is_model_labelled =
            has(Origin::Model) || self.ruleset.is_some_and(Collation::is_model_labelled);
        let unchecked = self.overview.unchecked.len();
        let said = [
            is_model_labelled.then(|| "Model-labelled means that a language model read the texts: check before you cite.".to_owned()),
            self.ruleset.filter(|own| !own.is_model_labelled()).map(|own| match &own.labelled {
                Some(by) => format!("The ruleset says of itself: {}.", by.trim_end_matches('.')),
                None => "The ruleset does not say who wrote it.".to_owned(),
            }),
            has(Origin::Suggestion).then(|| {
                let more = if has(Origin::Model) { "" } else { " It misses many differences." };
                format!("A suggestion is the program’s, and may be wrong.{more}")
            }),
            (unchecked > 0).then(|| format!("Not checked: {unchecked} of {all}.")),
            (self.reviewed() > 0).then(|| format!("Clauses reviewed: {} of {all}.", self.reviewed())),
        ];
        said.into_iter().flatten().join(" ")
    }

    pub fn curator<'b>(&self, frame: &'b Frame) -> Option<&'b Curator> {
        frame.curator.as_ref().filter(|_| self.is_reviewable)
    }

    pub fn findings<'b>(
        &'b self,
        frame: &'b Frame,
        group: &'b Group<'b>,
        is_titled: bool,
    ) -> Findings<'b> {
        Findings {
            view: self,
            frame,
            group,
            is_titled,
        }
    }

    pub fn card<'b>(&'b self, frame: &'b Frame, finding: &'b Reported) -> Card<'b> {
        Card {
            record: &self.comparison.id,
            finding,
            curator: self.curator(frame),
            place: None,
        }
    }

    /// The row whose marks are a finding's words.
    pub fn row_of(&self, finding: &Reported) -> String {
        let subject = finding.subject();
        let clause = subject.and_then(|own| super::reviewing::clause_row(self.comparison, &own));
        clause.unwrap_or_else(|| finding.key())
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

    /// What the right-hand text is called.
    pub fn other_text(&self) -> &'static str {
        if self.comparison.basis == Against::Remarks {
            "Editors’ remarks"
        } else {
            "Quotation"
        }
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
        let offered = self
            .ruleset
            .map(|own| own.offered.as_slice())
            .unwrap_or_default();
        let departing = rule
            .readings
            .iter()
            .filter(|played| offered.iter().any(|own| own.to_string() == played.reading))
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
    pub fn in_text(&self, kind: &str, number: &usize, side: impl Borrow<Text>) -> Option<String> {
        self.has_texts().then(|| {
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

    pub fn stale_rules(&self) -> usize {
        self.rules().filter(|(_, rule)| rule.stale).count()
    }

    /// Where the two values of a finding's rule lead to different play.
    pub fn on_the_board(&self, finding: &Reported) -> Option<String> {
        let is_shown = finding.ruleset.as_ref() == self.ruleset.map(|ruleset| &ruleset.id);
        let mut rules = self.rules().map(|(_, rule)| rule);
        self.divergence(rules.find(|rule| is_shown && finding.rule.as_ref() == Some(&rule.name))?)
    }
}
