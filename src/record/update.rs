//! Changes some fields of a record. The others keep their stored reading, so that a better parser shifts nothing unasked.

use super::same_work::counterparts;
use super::{Field, Fields, Record, Source, composed, one_line};

impl Record {
    /// This record with the given fields replaced. Only a field whose text changes is read afresh, and each link
    /// stays with its source unless other links are given.
    pub fn updated(&self, given: &Fields) -> Self {
        let mut changes = given.clone();
        changes.retain(|field, text| !self.says(field, text));
        if changes.contains_key(&Field::SourceUrls) && !changes.contains_key(&Field::Source) {
            changes.insert(Field::Source, Source::join_texts(&self.sources).into());
        }
        let read = Self::from_fields(&changes);
        let mut record = self.clone();
        for field in changes.keys() {
            match field {
                Field::Source | Field::SourceUrls => {}
                Field::Extra(_) => drop(record.extra.remove(field.name())),
                _ if self.says(field, &read.text(field).unwrap_or_default()) => {}
                _ => record.take(field, &read),
            }
        }
        record.extra.extend(read.extra.clone());
        if changes.contains_key(&Field::Source) {
            let texts = Source::join_texts(&read.sources);
            if !self.says(&Field::Source, &texts) {
                record = record.with_field_of(&Field::Source, &read);
            }
            if changes.contains_key(&Field::SourceUrls) {
                let links = read.sources.iter().map(|source| source.url.clone());
                record
                    .sources
                    .iter_mut()
                    .zip(links)
                    .for_each(|(own, url)| own.url = url);
            } else if given.contains_key(&Field::SourceUrls) {
                record.keep_restated_links(self);
            }
        }
        record
    }

    /// This record with one field as another revision has it: its text, its stored reading and its warnings.
    /// A link goes with its work, so the sources and their links can be taken in either order.
    pub fn with_field_of(&self, field: &Field, other: &Self) -> Self {
        let mut record = self.clone();
        record.take(field, other);
        record
    }

    /// Whether the field has this text already. Names may differ in their Unicode form, and prose may have lost
    /// its line breaks, as on a portal page.
    fn says(&self, field: &Field, text: &str) -> bool {
        let own = self.text(field).unwrap_or_default();
        match field {
            _ if own == text => true,
            Field::Rules | Field::Content => one_line(&own) == text,
            Field::Id | Field::GameDescription | Field::Extra(_) => false,
            // A lone term that holds a separator is closed by a semicolon, which its file did not have.
            Field::GameAliases | Field::Uncertainty if text.contains('|') => {
                own.trim_end_matches(';') == text.trim()
            }
            _ => composed(&own) == composed(text),
        }
    }

    fn take(&mut self, field: &Field, other: &Self) {
        match field {
            Field::Id => self.id.clone_from(&other.id),
            Field::Game => self.game.clone_from(&other.game),
            Field::Type => self.kind.clone_from(&other.kind),
            Field::Location => {
                self.location.clone_from(&other.location);
                self.regions.clone_from(&other.regions);
                self.points.clone_from(&other.points);
            }
            Field::Date => self.date.clone_from(&other.date),
            Field::Ruleset => self.ruleset.clone_from(&other.ruleset),
            Field::Rules => self.rules.clone_from(&other.rules),
            Field::Content => self.content.clone_from(&other.content),
            Field::Confidence => {
                self.confidence_text.clone_from(&other.confidence_text);
                self.confidence = other.confidence;
            }
            Field::Ages => self.ages.clone_from(&other.ages),
            Field::Genders => self.genders.clone_from(&other.genders),
            Field::SocialStatus => self.social_status.clone_from(&other.social_status),
            Field::Spaces => self.spaces.clone_from(&other.spaces),
            Field::Uncertainty => self.uncertainty.clone_from(&other.uncertainty),
            // Both list the same links, so neither says that one has moved.
            Field::Source if self.text(&Field::SourceUrls) == other.text(&Field::SourceUrls) => {
                self.sources.clone_from(&other.sources);
            }
            Field::Source => self.sources = linked_as(&other.sources, &self.sources),
            Field::SourceUrls => self.sources = linked_as(&self.sources, &other.sources),
            Field::GameAliases => self.game_aliases.clone_from(&other.game_aliases),
            Field::GameDescription => self.game_description.clone_from(&other.game_description),
            Field::Extra(heading) => match other.extra.get(heading) {
                Some(text) => drop(self.extra.insert(heading.clone(), text.clone())),
                None => drop(self.extra.remove(heading)),
            },
        }
        self.warnings.retain(|warning| warning.field != *field);
        let taken = other
            .warnings
            .iter()
            .filter(|warning| warning.field == *field);
        self.warnings.extend(taken.cloned());
        self.warnings
            .sort_by(|one, other| one.field.cmp(&other.field));
    }

    /// A file that rewrites a source past recognition, and gives the old link beside it, says that they belong together.
    fn keep_restated_links(&mut self, before: &Self) {
        if self.sources.len() != before.sources.len() {
            return;
        }
        let found = counterparts(&self.sources, &before.sources);
        for (at, (own, old)) in self.sources.iter_mut().zip(&before.sources).enumerate() {
            if found[at].is_none() && !found.contains(&Some(at)) {
                own.url.clone_from(&old.url);
            }
        }
    }
}

/// The sources, each with the link that the same work has among the others, if it is there.
fn linked_as(sources: &[Source], others: &[Source]) -> Vec<Source> {
    let linked = |(source, other): (&Source, Option<usize>)| Source {
        text: source.text.clone(),
        url: other.map_or(source, |at| &others[at]).url.clone(),
    };
    sources
        .iter()
        .zip(counterparts(sources, others))
        .map(linked)
        .collect()
}
