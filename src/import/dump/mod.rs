//! The Ludii Games Database, as a MySQL dump. Tables and columns are found by name, since later dumps have more.

mod statements;
mod tokens;

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use self::statements::{Row, Tables};
use super::batch::Found;
use super::lines::Lines;
use super::message::excerpt;
use super::{Batch, opening};
use crate::record::{Field, Fields, Source, Warning, join_terms, pattern};

/// A table that ties records to the rows of another.
struct Link {
    field: Field,
    table: &'static str,
    key: &'static str,
    target: &'static str,
    column: &'static str,
}

#[rustfmt::skip]
const LINKS: [Link; 6] = [
    Link { field: Field::Ages, table: "EvidenceAges", key: "AgeId", target: "Ages", column: "Age" },
    Link { field: Field::Genders, table: "EvidenceGenders", key: "GenderId", target: "Genders", column: "Gender" },
    Link { field: Field::SocialStatus, table: "EvidenceSocialStatuses", key: "SocialStatusId", target: "SocialStatuses", column: "SocialStatus" },
    Link { field: Field::Spaces, table: "EvidenceSpaces", key: "SpaceId", target: "Spaces", column: "Space" },
    Link { field: Field::Uncertainty, table: "EvidenceUncertaintyFactors", key: "UncertaintyFactorId", target: "UncertaintyFactors", column: "UncertaintyFactor" },
    Link { field: Field::Source, table: "EvidenceSources", key: "SourceId", target: "Sources", column: "Source" },
];

static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?im)^\s*(?:CREATE TABLE|(?:INSERT|REPLACE)(?: IGNORE)? INTO) [^\n]*(?:\(|VALUES)|^-- (?:phpMyAdmin SQL|MySQL|MariaDB) dump"#,
    )
});

pub fn recognise(text: &str) -> bool {
    STATEMENT.is_match(opening(text))
}

pub fn read(text: &str, batch: &mut Batch) {
    batch.format = "Ludii Games Database";
    let lines = Lines::of(text);
    let Some(tables) = statements::tables(text, is_wanted, &lines, batch) else {
        return;
    };
    // Dump tools save some settings at the start, and put them back at the very end.
    let head = opening(text);
    if head.to_lowercase().contains("sql dump")
        && head.contains("@OLD_CHARACTER_SET_CLIENT=")
        && !text.contains("=@OLD_CHARACTER_SET_CLIENT")
    {
        return batch.error(
            lines.place(text.len().saturating_sub(1)),
            "The dump stops before its closing lines. It seems cut off: download it again.",
        );
    }
    let database = Database::new(&tables, &lines, batch);
    if !database.is_whole(batch) {
        return;
    }
    for row in database.rows("Evidence") {
        if batch.is_full() {
            return;
        }
        let (place, mut warnings) = (lines.place(row.at), Vec::new());
        let Some(game) = database.find("Games", row.get("GameId")) else {
            let (id, game) = (excerpt(row.get("Id")), excerpt(row.get("GameId")));
            batch.error(place, format!("The evidence {id} belongs to the game {game}, which is not in the table Games. The dump seems incomplete: download it again."));
            continue;
        };
        let fields = database.fields(row, game, &mut warnings);
        let consulted_bytes = database.consulted_bytes.take();
        let credit = Some(row.get("Username"))
            .filter(|name| !name.is_empty())
            .map(str::to_owned);
        let original = format!("({})\n{}", row.columns.iter().join(", "), row.text);
        batch.add(
            Found {
                fields,
                warnings,
                place,
                original,
                credit,
                consulted_bytes,
                ..Found::default()
            },
            |_| None,
        );
    }
}

fn is_wanted(table: &str) -> bool {
    let linked = LINKS.into_iter().flat_map(|link| [link.table, link.target]);
    linked
        .chain(["Evidence", "EvidenceTypes", "Games", "GameRulesets"])
        .any(|name| name.eq_ignore_ascii_case(table))
}

struct Database<'a> {
    tables: &'a Tables<'a>,
    /// Rows by table and id. The rows of a link table go by their record's id.
    index: HashMap<(&'static str, &'a str), Vec<&'a Row<'a>>>,
    /// The size of the rows that were looked up. Every record may refer to the same long ones.
    consulted_bytes: Cell<usize>,
}

impl<'a> Database<'a> {
    fn new(tables: &'a Tables<'a>, lines: &Lines, batch: &mut Batch) -> Self {
        let mut database = Self {
            tables,
            index: HashMap::new(),
            consulted_bytes: Cell::new(0),
        };
        let by_id = LINKS
            .map(|link| link.target)
            .into_iter()
            .chain(["EvidenceTypes", "Games", "GameRulesets"])
            .map(|table| (table, "Id"));
        for (table, key) in by_id.chain(LINKS.map(|link| (link.table, "EvidenceId"))) {
            for row in database.rows(table) {
                let rows = database.index.entry((table, row.get(key))).or_default();
                if let Some(first) = rows
                    .first()
                    .filter(|first| key == "Id" && first.text != row.text)
                {
                    let (id, first) = (excerpt(row.get(key)), lines.place(first.at));
                    batch.error(lines.place(row.at), format!("The id {id} is repeated in the table {table}: it is also at {first}. Remove one of the rows."));
                }
                rows.push(row);
            }
        }
        database
    }

    fn rows(&self, table: &str) -> &'a [Row<'a>] {
        self.tables
            .get(&table.to_lowercase())
            .map_or(&[], Vec::as_slice)
    }

    fn all(&self, table: &'static str, id: &'a str) -> &[&'a Row<'a>] {
        let rows = self.index.get(&(table, id)).map_or(&[][..], Vec::as_slice);
        let bytes: usize = rows
            .iter()
            .map(|row| size_of::<Row>() + row.text.len())
            .sum();
        self.consulted_bytes.update(|before| before + bytes);
        rows
    }

    fn find(&self, table: &'static str, id: &'a str) -> Option<&'a Row<'a>> {
        self.all(table, id).first().copied()
    }

    /// Whether each table that has rows has the tables and columns that it needs.
    fn is_whole(&self, batch: &mut Batch) -> bool {
        let mut needs = vec![
            ("Evidence", "Id"),
            ("Evidence", "GameId"),
            ("Games", "Id"),
            ("Games", "Name"),
        ];
        for link in LINKS
            .into_iter()
            .filter(|link| !self.rows(link.table).is_empty())
        {
            needs.extend([
                (link.table, "EvidenceId"),
                (link.table, link.key),
                (link.target, "Id"),
                (link.target, link.column),
            ]);
        }
        let fault = |(table, column)| {
            match self.rows(table).first() {
            None => Some(format!("The dump has no rows for the table {table}. It is cut off, or it is not the Ludii Games Database: download the whole database again.")),
            Some(row) => (!row.has(column)).then(|| format!("The table {table} has no column {column}, so this version of the database cannot be read. Export its evidence as a sheet instead.")),
        }
        };
        let faults: Vec<String> = needs.into_iter().filter_map(fault).unique().collect();
        faults.iter().for_each(|fault| batch.error("", fault));
        faults.is_empty()
    }

    fn fields(&self, row: &'a Row<'a>, game: &Row, warnings: &mut Vec<Warning>) -> Fields {
        let mut look_up = |field: &Field, table, id: &'a str| {
            let found = self.find(table, id);
            if found.is_none() && !id.is_empty() {
                let message = format!(
                    "the row {} of the table {table} is referred to but is not in the dump, so it was left out.",
                    excerpt(id)
                );
                warnings.push(Warning {
                    field: field.clone(),
                    message,
                });
            }
            found
        };
        let mut fields = Fields::new();
        for (field, key, table, column) in [
            (Field::Type, "TypeId", "EvidenceTypes", "EvidenceType"),
            (Field::Ruleset, "RulesetId", "GameRulesets", "Name"),
        ] {
            let text = look_up(&field, table, row.get(key))
                .map_or("", |found| found.get(column))
                .to_owned();
            fields.extend(row.has(key).then_some((field, text)));
        }
        for link in LINKS
            .into_iter()
            .filter(|link| self.tables.contains_key(&link.table.to_lowercase()))
        {
            let targets = self
                .all(link.table, row.get("Id"))
                .iter()
                .map(|tie| tie.get(link.key))
                .unique()
                .filter_map(|id| look_up(&link.field, link.target, id));
            if link.field == Field::Source {
                let sources = targets
                    .map(|source| Source::whole(source.get("Source"), source.get("URL")))
                    .filter(|source| !source.text.is_empty())
                    .collect_vec();
                fields.insert(Field::Source, Source::join_texts(&sources).into_owned());
                fields.insert(Field::SourceUrls, Source::join_urls(&sources).into_owned());
            } else {
                let terms = targets
                    .map(|term| term.get(link.column).to_owned())
                    .collect_vec();
                fields.insert(link.field, join_terms(&terms));
            }
        }
        fields.extend(own_fields(row, game));
        fields
    }
}

/// The fields that stand in the record's own row and in its game's, where the dump has their columns.
fn own_fields(row: &Row, game: &Row) -> impl Iterator<Item = (Field, String)> {
    let id = Some(row.get("Id"))
        .filter(|id| !id.is_empty())
        .map(|id| format!("DLP.Evidence.{id}"));
    let column = |row: &Row, name| row.has(name).then(|| row.get(name).to_owned());
    let native = Some(game.get("NativeName")).filter(|name| *name != game.get("Name"));
    let aliases = game
        .get("knownAliases")
        .split(',')
        .chain(native)
        .map(str::trim)
        .filter(|alias| !alias.is_empty())
        .map(str::to_owned)
        .collect_vec();
    let fields = [
        (Field::Id, Some(id.unwrap_or_default())),
        (Field::Game, column(game, "Name")),
        (
            Field::Location,
            (row.has("KML") || row.has("Location"))
                .then(|| format!("{}\n{}", row.get("KML"), row.get("Location"))),
        ),
        (Field::Date, row.has("DateStart").then(|| date(row))),
        (Field::Rules, column(row, "Rules")),
        (
            Field::Content,
            column(row, "Misc").or_else(|| column(row, "Content")),
        ),
        (
            Field::Confidence,
            column(row, "ConfidenceMultiplier").or_else(|| column(row, "Confidence")),
        ),
        (
            Field::GameAliases,
            game.has("knownAliases").then(|| join_terms(&aliases)),
        ),
        (Field::GameDescription, column(game, "Description")),
        (
            Field::Extra("Verified by the editors".into()),
            column(row, "Verified").map(|flag| {
                if flag == "0" {
                    "no".into()
                } else {
                    String::new()
                }
            }),
        ),
    ];
    fields
        .into_iter()
        .filter_map(|(field, text)| Some((field, text?)))
}

/// The range as the portal shows it.
fn date(row: &Row) -> String {
    let end = |date, flag| match (row.get(date), row.get(flag)) {
        ("" | "0000-00-00", _) => String::new(),
        (date, "" | "0" | "\0" | "false" | "FALSE") => date.to_owned(),
        (date, "1" | "\u{1}" | "true" | "TRUE") => format!("{date}BCE"),
        (date, flag) => format!("{date} (era flag {flag})"),
    };
    match (end("DateStart", "DateStartBC"), end("DateEnd", "DateEndBC")) {
        (start, end) if start.is_empty() && end.is_empty() => start,
        (start, end) => format!("{start} - {end}"),
    }
}
