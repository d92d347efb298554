//! What was read from a field's text, and what would be read from it today.

use itertools::Itertools;

use super::{Field, Record, composed};

impl Record {
    /// What the archive makes of a field, in words, with its warnings. Prose has no reading but its text.
    pub fn reading(&self, field: &Field) -> String {
        let warnings = self
            .warnings
            .iter()
            .filter(|warning| warning.field == *field);
        let warnings = warnings.map(|warning| format!("Warning: {}", warning.message));
        self.values(field).into_iter().chain(warnings).join("\n")
    }

    /// The fields that `fresh`, read from the same texts, reads differently. A warning that is worded anew is no
    /// difference, and nor is one that came from the record's file and not from its text.
    pub fn read_differently(&self, fresh: &Self) -> Vec<Field> {
        let warns = |record: &Self, field: &Field| {
            record
                .warnings
                .iter()
                .any(|warning| warning.field == *field)
        };
        let differs = |field: &Field| {
            self.values(field) != fresh.values(field)
                || (warns(fresh, field) && !warns(self, field))
        };
        if self == fresh {
            return Vec::new();
        }
        Field::KNOWN.into_iter().filter(differs).collect()
    }

    fn values(&self, field: &Field) -> Vec<String> {
        let names = |names: &[String]| names.iter().map(|name| quoted(name)).collect();
        match field {
            Field::Game => vec![quoted(&self.game)],
            Field::Type => names(self.kind.as_slice()),
            Field::Location if self.location.is_some() => {
                let regions = self
                    .regions
                    .iter()
                    .map(|region| format!("The region {}", quoted(region)));
                let unmapped = self.points.is_empty().then(|| "Not on the map".to_owned());
                let points = self.points.iter().map(|point| format!("The point {point}"));
                regions.chain(points).chain(unmapped).collect()
            }
            Field::Date => {
                Vec::from_iter(
                    self.date
                        .as_ref()
                        .map(|date| match [&date.start, &date.end] {
                            [None, None] => "Undated".to_owned(),
                            ends => {
                                let mut ends = ends
                                    .into_iter()
                                    .map(|end| end.as_deref().unwrap_or(".."))
                                    .dedup();
                                format!("{date} (EDTF {})", ends.join("/"))
                            }
                        }),
                )
            }
            Field::Confidence => {
                Vec::from_iter(self.confidence.map(|number| format!("{number} in 100")))
            }
            Field::Ages => names(&self.ages),
            Field::Genders => names(&self.genders),
            Field::SocialStatus => names(&self.social_status),
            Field::Spaces => names(&self.spaces),
            Field::Uncertainty => names(&self.uncertainty),
            Field::GameAliases => names(&self.game_aliases),
            Field::Source => self
                .sources
                .iter()
                .map(|source| quoted(&source.text))
                .collect(),
            Field::SourceUrls => self
                .sources
                .iter()
                .filter_map(|source| source.url.clone())
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// The two Unicode forms of a name look alike, so one is pointed out.
fn quoted(name: &str) -> String {
    let form = if composed(name) == name {
        ""
    } else {
        " (with its accents as separate characters)"
    };
    format!("“{name}”{form}")
}
