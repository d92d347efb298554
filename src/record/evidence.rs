//! One piece of evidence, with each field's text beside what was parsed from it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::terms::{split_terms, term};
use super::{
    Date, Field, Fields, Place, Point, Source, join_terms, one_line, source, spacing, tidy,
};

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
    /// The fields that are empty here only because they may not be shown, each with its notice.
    pub suppressed: Fields,
}

/// Why a field's text could not be parsed, or looks wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub field: Field,
    pub message: String,
}

impl Record {
    /// Never fails: what cannot be parsed is kept as text, with a warning.
    pub fn from_fields(fields: &Fields) -> Self {
        let given = |field: Field| fields.get(&field).map_or("", String::as_str);
        let terms = |field: Field| split_terms(&field, given(field.clone()));
        let mut warnings = Vec::new();
        let mut warn = |field: Field, message: String| warnings.push(Warning { field, message });

        let location = filled(spacing::lines(given(Field::Location)).join("\n"));
        let place = location.as_deref().map(Place::parse).unwrap_or_default();
        for fault in place.faults {
            warn(Field::Location, fault);
        }
        let (date, doubt) = filled(one_line(given(Field::Date)))
            .map(Date::parse)
            .unzip();
        if let Some(doubt) = doubt.flatten() {
            warn(Field::Date, doubt);
        }
        let confidence_text = filled(one_line(given(Field::Confidence)));
        let confidence = confidence_text.as_deref().and_then(percentage);
        if let (Some(text), None) = (&confidence_text, confidence) {
            warn(
                Field::Confidence,
                format!("“{text}” is not a number from 0 to 100, so it is kept as text only."),
            );
        }
        if let (Some(text), Some(number)) = (&confidence_text, confidence)
            && number > 0.0
            && number < 1.0
            && !text.ends_with('%')
        {
            warn(
                Field::Confidence,
                format!(
                    "“{text}” was read as less than 1 in 100. If it is a share of 1, write it on the scale from 0 to 100."
                ),
            );
        }
        let (sources, doubt) = source::split(given(Field::Source), given(Field::SourceUrls));
        if let Some(doubt) = doubt {
            warn(Field::Source, doubt);
        }
        Self {
            id: tidy(given(Field::Id)),
            game: one_line(given(Field::Game)),
            kind: filled(term(&Field::Type, given(Field::Type))),
            location,
            regions: place.regions,
            points: place.points,
            date,
            ruleset: filled(one_line(given(Field::Ruleset))),
            rules: filled(tidy(given(Field::Rules))),
            content: filled(tidy(given(Field::Content))),
            confidence_text,
            confidence,
            ages: terms(Field::Ages),
            genders: terms(Field::Genders),
            social_status: terms(Field::SocialStatus),
            spaces: terms(Field::Spaces),
            uncertainty: terms(Field::Uncertainty),
            sources,
            game_aliases: terms(Field::GameAliases),
            game_description: filled(tidy(given(Field::GameDescription))),
            extra: fields.iter().filter_map(own_column).collect(),
            warnings,
            suppressed: Fields::new(),
        }
    }

    /// A field as text, unless it is empty.
    pub fn text(&self, field: &Field) -> Option<Cow<'_, str>> {
        fn terms(terms: &[String]) -> Cow<'_, str> {
            match terms {
                [only] if !only.contains([',', '|']) => only.into(),
                _ => join_terms(terms).into(),
            }
        }
        let text: Cow<str> = match field {
            Field::Id => self.id.as_str().into(),
            Field::Game => self.game.as_str().into(),
            Field::Type => self.kind.as_deref()?.into(),
            Field::Location => self.location.as_deref()?.into(),
            Field::Date => self.date.as_ref()?.text.as_str().into(),
            Field::Ruleset => self.ruleset.as_deref()?.into(),
            Field::Rules => self.rules.as_deref()?.into(),
            Field::Content => self.content.as_deref()?.into(),
            Field::Confidence => self.confidence_text.as_deref()?.into(),
            Field::Ages => terms(&self.ages),
            Field::Genders => terms(&self.genders),
            Field::SocialStatus => terms(&self.social_status),
            Field::Spaces => terms(&self.spaces),
            Field::Uncertainty => terms(&self.uncertainty),
            Field::Source => Source::join_texts(&self.sources),
            Field::SourceUrls => Source::join_urls(&self.sources),
            Field::GameAliases => terms(&self.game_aliases),
            Field::GameDescription => self.game_description.as_deref()?.into(),
            Field::Extra(heading) => self.extra.get(heading)?.into(),
        };
        (!text.is_empty()).then_some(text)
    }

    /// Every known field, empty or not, and the scholar's own. They give this record back.
    pub fn fields(&self) -> Fields {
        let own = self.extra.keys().cloned().map(Field::Extra);
        let with_text = |field| {
            let text = self.text(&field).unwrap_or_default().into_owned();
            (field, text)
        };
        Field::KNOWN.into_iter().chain(own).map(with_text).collect()
    }
}

fn filled(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// The number that a confidence gives, if it is from 0 to 100.
pub fn percentage(text: &str) -> Option<f64> {
    let number: f64 = text
        .trim_end_matches(['%', ' '])
        .replace(',', ".")
        .parse()
        .ok()?;
    (0.0..=100.0).contains(&number).then_some(number.abs())
}

/// A heading never equals a known field's name, so that [`Field::from_name`] can tell them apart.
fn own_column((field, text): (&Field, &String)) -> Option<(String, String)> {
    let Field::Extra(heading) = field else {
        return None;
    };
    let heading = match Field::from_name(&one_line(heading)) {
        Field::Extra(heading) if heading.is_empty() => "untitled".to_owned(),
        Field::Extra(heading) => heading,
        known => format!("{} (own)", known.name()),
    };
    Some((heading, filled(tidy(text))?))
}
