//! The columns of a sheet of records. Import and export share them, so that what one writes the other reads.

use std::str::FromStr;

use itertools::Itertools;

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
    NorthSouth,
    EastWest,
    /// Parts of the date.
    Start,
    End,
    /// BCE or CE, for the date or for one of its ends.
    Era,
    StartEra,
    EndEra,
    /// An author, a year or a title, which make one source together.
    SourcePart,
    Skipped,
    /// Tells of the archive that wrote the sheet, not of the record.
    Provenance,
}

/// What a column can be besides a field, each with its name and its label.
const PARTS: [(Column, &str, &str); 12] = [
    (Column::Region, "region", "Location: region"),
    (Column::Coordinates, "coordinates", "Location: coordinates"),
    (Column::Latitude, "latitude", "Location: latitude"),
    (Column::Longitude, "longitude", "Location: longitude"),
    (
        Column::NorthSouth,
        "north_south",
        "Location: north or south",
    ),
    (Column::EastWest, "east_west", "Location: east or west"),
    (Column::Start, "start", "Date: start"),
    (Column::End, "end", "Date: end"),
    (Column::Era, "era", "Date: era (BCE or CE)"),
    (Column::StartEra, "start_era", "Date: era of the start"),
    (Column::EndEra, "end_era", "Date: era of the end"),
    (Column::SourcePart, "source_part", "Sources: a part of one"),
];

impl Column {
    /// A column of the scholar's own, whatever its heading.
    pub const OWN: Self = Self::Field(Field::Extra(String::new()));

    /// Everything that a person can choose for a column, with each field's parts after it.
    pub fn meanings() -> Vec<Self> {
        let with_parts = |field: Field| {
            let parts = PARTS.into_iter().map(|(part, ..)| part);
            let whole = Self::Field(field.clone());
            [whole]
                .into_iter()
                .chain(parts.filter(move |part| part.field().as_ref() == Some(&field)))
        };
        let fields = Field::KNOWN.into_iter().flat_map(with_parts);
        [Self::OWN, Self::Skipped]
            .into_iter()
            .chain(fields)
            .collect()
    }

    /// As in `--column`, and in stored mappings.
    pub fn name(&self) -> &str {
        self.words().0
    }

    pub fn label(&self) -> &str {
        self.words().1
    }

    fn words(&self) -> (&str, &str) {
        match self {
            Self::Field(Field::Extra(_)) => ("own", "A column of its own"),
            Self::Field(field) => (field.name(), field.label()),
            Self::Skipped => ("skip", "Leave out"),
            _ => (PARTS.into_iter().find(|(part, ..)| part == self))
                .map_or(("provenance", "Provenance"), |(_, name, label)| {
                    (name, label)
                }),
        }
    }

    /// A column of the scholar's own, under the heading that a record gives it.
    pub fn own(heading: &str) -> Self {
        Self::Field(match Field::from_name(&one_line(heading)) {
            own @ Field::Extra(_) => own,
            known => Field::Extra(format!("{} (own)", known.name())),
        })
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Self::Field(Field::Extra(_)))
    }

    /// Whether it gives one of the fields that every record has, or a part of one.
    pub fn is_of_record(&self) -> bool {
        !self.is_own() && !matches!(self, Self::Skipped | Self::Provenance)
    }

    /// How many columns of a sheet can be read as this together.
    pub fn most_columns(&self) -> usize {
        use Field::{Confidence, Date, Game, Id, Ruleset, Type};
        match self {
            Self::Field(Id | Game | Type | Date | Ruleset | Confidence) => 1,
            Self::Field(_) | Self::Region | Self::Coordinates | Self::SourcePart => usize::MAX,
            // Degrees, minutes and seconds.
            Self::Latitude | Self::Longitude => 3,
            _ => 1,
        }
    }

    pub fn is_provenance(heading: &str) -> bool {
        heading == GUARD_HEADING || PROVENANCE_HEADINGS.contains(&heading)
    }

    pub fn recognise(heading: &str) -> Self {
        let heading = one_line(heading);
        if let Some(own) = heading.strip_prefix(OWN) {
            return Self::Field(Field::Extra(own.to_owned()));
        }
        if Self::is_provenance(&heading) {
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
            Self::Region
            | Self::Coordinates
            | Self::Latitude
            | Self::Longitude
            | Self::NorthSouth
            | Self::EastWest => Some(Field::Location),
            Self::Start | Self::End | Self::Era | Self::StartEra | Self::EndEra => {
                Some(Field::Date)
            }
            Self::SourcePart => Some(Field::Source),
            Self::Skipped | Self::Provenance => None,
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

/// A meaning by its name, or by any heading that has it.
impl FromStr for Column {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let (key, all) = (heading_key(name), Self::meanings());
        let named = all
            .iter()
            .find(|own| heading_key(own.name()) == key)
            .cloned();
        let other = || match key.as_str() {
            "extra" | "keep" => Some(Self::OWN),
            "ignore" | "omit" | "none" => Some(Self::Skipped),
            _ => Some(Self::recognise(name)).filter(Self::is_of_record),
        };
        named.or_else(other).ok_or_else(|| {
            format!(
                "A column cannot be read as “{name}”. The choices are {}.",
                all.iter().map(Self::name).join(", ")
            )
        })
    }
}
