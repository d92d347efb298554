//! Every revision of every ruleset, as the text of its file.

use diesel::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::schema::rulesets;
use super::{Db, Result, undoings};

/// What is known of a ruleset's revision without parsing it.
#[derive(Clone, Debug, Queryable, Selectable, Insertable, Serialize, utoipa::ToSchema)]
#[diesel(table_name = rulesets)]
pub struct Listing {
    #[diesel(column_name = name)]
    pub id: String,
    pub revision: String,
    pub evidence: Option<String>,
    pub game: String,
    pub family: String,
    pub bundled: bool,
    #[diesel(column_name = change_id)]
    pub change: i32,
}

pub fn append(db: &mut Db, listing: &Listing, text: &str) -> Result<()> {
    diesel::insert_into(rulesets::table)
        .values((listing, rulesets::text.eq(text)))
        .execute(db)?;
    Ok(())
}

/// The current revision comes first: the keeper's own before bundled ones, and then the newest.
/// Those of changes that were undone are left out.
pub fn revisions(db: &mut Db, id: &str) -> Result<Vec<Listing>> {
    let all = every_revision(db, id)?;
    counting(db, all, i32::MAX)
}

/// Those of changes that were undone too, since a replay may cite one.
pub fn every_revision(db: &mut Db, id: &str) -> Result<Vec<Listing>> {
    Ok(rulesets::table
        .filter(rulesets::name.eq(id))
        .order((rulesets::bundled, rulesets::id.desc()))
        .select(Listing::as_select())
        .load(db)?)
}

fn counting(db: &mut Db, mut listings: Vec<Listing>, as_of: i32) -> Result<Vec<Listing>> {
    let undone = undoings::undone(db, as_of)?;
    listings.retain(|listing| !undone.contains_key(&listing.change));
    Ok(listings)
}

/// The ids of the rulesets to which a change added a revision.
pub fn added_by(db: &mut Db, change: i32) -> Result<Vec<String>> {
    Ok(rulesets::table
        .filter(rulesets::change_id.eq(change))
        .select(rulesets::name)
        .distinct()
        .load(db)?)
}

/// The revision of each ruleset that was current after a change, in the order of their games' names.
pub fn current(db: &mut Db, as_of: i32) -> Result<Vec<Listing>> {
    let all: Vec<Listing> = rulesets::table
        .filter(rulesets::change_id.le(as_of))
        .order((rulesets::name, rulesets::bundled, rulesets::id.desc()))
        .select(Listing::as_select())
        .load(db)?;
    Ok(counting(db, all, as_of)?
        .into_iter()
        .dedup_by(|a, b| a.id == b.id)
        .sorted_by(|a, b| a.game.cmp(&b.game))
        .collect())
}

/// The ids of the rulesets that name a record in any of their revisions.
pub fn naming(db: &mut Db, evidence: &str) -> Result<Vec<String>> {
    Ok(rulesets::table
        .filter(rulesets::evidence.eq(evidence))
        .select(rulesets::name)
        .distinct()
        .order(rulesets::name)
        .load(db)?)
}

pub fn text(db: &mut Db, listing: &Listing) -> Result<String> {
    Ok(rulesets::table
        .filter(rulesets::name.eq(&listing.id))
        .filter(rulesets::revision.eq(&listing.revision))
        .select(rulesets::text)
        .first(db)?)
}

/// The revision and text of every stored ruleset, with whether it came bundled.
pub fn texts(db: &mut Db) -> Result<Vec<(Listing, String)>> {
    Ok(rulesets::table
        .select((Listing::as_select(), rulesets::text))
        .load(db)?)
}
