//! Records as append-only chains of revisions.

mod checksum;
mod lists;
mod lookup;
mod masking;
mod read;
mod stored_names;
pub mod unmasked;
mod write;

use serde::Serialize;

use super::changes::Change;
use super::files::File;
use crate::import::folder::own_name;
use crate::record::Record;

pub use checksum::checksum;
pub use lookup::{
    all_ids, made_by, own_headings, proof, read_from, record_ids, revised_between, sole_revisions,
    standing_row, standing_rows, superseded_at, withdrawn,
};
pub use masking::{history, latest, load, mask, numbered};
pub use read::extra_headings;
pub use stored_names::Name;
pub use write::append;

#[derive(Clone, Debug)]
pub struct Revision {
    /// The row that derived indexes point at. People cite the record's id and `number`.
    pub id: i32,
    /// Counts from 1 within the record.
    pub number: i32,
    pub action: Action,
    pub withdrawn: bool,
    pub change: Change,
    pub origin: Option<Origin>,
    pub record: Record,
}

/// What made a revision. The lower-case names are stored.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Serialize,
    utoipa::ToSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Imported,
    Added,
    Corrected,
    Withdrawn,
    Restored,
    #[serde(rename = "figure attached")]
    #[strum(serialize = "figure attached")]
    FigureAttached,
    #[serde(rename = "figure removed")]
    #[strum(serialize = "figure removed")]
    FigureRemoved,
    /// Put back as it was, by undoing a change.
    Reverted,
    /// The same texts, as a later version reads them.
    Reread,
}

/// The file that a revision was read from.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Origin {
    pub file: File,
    /// Where in the file, such as `line 3`.
    #[serde(serialize_with = "without_folders")]
    pub place: String,
    /// Who entered the record, if the file says.
    pub credit: Option<String>,
}

impl Origin {
    /// The first release stored a zip's inner folders with the place, where they are part of the checksum.
    pub fn shown_place(&self) -> &str {
        own_name(&self.place)
    }
}

fn without_folders<S: serde::Serializer>(place: &str, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(own_name(place))
}

/// What a revision can be checked against.
#[derive(diesel::Queryable)]
pub struct Proof {
    pub checksum: String,
    /// The record as it stood in its file.
    pub original: Option<String>,
}
