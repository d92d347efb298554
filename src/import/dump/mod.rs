//! The Ludii Games Database, as a MySQL dump. Tables and columns are found by name, since later dumps have more.

mod row;
mod schema;
mod sieve;
mod statements;
mod tokens;

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use self::row::Row;
use self::schema::{LINKS, VERIFIED};
pub use self::sieve::sift;
use self::statements::Tables;
use super::batch::Found;
use super::lines::Lines;
use super::message::excerpt;
use super::{Batch, opening};
use crate::record::{Field, Fields, Source, Warning, join_terms, pattern};

static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?im)^\s*(?:CREATE TABLE|(?:INSERT|REPLACE)(?: IGNORE)? INTO) [^\n]*(?:\(|VALUES)|^-- (?:phpMyAdmin SQL|MySQL|MariaDB) dump"#,
    )
});

/// What the sieve puts in place of the rows of other tables.
static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"/\* ([0-9]{1,12}) lines left out \*/"));
/// The name of this form.
pub const DATABASE: &str = "Ludii Games Database";

pub fn recognise(text: &str) -> bool {
    STATEMENT.is_match(opening(text))
}

pub fn read(text: &str, batch: &mut Batch) {
    batch.format = DATABASE;
    let gaps = GAP
        .captures_iter(text)
        .map(|gap| (gap.get_match().end(), gap[1].parse().unwrap_or(0)));
    let lines = Lines::of(text).with_gaps(gaps);
    let Some(tables) = statements::tables(text, &lines, batch) else {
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
    let Some(missing) = schema::missing_fields(&tables, batch) else {
        return;
    };
    if !batch.has_room_for(
        database
            .rows("Evidence")
            .iter()
            .map(|row| database.cost(row)),
    ) {
        return batch.refuse_as_too_large();
    }
    for row in database.rows("Evidence") {
        if batch.is_full() {
            return;
        }
        let (place, mut warnings) = (lines.place(row.at), Vec::new());
        let Some(game) = database.find("Games", row.get("GameId")) else {
            let (id, game) = (excerpt(&row.get("Id")), excerpt(&row.get("GameId")));
            batch.error(place, format!("The evidence {id} belongs to the game {game}, which is not in the table Games. The dump seems incomplete: download it again."));
            continue;
        };
        let mut fields = database.fields(row, game, &mut warnings);
        fields.retain(|field, _| !missing.contains(field));
        warnings.retain(|warning| !missing.contains(&warning.field));
        let credit = Some(row.get("Username"))
            .filter(|name| !name.is_empty())
            .map(Cow::into_owned);
        let original = format!("({})\n{}", row.columns.iter().join(", "), row.text);
        batch.add(
            Found {
                fields,
                warnings,
                place,
                original,
                credit,
                ..Found::default()
            },
            |_| None,
        );
    }
}

struct Database<'a> {
    tables: &'a Tables<'a>,
    /// Rows by table and id. The rows of a link table go by their record's id.
    index: HashMap<(&'static str, Cow<'a, str>), Vec<&'a Row<'a>>>,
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
                    let (id, first) = (excerpt(&row.get(key)), lines.place(first.at));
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

    fn all(&self, table: &'static str, id: Cow<'a, str>) -> &[&'a Row<'a>] {
        let rows = self.index.get(&(table, id)).map_or(&[][..], Vec::as_slice);
        let bytes: usize = rows
            .iter()
            .map(|row| size_of::<Row>() + row.text.len())
            .sum();
        self.consulted_bytes.update(|before| before + bytes);
        rows
    }

    fn find(&self, table: &'static str, id: Cow<'a, str>) -> Option<&'a Row<'a>> {
        self.all(table, id).first().copied()
    }

    /// How much text goes into making a record.
    fn cost(&self, row: &'a Row<'a>) -> usize {
        let game = self.find("Games", row.get("GameId")).unwrap_or(row);
        self.fields(row, game, &mut Vec::new());
        let names: usize = row.columns.iter().map(|name| name.len()).sum();
        self.consulted_bytes.take() + names + row.text.len()
    }

    fn fields(&self, row: &'a Row<'a>, game: &Row, warnings: &mut Vec<Warning>) -> Fields {
        let mut look_up = |field: &Field, table, id: Cow<'a, str>| {
            let found = self.find(table, id.clone());
            if found.is_none() && !id.is_empty() {
                let message = format!(
                    "the row {} of the table {table} is referred to but is not in the dump, so it was left out.",
                    excerpt(&id)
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
                .map_or_else(String::new, |found| found.get(column).into());
            fields.insert(field, text);
        }
        for link in LINKS {
            let targets = self
                .all(link.table, row.get("Id"))
                .iter()
                .map(|tie| tie.get(link.key))
                .unique()
                .filter_map(|id| look_up(&link.field, link.target, id));
            if link.field == Field::Source {
                let sources = targets
                    .map(|source| Source::whole(&source.get("Source"), &source.get("URL")))
                    .filter(|source| !source.text.is_empty())
                    .collect_vec();
                fields.insert(Field::Source, Source::join_texts(&sources).into_owned());
                fields.insert(Field::SourceUrls, Source::join_urls(&sources).into_owned());
            } else {
                let terms = targets
                    .map(|term| term.get(link.column).into_owned())
                    .collect_vec();
                fields.insert(link.field, join_terms(&terms));
            }
        }
        fields.extend(own_fields(row, game));
        fields
    }
}

/// The fields that stand in the record's own row and in its game's.
fn own_fields(row: &Row, game: &Row) -> [(Field, String); 10] {
    let id = Some(row.get("Id"))
        .filter(|id| !id.is_empty())
        .map(|id| format!("DLP.Evidence.{id}"));
    let native = Some(game.get("NativeName")).filter(|name| *name != game.get("Name"));
    let known = game.get("knownAliases");
    let aliases = known
        .split(',')
        .chain(native.as_deref())
        .map(str::trim)
        .filter(|alias| !alias.is_empty())
        .map(str::to_owned)
        .collect_vec();
    let verified = if row.get("Verified") == "0" { "no" } else { "" };
    [
        (Field::Id, id.unwrap_or_default()),
        (Field::Game, game.get("Name").into()),
        (
            Field::Location,
            format!("{}\n{}", row.get("KML"), row.get("Location")),
        ),
        (Field::Date, date(row)),
        (Field::Rules, row.get("Rules").into()),
        (Field::Content, row.get("Misc").into()),
        (Field::Confidence, row.get("ConfidenceMultiplier").into()),
        (Field::GameAliases, join_terms(&aliases)),
        (Field::GameDescription, game.get("Description").into()),
        (Field::Extra(VERIFIED.into()), verified.into()),
    ]
}

/// The range as the portal shows it.
fn date(row: &Row) -> String {
    let end = |date, flag| match (&*row.get(date), &*row.get(flag)) {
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
