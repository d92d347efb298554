//! Parts the records of a map or a timeline by their value of one rule.

use std::cmp::Reverse;

use askama::Template;
use itertools::Itertools;

use super::symbol::Symbol;
use super::timeline::{in_words, span};
use super::whereabouts;
use crate::archive::catalogue::{Card, Choice, Facet, Matches, Query, Value, commonest_rules};
use crate::archive::importing::count;
use crate::claim::key;

/// As the parameter `colour`.
const NONE: &str = "none";

/// As a template, it is the key.
#[derive(Template)]
#[template(path = "atlas/colouring.html")]
pub struct Colouring<'a> {
    matches: &'a Matches,
    rule: Option<&'a str>,
    /// Those that have a symbol of their own, each with its kind, the commonest first.
    values: Vec<(&'a Value, usize)>,
    /// The rules that these records state, each with its name and title.
    rules: Vec<(&'a str, &'a str)>,
    /// Empty if nothing is coloured.
    pub series: Vec<Series<'a>>,
    /// The view to which its form leads.
    path: &'static str,
}

impl askama::filters::HtmlSafe for Colouring<'_> {}

/// The records that share a symbol.
pub struct Series<'a> {
    pub symbol: Symbol,
    pub label: &'a str,
    pub cards: Vec<&'a Card>,
    /// The query for just these, if there is one.
    pub query: Option<Query>,
}

impl<'a> Colouring<'a> {
    pub fn plain(matches: &'a Matches) -> Self {
        Self {
            matches,
            rule: None,
            values: Vec::new(),
            rules: Vec::new(),
            series: Vec::new(),
            path: "",
        }
    }

    /// By the rule that the query names for it, or else by the one rule that it asks about.
    pub fn of(matches: &'a Matches, path: &'static str) -> Self {
        let query = &matches.query;
        let asked = query.choices.iter().filter_map(rule_of);
        let rule = query
            .colour
            .as_deref()
            .or_else(|| asked.dedup().exactly_one().ok());
        let stated = commonest_rules(matches.counts(Facet::Rule));
        let own = stated.iter().find(|own| Some(own[0].0.rule()) == rule);
        // A symbol goes by the value's rank in the whole archive, so it is the same on every map.
        // Where two values on one map would share one, the rarer counts as another value.
        let all = matches.catalogue.values(Facet::Rule).iter();
        let all = all.filter(|value| Some(value.rule()) == rule);
        let is_here = |value: &Value| {
            own.is_some_and(|own| own.iter().any(|(here, _)| std::ptr::eq(*here, value)))
        };
        let values = all
            .sorted_by(|one, other| (other.records, &one.key).cmp(&(one.records, &other.key)))
            .zip(Symbol::VALUES.into_iter().cycle())
            .filter(|&(value, _)| is_here(value))
            .unique_by(|&(_, kind)| kind)
            .collect_vec();
        let named = |own: &Vec<(&'a Value, usize)>| (own[0].0.rule(), own[0].0.title_and_value().0);
        let mut colouring = Self {
            rule: rule.filter(|&rule| rule != NONE),
            values,
            rules: stated.iter().map(named).collect(),
            path,
            ..Self::plain(matches)
        };
        if own.is_some() {
            colouring.series = colouring.gather();
        }
        colouring
    }

    fn gather(&self) -> Vec<Series<'a>> {
        let mut members = vec![Vec::new(); Symbol::KINDS];
        for card in self.matches.cards() {
            self.kinds(card).for_each(|kind| members[kind].push(card));
        }
        let series = |(kind, cards): (usize, Vec<&'a Card>)| {
            let value: Option<&'a Value> = (self.values.iter())
                .find(|own| own.1 == kind)
                .map(|own| own.0);
            Series {
                symbol: Symbol::new(kind, false, 1),
                label: match value {
                    Some(value) => value.title_and_value().1,
                    None if kind == Symbol::OTHER => "Another value",
                    None => "None found",
                },
                cards,
                query: value.map(|value| {
                    let mut query = self.matches.query.clone();
                    query.choices.retain(|own| rule_of(own) != self.rule);
                    (query.choices).insert((Facet::Rule, Choice::Value(value.key.clone())));
                    query
                }),
            }
        };
        let filled = members
            .into_iter()
            .enumerate()
            .filter(|(_, cards)| !cards.is_empty());
        let rest = |kind| [Symbol::OTHER, Symbol::SILENT].contains(&kind);
        let sorted = filled
            .sorted_by_key(|(kind, cards)| (rest(*kind).then_some(*kind), Reverse(cards.len())));
        sorted.map(series).collect()
    }

    /// Of a record's symbols. It has several if its texts give the rule several values.
    pub fn kinds(&self, card: &Card) -> impl Iterator<Item = usize> + use<> {
        let mut has = [false; Symbol::KINDS];
        has[Symbol::PLAIN] = self.values.is_empty();
        if !self.values.is_empty() {
            for value in self.stated_by(card) {
                let own = self.values.iter().find(|own| std::ptr::eq(own.0, value));
                has[own.map_or(Symbol::OTHER, |own| own.1)] = true;
            }
        }
        has[Symbol::SILENT] = !has.contains(&true);
        has.into_iter().positions(|has| has)
    }

    fn stated_by(&self, card: &Card) -> impl Iterator<Item = &Value> {
        let all = self.matches.catalogue.values_of(card, Facet::Rule);
        all.filter(|value| Some(value.rule()) == self.rule)
    }

    /// A record's values in words, to stand beside its name.
    pub fn words(&self, card: &Card) -> String {
        self.stated_by(card)
            .map(|value| value.title_and_value().1)
            .join("; ")
    }

    pub fn title(&self) -> Option<&'a str> {
        self.values
            .first()
            .map(|&(value, _)| value.title_and_value().0)
    }

    /// How to read the key.
    pub fn remark(&self) -> &'static str {
        let counted: usize = self.series.iter().map(|own| own.cards.len()).sum();
        if counted > self.matches.total() {
            "As the program or a ruleset reads each record’s texts. A record that gives several values counts under each."
        } else {
            "As the program or a ruleset reads each record’s texts."
        }
    }

    /// Where and since when: the places of a value, each with its earliest record's years.
    fn earliest(&self, series: &Series) -> String {
        const MOST_READ: usize = 300;
        const MOST_NAMED: usize = 6;
        let cards = series.cards.iter();
        let cards = cards.sorted_by_key(|card| (card.years.is_none(), card.years));
        let places = cards.take(MOST_READ).flat_map(|card| {
            let names = whereabouts(&self.matches.catalogue, card).into_iter();
            names.map(|name| (name, card.years))
        });
        let mut places = places.unique_by(|(name, _)| name.clone());
        let mut named = places.by_ref().take(MOST_NAMED).map(|(name, years)| {
            let years = years.map_or_else(|| "no date".to_owned(), in_words);
            format!("{name} ({years})")
        });
        let named = named.join(", ");
        match places.next() {
            Some(_) => named + " and elsewhere",
            None if series.cards.len() > MOST_READ && !named.is_empty() => {
                named + " and perhaps elsewhere"
            }
            None => named,
        }
    }

    fn is_chosen(&self, rule: &str) -> bool {
        self.rule == Some(rule)
    }

    /// What its form sends along.
    fn hidden(&self) -> Vec<(&'static str, String)> {
        let mut parameters = self.matches.query.parameters();
        parameters.retain(|(name, _)| *name != "colour");
        parameters
    }
}

fn rule_of(choice: &(Facet, Choice)) -> Option<&str> {
    match choice {
        (Facet::Rule, Choice::Value(chosen)) => Some(key::split(chosen).0),
        _ => None,
    }
}

impl Series<'_> {
    /// Such as “12 records, 1694–1977”.
    pub fn extent(&self) -> String {
        let years = span(&self.cards).map(|years| format!(", {}", in_words(years)));
        count(self.cards.len(), "record") + &years.unwrap_or_default()
    }
}
