//! Across sources: the claims of several records in one table, a row for each record and a column for each rule.

use itertools::Itertools;

use super::{FindingKind, Origin, Reported, Standing};
use crate::claim::{Claim, Claims, rulebooks};
use crate::game::Family;
use crate::record::{Date, Record};
use crate::rule::{Names, capitalised};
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
    /// The differences that stand in its comparison.
    pub differences: Vec<Reported>,
}

pub enum Cell {
    /// No wording fitted. The texts may speak of the rule all the same.
    NotFound,
    /// A ruleset's author looked for the rule in both texts.
    Silent,
    Said(Box<Said>),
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
    /// The finding that the two texts differ here.
    pub differs: Option<Reported>,
}

impl Row {
    /// `findings` are those that stand in its comparison.
    pub fn new(record: &Record, claims: Claims, mut findings: Vec<Reported>) -> Row {
        findings.retain(|finding| finding.kind == FindingKind::Differs);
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
            differences: findings,
        }
    }

    /// How many differences someone who read the texts has found, and nobody disputes.
    pub fn known_differences(&self) -> usize {
        let is_known = |own: &&Reported| {
            own.origin != Origin::Suggestion && own.standing != Standing::Disputed
        };
        self.differences.iter().filter(is_known).count()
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
        let differs = self
            .differences
            .iter()
            .find(|own| concerns(own, first))
            .cloned();
        Cell::Said(Box::new(Said {
            label: claims
                .iter()
                .map(|claim| self.label(claim))
                .unique()
                .join("; "),
            letter: None,
            differs,
            claims,
            quoted,
        }))
    }

    /// A ruleset's value is put in the family's usual names, unless its author has words of their own for it.
    fn label(&self, claim: &Claim) -> String {
        let declared = claim
            .declaration
            .zip(claim.value.as_ref())
            .filter(|_| claim.origin != Origin::Suggestion && !claim.is_reworded);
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

/// A clause may state several rules, of which only that with the clashing words differs.
fn concerns(finding: &Reported, claim: &Claim) -> bool {
    if let Some(rule) = &finding.rule {
        return *rule == claim.rule;
    }
    let places = if finding.clash.is_empty() {
        finding.passage.as_slice()
    } else {
        &finding.clash
    };
    let mut places = places.iter().filter(|own| own.side == claim.text);
    places.any(|place| {
        claim
            .words
            .iter()
            .any(|words| words.span.overlaps(place.span))
    })
}

impl Said {
    /// Its label without what a column's heading says already: “3” for “Hunters: 3” under “Number of hunters”.
    pub fn under(&self, heading: &str) -> String {
        let heading = heading.to_lowercase();
        let is_said = |noun: &str| heading.split(' ').any(|own| own == noun.to_lowercase());
        let mut parts = self
            .label
            .split("; ")
            .map(|part| match part.split_once(": ") {
                Some((noun, count)) if is_said(noun) && count.parse::<u32>().is_ok() => count,
                _ => part,
            });
        parts.join("; ")
    }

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

    /// Whose reading of which text it is, and what the quotation says if that is something else.
    pub fn basis(&self, row: &Row) -> String {
        let said = match self {
            Cell::NotFound => return row.notice.as_deref().unwrap_or("nothing was found").into(),
            Cell::Silent => return "the ruleset takes no value from either text, though a text may speak of the matter".into(),
            Cell::Said(said) => said,
        };
        let read = said.claims.iter().map(|claim| match &claim.by {
            Some(by) => format!("{}, {} ({by})", claim.text, claim.origin),
            None => format!("{}, {}", claim.text, claim.origin),
        });
        let differs = said.differs.as_ref().map(|finding| {
            let quoted = said
                .quoted
                .iter()
                .map(|claim| format!(": {}", claim.says))
                .join("");
            format!("the quotation differs ({}){quoted}", finding.credit())
        });
        read.unique().chain(differs).join("; ")
    }
}

impl AcrossSources {
    pub fn of(rows: Vec<Row>) -> AcrossSources {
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
        let mut table = AcrossSources {
            columns: Vec::new(),
            rows,
        };
        columns.into_iter().for_each(|column| table.push(column));
        table
    }

    fn push(&mut self, column: Column) {
        let rows = &mut self.rows;
        let mut cells = rows.iter().map(|row| row.cell(&column.rule)).collect_vec();
        join_equals(&mut cells);
        rows.iter_mut()
            .zip(cells)
            .for_each(|(row, cell)| row.cells.push(cell));
        self.columns.push(column);
    }

    /// A rule's column, which is added if no record speaks of it. Unless `is_known`, some family must declare it.
    pub fn column(&mut self, rule: &str, is_known: bool) -> Option<&Column> {
        if self.columns.iter().all(|own| own.rule != rule) {
            let mut declared = self.unfound_columns().into_iter().chain(declared(|_| true));
            let named = is_known.then(|| Column {
                rule: rule.to_owned(),
                title: capitalised(&rule.replace('-', " ")),
            });
            self.push(declared.find(|own| own.rule == rule).or(named)?);
        }
        self.columns.iter().find(|own| own.rule == rule)
    }

    /// The other rules of the records' families.
    pub fn unfound_columns(&self) -> Vec<Column> {
        let mut all = declared(|name| self.rows.iter().any(|row| row.claims.family == Some(name)));
        all.retain(|own| self.columns.iter().all(|found| found.rule != own.rule));
        all
    }

    pub fn records_stating(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.cells.get(column));
        cells.filter_map(Cell::said).count()
    }
}

/// A column for each rule of some families.
fn declared(is_wanted: impl Fn(&'static str) -> bool) -> Vec<Column> {
    let columns = rulebooks()
        .filter(|(family, _)| is_wanted(family))
        .flat_map(|(_, book)| {
            let names = book.usual_names();
            book.rules.iter().chain(book.also).map(move |rule| Column {
                rule: rule.name.to_owned(),
                title: names.fill(rule.title),
            })
        });
    columns.unique_by(|own| own.rule.clone()).collect()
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
pub fn letter(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{}", round + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::Texts;

    #[test]
    fn a_value_that_its_author_put_in_other_words_keeps_them_and_shares_no_letter() {
        let row = |says: Option<&str>| {
            let texts = Texts {
                description: "It is played by four persons.",
                quotation: "",
            };
            let mut claims = crate::claim::read(texts, &[], Some("race"));
            let claim = &mut claims.standing[0];
            claim.origin = Origin::Ruleset;
            if let Some(says) = says {
                claim.is_reworded = true;
                (claim.says, claim.gist) = (says.to_owned(), Some(crate::claim::hashed(says)));
            }
            Row::new(&Record::default(), claims, Vec::new())
        };
        let table = AcrossSources::of(vec![row(None), row(Some("Two to four")), row(None)]);
        let cells = table.rows.iter().filter_map(|row| row.cells[0].said());
        assert_eq!(
            cells
                .map(|said| (&*said.label, said.letter.as_deref()))
                .collect_vec(),
            [
                ("4 players", Some("A")),
                ("Two to four", None),
                ("4 players", Some("A"))
            ]
        );
    }
}
