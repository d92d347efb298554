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
    /// In EDTF and of our own making, so it needs no guard though it may begin with a minus sign.
    Date(&'a str),
}

impl<'a> Cell<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Empty, |text| Self::Text(text.into()))
    }
}

/// What a column holds, for the notes of a workbook and the schema of a data package.
pub fn meaning(heading: &str) -> &'static str {
    match heading {
        "id" => "Required. Any text that no other record has.",
        "game" => "Required. The game's name.",
        "type" => "The kind of evidence, such as Artifact or Ethnography.",
        "location" => "Regions and points, with a semicolon or a line break between them.",
        "date" => "A date or a range, such as 1922-10-01, c. 1850 or 2435-525 BCE.",
        "ruleset" => "The name under which the record's editors file its rules.",
        "rules" => "The editors' description of the rules.",
        "content" => {
            "The source's own words in quotation marks, then its short citation and any remarks."
        }
        "confidence" => "From 0 to 100.",
        "ages" | "genders" | "social_status" => "Who played, with commas between terms.",
        "spaces" => "Where it was played, with commas between terms.",
        "uncertainty" => "Reasons for doubt, with commas between them.",
        "source" => "The works cited, one a line.",
        "source_urls" => {
            "A link for each source, one a line; “none” for a source that has no link."
        }
        "game_aliases" => "Other names of the game, with commas between them.",
        "game_description" => "About the game as a whole.",
        "latitude" | "longitude" => {
            "Of the location's first point, in decimal degrees, north and east positive."
        }
        "date_start" | "date_end" => "The date's two ends in EDTF, where -2434 is 2435 BCE.",
        "provenance_revision" => "The record's revision.",
        "provenance_change" => "The change to the archive that made this revision.",
        "provenance_by" | "provenance_at" | "provenance_why" => {
            "Who made that change, when and why."
        }
        "provenance_file" | "provenance_sha256" | "provenance_place" => {
            "The imported file, its checksum, and the record's place in it."
        }
        _ => "A column of the scholar's own.",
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
        (date.and_then(|date| date.start.as_deref())).map_or(Cell::Empty, Cell::Date),
        (date.and_then(|date| date.end.as_deref())).map_or(Cell::Empty, Cell::Date),
        Cell::Number(provenance.revision as f64),
        Cell::Number(provenance.change as f64),
        Cell::text(provenance.by.as_ref()),
        Cell::text(Some(&provenance.at)),
        Cell::text(provenance.why.as_ref()),
        Cell::text(provenance.file.as_ref()),
        Cell::text(provenance.sha256.as_ref()),
        Cell::text(provenance.place.as_ref()),
    ];
    Ok(known.chain(own).chain(rest))
}
