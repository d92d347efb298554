//! The kinds of thing that a selection can say.

use std::fmt;

use crate::record::Field;

#[derive(Clone, Debug, PartialEq)]
pub enum Aspect {
    Member,
    Note,
    Place,
    /// In this column of the table.
    Cell(String),
    /// Of the table, one a line. This alone is said of no record.
    Columns,
}

/// As it is stored, and as bundles hold it.
impl fmt::Display for Aspect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Member => out.write_str("member"),
            Self::Note => out.write_str("note"),
            Self::Place => out.write_str("place"),
            Self::Cell(column) => write!(out, "cell:{column}"),
            Self::Columns => out.write_str("columns"),
        }
    }
}

impl Aspect {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "member" => Self::Member,
            "note" => Self::Note,
            "place" => Self::Place,
            "columns" => Self::Columns,
            _ => Self::Cell(name.strip_prefix("cell:")?.to_owned()),
        })
    }

    pub fn in_words(&self, record: &str) -> String {
        match self {
            Self::Member => format!("membership of {record}"),
            Self::Note => format!("note on {record}"),
            Self::Place => format!("approximate place of {record}"),
            Self::Cell(column) => format!("cell “{column}” of {record}"),
            Self::Columns => "choice of columns".to_owned(),
        }
    }

    /// In characters.
    pub(super) fn longest(&self) -> usize {
        match self {
            Self::Note | Self::Columns => 20_000,
            Self::Cell(_) => 2_000,
            Self::Member | Self::Place => 200,
        }
    }

    /// The fields that it would give away in any words.
    pub(super) fn tells_of(&self) -> Vec<Field> {
        match self {
            Self::Place => vec![Field::Location],
            Self::Cell(column) => match column.as_str() {
                "game" => vec![Field::Game],
                "place" => vec![Field::Location],
                "date" => vec![Field::Date],
                "type" => vec![Field::Type],
                "source" => vec![Field::Source],
                _ => vec![Field::Rules, Field::Content],
            },
            _ => Vec::new(),
        }
    }
}
