//! One question to the catalogue, as it stands in an address. It drives every view and every export.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantArray;

use super::members::Rows;
use super::{Choice, Facet, Members, Year};
use crate::archive::{Error, Result};
use crate::record::{Point, one_line};

const MAX_TEXT_CHARS: usize = 500;
const MAX_PARAMETERS: usize = 200;
const MAX_COLUMNS: usize = 100;
const LONGEST_SHOWN: usize = 80;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// What was typed in the search box.
    pub text: String,
    /// Choices in one facet widen the query; those in different facets narrow it.
    pub choices: BTreeSet<(Facet, Choice)>,
    pub ids: BTreeSet<String>,
    pub selection: Option<SelectionName>,
    pub from: Option<Year>,
    pub to: Option<Year>,
    pub dates: Dates,
    pub bbox: Option<BoundingBox>,
    pub sort: Sort,
    /// The rule by which a map or a timeline is coloured.
    pub colour: Option<String>,
    /// Those of the table, in their order.
    pub columns: Vec<String>,
    /// The change after which the archive is to be seen, instead of now.
    pub as_of: Option<i32>,
    /// In a cited query, the check of that change.
    pub check: Option<String>,
    /// And its records, if another version might find others.
    pub members: Option<Members>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SelectionName {
    pub name: String,
    /// No address can set this: see `Query::for_curator`.
    pub(super) may_be_private: bool,
}

/// How a record's dates must stand to the years that are asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Dates {
    #[default]
    Overlapping,
    Within,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    strum::Display,
    strum::EnumString,
    strum::EnumCount,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    /// Hits in the id or the game's names first, then by id.
    #[default]
    Relevance,
    Id,
    Game,
    Type,
    Earliest,
    Latest,
}

impl Query {
    /// Whether it asks about an earlier state in a way that depends on the program's version too.
    pub fn may_shift(&self) -> bool {
        self.as_of.is_some() && self.members.is_none() && self.needs_members()
    }

    fn needs_members(&self) -> bool {
        !self.text.is_empty()
            || self.bbox.is_some()
            || self.members.is_some()
            || self.selection.is_some()
            || self.choices.iter().any(|(facet, _)| !facet.is_as_stored())
    }

    /// The query that will always give these revisions, which it gave after this change.
    /// It names no selection, which may be private, or change, or be deleted.
    pub fn cited(&self, change: i32, rows: &[i32]) -> Self {
        let nameless = Self {
            as_of: Some(change),
            selection: None,
            columns: Vec::new(),
            ..self.clone()
        };
        Self {
            members: (self.needs_members()).then(|| Members::new(rows, &nameless.conditions())),
            ..nameless
        }
    }

    /// Lets it find a private selection.
    pub fn for_curator(mut self) -> Self {
        if let Some(selection) = &mut self.selection {
            selection.may_be_private = true;
        }
        self
    }

    pub fn of_selection(name: &str) -> Self {
        Self {
            selection: Some(SelectionName {
                name: name.to_owned(),
                may_be_private: false,
            }),
            ..Self::default()
        }
    }

    /// Whether it has members, and the very conditions that gave them. Other conditions narrow the members.
    pub(super) fn is_as_cited(&self) -> bool {
        (self.members.as_ref()).is_some_and(|members| members.are_of(&self.conditions()))
    }

    pub(super) fn member_rows(&self) -> Result<Option<Rows>> {
        if self.members.is_some() && self.as_of.is_none() {
            return Err(Error::Invalid(
                "This address has members, but no as_of. Copy the whole cited address.".into(),
            ));
        }
        Ok(self.members.as_ref().map(Members::rows))
    }

    /// Cited addresses hold a hash of this text: never change its form.
    fn conditions(&self) -> String {
        let parameters = self.parameters().into_iter();
        parameters
            .filter(|(name, _)| {
                !matches!(*name, "sort" | "colour" | "column" | "members" | "as_of")
            })
            .map(|(name, value)| format!("{name}={value}"))
            .sorted()
            .join("\n")
    }

    /// What the address of a list may hold. `page` and `all` only say which part of the answer it shows.
    pub fn names() -> Vec<&'static str> {
        let own = [
            "q",
            "id",
            "from",
            "to",
            "dates",
            "members",
            "bbox",
            "as_of",
            "sort",
            "colour",
            "column",
            "selection",
            "missing",
            "social_status",
            "page",
            "all",
        ];
        let facets = Facet::VARIANTS.iter().map(|facet| facet.name());
        own.into_iter().chain(facets).collect()
    }

    /// Reads the part of an address after `?`. Parameters that are not a query's are left to others.
    pub fn parse(address: &str) -> Result<Self> {
        let mut query = Self::default();
        for (count, (name, value)) in form_urlencoded::parse(address.as_bytes()).enumerate() {
            if count == MAX_PARAMETERS {
                return Err(Error::Invalid(format!(
                    "A query can have at most {MAX_PARAMETERS} parameters."
                )));
            }
            query.set(&name, &value)?;
        }
        Ok(query)
    }

    /// Takes one parameter, and says whether a query has such a one. An empty value sets nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<bool> {
        let value = value.trim();
        let refuse = |advice: String| {
            let value: String = value.chars().take(LONGEST_SHOWN).collect();
            Error::Invalid(format!(
                "The parameter {name} cannot be “{value}”: {advice}."
            ))
        };
        match name {
            _ if value.is_empty() => {}
            "q" => {
                let text = format!("{} {value}", self.text).trim_start().to_owned();
                if text.chars().count() > MAX_TEXT_CHARS {
                    return Err(Error::Invalid(format!(
                        "A search can be at most {MAX_TEXT_CHARS} characters long."
                    )));
                }
                self.text = text;
            }
            "id" => self.ids.extend([value.to_owned()]),
            "from" => self.set_from(value).map_err(refuse)?,
            "to" => self.set_to(value).map_err(refuse)?,
            "selection" if self.selection.as_ref().is_some_and(|own| own.name != value) => {
                return Err(refuse("a query can have only one selection".into()));
            }
            "selection" => self.selection = Self::of_selection(value).selection,
            "column" => {
                let given = value.split(',').map(one_line);
                let all = self
                    .columns
                    .drain(..)
                    .chain(given.filter(|own| !own.is_empty()));
                self.columns = all.unique().take(MAX_COLUMNS + 1).collect();
                if self.columns.len() > MAX_COLUMNS {
                    return Err(refuse(format!("a table has at most {MAX_COLUMNS} columns")));
                }
            }
            "dates" => {
                let advice = |_| refuse("choose overlapping or within".into());
                self.dates = value.parse().map_err(advice)?;
            }
            "members" => self.members = Some(value.parse().map_err(refuse)?),
            "bbox" => self.bbox = Some(value.parse().map_err(refuse)?),
            "colour" => self.colour = Some(value.to_owned()),
            "as_of" => {
                let (change, check) = split_check(value)
                    .ok_or_else(|| refuse("give the number of a change".into()))?;
                (self.as_of, self.check) = (Some(change), check);
            }
            "sort" => {
                let sorts = Sort::VARIANTS.iter().join(", ");
                self.sort = value
                    .parse()
                    .map_err(|_| refuse(format!("choose one of {sorts}")))?;
            }
            "missing" => {
                let facets = Facet::VARIANTS.iter().map(|facet| facet.name()).join(", ");
                let facet = value
                    .parse()
                    .map_err(|_| refuse(format!("choose one of {facets}")))?;
                self.choices.insert((facet, Choice::NotRecorded));
            }
            _ => match name.parse() {
                Ok(facet) => self
                    .choices
                    .extend([(facet, Choice::Value(value.to_owned()))]),
                Err(_) => return Ok(false),
            },
        }
        match (self.from, self.to) {
            (Some(from), Some(to)) if from > to => Err(Error::Invalid(format!(
                "The years run backwards, from {from} to {to}. Swap them."
            ))),
            _ => Ok(true),
        }
    }

    pub fn of(facet: Facet, key: &str) -> Self {
        Self {
            choices: [(facet, Choice::Value(key.to_owned()))].into(),
            ..Self::default()
        }
    }

    /// This query with one choice in a facet instead of those that it had. No key means “not recorded”.
    pub fn only(&self, facet: Facet, key: Option<&str>) -> Self {
        let mut query = self.clone();
        query.choices.retain(|(own, _)| *own != facet);
        query.choices.insert((
            facet,
            key.map_or(Choice::NotRecorded, |key| Choice::Value(key.to_owned())),
        ));
        query
    }

    /// The parameters that `parse` reads back, always in the same order.
    pub fn parameters(&self) -> Vec<(&'static str, String)> {
        let mut parameters = Vec::new();
        parameters.extend((!self.text.is_empty()).then(|| ("q", self.text.clone())));
        parameters.extend(
            self.choices
                .iter()
                .map(|(facet, choice)| choice.parameter(*facet))
                .map(|(name, value)| (name, value.to_owned())),
        );
        parameters.extend(self.ids.iter().map(|id| ("id", id.clone())));
        parameters.extend(self.selection.clone().map(|own| ("selection", own.name)));
        parameters.extend(self.from.map(|year| ("from", year.to_string())));
        parameters.extend(self.to.map(|year| ("to", year.to_string())));
        parameters.extend((self.dates == Dates::Within).then(|| ("dates", self.dates.to_string())));
        parameters.extend(self.bbox.map(|bbox| ("bbox", bbox.to_string())));
        parameters.extend((self.sort != Sort::default()).then(|| ("sort", self.sort.to_string())));
        parameters.extend(self.colour.clone().map(|rule| ("colour", rule)));
        parameters.extend(self.columns.iter().map(|own| ("column", own.clone())));
        parameters.extend(
            self.members
                .as_ref()
                .map(|own| ("members", own.to_string())),
        );
        parameters.extend(
            self.as_of
                .map(|change| ("as_of", join_check(change, self.check.as_deref()))),
        );
        parameters
    }

    /// A path with this query after it.
    pub fn at(&self, path: &str) -> String {
        match self.parameters() {
            none if none.is_empty() => path.to_owned(),
            parameters => format!(
                "{path}?{}",
                form_urlencoded::Serializer::new(String::new())
                    .extend_pairs(parameters)
                    .finish()
            ),
        }
    }
}

/// Reads `12`, or `12-0f3a9c41` as it is cited.
pub fn split_check(text: &str) -> Option<(i32, Option<String>)> {
    let Some((number, check)) = text.split_once('-') else {
        return Some((text.parse().ok()?, None));
    };
    let is_check = !check.is_empty() && check.chars().all(|digit| digit.is_ascii_hexdigit());
    is_check.then_some((number.parse().ok()?, Some(check.to_ascii_lowercase())))
}

pub fn join_check(number: i32, check: Option<&str>) -> String {
    check.map_or_else(|| number.to_string(), |check| format!("{number}-{check}"))
}

impl Choice {
    pub fn parameter(&self, facet: Facet) -> (&'static str, &str) {
        match self {
            Self::Value(key) => (facet.name(), key),
            Self::NotRecorded => ("missing", facet.name()),
        }
    }
}

/// Degrees. A west edge that lies east of the east edge means that the box crosses 180°.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundingBox {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl BoundingBox {
    pub fn contains(&self, point: &Point) -> bool {
        let (past_west, before_east) = (point.lon >= self.west, point.lon <= self.east);
        let across = if self.west <= self.east {
            past_west && before_east
        } else {
            past_west || before_east
        };
        across && (self.south..=self.north).contains(&point.lat)
    }
}

impl FromStr for BoundingBox {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let edges = text
            .split(',')
            .map(|edge| edge.trim().parse::<f64>().ok())
            .collect_array();
        let Some([Some(west), Some(south), Some(east), Some(north)]) = edges else {
            return Err("give four numbers, west,south,east,north, such as 60,5,100,37".into());
        };
        if !(west.abs() <= 180.0 && east.abs() <= 180.0) {
            Err(
                "west and east lie between -180 and 180; to cross 180°, make west the greater"
                    .into(),
            )
        } else if !(-90.0 <= south && south <= north && north <= 90.0) {
            Err("south and north lie between -90 and 90, south first".into())
        } else {
            Ok(Self {
                west,
                south,
                east,
                north,
            })
        }
    }
}

impl fmt::Display for BoundingBox {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{},{},{},{}",
            self.west, self.south, self.east, self.north
        )
    }
}
