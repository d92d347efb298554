//! Which changes have been undone.

use std::collections::HashMap;

use diesel::prelude::*;

use super::{Db, Result};

diesel::table! {
    undoings (id) {
        id -> Integer,
        change_id -> Integer,
        undone_id -> Integer,
        subject -> Nullable<Text>,
    }
}

/// For each change that stands undone, the change that undid it.
pub type Undone = HashMap<i32, i32>;

/// An undoing, and a change that it reverses.
pub type Link = (i32, i32);

pub fn of_record(id: &str) -> String {
    format!("record:{id}")
}

pub fn of_ruleset(id: &str) -> String {
    format!("ruleset:{id}")
}

/// With a subject, only what the change did to that is undone: a bundle may hold a part of a change.
pub fn append(db: &mut Db, change: i32, undone: i32, subject: Option<&str>) -> Result<()> {
    diesel::insert_into(undoings::table)
        .values((
            undoings::change_id.eq(change),
            undoings::undone_id.eq(undone),
            undoings::subject.eq(subject),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first: those of whole changes, and those of one subject.
pub fn links(db: &mut Db, subject: &str) -> Result<Vec<Link>> {
    Ok(undoings::table
        .filter(
            undoings::subject
                .is_null()
                .or(undoings::subject.eq(subject)),
        )
        .order(undoings::id)
        .select((undoings::change_id, undoings::undone_id))
        .load(db)?)
}

/// An undoing that was itself undone does not count.
pub fn standing(links: &[Link], as_of: i32) -> Undone {
    let mut undone = Undone::new();
    for &(change, target) in links.iter().rev() {
        if change <= as_of && !undone.contains_key(&change) {
            undone.insert(target, change);
        }
    }
    undone
}

/// Those that are undone as a whole.
pub fn undone(db: &mut Db, as_of: i32) -> Result<Undone> {
    undone_in(db, as_of, "")
}

/// Those whose rows about a subject do not count.
pub fn undone_in(db: &mut Db, as_of: i32, subject: &str) -> Result<Undone> {
    Ok(standing(&links(db, subject)?, as_of))
}

/// Each subject in which a change was undone, with that change.
pub fn partly(db: &mut Db) -> Result<Vec<(String, i32)>> {
    Ok(undoings::table
        .filter(undoings::subject.is_not_null())
        .select((undoings::subject.assume_not_null(), undoings::undone_id))
        .distinct()
        .load(db)?)
}

/// The changes that stand undone, wholly or in part, after only one of two changes.
pub fn turned(db: &mut Db, one: i32, other: i32) -> Result<Vec<i32>> {
    let between = undoings::table
        .filter(undoings::change_id.gt(one.min(other)))
        .filter(undoings::change_id.le(one.max(other)));
    if between.count().get_result::<i64>(db)? == 0 {
        return Ok(Vec::new());
    }
    let mut subjects: Vec<String> = partly(db)?.into_iter().map(|(own, _)| own).collect();
    subjects.push(String::new());
    subjects.sort_unstable();
    subjects.dedup();
    let mut turned = Vec::new();
    for subject in subjects {
        let links = links(db, &subject)?;
        let (earlier, later) = (standing(&links, one), standing(&links, other));
        let all = earlier.keys().chain(later.keys()).copied();
        turned.extend(all.filter(|own| earlier.contains_key(own) != later.contains_key(own)));
    }
    turned.sort_unstable();
    turned.dedup();
    Ok(turned)
}

/// The change that an undoing reverses or brings back, through any undoings between. Any other change is its own.
pub fn first_cause(db: &mut Db, change: i32) -> Result<i32> {
    let target = undoings::table
        .filter(undoings::change_id.eq(change))
        .filter(undoings::undone_id.lt(change))
        .order(undoings::id)
        .select(undoings::undone_id)
        .first(db)
        .optional()?;
    target.map_or(Ok(change), |earlier| first_cause(db, earlier))
}
