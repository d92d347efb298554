//! What stands in the place of text that may not be shown.

use super::{Date, Field, Record, Source};

/// Stands for suppressed words where there is no room to say who suppressed them, or why.
pub const SUPPRESSED: &str = "[Suppressed in this archive]";
/// Stands for a withdrawn record's words in its ruleset.
pub const WITHDRAWN: &str = "[Withdrawn from this archive]";
/// Stands for a quotation in a site that is published without them.
pub const LEFT_OUT: &str = "[Left out of this edition.]";

/// The full notice of a suppression.
pub fn signed(by: &str, day: &str, why: &str) -> String {
    let opening = SUPPRESSED.trim_end_matches(']');
    super::one_line(&format!("{opening} by {by} on {day}: {why}]"))
}

/// Whether a text holds a notice of any kind, and so must never be stored as the text that it stands for.
pub fn is_in(text: &str) -> bool {
    [SUPPRESSED, WITHDRAWN, LEFT_OUT]
        .iter()
        .any(|notice| text.contains(notice.trim_end_matches(']')))
}

impl Record {
    /// Empties a field, with all that was read from it, so that nothing can be drawn from it or from its notice.
    pub fn suppress(&mut self, field: &Field, notice: &str) {
        if *field == Field::Id || self.suppressed.contains_key(field) || self.text(field).is_none()
        {
            return;
        }
        self.suppressed.insert(field.clone(), notice.to_owned());
        self.warnings.retain(|warning| warning.field != *field);
        let is_bare_link = |source: &Source| source.url.as_ref() == Some(&source.text);
        match field {
            Field::Game => self.game = SUPPRESSED.to_owned(),
            Field::Location => (self.location, self.regions, self.points) = Default::default(),
            Field::Confidence => (self.confidence_text, self.confidence) = (None, None),
            Field::Source => {
                self.suppress(&Field::SourceUrls, notice);
                self.sources.clear();
            }
            Field::SourceUrls if self.sources.iter().any(is_bare_link) => {
                self.suppress(&Field::Source, notice);
            }
            Field::SourceUrls => self.sources.iter_mut().for_each(|own| own.url = None),
            _ => self.put(field, None),
        }
    }

    /// With each notice as its field's text, for files and differences, in which an empty field would say
    /// that the record has none.
    pub fn with_notices(mut self) -> Self {
        for (field, notice) in self.suppressed.clone() {
            self.put(&field, Some(notice));
        }
        self
    }

    /// The notice of the description or of the quotation. Without both texts, nothing can be compared.
    pub fn notice_of_texts(&self) -> Option<&str> {
        let mut texts = [Field::Rules, Field::Content].into_iter();
        texts.find_map(|field| self.notice(&field))
    }

    pub fn notice(&self, field: &Field) -> Option<&str> {
        self.suppressed.get(field).map(String::as_str)
    }

    /// Sets a field's text without reading anything from it.
    fn put(&mut self, field: &Field, text: Option<String>) {
        match field {
            Field::Id => {}
            Field::Game => self.game = text.unwrap_or_default(),
            Field::Type => self.kind = text,
            Field::Location => self.location = text,
            Field::Date => {
                self.date = text.map(|text| Date {
                    text,
                    start: None,
                    end: None,
                });
            }
            Field::Ruleset => self.ruleset = text,
            Field::Rules => self.rules = text,
            Field::Content => self.content = text,
            Field::Confidence => self.confidence_text = text,
            Field::Ages => self.ages = Vec::from_iter(text),
            Field::Genders => self.genders = Vec::from_iter(text),
            Field::SocialStatus => self.social_status = Vec::from_iter(text),
            Field::Spaces => self.spaces = Vec::from_iter(text),
            Field::Uncertainty => self.uncertainty = Vec::from_iter(text),
            Field::Source => {
                self.sources = Vec::from_iter(text.map(|text| Source { text, url: None }));
            }
            Field::SourceUrls => {
                if let Some(first) = self.sources.first_mut() {
                    first.url = text;
                }
            }
            Field::GameAliases => self.game_aliases = Vec::from_iter(text),
            Field::GameDescription => self.game_description = text,
            Field::Extra(heading) => {
                self.extra.remove(heading);
                self.extra.extend(text.map(|text| (heading.clone(), text)));
            }
        }
    }
}
