//! One piece of evidence, with each field's text beside what was parsed from it.

use std::collections::BTreeMap;

use super::{Date, Field, Point, Source};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub id: String,
    pub game: String,
    /// The field `type`.
    pub kind: Option<String>,
    pub location: Option<String>,
    pub regions: Vec<String>,
    pub points: Vec<Point>,
    pub date: Option<Date>,
    pub ruleset: Option<String>,
    pub rules: Option<String>,
    pub content: Option<String>,
    pub confidence_text: Option<String>,
    pub confidence: Option<f64>,
    pub ages: Vec<String>,
    pub genders: Vec<String>,
    pub social_status: Vec<String>,
    pub spaces: Vec<String>,
    pub uncertainty: Vec<String>,
    pub sources: Vec<Source>,
    pub game_aliases: Vec<String>,
    pub game_description: Option<String>,
    pub extra: BTreeMap<String, String>,
    pub warnings: Vec<Warning>,
}

/// Why a field's text could not be parsed, or looks wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub field: Field,
    pub message: String,
}
