//! A source's pictures. Attaching or removing one makes a revision, so that a cited revision keeps its figures.

mod attachment;
mod history;
mod metadata;
mod undoing;

pub use attachment::{Attachment, MAX_FIGURE_BYTES};
pub use history::FigureEvent;
pub(super) use history::{last_with_removed, of_revision};
pub(super) use metadata::stripped;
pub(super) use undoing::{to_undo, undo};

use super::suppression::{self, Hidden, Part};
use super::{Action, Archive, Change, Error, Figure, Result, Signature, curation, records};
use crate::store::{self, Db, figures};

impl Archive {
    /// Attaching the same again stores nothing.
    pub fn attach(
        &self,
        id: &str,
        attachment: &Attachment,
        signature: &Signature,
    ) -> Result<Figure> {
        attachment.examine()?;
        let (caption, credit) = (attachment.caption.trim(), attachment.credit.trim());
        let hash = store::files::sha256(attachment.bytes);
        self.write(|db| {
            records::standing(db, id)?;
            match attached(db, id)?.find(|own| own.sha256 == hash && own.caption == caption) {
                Some(same) if same.credit == credit => return Ok(same),
                Some(same) => {
                    return Err(Error::Invalid(format!(
                        "That picture is attached already, as figure {}, with this caption but another credit. Remove it first.",
                        same.id
                    )));
                }
                None => {}
            }
            let change = signature.sign(db, &format!("Attached a figure to {id}"))?;
            let figure = attachment.row(id, change.id)?;
            revise(db, id, Action::FigureAttached, &change)?;
            Ok(figures::append(db, &figure, attachment.bytes)?)
        })
    }

    /// The earlier revisions go on showing the figure, unless it is suppressed as it goes.
    pub fn detach(&self, number: i32, signature: &Signature, suppress: bool) -> Result<Figure> {
        self.write(|db| {
            let id = figures::record_of(db, number)?.ok_or_else(|| no_figure(number))?;
            let figure = attached(db, &id)?.find(|own| own.id == number);
            let mut figure = figure.ok_or_else(|| no_figure(number))?;
            let change = signature.sign(db, &format!("Removed figure {number} from {id}"))?;
            figures::remove(db, number, change.id)?;
            revise(db, &id, Action::FigureRemoved, &change)?;
            if suppress {
                suppression::hide_replaced(db, &id, &[Part::Figures], &change)?;
            }
            history::mask(&mut figure, Hidden::of(db, &id)?.as_ref(), 1, true);
            Ok(figure)
        })
    }

    /// Those that a record shows now: none, if it is withdrawn or not in the archive.
    pub fn figures(&self, id: &str) -> Result<Vec<Figure>> {
        self.read(|db| match shown(db, id, None) {
            Err(Error::NotFound(_) | Error::Gone { .. }) => Ok(Vec::new()),
            figures => figures,
        })
    }

    /// A figure that is shown now, or in a given revision of a record, with its bytes less their metadata.
    pub fn figure(&self, number: i32, revision: Option<(&str, i32)>) -> Result<(Figure, Vec<u8>)> {
        let figure = self.read(|db| {
            let id = figures::record_of(db, number)?
                .filter(|own| revision.is_none_or(|(id, _)| id == own));
            let id = id.ok_or_else(|| no_figure(number))?;
            let mut shown = shown(db, &id, revision.map(|(_, number)| number))?.into_iter();
            shown
                .find(|own| own.id == number)
                .ok_or_else(|| no_figure(number))
        })?;
        let bytes = metadata::stripped(&self.blob(&figure.sha256)?);
        Ok((figure, bytes))
    }
}

fn shown(db: &mut Db, id: &str, number: Option<i32>) -> Result<Vec<Figure>> {
    let revision = match number {
        Some(number) => records::numbered(db, id, number)?,
        None => records::standing(db, id)?,
    };
    let hidden = Hidden::of(db, id)?;
    let figures = of_revision(db, &revision, hidden.as_ref())?;
    Ok(figures.into_iter().map(|(figure, _)| figure).collect())
}

/// Suppressed ones too.
fn attached(db: &mut Db, id: &str) -> Result<impl Iterator<Item = Figure> + use<>> {
    let all = figures::of_record(db, id)?.into_iter();
    Ok(all.filter_map(|(figure, removed)| removed.is_none().then_some(figure)))
}

/// One change makes at most one revision of a record.
pub(super) fn revise(db: &mut Db, id: &str, action: Action, change: &Change) -> Result<()> {
    let last = records::latest_unmasked(db, id)?;
    if last.change.id != change.id {
        let mut next = curation::next(&last, action, change.clone());
        next.withdrawn = last.withdrawn;
        curation::append(db, next, Some(last.id))?;
    }
    Ok(())
}

fn no_figure(number: i32) -> Error {
    Error::NotFound(format!(
        "The archive shows no figure with the number {number}."
    ))
}
