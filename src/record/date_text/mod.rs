//! Dates and ranges, in the many ways in which they are typed.

mod day;
mod edtf;
mod era;
mod parts;
mod period;
mod range;
mod side;
mod two_ways;
mod wording;

use regex::Captures;

pub use day::DayOrder;

use super::Moment;

const MAX_LENGTH: usize = 200;
const NOT_A_DATE: &str = "is not understood as a date";

/// The span, or why the text gives none.
type Reading = Result<Span, &'static str>;

#[derive(Clone, Debug, Default)]
pub struct Span {
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    /// How else the text could be read.
    pub doubt: Option<String>,
}

pub fn read(text: &str) -> Reading {
    if text.len() > MAX_LENGTH {
        return Err(NOT_A_DATE);
    }
    if text.contains("era flag") {
        return Err("has an era flag that is neither 0 (CE) nor 1 (BCE)");
    }
    let text = wording::plain_signs(text);
    two_ways::read(&text)
        .or_else(|| edtf::read(&text).map(Ok))
        .unwrap_or_else(|| parts::read(&wording::plain_words(&text)))
}

/// Whether the text opens with “c.” or the like.
pub fn is_approximate(text: &str) -> bool {
    wording::plain_words(&wording::plain_signs(text)).starts_with('~')
}

impl Span {
    fn between(start: Moment, end: Moment) -> Self {
        Self {
            start: Some(start),
            end: Some(end),
            doubt: None,
        }
    }

    /// Counted astronomically.
    fn of_years(first: i32, last: i32) -> Self {
        Self::between(Moment::of_year(first), Moment::of_year(last))
    }

    /// From this span's start to the other's end.
    fn until(self, other: Self) -> Self {
        Self {
            start: self.start,
            end: other.end,
            doubt: self.doubt.or(other.doubt),
        }
    }

    fn with_doubt(self, doubt: impl Into<String>) -> Self {
        Self {
            doubt: Some(doubt.into()),
            ..self
        }
    }

    fn qualified(mut self, qualifier: Option<char>) -> Self {
        for end in self.start.iter_mut().chain(&mut self.end) {
            end.qualifier = match (end.qualifier, qualifier) {
                (Some(own), Some(other)) if own != other => Some('%'),
                (own, other) => own.or(other),
            };
        }
        self
    }

    pub fn is_reversed(&self) -> bool {
        self.start
            .zip(self.end)
            .is_some_and(|(start, end)| start.is_after(&end))
    }

    /// Whether the other starts and ends within this one's years.
    fn holds(&self, other: &Self) -> bool {
        let years = |span: &Self| {
            (
                span.start.map_or(i32::MIN, |start| start.year),
                span.end.map_or(i32::MAX, |end| end.year),
            )
        };
        years(self).0 <= years(other).0 && years(other).1 <= years(self).1
    }
}

/// The one qualifier that stands for all the marks of doubt in a text.
fn qualifier(text: &str) -> Option<char> {
    match (text.contains(['~', '%']), text.contains(['?', '%'])) {
        (true, true) => Some('%'),
        (true, false) => Some('~'),
        (false, true) => Some('?'),
        (false, false) => None,
    }
}

fn number(found: &Captures, group: usize) -> Option<i32> {
    found.get(group)?.as_str().parse().ok()
}
