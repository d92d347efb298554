//! The formats that records can be exported in.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    SpreadsheetCsv,
    Xlsx,
    Json,
    JsonLines,
    GeoJson,
    /// A Frictionless Data Package.
    Package,
    /// A data package with history, rulesets, reviews and figures, which another archive can merge.
    Bundle,
}

struct Facts {
    name: &'static str,
    extension: &'static str,
    content_type: &'static str,
    label: &'static str,
}

impl Format {
    /// How many of them, from the first, most people need.
    pub const LEADING: usize = 4;
    pub const ALL: [Self; 8] = [
        Self::Xlsx,
        Self::Csv,
        Self::Json,
        Self::Bundle,
        Self::SpreadsheetCsv,
        Self::JsonLines,
        Self::GeoJson,
        Self::Package,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Distinct for each format. Some end in another's, so match the longest.
    pub fn extension(self) -> &'static str {
        self.facts().extension
    }

    pub fn content_type(self) -> &'static str {
        self.facts().content_type
    }

    pub fn label(self) -> &'static str {
        self.facts().label
    }

    fn facts(self) -> Facts {
        let (name, extension, content_type, label) = match self {
            Self::Csv => ("csv", "csv", "text/csv; charset=utf-8", "CSV, for programs"),
            Self::SpreadsheetCsv => (
                "excel-csv",
                "excel.csv",
                "text/csv; charset=utf-8",
                "CSV, for spreadsheets",
            ),
            Self::Xlsx => (
                "xlsx",
                "xlsx",
                "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                "Excel workbook",
            ),
            Self::GeoJson => ("geojson", "geojson", "application/geo+json", "GeoJSON"),
            Self::Package => ("datapackage", "zip", "application/zip", "Data Package"),
            Self::Bundle => (
                "bundle",
                "bundle.zip",
                "application/zip",
                "Bundle, for a co-author or a repository",
            ),
            Self::Json => ("json", "json", "application/json", "JSON"),
            Self::JsonLines => ("jsonl", "jsonl", "application/jsonl", "JSON Lines"),
        };
        Facts {
            name,
            extension,
            content_type,
            label,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Takes a name or an extension.
impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_meant = |format: &Self| {
            [format.name(), format.extension()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            format!(
                "there is no format “{text}”: choose one of {}",
                Self::ALL.iter().join(", ")
            )
        })
    }
}
