//! Each rule as it is being played, with the words behind it.

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::aims::is_nothing;
use crate::archive::{Trace, TracedWords};
use crate::rule::{Rule, Value};
use crate::ruleset::{Basis, Entry, FoldedTexts, Ruleset, Text, Texts, Variant};

#[derive(Serialize, ToSchema)]
pub struct RuleInPlay {
    pub name: String,
    pub title: String,
    /// As `set` takes it. Null for a rule of the texts that the engine cannot play.
    pub value: Option<String>,
    /// The value in plain words.
    pub says: String,
    /// In a reconstruction, `stated`, `analogy` or `assumed`. Null for a switched rule that the ruleset does not name, and in a draft.
    pub verdict: Option<String>,
    /// Whether the value is stated, borrowed, assumed, emended or switched.
    pub basis: String,
    /// The reason for an assumption or an emendation, or why something cannot be played.
    pub why: Option<String>,
    /// The passages of the description that state the rule.
    pub description: Vec<String>,
    /// The passages of the quotation that state the rule.
    pub quotation: Vec<String>,
    /// In a reconstruction, the records and words behind it. Those of an assumed rule only bear on the guess.
    pub passages: Vec<TracedWords>,
    /// The record has changed since the rule was read from it. `verdict` then does not count.
    pub stale: bool,
    /// Whether the value is not simply what this reading's text says or the ruleset assumes.
    #[serde(skip)]
    pub departs: bool,
    /// Whether the value in play is a guess, however the texts stand to each other.
    #[serde(skip)]
    pub is_assumed: bool,
    /// Words to list it under above the board, if the reading takes it from elsewhere or leaves it out.
    #[serde(skip)]
    pub departure: Option<String>,
}

const STALE: &str = "Read from words that have since changed";

impl RuleInPlay {
    /// Adds what the rule rests on, if it is a reconstruction's. Those words do not speak for a switched value.
    pub fn trace(&mut self, ruleset: &Ruleset, trace: &Trace) {
        let Some(entry) = ruleset
            .entry(&self.name)
            .filter(|_| ruleset.is_reconstruction())
        else {
            return;
        };
        if self.departs {
            self.verdict = None;
            return;
        }
        self.verdict = Some(entry.footing().key().to_owned());
        self.passages = trace.of(&self.name).to_vec();
        if let Some(support) = &entry.support {
            self.says.clone_from(&support.says);
            self.why = self.why.take().or_else(|| support.why.clone());
        }
        if trace.is_stale(entry) {
            (self.stale, self.departure) = (true, Some(STALE.to_owned()));
        }
    }
}

pub fn rules_in_play(
    ruleset: &Ruleset,
    variant: &Variant,
    texts: Option<Texts>,
) -> Vec<RuleInPlay> {
    let texts = texts.map(Texts::folded);
    let named = ruleset
        .entries()
        .iter()
        .map(|entry| of_entry(ruleset, entry, variant, texts.as_ref()));
    let switched = variant
        .switches()
        .iter()
        .map(|(name, value)| (*name, value, Basis::Switched));
    let varied = ruleset
        .variant_in(variant)
        .into_iter()
        .flat_map(|own| &own.values);
    let unnamed = switched
        .chain(varied.map(|(name, value)| (*name, value, Basis::Varied)))
        .unique_by(|own| own.0)
        .filter(|own| ruleset.entry(own.0).is_none())
        .filter_map(|(name, value, basis)| {
            Some(played(ruleset, ruleset.rule(name)?, value, basis))
        });
    named.chain(unnamed).collect()
}

/// The rules that the ruleset leaves to the program, but for those that are simply absent: each name, title and sentence.
pub fn defaults(ruleset: &Ruleset, variant: &Variant) -> Vec<(&'static str, String, String)> {
    const NO_LIMIT: [&str; 5] = ["any", "anywhere", "any-time", "either", "allowed"];
    let varied = ruleset.variant_in(variant);
    let said = ruleset.unnamed().filter_map(|rule| {
        let value = rule.default()?;
        let is_idle = is_nothing(&value)
            || value.as_str().is_some_and(|own| NO_LIMIT.contains(&own))
            || (varied.iter().flat_map(|own| &own.values)).any(|(name, _)| *name == rule.name)
            || variant.switches().contains_key(rule.name);
        let title = ruleset.names().fill(rule.title);
        (!is_idle).then(|| (rule.name, title, ruleset.says(rule.name, &value)))
    });
    said.collect()
}

fn of_entry(
    ruleset: &Ruleset,
    entry: &Entry,
    variant: &Variant,
    texts: Option<&FoldedTexts>,
) -> RuleInPlay {
    let passages = |text| {
        let anchors = entry
            .statement(text)
            .into_iter()
            .flat_map(|statement| &statement.anchors);
        let words = anchors.filter_map(|anchor| match texts.map(|texts| texts.of(text)) {
            Some(field) => anchor
                .locate(field)
                .map(|span| (span.start, span.of(field.text))),
            None => Some((0, anchor.copy()?)),
        });
        words
            .sorted_by_key(|&(start, _)| start)
            .map(|(_, words)| words)
            .map(str::to_owned)
            .collect()
    };
    let text = entry.text_of(variant.reading);
    let own = entry.statement(text);
    let in_play = match entry.rule.zip(entry.ruling(variant)) {
        Some((rule, ruling)) => {
            let in_play = played(ruleset, rule, &ruling.value, ruling.basis);
            let other = text.other();
            let is_passed_over = ruling.basis == Basis::Assumed && entry.statement(other).is_some();
            let why = match ruling.basis {
                Basis::Assumed => entry.assumed.as_ref().map(|decision| decision.why.clone()),
                Basis::Emended => entry.emended.as_ref().map(|decision| decision.why.clone()),
                Basis::Substituted(_) => own.and_then(|statement| statement.unplayable.clone()),
                _ => None,
            };
            RuleInPlay {
                says: says(ruleset, entry, text, &ruling.value),
                why,
                departure: if is_passed_over {
                    Some(format!("Assumed, not taken from the {other}"))
                } else if let Basis::Silence(text) = ruling.basis
                    && !is_nothing(&ruling.value)
                {
                    Some(format!("Played by default, since the {text} is silent"))
                } else {
                    departure(ruling.basis)
                },
                ..in_play
            }
        }
        None => RuleInPlay {
            says: own
                .or(entry.described.as_ref())
                .or(entry.quoted.as_ref())
                .map(|statement| statement.says.clone())
                .unwrap_or_default(),
            why: entry.unplayed.clone(),
            departure: Some("In the texts, but not played".to_owned()),
            ..bare(&entry.name, entry.title.clone(), "Not played".to_owned())
        },
    };
    let stale = texts.is_some_and(|texts| entry.is_stale(texts));
    RuleInPlay {
        departure: if stale {
            Some(STALE.to_owned())
        } else {
            in_play.departure
        },
        verdict: (!ruleset.is_draft()).then(|| entry.verdict_in(texts).to_string()),
        description: passages(Text::Description),
        quotation: passages(Text::Quotation),
        stale,
        ..in_play
    }
}

/// The ruleset's own words for a value where it has any, and otherwise the engine's.
pub fn says(ruleset: &Ruleset, entry: &Entry, first: Text, value: &Value) -> String {
    let stated = [first, first.other()]
        .into_iter()
        .filter_map(|text| entry.statement(text));
    let stated = stated.filter_map(|statement| Some((statement.value.as_ref()?, &statement.says)));
    let decided = [&entry.emended, &entry.assumed]
        .into_iter()
        .flatten()
        .map(|decision| (&decision.value, &decision.says));
    let supported = entry.support.iter();
    let supported = supported.filter_map(|own| Some((own.value.as_ref()?, &own.says)));
    let own = stated
        .chain(decided)
        .chain(supported)
        .find(|(known, _)| entry.same(known, value));
    own.map_or_else(
        || ruleset.says(&entry.name, value),
        |(_, says)| says.clone(),
    )
}

fn departure(basis: Basis) -> Option<String> {
    Some(match basis {
        Basis::Stated(_) | Basis::Assumed | Basis::Reconstructed(_) => return None,
        Basis::Borrowed(text) | Basis::Substituted(text) | Basis::Unexamined(text) => {
            format!("Borrowed from the {text}")
        }
        Basis::Silence(text) => format!("Left out, since the {text} is silent"),
        Basis::Emended | Basis::Varied | Basis::Switched => basis.words(),
    })
}

fn played(ruleset: &Ruleset, rule: &Rule, value: &Value, basis: Basis) -> RuleInPlay {
    let words = match basis {
        Basis::Stated(text) | Basis::Unexamined(text) if ruleset.is_draft() => {
            format!("Read by the program in the {text}")
        }
        _ => basis.words(),
    };
    RuleInPlay {
        value: Some(ruleset.written(rule.name, value)),
        says: ruleset.says(rule.name, value),
        departs: !matches!(
            basis,
            Basis::Stated(_) | Basis::Assumed | Basis::Reconstructed(_)
        ),
        is_assumed: basis == Basis::Assumed,
        departure: departure(basis),
        ..bare(rule.name, ruleset.names().fill(rule.title), words)
    }
}

fn bare(name: &str, title: String, basis: String) -> RuleInPlay {
    RuleInPlay {
        name: name.to_owned(),
        title,
        value: None,
        says: String::new(),
        verdict: None,
        basis,
        why: None,
        description: Vec::new(),
        quotation: Vec::new(),
        passages: Vec::new(),
        stale: false,
        departs: false,
        is_assumed: false,
        departure: None,
    }
}
