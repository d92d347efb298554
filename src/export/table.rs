//! Records as rows, for every format that is a table.

use std::borrow::Cow;
use std::io;

use super::{Dataset, Entry};
use crate::record::Field;
use crate::record::column::{Column, PROVENANCE_HEADINGS};

/// Worked out from the location and the date, for maps and sorting. A record's first point stands for it.
const DERIVED_HEADINGS: [&str; 4] = ["latitude", "longitude", "date_start", "date_end"];

pub enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Number(f64),
}

impl<'a> Cell<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Empty, |text| Self::Text(text.into()))
    }
}

pub fn headings(about: &Dataset) -> Vec<String> {
    let known = Field::KNOWN
        .into_iter()
        .map(|field| field.name().to_owned());
    let own = about
        .extra_columns
        .iter()
        .map(|heading| Column::own_heading(heading));
    known
        .chain(own)
        .chain(
            DERIVED_HEADINGS
                .into_iter()
                .chain(PROVENANCE_HEADINGS)
                .map(str::to_owned),
        )
        .collect()
}

/// The cells under [`headings`].
pub fn row<'a>(entry: &'a Entry, about: &'a Dataset) -> io::Result<impl Iterator<Item = Cell<'a>>> {
    let Entry { record, provenance } = entry;
    if let Some(heading) = record
        .extra
        .keys()
        .find(|heading| !about.extra_columns.contains(heading))
    {
        return Err(io::Error::other(format!(
            "the export has no column for “{heading}” of {}",
            record.id
        )));
    }
    let known = Field::KNOWN
        .into_iter()
        .map(|field| match (&field, record.confidence) {
            (Field::Confidence, Some(number))
                if record.confidence_text == Some(number.to_string()) =>
            {
                Cell::Number(number)
            }
            _ => Cell::text(record.text(&field)),
        });
    let own = about
        .extra_columns
        .iter()
        .map(|heading| Cell::text(record.extra.get(heading)));
    let (point, date) = (record.points.first(), record.date.as_ref());
    let rest = [
        point.map_or(Cell::Empty, |point| Cell::Number(point.lat)),
        point.map_or(Cell::Empty, |point| Cell::Number(point.lon)),
        Cell::text(date.and_then(|date| date.start.as_ref())),
        Cell::text(date.and_then(|date| date.end.as_ref())),
        Cell::Number(provenance.revision as f64),
        Cell::Number(provenance.change as f64),
        Cell::text(Some(&provenance.by)),
        Cell::text(Some(&provenance.at)),
        Cell::text(Some(&provenance.why)),
        Cell::text(provenance.file.as_ref()),
        Cell::text(provenance.sha256.as_ref()),
        Cell::text(provenance.place.as_ref()),
    ];
    Ok(known.chain(own).chain(rest))
}
