//! The rules in play as the page shows them: with their switches, and in the order in which a player needs them.

use std::ops::Deref;

use askama::Template;
use itertools::Itertools;

use super::aims;
use super::rules_in_play::{RuleInPlay, rules_in_play, says};
use crate::archive::Trace;
use crate::experiment::is_askable;
use crate::game::Account;
use crate::play::switches;
use crate::rule::Value;
use crate::ruleset::{Ruleset, Texts, Variant};

pub struct ShownRules(pub Vec<ShownRule>);

pub struct ShownRule {
    in_play: RuleInPlay,
    /// Each other value that can be played, as `RULE=VALUE` and in words.
    pub switches: Vec<(String, String)>,
    /// The ruleset itself names two values that can be played.
    pub has_rivals: bool,
    /// An experiment has a value to play against this reading's.
    pub is_askable: bool,
    /// Its place among the rules that decide who wins.
    aim: Option<usize>,
}

/// The rules behind a move: the first with their words, and the rest by name.
#[derive(Template)]
#[template(path = "play/behind.html")]
pub struct Behind<'a> {
    pub rules: Vec<&'a ShownRule>,
    pub in_full: usize,
}

impl askama::filters::HtmlSafe for Behind<'_> {}

impl Deref for ShownRule {
    type Target = RuleInPlay;

    fn deref(&self) -> &RuleInPlay {
        &self.in_play
    }
}

impl ShownRules {
    pub fn new(ruleset: &Ruleset, variant: &Variant, texts: Option<Texts>) -> ShownRules {
        let aims = aims::deciding(ruleset, variant);
        let shown = |in_play: RuleInPlay| {
            let (name, entry) = (&in_play.name, ruleset.entry(&in_play.name));
            let switch = |value: &Value| {
                let words = match entry {
                    Some(entry) => says(ruleset, entry, variant.reading.text(), value),
                    None => ruleset.says(name, value),
                };
                (format!("{name}={}", ruleset.written(name, value)), words)
            };
            ShownRule {
                switches: switches::offered(ruleset, variant, name)
                    .iter()
                    .map(switch)
                    .collect(),
                has_rivals: entry
                    .is_some_and(|entry| switches::rivals(ruleset, variant, entry).len() > 1),
                is_askable: entry.is_some_and(|entry| is_askable(ruleset, variant.reading, entry)),
                aim: aims.iter().position(|aim| *aim == name.as_str()),
                in_play,
            }
        };
        ShownRules(
            rules_in_play(ruleset, variant, texts)
                .into_iter()
                .map(shown)
                .collect(),
        )
    }

    /// For a record with a figure attached.
    pub fn heed_figure(&mut self) {
        let reasons = self.0.iter_mut().filter_map(|own| own.in_play.why.as_mut());
        reasons.for_each(crate::ruleset::heed_figure);
    }

    pub fn trace(&mut self, ruleset: &Ruleset, trace: &Trace) {
        (self.0.iter_mut()).for_each(|rule| rule.in_play.trace(ruleset, trace));
    }

    /// The rules that an account names, of those that this ruleset has, with the assumed ones first.
    pub fn behind(&self, account: &Account) -> Vec<&ShownRule> {
        self.behind_all(&[account])
    }

    pub fn behind_all(&self, accounts: &[&Account]) -> Vec<&ShownRule> {
        let mut named = self.named_by(accounts);
        named.sort_by_key(|rule| !rule.is_assumed);
        named
    }

    /// In the account's own order, which begins with what ended the game.
    pub fn behind_ending(&self, ending: &Account) -> Vec<&ShownRule> {
        self.named_by(&[ending])
    }

    fn named_by(&self, accounts: &[&Account]) -> Vec<&ShownRule> {
        let names = accounts.iter().flat_map(|account| &account.rules).unique();
        let named = names.filter_map(|name| self.0.iter().find(|rule| rule.name == **name));
        named.collect()
    }

    /// All that this reading takes from elsewhere or leaves out, under words that say which.
    pub fn departures(&self) -> Vec<(&String, Vec<&ShownRule>)> {
        let listed = self
            .0
            .iter()
            .filter_map(|rule| Some((rule.departure.as_ref()?, rule)));
        listed
            .into_group_map()
            .into_iter()
            .sorted_by_key(|(words, _)| *words)
            .collect()
    }

    pub fn assumptions(&self) -> usize {
        self.0.iter().filter(|rule| rule.is_assumed).count()
    }

    /// The rules that decide who wins, stated or assumed.
    pub fn aims(&self) -> Vec<&ShownRule> {
        let played = self.0.iter().filter(|rule| rule.value.is_some());
        let deciding = played.filter(|rule| rule.aim.is_some());
        deciding.sorted_by_key(|rule| rule.aim).collect()
    }
}
