//! The table across sources on a game's page, and in its JSON.

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use crate::archive::catalogue::{Catalogue, Facet};
use crate::claim::{Claim, Origin};
use crate::compare::Standing;
use crate::compare::across_sources::{AcrossSources, Cell, Row, Said};
use crate::gazetteer::locate;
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
    pub catalogue: &'a Catalogue,
    /// The address of the game's page.
    pub game: String,
    /// How many records the game has, on all its pages.
    pub total: usize,
    pub most_in_file: usize,
}

impl askama::filters::HtmlSafe for Table<'_> {}

impl Table<'_> {
    /// A record's regions, or the country that its point lies in.
    fn place(&self, row: &Row) -> String {
        let has_no_region = |card: &&_| {
            self.catalogue
                .values_of(card, Facet::Region)
                .next()
                .is_none()
        };
        let card = self.catalogue.card(&row.id).filter(has_no_region);
        let lands = card.and_then(|card| locate(*card.points.first()?));
        lands.map_or_else(|| row.places.join("; "), |lands| format!("Today’s {lands}"))
    }

    /// When and where a record is from, if it has a row.
    pub fn origin(&self, id: &Option<String>) -> String {
        let row = self
            .table
            .rows
            .iter()
            .find(|row| Some(&row.id) == id.as_ref());
        let parts = row.into_iter().flat_map(|row| [when(row), self.place(row)]);
        parts
            .filter(|own| !own.is_empty())
            .map(|own| own + " · ")
            .collect()
    }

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
    (row.date.as_ref()).map_or_else(|| "Undated".to_owned(), ToString::to_string)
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
