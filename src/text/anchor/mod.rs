//! Some words of a text and the sentence that holds them, to be found again after the text is edited.
//!
//! Rulesets, reviews and claims all rest on this, and give a verdict only while their anchors are current.

mod folded;
mod pin;
mod position;
mod seen;
#[cfg(test)]
mod tests;
mod typed;

use std::ops::Range;

use sha2::{Digest, Sha256};

pub use folded::{Folded, alike};
pub use pin::Pin;
pub use position::{characters, fingerprint};
pub use seen::Seen;
pub use typed::{find, same};

use self::folded::{is_number, is_quotation_mark};
use self::position::span_of;
use super::{Span, one_line};

/// What has become of an anchor's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Current(Span),
    /// The words are there, but "two" may have become "twenty-two", or gained a "not".
    SentenceChanged(Span),
    Gone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub written: Written,
    /// Without one, nothing is known of the sentence that the author saw.
    pub pin: Option<Pin>,
}

/// How an author points at the words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// The first place where these words occur.
    Words(String),
    /// These [`characters`] of the text that has this [`fingerprint`].
    Position {
        characters: Range<usize>,
        fingerprint: Option<String>,
    },
}

impl Place {
    pub fn current(self) -> Option<Span> {
        match self {
            Self::Current(span) => Some(span),
            Self::SentenceChanged(_) | Self::Gone => None,
        }
    }
}

impl Anchor {
    pub fn place(&self, text: &Folded) -> Place {
        match (&self.pin, &self.written) {
            (Some(pin), _) => match pin.place(text) {
                Place::Current(found) => Place::Current(self.with_marks(found, text.text)),
                other => other,
            },
            (None, Written::Words(words)) => first_place(words, text),
            (
                None,
                Written::Position {
                    characters,
                    fingerprint: seen,
                },
            ) => span_of(text.text, characters.clone())
                .filter(|_| seen.as_ref() == Some(&fingerprint(text.text)))
                .map_or(Place::Gone, Place::Current),
        }
    }

    /// A pin knows nothing of the quotation marks, commas and full stops at either end of its words.
    fn with_marks(&self, found: Span, text: &str) -> Span {
        match &self.written {
            Written::Words(words) => with_marks_of(words, found, text),
            Written::Position { characters, .. } => {
                let lacking = characters
                    .len()
                    .saturating_sub(one_line(found.of(text)).chars().count());
                let leading = lacking.min(usize::from(
                    text[..found.start].ends_with(is_quotation_mark),
                ));
                widened(found, text, leading, lacking - leading)
            }
        }
    }

    /// Where its words stand, if it is current.
    pub fn locate(&self, text: &Folded) -> Option<Span> {
        self.place(text).current()
    }

    /// The words as their author copied them.
    pub fn copy(&self) -> Option<&str> {
        match &self.written {
            Written::Words(words) => Some(words),
            Written::Position { .. } => None,
        }
    }
}

fn is_mark(letter: char) -> bool {
    matches!(letter, '.' | ',') || is_quotation_mark(letter)
}

fn with_marks_of(model: &str, found: Span, text: &str) -> Span {
    let leading = |words: &str| words.len() - words.trim_start_matches(is_mark).len();
    let trailing = |words: &str| {
        words
            .chars()
            .rev()
            .take_while(|&letter| is_mark(letter))
            .count()
    };
    let own = found.of(text);
    widened(
        found,
        text,
        usize::from(leading(model) > leading(own)),
        trailing(model).saturating_sub(trailing(own)),
    )
}

/// A clause or a passage that a pin has found, with the quotation marks and the stop or comma beside it.
pub fn with_its_marks(found: Span, text: &str) -> Span {
    let mut before = text[..found.start].chars().rev();
    let opens = before.next().is_some_and(is_quotation_mark)
        && before.next().is_none_or(char::is_whitespace);
    widened(found, text, usize::from(opens), 4)
}

fn widened(span: Span, text: &str, leading: usize, trailing: usize) -> Span {
    let bytes = |letters: &mut dyn Iterator<Item = char>, most| -> usize {
        letters
            .take(most)
            .take_while(|&letter| is_mark(letter))
            .map(char::len_utf8)
            .sum()
    };
    Span::new(
        span.start - bytes(&mut text[..span.start].chars().rev(), leading),
        span.end + bytes(&mut text[span.end..].chars(), trailing),
    )
}

/// Letter for letter if the words stand so anywhere, and else as they fold.
pub fn first_place(words: &str, text: &Folded) -> Place {
    let (plain, wanted, folded) = (one_line(text.text), one_line(words), Folded::new(words));
    let exact = plain
        .match_indices(&wanted)
        .take(100)
        .filter_map(|(at, _)| {
            let start = plain[..at].chars().count();
            span_of(text.text, start..start + wanted.chars().count())
        });
    let alike = text
        .places(folded.all())
        .take(if folded.len() == 0 { 0 } else { 100 });
    let mut places = exact
        .chain(alike.map(|at| text.span(at..at + folded.len())))
        .peekable();
    let Some(&first) = places.peek() else {
        return Place::Gone;
    };
    places
        .find(|&span| !cuts_a_number(text, span))
        .map_or(Place::SentenceChanged(first), Place::Current)
}

/// As "5 men" does in "15 men", and "two tigers" in "twenty-two tigers".
fn cuts_a_number(text: &Folded, span: Span) -> bool {
    let tokens = text.within(span);
    let (whole, last) = (text.span(tokens.clone()), tokens.end.wrapping_sub(1));
    let is_numeral =
        |at: usize| text.token(at).starts_with(char::is_alphabetic) && is_number(text.token(at));
    let joins = |at: usize| {
        text.token(at) == "-" && is_numeral(at.wrapping_sub(1)) && is_numeral(at.wrapping_add(1))
    };
    whole.start < span.start && is_number(text.token(tokens.start))
        || whole.end > span.end && is_number(text.token(last))
        || joins(tokens.start.wrapping_sub(1))
        || joins(tokens.end)
}

/// The pin to find some words by in a later text, where the earlier one is at hand.
pub fn pin_for(earlier: &Folded, words: Span, later: &Folded) -> Option<Pin> {
    let by_lines = Pin::by_lines(earlier, words).filter(|pin| pin.place(later).current().is_some());
    by_lines.or_else(|| Pin::new(earlier, words))
}

/// The same words in a later text, if their sentence is unchanged.
pub fn carry(earlier: &str, words: Span, later: &str) -> Option<Span> {
    if earlier == later {
        return Some(words);
    }
    let (earlier, later) = (Folded::new(earlier), Folded::new(later));
    let found = pin_for(&earlier, words, &later)?.place(&later).current()?;
    Some(with_marks_of(words.of(earlier.text), found, later.text))
}

pub fn short_hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..6])
}
