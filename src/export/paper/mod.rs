//! The table for a paper as plain text in cells, each with whose word it is, and its files.

mod files;

use itertools::Itertools;
use strum::VariantArray;

pub use files::TableFormat;

use crate::claim::Origin;
use crate::compare::Standing;
use crate::compare::across_sources::{Cell, Column, Row};
use crate::record::one_line;

/// Before the name of a ruleset's own rule that is called as a fact is.
const RULE: &str = "rule:";

pub struct Table {
    pub headings: Vec<Heading>,
    pub lines: Vec<Line>,
    /// The citation of its records.
    pub credit: String,
}

/// A column that is no rule.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Fact {
    Game,
    Place,
    ApproximatePlace,
    Date,
    Type,
    Source,
}

pub struct Heading {
    /// As `column=` takes it.
    pub key: String,
    pub title: String,
    pub is_rule: bool,
}

pub struct Line {
    pub id: String,
    /// One for each heading.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub value: String,
    pub whose: Whose,
    /// The same in full.
    pub basis: String,
    pub words: String,
    /// Whether someone, or the program, finds that the quotation says otherwise.
    pub differs: bool,
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Whose {
    Record,
    Program,
    Ruleset,
    ModelRuleset,
    Scholar,
    /// Nothing was found.
    Nobody,
}

impl Whose {
    /// The sign after a cell, and what a table's key says of it.
    fn sign_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::Record => ("", ""),
            Self::Program => ("*", "Suggested by the program, and not checked."),
            Self::Ruleset => ("†", "As a ruleset reads the texts."),
            Self::ModelRuleset => ("§", "As a model-labelled ruleset reads the texts."),
            Self::Scholar => ("‡", "Set by hand for this table."),
            Self::Nobody => (
                "",
                "“Not found” means that the program recognised no such rule, and not that the record is silent.",
            ),
        }
    }
}

impl Heading {
    pub fn of_fact(fact: Fact) -> Self {
        let title = match fact {
            Fact::Game => "Game",
            Fact::Place => "Place",
            Fact::ApproximatePlace => "Approximate place (no findspot)",
            Fact::Date => "Date",
            Fact::Type => "Type of evidence",
            Fact::Source => "Source and page",
        };
        Self {
            key: fact.to_string(),
            title: title.to_owned(),
            is_rule: false,
        }
    }

    pub fn of_rule(column: &Column) -> Self {
        let is_taken = column.rule.parse::<Fact>().is_ok();
        Self {
            key: [if is_taken { RULE } else { "" }, &column.rule].concat(),
            title: column.title.clone(),
            is_rule: true,
        }
    }

    pub fn rule_of(key: &str) -> &str {
        key.strip_prefix(RULE).unwrap_or(key)
    }
}

impl Entry {
    pub fn plain(value: String, basis: &str) -> Self {
        Self {
            value,
            whose: Whose::Record,
            basis: basis.to_owned(),
            words: String::new(),
            differs: false,
        }
    }

    pub fn of_cell(cell: &Cell, row: &Row, heading: &str) -> Self {
        let of_ruleset = |by: Option<&str>| match Origin::names_a_model(by) {
            true => Whose::ModelRuleset,
            false => Whose::Ruleset,
        };
        let (value, whose) = match (cell, &row.notice) {
            (_, Some(notice)) => return Self::plain(notice.clone(), "the record"),
            (Cell::NotFound, _) => ("not found".to_owned(), Whose::Nobody),
            (Cell::Silent, _) => {
                let by = row.claims.standing.iter().find_map(|own| own.by.as_deref());
                ("no value read from the texts".to_owned(), of_ruleset(by))
            }
            (Cell::Said(said), _) => {
                // A cell is as sure as the least sure of its claims.
                let least = said.claims.iter().max_by_key(|claim| claim.origin);
                let read = least.filter(|claim| claim.origin != Origin::Suggestion);
                let whose = read.map(|claim| of_ruleset(claim.by.as_deref()));
                (said.under(heading), whose.unwrap_or(Whose::Program))
            }
        };
        let claims = cell.said().into_iter().flat_map(|said| &said.claims);
        let words = claims.flat_map(|claim| &claim.words);
        let finding = cell.said().and_then(|said| said.differs.as_ref());
        Self {
            value,
            whose,
            basis: cell.basis(row),
            words: words.map(|own| one_line(&own.text)).unique().join(" … "),
            differs: finding.is_some_and(|own| own.standing != Standing::Dismissed),
        }
    }

    /// What stands after its value, to be looked up in the table's key.
    pub fn signs(&self) -> String {
        let differs = if self.differs { "≠" } else { "" };
        [self.whose.sign_and_meaning().0, differs].concat()
    }
}

impl Table {
    /// A sentence for each sign that it has.
    pub fn key(&self) -> Vec<String> {
        let entries = self.lines.iter().flat_map(|line| &line.entries);
        let is_used = |whose: &&Whose| entries.clone().any(|own| own.whose == **whose);
        let differs = entries.clone().any(|own| own.differs).then_some((
            "≠",
            "The source’s own words may differ from the description here.",
        ));
        (Whose::VARIANTS.iter().filter(is_used))
            .map(|whose| whose.sign_and_meaning())
            .chain(differs)
            .map(|(sign, meaning)| format!("{sign} {meaning}").trim().to_owned())
            .filter(|line| !line.is_empty())
            .collect()
    }

    /// The record, the column and the entry of each cell that rests on someone's reading.
    fn readings(&self) -> Vec<(&str, &str, &Entry)> {
        let cells = self.lines.iter().flat_map(|line| {
            let cells = self.headings.iter().zip(&line.entries);
            cells.map(|(heading, entry)| (line.id.as_str(), heading.title.as_str(), entry))
        });
        cells
            .filter(|(.., entry)| !matches!(entry.whose, Whose::Record | Whose::Nobody))
            .collect()
    }
}
