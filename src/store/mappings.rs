//! What the columns of imported sheets were said to mean.

use diesel::prelude::*;

use super::schema::mappings;
use super::{Db, Error, Result, undoings};

/// Headings, each with the name of its meaning.
pub type Meanings = Vec<(String, String)>;

pub fn append(db: &mut Db, change: i32, headings: &str, meanings: &Meanings) -> Result<()> {
    let meanings =
        serde_json::to_string(meanings).map_err(|error| Error::Other(error.to_string()))?;
    diesel::insert_into(mappings::table)
        .values((
            mappings::change_id.eq(change),
            mappings::headings.eq(headings),
            mappings::meanings.eq(meanings),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first, each with the key of its headings. Those of imports that were undone are left out.
pub fn all(db: &mut Db) -> Result<Vec<(String, Meanings)>> {
    let undone = undoings::undone(db, i32::MAX)?;
    let rows: Vec<(String, String)> = mappings::table
        .filter(mappings::change_id.ne_all(undone.into_keys()))
        .order(mappings::id)
        .select((mappings::headings, mappings::meanings))
        .load(db)?;
    let read = |(headings, meanings): (String, String)| {
        let meanings = serde_json::from_str(&meanings).map_err(|error| {
            Error::Damaged(format!("a mapping of columns cannot be read ({error})"))
        })?;
        Ok((headings, meanings))
    };
    rows.into_iter().map(read).collect()
}
