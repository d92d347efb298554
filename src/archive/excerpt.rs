//! A few words of a record for a list: where the search found it, or else how it begins.

use std::ops::Range;

use crate::record::{Field, Record};
use crate::store::search::is_searched;
use crate::text::Span;
use crate::text::fold::{self, Phrase};

const LENGTH: usize = 190;
const LEAD_IN: usize = 60;

pub struct Excerpt {
    pub field: Field,
    /// Stretches of the text in their original spelling, each with whether it is a hit.
    pub pieces: Vec<(String, bool)>,
}

impl Excerpt {
    pub fn of(record: &Record, phrases: &[Phrase]) -> Option<Self> {
        let prose = [Field::Rules, Field::Content];
        // A list shows the id and game anyway.
        let rest = Field::KNOWN.iter().filter(|field| {
            !matches!(
                field,
                Field::Id | Field::Game | Field::Rules | Field::Content
            )
        });
        let extras = record.extra.keys().cloned().map(Field::Extra);
        let mut searched = prose
            .iter()
            .chain(rest)
            .cloned()
            .chain(extras)
            .filter(is_searched);
        let around_hit = |field: Field| {
            let text = record.text(&field)?;
            let hits = fold::hits(&text, phrases);
            let start = hits.first()?.start;
            Some(Self::cut(field, &text, start, &hits))
        };
        let opening = |field: &Field| {
            record
                .text(field)
                .map(|text| Self::cut(field.clone(), &text, 0, &[]))
        };
        let found = if phrases.is_empty() {
            None
        } else {
            searched.find_map(around_hit)
        };
        found.or_else(|| prose.iter().find_map(opening))
    }

    /// These words of a field, marked, with what stands around them.
    pub fn around(record: &Record, field: Field, words: Span) -> Option<Self> {
        let (text, words) = (record.text(&field)?, words.start..words.end);
        text.get(words.clone())?;
        Some(Self::cut(field, &text, words.start, &[words]))
    }

    /// The name of its field for a list.
    pub fn label(&self) -> &str {
        match self.field {
            Field::Content => "Quotation or remarks",
            _ => self.field.label(),
        }
    }

    fn cut(field: Field, text: &str, focus: usize, hits: &[Range<usize>]) -> Self {
        let mut start = text.floor_char_boundary(focus.saturating_sub(LEAD_IN));
        if start > 0 {
            start += text[start..focus].find(' ').map_or(0, |space| space + 1);
        }
        let mut end = text.floor_char_boundary(start + LENGTH);
        if end < text.len() {
            end = text[focus..end]
                .rfind(' ')
                .map_or(end, |space| focus + space);
        }
        let mut pieces = Vec::new();
        if start > 0 {
            pieces.push(("… ".to_owned(), false));
        }
        let mut at = start;
        for hit in hits.iter().take_while(|hit| hit.start < end) {
            pieces.push((text[at..hit.start].to_owned(), false));
            pieces.push((text[hit.clone()].to_owned(), true));
            at = hit.end;
        }
        pieces.push((text[at..end.max(at)].to_owned(), false));
        if end.max(at) < text.len() {
            pieces.push((" …".to_owned(), false));
        }
        Self { field, pieces }
    }
}
