//! Reverses the suppressions and the liftings of one change.

use super::{Suppression, add, hide_replaced, keep_reasons_masked, lift};
use crate::archive::{Change, Result};
use crate::store::{Db, suppressions};

/// The change's suppressions that are still in force, and its liftings of what is not suppressed again.
pub fn to_undo(db: &mut Db, undone: i32) -> Result<Vec<Suppression>> {
    let mut open = Vec::new();
    for made in suppressions::between(db, undone - 1, undone)? {
        let in_force = suppressions::in_force(db, &made.record)?;
        let same = |own: &Suppression| own.part == made.part && own.until == made.until;
        match (in_force.into_iter().find(same), made.lifts) {
            (Some(hiding), None) => open.push(hiding),
            (None, Some(_)) => open.push(made),
            _ => {}
        }
    }
    Ok(open)
}

pub fn undo(db: &mut Db, undone: i32, change: &Change) -> Result<()> {
    for own in to_undo(db, undone)? {
        match own.lifts {
            None => lift(db, own, change)?,
            // The lifting's own change may have made a revision with the hidden text.
            Some(_) if own.until.is_some() => {
                add(db, &own.record, vec![(own.part.clone(), own.until)], change)?;
                hide_replaced(db, &own.record, &[own.part], change)?;
            }
            Some(_) => add(db, &own.record, vec![(own.part, own.until)], change)?,
        }
    }
    keep_reasons_masked(db)
}
