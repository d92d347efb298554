//! The labels of language models that a user has had read records.

mod progress;
mod run;

pub use progress::LabelProgress;
pub use run::LabelRun;

use super::importing::count;
use super::{Archive, Error, Result, Signature};
use crate::compare::{Labelling, Reviewable};
use crate::store::comparisons::labels::{self, Row};
use crate::store::{self, Db, revisions};

/// Each with the texts that were read. A reason may repeat them, so it goes when they are suppressed.
fn legible(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<(Row, Reviewable)>> {
    let mut found = Vec::new();
    for row in labels::of_record(db, id, as_of)? {
        let read = revisions::load(db, &[row.revision_id])?.pop();
        let read = read.filter(|own| own.record.notice_of_texts().is_none());
        found.extend(read.map(|own| (row, Reviewable::of(&own.record))));
    }
    Ok(found)
}

/// The bundled labels were read twice, so they come first. Then the latest model outranks those before it.
pub(super) fn labellings(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<Labelling>> {
    let mut all = Vec::from_iter(Labelling::bundled(id));
    for (row, _) in legible(db, id, as_of)? {
        let by = format!("model-labelled by {}", row.model);
        let labelling = Labelling::from_json(by, &row.labelling.unwrap_or_default());
        let damaged =
            |error| store::Error::Damaged(format!("the labels of {id} cannot be read ({error})"));
        all.push(labelling.map_err(damaged)?);
    }
    Ok(all)
}

impl Archive {
    /// Takes back one model's labels of these records, in one change, and says of how many.
    pub fn retract_labels(
        &self,
        model: &str,
        ids: &[String],
        signature: &Signature,
    ) -> Result<usize> {
        self.write(|db| {
            let mut rows = Vec::new();
            for id in ids {
                let all = labels::of_record(db, id, i32::MAX)?;
                rows.extend(all.into_iter().filter(|row| row.model == model));
            }
            let records = rows.len();
            if records == 0 {
                return Err(Error::NotFound(format!(
                    "The model “{model}” has labelled none of these records."
                )));
            }
            let summary = format!(
                "Retracted the labels of the model {model} on {}",
                count(records, "record")
            );
            let change_id = signature.sign(db, &summary)?.id;
            for row in rows {
                labels::append(
                    db,
                    &Row {
                        change_id,
                        labelling: None,
                        ..row
                    },
                )?;
            }
            Ok(records)
        })
    }
}
