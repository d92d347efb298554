//! Our own files put a notice where text may not be shown. It is never taken for that text.

use itertools::Itertools;

use super::Batch;
use super::message::excerpt;
use crate::record::{Field, Fields, Record, notice};

/// A new record must have a game.
const NO_GAME: &str = "Game not given";

impl Batch {
    /// The fields that hold no notice, and the record that they make, unless notices were all that it had.
    pub(super) fn without_notices(
        &mut self,
        mut fields: Fields,
        place: &str,
    ) -> Option<(Fields, Record)> {
        let is_notice =
            |field: &Field, text: &mut String| *field != Field::Id && notice::is_in(text);
        let absent = fields
            .extract_if(.., is_notice)
            .map(|(field, _)| field)
            .collect_vec();
        if absent.contains(&Field::Source) {
            fields.remove(&Field::SourceUrls);
        }
        let mut record = Record::from_fields(&fields);
        if absent.is_empty() {
            return Some((fields, record));
        }
        let id = excerpt(&record.id);
        if absent.contains(&Field::Game) {
            if fields
                .iter()
                .all(|(field, text)| *field == Field::Id || text.is_empty())
            {
                self.warning(place, format!("In {id}, there are only notices in place of text, so the record was passed over."));
                return None;
            }
            NO_GAME.clone_into(&mut record.game);
        }
        let names = absent.iter().map(Field::name).join(", ");
        self.warning(
            place,
            format!("In {id}, a notice stands in place of {names}, and was not imported."),
        );
        Some((fields, record))
    }
}
