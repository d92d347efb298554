//! Which figures each revision of a record had.

use serde::Serialize;

use crate::archive::suppression::Hidden;
use crate::archive::{Archive, Change, Error, Figure, Result, Revision};
use crate::record::notice::SUPPRESSED;
use crate::store::{Db, changes, figures, revisions};

/// The attaching or the removal of a figure.
#[derive(Serialize, utoipa::ToSchema)]
pub struct FigureEvent {
    pub figure: i32,
    /// False for a removal.
    pub attached: bool,
    pub caption: String,
    /// The record's revision after it.
    pub revision: i32,
    pub change: Change,
}

/// Each with the change that has since removed it.
///
/// They are those that the revision had when the next was made. That is also true of an archive of the first release,
/// in which figures came and went without making revisions.
pub fn of_revision(
    db: &mut Db,
    revision: &Revision,
    hidden: Option<&Hidden>,
) -> Result<Vec<(Figure, Option<i32>)>> {
    let (id, number) = (&revision.record.id, revision.number);
    let mut own = figures::of_record(db, id)?;
    if !own.is_empty() {
        let end = revisions::superseded_at(db, id, number)?.unwrap_or(i32::MAX);
        own.retain(|(figure, removed)| figure.change < end && removed.is_none_or(|at| at >= end));
        own.retain_mut(|(figure, removed)| mask(figure, hidden, number, removed.is_some()));
    }
    Ok(own)
}

/// Takes suppressed words out of a figure's caption and credit, and says whether the picture may be shown.
pub fn mask(figure: &mut Figure, hidden: Option<&Hidden>, revision: i32, is_removed: bool) -> bool {
    let Some(hidden) = hidden else {
        return true;
    };
    let is_hidden = hidden.hides_figure(revision, is_removed);
    for text in [&mut figure.caption, &mut figure.credit] {
        if is_hidden || hidden.is_repeated_in(text) {
            SUPPRESSED.clone_into(text);
        }
    }
    !is_hidden
}

/// The number of the last revision during which the record had a figure that has since been removed.
pub fn last_with_removed(db: &mut Db, history: &[Revision]) -> Result<Option<i32>> {
    let Some(first) = history.first() else {
        return Ok(None);
    };
    let removals = figures::of_record(db, &first.record.id)?.into_iter();
    let last = removals.filter_map(|(_, removed)| removed).max();
    Ok(last.map(|removal| current_after(history, removal - 1)))
}

fn current_after(history: &[Revision], change: i32) -> i32 {
    let made = history.iter().rfind(|own| own.change.id <= change);
    made.map_or(1, |own| own.number)
}

impl Archive {
    /// Oldest first.
    pub fn figure_history(&self, id: &str) -> Result<Vec<FigureEvent>> {
        self.read(|db| {
            let (history, hidden) = (revisions::history(db, id)?, Hidden::of(db, id)?);
            let mut events = Vec::new();
            for (mut figure, removed) in figures::of_record(db, id)? {
                let first = current_after(&history, figure.change);
                mask(&mut figure, hidden.as_ref(), first, removed.is_some());
                for number in [figure.change].into_iter().chain(removed) {
                    events.push(FigureEvent {
                        figure: figure.id,
                        attached: number == figure.change,
                        caption: figure.caption.clone(),
                        revision: current_after(&history, number),
                        change: changes::find(db, number)?
                            .ok_or_else(|| Error::no_change(number))?,
                    });
                }
            }
            events.sort_by_key(|event| event.change.id);
            Ok(events)
        })
    }
}
