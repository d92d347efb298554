//! Claims about the size of a board, as "2x6" or as "two rows of six holes".

use std::ops::Range;

use super::concept::Concept;
use super::count::list;
use super::term::{Pause, Term};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Size {
    pub rows: u32,
    /// Several for "4x6-16" or "two rows of six or seven".
    pub columns: Vec<u32>,
    pub at: Range<usize>,
    pub span: Span,
    /// Given as a bound, as of a broken board.
    pub rough: bool,
}

impl Size {
    /// The number of places, for each form of the board.
    pub fn places(&self) -> impl Iterator<Item = u32> {
        self.columns.iter().map(|columns| self.rows * columns)
    }

    /// Each form of the board by itself.
    pub fn forms(&self) -> impl Iterator<Item = Self> {
        self.columns.iter().map(|&columns| Self {
            columns: vec![columns],
            ..self.clone()
        })
    }

    /// Whether the two can be one board, turned either way, when the other is `grown` by so many each way.
    pub fn fits(&self, other: &Self, grown: u32) -> bool {
        let same = |a: u32, b: u32, c: u32, d: u32| (a, b) == (c, d) || (a, b) == (d, c);
        self.columns.iter().any(|&own| {
            other
                .columns
                .iter()
                .any(|&their| same(self.rows, own, other.rows + grown, their + grown))
        })
    }
}

pub fn sizes(terms: &[Term]) -> Vec<Size> {
    const MOST_SIZES: usize = 20;
    let mut found = Vec::new();
    let mut at = 0;
    while at < terms.len() && found.len() < MOST_SIZES {
        let size = terms[at]
            .cardinal()
            .filter(|rows| (1..100).contains(rows))
            .and_then(|rows| {
                let (columns, end) = by(terms, at)
                    .or_else(|| rows_of(terms, at))
                    .or_else(|| a_side(terms, at))?;
                let around = &terms[at.saturating_sub(1)..terms.len().min(end + 2)];
                let rough = around.iter().any(|term| term.is(Concept::AtLeast));
                Some(Size {
                    rows,
                    columns,
                    at: at..end,
                    span: terms[at].span.to(terms[end - 1].span),
                    rough,
                })
            });
        at = size.as_ref().map_or(at + 1, |size| size.at.end);
        found.extend(size);
    }
    found
}

/// "2x6" and "9 by 9", but not "one by one" or "12 by 8 feet".
fn by(terms: &[Term], at: usize) -> Option<(Vec<u32>, usize)> {
    let sign = terms
        .get(at + 1)
        .filter(|sign| sign.is(Concept::By) && sign.pause <= Pause::Dash)?;
    let (mut columns, mut end) = list(terms, at + 2)?;
    // In "8x8, 6x8" the 6 starts another size.
    if end > at + 3 && terms.get(end).is_some_and(|next| next.is(Concept::By)) {
        (columns, end) = (columns[..1].to_vec(), at + 3);
    }
    let next = terms.get(end);
    let of_places =
        next.is_some_and(|next| next.implied.has(Concept::Place) || next.is(Concept::Board));
    let in_words = sign.span.len() > 1 && terms[at].span.len() > 2;
    let of_others = next.is_some_and(|next| {
        next.pause == Pause::None && (next.is(Concept::Measure) || next.is(Concept::Piece))
    });
    (!of_others && (of_places || !in_words)).then_some((columns, end))
}

/// "Two rows, each of six holes".
fn rows_of(terms: &[Term], at: usize) -> Option<(Vec<u32>, usize)> {
    terms[at].cardinal().filter(|&rows| rows > 1)?;
    let row = (at + 1..terms.len())
        .take(2)
        .find(|&row| terms[row].is(Concept::Row) && terms[row].pause <= Pause::Dash)?;
    let light =
        |term: &Term| term.pause < Pause::Stop && (term.weight <= 1 || term.number.is_some());
    let start = (row + 1..terms.len())
        .take(5)
        .take_while(|&next| light(&terms[next]))
        .find(|&next| terms[next].cardinal().is_some())?;
    let (columns, end) = list(terms, start)?;
    let noun = terms[end..]
        .iter()
        .take(2)
        .take_while(|noun| noun.pause <= Pause::Dash)
        .position(|noun| noun.weight > 0 && !noun.is_unlisted() && !noun.is(Concept::Each));
    match noun {
        Some(offset) if terms[end + offset].implied.has(Concept::Place) => {
            Some((columns, end + offset + 1))
        }
        Some(offset) if terms[end + offset].implied.has(Concept::Piece) => None,
        _ => (start <= row + 3 && columns[0] > 1).then_some((columns, end)),
    }
}

/// "A square of eleven spaces per side", and "squares, ten on a side".
fn a_side(terms: &[Term], at: usize) -> Option<(Vec<u32>, usize)> {
    let square = terms[at.saturating_sub(4)..at]
        .iter()
        .any(|term| term.is(Concept::Square));
    let length = match &terms[at + 1..] {
        [places, each, side, ..]
            if places.implied.has(Concept::Place)
                && each.is(Concept::Each)
                && side.is(Concept::Side) =>
        {
            4
        }
        [on, a, side, ..]
            if on.weight + a.weight == 0
                && side.is(Concept::Side)
                && terms[..at].last()?.is(Concept::Place) =>
        {
            4
        }
        _ => return None,
    };
    square.then_some((vec![terms[at].cardinal()?], at + length))
}
