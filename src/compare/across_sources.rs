//! Across sources: the claims of several records in one table, a row for each record and a column for each rule.

use itertools::Itertools;

use super::{Comparison, FindingKind, Origin, Reported, Side};
use crate::claim::{Claim, Claims};
use crate::game::Family;
use crate::record::{Date, Record};
use crate::rule::Names;
use crate::ruleset::Text;

#[derive(Default)]
pub struct AcrossSources {
    /// The rules on which any record speaks: first those that every family has.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub rule: String,
    pub title: String,
}

pub struct Row {
    pub id: String,
    pub date: Option<Date>,
    pub places: Vec<String>,
    /// Why its texts are not shown, if they are suppressed. It then has no claims.
    pub notice: Option<String>,
    pub claims: Claims,
    /// One for each column.
    pub cells: Vec<Cell>,
    /// Where a ruleset or a reviewer says that the record's two texts differ.
    pub differences: Vec<Reported>,
}

pub enum Cell {
    /// No wording fitted. The texts may speak of the rule all the same.
    NotFound,
    /// A ruleset's author looked for the rule in both texts.
    Silent,
    Said(Said),
}

pub struct Said {
    /// The description's claims, or failing those the quotation's.
    pub claims: Vec<Claim>,
    /// The same words for every cell of the column that says the same.
    pub label: String,
    /// Shared with those cells, if there are any.
    pub letter: Option<String>,
    /// The quotation's claims, if the description has some too.
    pub quoted: Vec<Claim>,
    /// Who says that the two texts differ here.
    pub differs: Option<Origin>,
}

impl Row {
    /// For a record that has no ruleset and no review.
    pub fn unread(record: &Record, claims: Claims) -> Row {
        let point = record.points.first().filter(|_| record.regions.is_empty());
        let regions = record.regions.iter().cloned();
        let notice = record.notice_of_texts().map(String::from);
        Row {
            id: record.id.clone(),
            date: record.date.clone(),
            places: regions.chain(point.map(ToString::to_string)).collect(),
            claims: if notice.is_some() {
                Claims::default()
            } else {
                claims
            },
            notice,
            cells: Vec::new(),
            differences: Vec::new(),
        }
    }

    pub fn compared(record: &Record, comparison: Comparison) -> Row {
        let is_known = |finding: &Reported| {
            finding.kind == FindingKind::Differs && finding.origin != Origin::Suggestion
        };
        Row {
            differences: comparison.findings.into_iter().filter(is_known).collect(),
            ..Row::unread(record, comparison.claims)
        }
    }

    fn cell(&self, rule: &str) -> Cell {
        let [mut claims, mut quoted] =
            Text::BOTH.map(|text| self.claims.on(rule, text).cloned().collect_vec());
        if claims.is_empty() {
            claims = std::mem::take(&mut quoted);
        }
        let Some(first) = claims.first() else {
            let is_silent = Text::BOTH
                .iter()
                .all(|&text| self.claims.is_silent(rule, text));
            return if is_silent {
                Cell::Silent
            } else {
                Cell::NotFound
            };
        };
        let known = self
            .differences
            .iter()
            .find(|finding| concerns(finding, first));
        // A ruleset's difference that is not among the findings was dismissed.
        let is_suspect = |other: &Claim| {
            [first.origin, other.origin].contains(&Origin::Suggestion) && first.clashes_with(other)
        };
        let suspected = quoted.iter().any(is_suspect).then_some(Origin::Suggestion);
        Cell::Said(Said {
            label: claims
                .iter()
                .map(|claim| self.label(claim))
                .unique()
                .join("; "),
            letter: None,
            differs: known.map(|finding| finding.origin).or(suspected),
            claims,
            quoted,
        })
    }

    /// A ruleset's value is put in the rule's own words, since its author's may fit that record alone.
    fn label(&self, claim: &Claim) -> String {
        let declared = claim
            .declaration
            .zip(claim.value.as_ref())
            .filter(|_| claim.origin != Origin::Suggestion);
        let plain = declared.and_then(|(rule, value)| rule.words(value, &self.names()).ok());
        plain.unwrap_or_else(|| claim.says.clone())
    }

    fn names(&self) -> Names {
        let family = self.claims.family.and_then(Family::named);
        family
            .map(|family| family.usual_names())
            .unwrap_or_default()
    }
}

fn concerns(finding: &Reported, claim: &Claim) -> bool {
    match (&finding.rule, finding.passage) {
        (Some(rule), _) => *rule == claim.rule,
        (None, Some(passage)) => {
            (passage.side == Side::Rules) == (claim.text == Text::Description)
                && claim
                    .words
                    .iter()
                    .any(|words| words.span.overlaps(passage.span))
        }
        (None, None) => false,
    }
}

impl Said {
    fn agrees_with(&self, other: &Said) -> bool {
        let is_within = |one: &Said, other: &Said| {
            one.claims
                .iter()
                .all(|own| other.claims.iter().any(|claim| own.agrees_with(claim)))
        };
        is_within(self, other) && is_within(other, self)
    }
}

impl Cell {
    pub fn said(&self) -> Option<&Said> {
        match self {
            Cell::Said(said) => Some(said),
            _ => None,
        }
    }
}

impl AcrossSources {
    pub fn of(mut rows: Vec<Row>) -> AcrossSources {
        let claims = rows
            .iter()
            .flat_map(|row| row.claims.standing.iter().map(move |claim| (row, claim)));
        let column = |(row, claim): (&Row, &Claim)| Column {
            rule: claim.rule.clone(),
            title: claim
                .declaration
                .map_or_else(|| claim.title.clone(), |rule| row.names().fill(rule.title)),
        };
        let columns = claims
            .unique_by(|(_, claim)| &claim.rule)
            .sorted_by_key(|(_, claim)| (claim.answers.is_none(), claim.answers, claim.topic))
            .map(column)
            .collect_vec();
        for column in &columns {
            let mut cells = rows.iter().map(|row| row.cell(&column.rule)).collect_vec();
            join_equals(&mut cells);
            rows.iter_mut()
                .zip(cells)
                .for_each(|(row, cell)| row.cells.push(cell));
        }
        AcrossSources { columns, rows }
    }
}

/// Gives the cells of a column that say the same one label and one letter.
fn join_equals(cells: &mut [Cell]) {
    let mut groups: Vec<Vec<&mut Said>> = Vec::new();
    for cell in cells {
        let Cell::Said(said) = cell else { continue };
        match groups.iter_mut().find(|group| group[0].agrees_with(said)) {
            Some(group) => group.push(said),
            None => groups.push(vec![said]),
        }
    }
    for (number, group) in groups
        .into_iter()
        .filter(|group| group.len() > 1)
        .enumerate()
    {
        let label = group[0].label.clone();
        for said in group {
            (said.label, said.letter) = (label.clone(), Some(letter(number)));
        }
    }
}

/// A to Z, and then A2.
fn letter(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{}", round + 1),
    }
}
