//! Every revision of every ruleset, as the text of its file.

use diesel::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::schema::rulesets;
use super::{Db, Result, ruleset_withdrawals, undoings};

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
    revisions_as_of(db, id, i32::MAX)
}

pub fn revisions_as_of(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<Listing>> {
    let mut all = every_revision(db, id)?;
    all.retain(|listing| listing.change <= as_of);
    counting(db, all, as_of)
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
    for (subject, change) in undoings::partly(db)? {
        let is_meant =
            |own: &Listing| own.change == change && undoings::of_ruleset(&own.id) == subject;
        if listings.iter().any(is_meant)
            && undoings::undone_in(db, as_of, &subject)?.contains_key(&change)
        {
            listings.retain(|own| !is_meant(own));
        }
    }
    Ok(listings)
}

/// The revisions that a change added.
pub fn added_by(db: &mut Db, change: i32) -> Result<Vec<Listing>> {
    Ok(rulesets::table
        .filter(rulesets::change_id.eq(change))
        .order(rulesets::id)
        .select(Listing::as_select())
        .load(db)?)
}

/// The ids of the rulesets that a change revised, withdrew or restored.
pub fn touched_by(db: &mut Db, change: i32) -> Result<Vec<String>> {
    let revised = added_by(db, change)?.into_iter().map(|own| own.id);
    let rows = ruleset_withdrawals::all(db)?.into_iter();
    let moved = rows.filter(|row| row.change == change).map(|row| row.id);
    Ok(revised.chain(moved).unique().collect())
}

/// The revision of each ruleset that was current after a change, in the order of their games' names.
/// Withdrawn rulesets are left out.
pub fn current(db: &mut Db, as_of: i32) -> Result<Vec<Listing>> {
    let withdrawn = ruleset_withdrawals::withdrawn(db, as_of)?;
    let all: Vec<Listing> = rulesets::table
        .filter(rulesets::change_id.le(as_of))
        .order((rulesets::name, rulesets::bundled, rulesets::id.desc()))
        .select(Listing::as_select())
        .load(db)?;
    Ok(counting(db, all, as_of)?
        .into_iter()
        .dedup_by(|a, b| a.id == b.id)
        .filter(|listing| !withdrawn.contains_key(&listing.id))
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

/// False only if every ruleset stood after the one change as it did after the later one.
pub fn may_differ(db: &mut Db, after: i32, until: i32) -> Result<bool> {
    let last = rulesets::table.order(rulesets::id.desc());
    let last: Option<i32> = last.select(rulesets::change_id).first(db).optional()?;
    Ok(last.is_some_and(|change| change > after)
        || (ruleset_withdrawals::all(db)?.iter()).any(|row| row.change > after)
        || !undoings::turned(db, after, until)?.is_empty())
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
