//! The fields of a record, as they are named in sheets, forms and corrections.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Id,
    Game,
    Type,
    Location,
    Date,
    /// The name of the ruleset that the record's editors file it under.
    Ruleset,
    /// The description.
    Rules,
    /// The quotation, with its short citation and the editors' remarks.
    Content,
    Confidence,
    Ages,
    Genders,
    SocialStatus,
    Spaces,
    Uncertainty,
    /// One source a line.
    Source,
    /// One link a line, in the order of the sources.
    SourceUrls,
    GameAliases,
    GameDescription,
    /// A column of the scholar's own, under its heading.
    Extra(String),
}

/// Fields as text. An empty text says that the field is empty; a missing key says nothing about it.
pub type Fields = BTreeMap<Field, String>;

impl Field {
    /// Every field but the scholar's own, in the order in which they are shown.
    pub const KNOWN: [Field; 18] = [
        Self::Id,
        Self::Game,
        Self::Type,
        Self::Location,
        Self::Date,
        Self::Ruleset,
        Self::Rules,
        Self::Content,
        Self::Confidence,
        Self::Ages,
        Self::Genders,
        Self::SocialStatus,
        Self::Spaces,
        Self::Uncertainty,
        Self::Source,
        Self::SourceUrls,
        Self::GameAliases,
        Self::GameDescription,
    ];

    /// The name in JSON, sheets and corrections.
    pub fn name(&self) -> &str {
        self.words().0
    }

    /// The name on pages.
    pub fn label(&self) -> &str {
        self.words().1
    }

    /// The inverse of [`Field::name`].
    pub fn from_name(name: &str) -> Self {
        let known = Self::KNOWN.into_iter().find(|field| field.name() == name);
        known.unwrap_or_else(|| Self::Extra(name.to_owned()))
    }

    /// The field that a person means by a heading, in any case and spacing.
    pub fn recognise(heading: &str) -> Option<Self> {
        let key = heading_key(heading);
        Self::KNOWN
            .into_iter()
            .find(|field| field.words().2.contains(&key.as_str()))
    }

    /// The name, the label, and the headings that mean this field.
    fn words(&self) -> (&str, &str, &'static [&'static str]) {
        match self {
            Self::Id => ("id", "Id", &["id", "identifier", "evidenceid", "recordid"]),
            Self::Game => ("game", "Game", &["game", "gamename", "nameofgame"]),
            Self::Type => ("type", "Type", &["type", "evidencetype", "typeofevidence"]),
            Self::Location => ("location", "Location", &["location", "place", "findspot"]),
            Self::Date => (
                "date",
                "Date",
                &["date", "dates", "daterange", "dating", "year"],
            ),
            Self::Ruleset => ("ruleset", "Ruleset", &["ruleset", "rulesetname"]),
            Self::Rules => ("rules", "Description", &["rules", "description"]),
            Self::Content => ("content", "Quotation", &["content", "quotation", "quote"]),
            Self::Confidence => ("confidence", "Confidence", &["confidence"]),
            Self::Ages => ("ages", "Ages", &["ages", "age"]),
            Self::Genders => ("genders", "Genders", &["genders", "gender"]),
            Self::SocialStatus => (
                "social_status",
                "Social status",
                &["socialstatus", "socialstatuses"],
            ),
            Self::Spaces => ("spaces", "Spaces", &["spaces", "space"]),
            Self::Uncertainty => (
                "uncertainty",
                "Uncertainty",
                &["uncertainty", "uncertaintyfactors"],
            ),
            Self::Source => (
                "source",
                "Sources",
                &[
                    "source",
                    "sources",
                    "reference",
                    "references",
                    "bibliography",
                ],
            ),
            Self::SourceUrls => (
                "source_urls",
                "Source links",
                &["sourceurls", "sourceurl", "sourcelinks", "sourcelink"],
            ),
            Self::GameAliases => (
                "game_aliases",
                "Other names of the game",
                &[
                    "gamealiases",
                    "aliases",
                    "othernames",
                    "othernamesofthegame",
                ],
            ),
            Self::GameDescription => (
                "game_description",
                "About the game",
                &["gamedescription", "aboutthegame"],
            ),
            Self::Extra(heading) => (heading, heading, &[]),
        }
    }
}

/// A heading's letters and digits, in lower case.
pub fn heading_key(heading: &str) -> String {
    heading
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
