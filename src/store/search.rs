//! The full-text index: one row for each revision, so that any earlier state can be searched too.

use diesel::prelude::*;
use diesel::sql_types::Text;
use itertools::Itertools;

use super::schema::search;
use super::{Db, Result};
use crate::record::{Field, Record};
use crate::text::fold::{self, Phrase};

/// Raise this when `fold` or `Document` changes, and archives will rebuild their index.
pub const VERSION: i32 = 1;
/// Stands between fields so that no phrase runs across them. `fold` never yields it.
const BREAK: &str = "¶ ";

diesel::infix_operator!(Matches, " MATCH ", backend: diesel::sqlite::Sqlite);

/// The folded words of a record.
pub struct Document {
    names: String,
    texts: String,
}

impl Document {
    pub fn of(record: &Record) -> Self {
        let (mut names, mut texts) = (String::new(), String::new());
        for (field, text) in record
            .fields()
            .iter()
            .filter(|(field, _)| is_searched(field))
        {
            let column = if is_name(field) {
                &mut names
            } else {
                &mut texts
            };
            fold::each_word(text, |word, _| column.extend([word, " "]));
            column.push_str(BREAK);
        }
        Self { names, texts }
    }
}

/// A game's description is left out: each of its words would find every record of the game.
pub fn is_searched(field: &Field) -> bool {
    !matches!(
        field,
        Field::GameDescription | Field::SourceUrls | Field::Confidence
    )
}

fn is_name(field: &Field) -> bool {
    matches!(field, Field::Id | Field::Game | Field::GameAliases)
}

pub fn add(db: &mut Db, revision: i32, document: &Document) -> Result<()> {
    diesel::insert_into(search::table)
        .values((
            search::rowid.eq(revision),
            search::names.eq(&document.names),
            search::texts.eq(&document.texts),
        ))
        .execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::insert_into(search::table)
        .values(search::whole_row.eq("delete-all"))
        .execute(db)?;
    Ok(())
}

/// The revisions that hold every phrase.
pub fn anywhere(db: &mut Db, phrases: &[Phrase]) -> Result<Vec<i32>> {
    matching(db, &expression(phrases))
}

/// The revisions that hold every phrase in their id, or in their game's name or aliases.
pub fn in_names(db: &mut Db, phrases: &[Phrase]) -> Result<Vec<i32>> {
    matching(db, &format!("names: ({})", expression(phrases)))
}

/// Whether the index has every word of the document for this revision, in order.
pub fn holds(db: &mut Db, revision: i32, document: &Document) -> Result<bool> {
    let whole = format!(
        "names: \"{}\" AND texts: \"{}\"",
        document.names, document.texts
    );
    let whole = if document.texts.is_empty() {
        format!("names: \"{}\"", document.names)
    } else {
        whole
    };
    let found: Vec<i32> = search::table
        .filter(Matches::new(search::whole_row, whole.into_sql::<Text>()))
        .filter(search::rowid.eq(revision))
        .select(search::rowid)
        .load(db)?;
    Ok(!found.is_empty())
}

fn matching(db: &mut Db, expression: &str) -> Result<Vec<i32>> {
    Ok(search::table
        .filter(Matches::new(
            search::whole_row,
            expression.into_sql::<Text>(),
        ))
        .select(search::rowid)
        .load(db)?)
}

/// Folded words hold no quotation mark, so quoting them disarms all of MATCH's syntax.
fn expression(phrases: &[Phrase]) -> String {
    phrases
        .iter()
        .map(|phrase| {
            format!(
                "\"{}\"{}",
                phrase.words.join(" "),
                if phrase.prefix { " *" } else { "" }
            )
        })
        .join(" AND ")
}
