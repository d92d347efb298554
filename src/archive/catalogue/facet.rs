//! The ways in which the list can be narrowed.

use crate::claim;
use crate::record::{Source, game_slug};
use crate::rule::capitalised;

/// The snake-case names are the parameters of the list's address.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Facet {
    Game,
    Family,
    Type,
    Period,
    Area,
    Country,
    Region,
    Rule,
    Source,
    Playable,
    Findings,
    Age,
    Gender,
    #[strum(to_string = "status", serialize = "social_status")]
    Status,
    Space,
    Confidence,
    Province,
    Mapped,
}

/// What was chosen in a facet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    /// A value's key, or its text.
    Value(String),
    NotRecorded,
}

impl Facet {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Family => "Family",
            Self::Rule => "Rule",
            Self::Type => "Type",
            Self::Period => "Period",
            Self::Area => "Area",
            Self::Country => "Country",
            Self::Province => "Province",
            Self::Region => "Region",
            Self::Source => "Source",
            Self::Playable => "Playable",
            Self::Findings => "Has findings",
            Self::Age => "Age",
            Self::Gender => "Gender",
            Self::Status => "Social status",
            Self::Space => "Space",
            Self::Confidence => "Confidence",
            Self::Mapped => "On the map",
        }
    }

    /// Whether its values are simply what was stored, so that every version of the program gives the same.
    pub(super) fn is_as_stored(self) -> bool {
        matches!(
            self,
            Self::Game
                | Self::Type
                | Self::Period
                | Self::Region
                | Self::Playable
                | Self::Age
                | Self::Gender
                | Self::Status
                | Self::Space
                | Self::Confidence
        )
    }

    /// A value's key for addresses, and its short form for pages.
    pub(super) fn key_and_label(self, text: &str) -> (String, String) {
        match self {
            Self::Game => (game_slug(text), text.to_owned()),
            Self::Source => {
                let source = Source {
                    text: text.to_owned(),
                    url: None,
                };
                (source.slug(), source.short())
            }
            Self::Family => (text.to_owned(), capitalised(text)),
            Self::Rule => (text.to_owned(), claim::key::label(text)),
            Self::Mapped => {
                let label = match text {
                    "yes" => "at its own point",
                    "no" => "no point",
                    "region" => "no point, placed by its region",
                    _ => "no point, not placed",
                };
                (text.to_owned(), label.to_owned())
            }
            Self::Period => (
                text.replace(['–', ' '], "-").to_lowercase(),
                text.to_owned(),
            ),
            _ => (text.to_owned(), text.to_owned()),
        }
    }
}
