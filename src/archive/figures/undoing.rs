//! Reverses what one change did to figures.

use super::{attached, revise};
use crate::archive::{Action, Change, Figure, Result};
use crate::store::{Db, figures};

/// The figures that the change attached and that still are, and those that it removed and that are not back.
/// Each comes with whether it is attached now.
pub fn to_undo(db: &mut Db, undone: i32) -> Result<Vec<(Figure, bool)>> {
    let mut open = Vec::new();
    for figure in figures::touched_by(db, undone)? {
        let is_same = |own: &Figure| own.sha256 == figure.sha256 && own.caption == figure.caption;
        match (
            attached(db, &figure.record)?.find(is_same),
            figure.change == undone,
        ) {
            (Some(shown), true) => open.push((shown, true)),
            (None, false) => open.push((figure, false)),
            _ => {}
        }
    }
    Ok(open)
}

pub fn undo(db: &mut Db, undone: i32, change: &Change) -> Result<()> {
    for (figure, is_attached) in to_undo(db, undone)? {
        let action = if is_attached {
            figures::remove(db, figure.id, change.id)?;
            Action::FigureRemoved
        } else {
            figures::attach_again(db, &figure, change.id)?;
            Action::FigureAttached
        };
        revise(db, &figure.record, action, change)?;
    }
    Ok(())
}
