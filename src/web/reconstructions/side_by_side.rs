//! A game's reconstructions, rule by rule.

use std::sync::Arc;

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::Summary;
use crate::archive::catalogue::{Catalogue, Facet};
use crate::archive::{Archive, Result, Trace, TracedWords};
use crate::experiment::{Design, Rival};
use crate::record::game_slug;
use crate::rule::Value;
use crate::ruleset::{Entry, Ruleset, Variant};
use crate::web::address;
use crate::web::browse::spellings;
use crate::web::play::{RuleInPlay, rules_in_play};

/// With more, only the first is offered against each of the others.
const MOST_PAIRED: usize = 4;

#[derive(Serialize, ToSchema, Template)]
#[schema(as = Reconstructions)]
#[template(path = "reconstructions/side_by_side.html")]
pub struct SideBySide {
    pub reconstructions: Vec<Summary>,
    rules: Vec<Row>,
    /// The words and address of an experiment between two of them.
    #[serde(skip)]
    experiments: Vec<(String, String)>,
    #[serde(skip)]
    slug: String,
}

impl askama::filters::HtmlSafe for SideBySide {}

#[derive(Serialize, ToSchema)]
#[schema(as = ReconstructedRule)]
struct Row {
    name: String,
    title: String,
    /// Whether they do not all play it alike.
    differs: bool,
    /// In the order of `reconstructions`.
    cells: Vec<Cell>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReconstructedValue)]
struct Cell {
    /// `stated`, `analogy`, `assumed` or `stale`. Null where the reconstruction does not name the rule.
    footing: Option<String>,
    /// The value in plain words, which is the default if the rule is not named. Null if there is none.
    says: Option<String>,
    is_played: bool,
    why: Option<String>,
    passages: Vec<TracedWords>,
}

impl SideBySide {
    pub fn of(archive: &Archive, catalogue: &Catalogue, slug: &str) -> Result<Self> {
        let others = spellings(catalogue, Facet::Game, slug);
        let is_own = |game: &str| game_slug(game) == slug || others.iter().any(|own| own == game);
        let mut all = archive.reconstructions_of(&is_own)?;
        // Its game's name may be suppressed.
        all.retain(|own| is_own(own.game_name()));
        let traces: Vec<Trace> = all.iter().map(|own| archive.trace(own)).try_collect()?;
        let columns = all.iter().zip(&traces).map(|(ruleset, trace)| {
            let mut rules = rules_in_play(ruleset, &Variant::default(), None);
            rules.iter_mut().for_each(|rule| rule.trace(ruleset, trace));
            (&**ruleset, rules)
        });
        let columns = columns.collect_vec();
        let entries = all.iter().flat_map(|own| own.entries());
        let entries = entries.unique_by(|entry| &entry.name);
        let row = |entry: &Entry| Row {
            name: entry.name.clone(),
            title: entry.title.clone(),
            differs: !all.iter().all(|own| play_alike(own, &all[0], entry)),
            cells: (columns.iter())
                .map(|(ruleset, rules)| Cell::of(ruleset, rules, &entry.name))
                .collect(),
        };
        let summaries = all.iter().zip(&traces);
        Ok(Self {
            rules: entries.sorted_by_key(|own| own.topic).map(row).collect(),
            experiments: experiments(&all),
            slug: slug.to_owned(),
            reconstructions: summaries
                .filter_map(|(ruleset, trace)| Summary::of(ruleset, trace))
                .collect(),
        })
    }

    fn differing(&self) -> usize {
        self.rules.iter().filter(|row| row.differs).count()
    }
}

impl Cell {
    fn of(ruleset: &Ruleset, rules: &[RuleInPlay], name: &str) -> Self {
        let Some(rule) = rules.iter().find(|rule| rule.name == name) else {
            let says = value(ruleset, name).map(|value| ruleset.says(name, &value));
            return Self {
                footing: None,
                is_played: says.is_some(),
                says,
                why: None,
                passages: Vec::new(),
            };
        };
        Self {
            footing: match rule.stale {
                true => Some("stale".to_owned()),
                false => rule.verdict.clone(),
            },
            says: Some(rule.says.clone()),
            is_played: rule.value.is_some(),
            why: rule.why.clone(),
            passages: rule.passages.clone(),
        }
    }
}

/// What is played, whether or not the file names the rule.
fn value(ruleset: &Ruleset, name: &str) -> Option<Value> {
    match ruleset.entry(name) {
        Some(entry) => Some(entry.ruling(&Variant::default())?.value),
        None => ruleset.rule(name)?.default(),
    }
}

fn play_alike(one: &Ruleset, other: &Ruleset, entry: &Entry) -> bool {
    match (value(one, &entry.name), value(other, &entry.name)) {
        (Some(one), Some(other)) => one == other || entry.same(&one, &other),
        (one, other) => one == other,
    }
}

fn experiments(all: &[Arc<Ruleset>]) -> Vec<(String, String)> {
    let pairs = all.iter().array_combinations::<2>();
    let pairs = pairs.filter(|[one, _]| all.len() <= MOST_PAIRED || one.id() == all[0].id());
    let experiment = |[one, other]: [&Arc<Ruleset>; 2]| {
        let design = Design {
            against: Some(Rival(Arc::clone(other))),
            ..Design::default()
        };
        let [first, second] = [one, other].map(|own| own.title().unwrap_or_default());
        (format!("“{first}” and “{second}”"), design.address(one))
    };
    pairs.map(experiment).collect()
}
