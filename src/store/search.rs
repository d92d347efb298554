//! The full-text index: one row for each revision, so that any earlier state can be searched too.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use diesel::connection::DefaultLoadingMode;
use diesel::prelude::*;
use diesel::sql_types::Text;
use itertools::Itertools;

use super::schema::{search, search_words as words};
use super::{Db, Result};
use crate::record::{Field, Record};
use crate::text::fold::{self, Phrase};

/// Raise this when `fold` or `Document` changes, and archives will rebuild their index.
pub const VERSION: i32 = 2;
/// Stands between fields so that no phrase runs across them. `fold` never yields it.
const BREAK: &str = "¶ ";
/// SQLite indexes only so many bytes of a word.
const LONGEST_WORD: usize = 32_768;

diesel::infix_operator!(Matches, " MATCH ", backend: diesel::sqlite::Sqlite);

/// The folded words of a record.
pub struct Document {
    pub names: String,
    pub texts: String,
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
            let is_prose = matches!(
                field,
                Field::Rules | Field::Content | Field::GameDescription
            );
            let bare = (!is_prose).then(|| fold::without_apostrophes(text));
            for text in [Some(&**text), bare.flatten().as_deref()]
                .into_iter()
                .flatten()
            {
                fold::each_word(text, |word, _| column.extend([word, " "]));
                column.push_str(BREAK);
            }
        }
        Self { names, texts }
    }

    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        for (column, in_names) in [(&self.names, true), (&self.texts, false)] {
            for (place, word) in (0..).zip(column.split_terminator(' ')) {
                digest.add(word.as_bytes(), in_names, place);
            }
        }
        digest
    }
}

/// Stands for a document's words and their places, in whatever order they were added.
#[derive(Default, PartialEq)]
pub struct Digest(u64);

impl Digest {
    fn add(&mut self, word: &[u8], in_names: bool, place: i32) {
        let mut hasher = DefaultHasher::new();
        (word.get(..LONGEST_WORD).unwrap_or(word), in_names, place).hash(&mut hasher);
        self.0 = self.0.wrapping_add(hasher.finish());
    }
}

pub fn is_searched(field: &Field) -> bool {
    !matches!(field, Field::SourceUrls | Field::Confidence)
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

/// The index keeps no text, so it must be told the very words that it was given.
pub fn remove(db: &mut Db, revision: i32, document: &Document) -> Result<()> {
    diesel::insert_into(search::table)
        .values((
            search::whole_row.eq("delete"),
            search::rowid.eq(revision),
            search::names.eq(&document.names),
            search::texts.eq(&document.texts),
        ))
        .execute(db)?;
    Ok(())
}

/// A large change leaves the index in many pieces, each of which every search would have to open.
pub fn merge_pieces(db: &mut Db) -> Result<()> {
    diesel::insert_into(search::table)
        .values(search::whole_row.eq("optimize"))
        .execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::insert_into(search::table)
        .values(search::whole_row.eq("delete-all"))
        .execute(db)?;
    Ok(())
}

/// The revisions that hold any of the phrases.
pub fn anywhere(db: &mut Db, phrases: &[Phrase]) -> Result<Vec<i32>> {
    matching(db, &expression(phrases))
}

/// The revisions that hold a phrase of each group in their id, or in their game's name or aliases.
pub fn in_names(db: &mut Db, groups: &[Vec<Phrase>]) -> Result<Vec<i32>> {
    let mut each = groups.iter().map(|own| format!("({})", expression(own)));
    matching(db, &format!("names: ({})", each.join(" AND ")))
}

/// For each revision, the digest of what the index holds. One pass over the index serves them all.
pub fn digests(db: &mut Db) -> Result<HashMap<i32, Digest>> {
    let columns = (
        words::doc,
        words::term,
        words::col.eq("names"),
        words::offset,
    );
    let mut digests = HashMap::<i32, Digest>::new();
    for row in words::table
        .select(columns)
        .load_iter::<(i32, Vec<u8>, bool, i32), DefaultLoadingMode>(db)?
    {
        let (revision, word, in_names, place) = row?;
        let digest = digests.entry(revision).or_default();
        digest.add(&word, in_names, place);
    }
    Ok(digests)
}

/// In rising order.
fn matching(db: &mut Db, expression: &str) -> Result<Vec<i32>> {
    let matches = search::table
        .filter(Matches::new(
            search::whole_row,
            expression.into_sql::<Text>(),
        ))
        .select(search::rowid)
        .order(search::rowid);
    super::interest::while_wanted(db, |db| Ok(matches.load(db)?))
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
        .join(" OR ")
}
