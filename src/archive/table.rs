//! The table for a paper: the table across sources for any query, with the columns that were chosen.

use std::cmp::Reverse;

use itertools::Itertools;

use super::catalogue::{Matches, Query};
use super::selections::{Act, Aspect, Member, Remark, approximate_words};
use super::{Archive, Error, Result};
use crate::compare::across_sources::{AcrossSources, Cell, Column, Row};
use crate::compare::cited_pages;
use crate::export::cite::Item;
use crate::export::paper::{Entry, Fact, Heading, Line, Table, Whose};
use crate::gazetteer::locate;
use crate::record::{Field, Record};

const MOST_RECORDS: usize = 5_000;
/// How many rules a table has if none were chosen.
const USUAL_RULES: usize = 4;

pub struct PaperTable {
    pub table: Table,
    /// The same rows, with a column for each rule that is found or chosen.
    pub across: AcrossSources,
}

impl Archive {
    /// For some of a query's rows.
    pub fn paper_table(&self, matches: &Matches, rows: &[i32]) -> Result<PaperTable> {
        let saved = matches.saved.as_ref();
        let kept = saved.map(|own| &own.columns[..]).unwrap_or_default();
        let asked = &matches.query.columns;
        let chosen = if asked.is_empty() { kept } else { &asked[..] };
        let revisions = self.revisions(rows)?;
        let mut across = self.across_sources(&revisions, matches.catalogue.change.id)?;
        let member = |record: &Record| saved.and_then(|own| own.members.get(&record.id));
        let members = revisions
            .iter()
            .map(|own| member(&own.record))
            .collect_vec();
        let keys = match chosen {
            [] => usual_columns(&across, &members),
            _ => chosen.to_vec(),
        };
        let mut headings = Vec::new();
        for key in &keys {
            // A ruleset's own rule may be in none of these rows, and yet in others of the query.
            let is_sure = asked.is_empty() || rows.len() < matches.total();
            headings.push(match key.parse::<Fact>() {
                Ok(fact) => Heading::of_fact(fact),
                Err(_) => {
                    let column = across.column(Heading::rule_of(key), is_sure);
                    Heading::of_rule(column.ok_or_else(|| no_column(key))?)
                }
            });
        }
        let headings = (headings.into_iter().unique_by(|own| own.key.clone())).collect_vec();
        let lines =
            itertools::izip!(&revisions, &across.rows, members).map(|(own, row, member)| {
                let entry = |heading: &Heading| {
                    let found = match heading.key.parse::<Fact>() {
                        Ok(fact) => of_fact(fact, &own.record, member),
                        Err(_) => of_rule(heading, &across.columns, row),
                    };
                    match member.and_then(|own| own.cells.get(&heading.key)) {
                        Some(remark) => overruled(found, remark),
                        None => found,
                    }
                };
                Line {
                    id: own.record.id.clone(),
                    entries: headings.iter().map(entry).collect(),
                }
            });
        let table = Table {
            lines: lines.collect(),
            headings,
            credit: String::new(),
        };
        Ok(PaperTable { table, across })
    }

    /// All of a query's rows, with a citation of them.
    pub fn whole_table(&self, query: &Query) -> Result<Table> {
        let matches = self.select(query)?;
        if matches.total() > MOST_RECORDS {
            return Err(Error::Invalid(format!(
                "A table can have at most {MOST_RECORDS} records, and this search finds {}. Narrow it.",
                matches.total()
            )));
        }
        let rows = matches.rows().collect_vec();
        let table = self.paper_table(&matches, &rows)?.table;
        let credit = Item::dataset(&self.export_of(&matches, query)?.dataset).text();
        Ok(Table { credit, ..table })
    }

    /// The table of one cell of a selection, which fails unless that cell can be overruled.
    pub fn one_cell(&self, name: &str, id: &str, column: &str) -> Result<Table> {
        let mut query = Query::of_selection(name).for_curator();
        query.ids.insert(id.to_owned());
        query.set("column", column)?;
        let fact = column.parse::<Fact>().ok();
        if fact == Some(Fact::ApproximatePlace) || query.columns.is_empty() {
            return Err(Error::Invalid(
                "Name a column that can be overruled: game, place, date, type, source or a rule."
                    .into(),
            ));
        }
        let matches = self.select(&query)?;
        if matches.total() == 0 {
            return Err(Error::NotFound(format!(
                "The record “{id}” is not in the selection “{name}”."
            )));
        }
        let whole = self.select(&Query::of_selection(name).for_curator())?;
        let rows = matches.rows().collect_vec();
        match self.paper_table(&matches, &rows) {
            // The rule may be the ruleset's own of another member.
            Err(Error::Invalid(_)) if whole.total() <= MOST_RECORDS => {
                let (mut all, columns) = (whole, query.columns);
                all.query.columns = columns;
                let mut table = self.paper_table(&all, &all.rows().collect_vec())?.table;
                table.lines.retain(|line| line.id == id);
                Ok(table)
            }
            outcome => Ok(outcome?.table),
        }
    }

    /// An empty text gives the cell back to the claims.
    pub fn overrule(
        &self,
        name: &str,
        [id, column]: [&str; 2],
        [text, reason]: [&str; 2],
        by: Option<&str>,
    ) -> Result<()> {
        let headings = self.one_cell(name, id, column)?.headings;
        let set = |heading: Heading| Act::Set {
            record: id.to_owned(),
            aspect: Aspect::Cell(heading.key),
            text: text.to_owned(),
            reason: reason.to_owned(),
        };
        let acts = headings.into_iter().map(set).collect();
        self.change_selection(name, acts, by).map(drop)
    }
}

fn no_column(key: &str) -> Error {
    Error::Invalid(format!(
        "There is no column “{key}”. Give game, place, date, type, source, approximate-place, or the name of a rule, such as direction."
    ))
}

/// The rules that most records speak of, and whatever a scholar has filled in.
fn usual_columns(across: &AcrossSources, members: &[Option<&Member>]) -> Vec<String> {
    let members = members.iter().flatten();
    let has_places = members.clone().any(|own| own.place.is_some());
    let facts = [Fact::Game, Fact::Place]
        .into_iter()
        .chain(has_places.then_some(Fact::ApproximatePlace))
        .chain([Fact::Date, Fact::Source]);
    let commonest = (0..across.columns.len())
        .sorted_by_key(|&at| Reverse(across.records_stating(at)))
        .take(USUAL_RULES)
        .sorted()
        .map(|at| Heading::of_rule(&across.columns[at]).key);
    let overruled = members.flat_map(|own| own.cells.keys().cloned());
    let facts = facts.map(|fact| fact.to_string());
    facts.chain(commonest).chain(overruled).unique().collect()
}

fn of_fact(fact: Fact, record: &Record, member: Option<&Member>) -> Entry {
    let given = |field: Field, text: Option<String>| {
        let text = record.notice(&field).map(str::to_owned).or(text);
        Entry::plain(text.unwrap_or_else(|| "not recorded".into()), "the record")
    };
    match fact {
        Fact::Game => given(Field::Game, Some(record.game.clone())),
        Fact::Type => given(Field::Type, record.kind.clone()),
        Fact::Date => given(Field::Date, record.date.as_ref().map(ToString::to_string)),
        Fact::Place if record.points.is_empty() => {
            let regions = Some(record.regions.join("; ")).filter(|own| !own.is_empty());
            given(Field::Location, regions.or(record.location.clone()))
        }
        Fact::Place => {
            let points = record.points.iter().map(|&point| match locate(point) {
                Some(lands) if record.regions.is_empty() => format!("{point} (today {lands})"),
                _ => point.to_string(),
            });
            let all = record.regions.iter().cloned().chain(points).join("; ");
            given(Field::Location, Some(all))
        }
        Fact::Source => {
            let cited = cited_pages(record).join("; ");
            Entry {
                words: record.sources.iter().map(|own| &own.text).join("\n"),
                ..given(Field::Source, Some(cited).filter(|own| !own.is_empty()))
            }
        }
        Fact::ApproximatePlace => match member.and_then(|own| own.place.as_ref()) {
            Some(place) => Entry::plain(
                approximate_words(&place.text, true),
                &format!("a guess, and no findspot ({})", place.signed()),
            ),
            None => Entry::plain(String::new(), ""),
        },
    }
}

fn of_rule(heading: &Heading, columns: &[Column], row: &Row) -> Entry {
    let rule = Heading::rule_of(&heading.key);
    let at = columns.iter().position(|column| column.rule == rule);
    let cell = at.and_then(|at| row.cells.get(at));
    Entry::of_cell(cell.unwrap_or(&Cell::NotFound), row, &heading.title)
}

fn overruled(found: Entry, remark: &Remark) -> Entry {
    let reason = match remark.reason.as_str() {
        "" => String::new(),
        reason => format!(": {reason}"),
    };
    // The words belong to the reading that was overruled, and must not seem to bear out the new one.
    let rested = match found.words.as_str() {
        "" => String::new(),
        words => format!(", which rested on “{words}”"),
    };
    Entry {
        value: remark.text.clone(),
        words: String::new(),
        basis: format!(
            "overruled ({}){reason}. In place of “{}” ({}){rested}",
            remark.signed(),
            found.value,
            found.basis
        ),
        whose: Whose::Scholar,
        ..found
    }
}
