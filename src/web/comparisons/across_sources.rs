//! The table across sources on a game's page, and in its JSON.

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use crate::archive::catalogue::Year;
use crate::claim::{Claim, Origin};
use crate::compare::Standing;
use crate::compare::across_sources::{AcrossSources, Cell, Row, Said};
use crate::rule::Value;
use crate::ruleset::Text;
use crate::web::address;

/// What one record says.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Account)]
pub struct RecordClaims {
    /// The record's id, alone.
    records: [String; 1],
    /// Null if its texts do not show it.
    #[schema(value_type = Option<String>)]
    family: Option<&'static str>,
    statements: Vec<RuleClaims>,
    /// `ruleset` if any statement is a ruleset's, and otherwise `suggestion`: the program's, which may be wrong.
    origin: Origin,
}

#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Said)]
struct RuleClaims {
    rule: String,
    /// board, marks, pieces, dice, first, direction, movement, capture or win; for other rules, their own topic.
    topic: String,
    /// In words, which are the same for records that say the same.
    value: String,
    /// As a ruleset would give it, or null.
    #[schema(value_type = serde_json::Value)]
    rule_value: Option<Value>,
    words: String,
    /// Whether the words are the quotation's, because nothing was found in the description.
    quoted: bool,
    origin: Origin,
    /// Who says that description and quotation differ here, or null.
    differs: Option<Origin>,
    /// Whether reviewers disagree on that.
    disputed: bool,
}

impl RecordClaims {
    /// One for each record in which something was found.
    pub fn all(table: &AcrossSources) -> Vec<RecordClaims> {
        let account = |row: &Row| {
            let statements = row
                .cells
                .iter()
                .filter_map(|cell| statement(cell.said()?))
                .collect_vec();
            Some(RecordClaims {
                records: [row.id.clone()],
                family: row.claims.family,
                origin: statements.iter().map(|statement| statement.origin).min()?,
                statements,
            })
        };
        table.rows.iter().filter_map(account).collect()
    }
}

fn statement(said: &Said) -> Option<RuleClaims> {
    let first = said.claims.first()?;
    let words = said.claims.iter().flat_map(|claim| &claim.words);
    Some(RuleClaims {
        rule: first.rule.clone(),
        topic: first
            .answers
            .map_or_else(|| first.topic.to_string(), |question| question.to_string()),
        value: said.label.clone(),
        rule_value: first.value.clone(),
        words: words.map(|words| &words.text).join(" … "),
        quoted: first.text == Text::Quotation,
        origin: first.origin,
        differs: said.differs.as_ref().map(|own| own.origin),
        disputed: said
            .differs
            .as_ref()
            .is_some_and(|own| own.standing == Standing::Disputed),
    })
}

#[derive(Template)]
#[template(path = "comparisons/across_sources.html")]
pub struct Table<'a> {
    pub table: &'a AcrossSources,
    /// The address of the game's page.
    pub game: String,
    /// How many records the game has. Only the earliest are read.
    pub total: usize,
}

impl askama::filters::HtmlSafe for Table<'_> {}

impl Table<'_> {
    /// The same records in the table whose columns can be chosen.
    fn chosen(&self) -> String {
        let slug = self.game.trim_start_matches("/games/");
        format!("/table?game={slug}&sort=earliest")
    }

    /// What the rulesets say of who read them out of the texts.
    fn readers(&self) -> Vec<&String> {
        let claims = self.table.rows.iter().flat_map(|row| &row.claims.standing);
        claims.flat_map(|claim| &claim.by).unique().collect()
    }
}

fn when(row: &Row) -> String {
    match row.date.as_ref().map(|date| (date, date.years())) {
        Some((_, Some((start, end)))) if start == end => Year(start).to_string(),
        Some((_, Some((start, end)))) => format!("{} – {}", Year(start), Year(end)),
        Some((date, None)) => date.to_string(),
        None => "Undated".to_owned(),
    }
}

/// Where a claim stands on its record's comparison.
pub(super) fn place_of(row: &Row, claim: &Claim) -> String {
    match &claim.ruleset {
        Some(ruleset) => format!("{}#rules", address::comparison(ruleset)),
        None => format!("{}#claim-{}", address::comparison(&row.id), claim.rule),
    }
}

pub(super) fn is_quoted(said: &Said) -> bool {
    said.claims
        .iter()
        .any(|claim| claim.text == Text::Quotation)
}
