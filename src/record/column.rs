//! The columns of a sheet of records. Import and export share them, so that what one writes the other reads.

use super::guard::Guard;
use super::{Field, heading_key, one_line};

/// Marks a column of the scholar's own whose heading would otherwise mean something else.
const OWN: &str = "extra:";

/// The last heading of a CSV for spreadsheets. It tells an import to take off the guards against formulas.
pub const GUARD_HEADING: &str = "ludarium_formulas_guarded";

/// In a workbook, the first cell of a row that goes on with texts too long for the cells above it.
pub const CONTINUED: &str = "(continued from the row above)";

/// The sheet of a workbook of ours that holds notes, and no records.
pub const NOTES_SHEET: &str = "About this file";

pub const PROVENANCE_HEADINGS: [&str; 8] = [
    "provenance_revision",
    "provenance_change",
    "provenance_by",
    "provenance_at",
    "provenance_why",
    "provenance_file",
    "provenance_sha256",
    "provenance_place",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Field(Field),
    /// Parts of the location.
    Region,
    Coordinates,
    Latitude,
    Longitude,
    /// Parts of the date.
    Start,
    End,
    /// Tells of the archive that wrote the sheet, not of the record.
    Provenance,
}

impl Column {
    pub fn recognise(heading: &str) -> Self {
        let heading = one_line(heading);
        if let Some(own) = heading.strip_prefix(OWN) {
            return Self::Field(Field::Extra(own.to_owned()));
        }
        if heading == GUARD_HEADING || PROVENANCE_HEADINGS.contains(&heading.as_str()) {
            return Self::Provenance;
        }
        let key = heading_key(&heading);
        // As in “Latitude (decimal degrees)”.
        let names_axis = |names: &[&str], positive: &str| {
            let mut units = names.iter().filter_map(|name| key.strip_prefix(name));
            units.any(|unit| {
                unit == positive
                    || [
                        "",
                        "dd",
                        "deg",
                        "degrees",
                        "decimal",
                        "decimaldegrees",
                        "wgs84",
                    ]
                    .contains(&unit)
            })
        };
        match key.as_str() {
            "region" | "regions" => Self::Region,
            "coordinates" | "coords" | "points" | "latlon" | "latlong" => Self::Coordinates,
            _ if names_axis(&["latitude", "lat", "decimallatitude"], "n") => Self::Latitude,
            _ if names_axis(
                &["longitude", "lon", "long", "lng", "decimallongitude"],
                "e",
            ) =>
            {
                Self::Longitude
            }
            "datestart" | "startdate" | "datefrom" | "startyear" | "yearfrom" => Self::Start,
            "dateend" | "enddate" | "dateto" | "endyear" | "yearto" => Self::End,
            _ => Self::Field(Field::recognise(&heading).unwrap_or(Field::Extra(heading))),
        }
    }

    /// The field that the column gives, or gives a part of.
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Field(field) => Some(field.clone()),
            Self::Region | Self::Coordinates | Self::Latitude | Self::Longitude => {
                Some(Field::Location)
            }
            Self::Start | Self::End => Some(Field::Date),
            Self::Provenance => None,
        }
    }

    /// The heading under which a column of the scholar's own is read back as such.
    pub fn own_heading(heading: &str) -> String {
        let looks_guarded = Guard::Plain.behind(heading).is_some();
        match Self::recognise(heading) {
            Self::Field(Field::Extra(read)) if read == heading && !looks_guarded => read,
            _ => format!("{OWN}{heading}"),
        }
    }
}
