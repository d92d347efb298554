//! A record in JSON. What is absent is `null` or `[]`, never left out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Number;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{Date, Point, Record, Source};

/// One piece of evidence for a game.
#[derive(Serialize, ToSchema)]
struct Json<'a> {
    id: &'a str,
    game: &'a str,
    /// The kind of evidence, such as Artifact or Ethnography.
    r#type: Option<&'a str>,
    /// The place as it was given. Its regions and points follow.
    location: Option<&'a str>,
    regions: &'a [String],
    points: &'a [Point],
    #[schema(value_type = Option<Date>)]
    date: Option<&'a Date>,
    /// The name under which the record's editors file its rules.
    ruleset: Option<&'a str>,
    /// The editors' description.
    rules: Option<&'a str>,
    /// The source's quotation, with its short citation and the editors' remarks.
    content: Option<&'a str>,
    /// From 0 to 100.
    #[schema(value_type = Option<f64>)]
    confidence: Option<Number>,
    /// The confidence as it was given.
    confidence_text: Option<&'a str>,
    ages: &'a [String],
    genders: &'a [String],
    social_status: &'a [String],
    spaces: &'a [String],
    uncertainty: &'a [String],
    sources: &'a [Source],
    game_aliases: &'a [String],
    game_description: Option<&'a str>,
    /// The scholar's own columns, by their headings.
    extra: &'a BTreeMap<String, String>,
    warnings: Vec<FieldWarning<'a>>,
}

/// Why a field's text could not be parsed, or looks wrong.
#[derive(Serialize, ToSchema)]
struct FieldWarning<'a> {
    field: &'a str,
    message: &'a str,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |value: f64| {
            if value.fract() == 0.0 {
                Some(Number::from(value as i64))
            } else {
                Number::from_f64(value)
            }
        };
        let json = Json {
            id: &self.id,
            game: &self.game,
            r#type: self.kind.as_deref(),
            location: self.location.as_deref(),
            regions: &self.regions,
            points: &self.points,
            date: self.date.as_ref(),
            ruleset: self.ruleset.as_deref(),
            rules: self.rules.as_deref(),
            content: self.content.as_deref(),
            confidence: self.confidence.and_then(number),
            confidence_text: self.confidence_text.as_deref(),
            ages: &self.ages,
            genders: &self.genders,
            social_status: &self.social_status,
            spaces: &self.spaces,
            uncertainty: &self.uncertainty,
            sources: &self.sources,
            game_aliases: &self.game_aliases,
            game_description: self.game_description.as_deref(),
            extra: &self.extra,
            warnings: self
                .warnings
                .iter()
                .map(|warning| FieldWarning {
                    field: warning.field.name(),
                    message: &warning.message,
                })
                .collect(),
        };
        json.serialize(serializer)
    }
}

impl PartialSchema for Record {
    fn schema() -> RefOr<Schema> {
        Json::schema()
    }
}

impl ToSchema for Record {
    fn name() -> Cow<'static, str> {
        "Record".into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Json::schemas(schemas);
    }
}
