//! Whether the quotation bears out the size that a clause gives its board.

use crate::claim::prose::concept::Concept;
use crate::claim::prose::count::Count;
use crate::claim::prose::size::Size;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::difference::Difference;
use crate::text::Span;

pub enum SizeCheck {
    /// The passage, and the words in it.
    Agrees(usize, Span),
    /// One of the two dimensions is given.
    Half(usize, Span),
    Differs(Difference),
    Silent,
}

impl SizeCheck {
    /// The passage that speaks of the size, and its words.
    pub fn place(&self) -> Option<(usize, Span)> {
        match self {
            Self::Agrees(passage, words) | Self::Half(passage, words) => Some((*passage, *words)),
            Self::Differs(difference) => Some((difference.passage, difference.quoted)),
            Self::Silent => None,
        }
    }

    pub fn difference(&self) -> Option<Difference> {
        match self {
            Self::Differs(difference) => Some(*difference),
            _ => None,
        }
    }

    pub fn is_found(&self) -> bool {
        matches!(self, Self::Agrees(..) | Self::Half(..))
    }
}

pub fn check_size(
    size: &Size,
    clause: &Stretch,
    description: &Prose,
    content: &Prose,
) -> SizeCheck {
    let passages = || content.stretches.iter().enumerate();
    let quoted = || {
        passages()
            .flat_map(|(at, passage)| passage.sizes.iter().map(move |size| (at, passage, size)))
    };
    let agreeing = |form: &Size| {
        quoted().find(|(_, passage, other)| is_same_board(form, clause, other, passage))
    };
    let differs = |passage, quoted, chance| {
        SizeCheck::Differs(Difference {
            described: size.span,
            passage,
            quoted,
            chance,
            is_plain: true,
        })
    };
    let broken = passages().any(|(_, passage)| passage.implied.has(Concept::Broken));
    // A quotation may give two forms of a game, and the description both of them.
    let stated = |other: &Size| {
        let own = || {
            description
                .stretches
                .iter()
                .flat_map(|clause| &clause.sizes)
        };
        other
            .forms()
            .all(|form| own().any(|own| own.fits(&form, 0)))
    };
    if let Some((at, _, other)) = agreeing(size) {
        // Two lists of forms differ when each has one that the other lacks.
        let lacking = size.forms().any(|form| agreeing(&form).is_none());
        return if lacking && !stated(other) {
            differs(at, other.span, 0.8)
        } else {
            SizeCheck::Agrees(at, other.span)
        };
    }
    if !is_of_the_board(size, clause, description) {
        return SizeCheck::Silent;
    }
    if let Some((at, _, other)) = quoted().find(|(_, _, other)| !stated(other)) {
        // The other form may be told only by how it departs from the first: "seven holes in a row".
        let departs = |count: &Count| {
            count
                .single()
                .is_some_and(|columns| size.rows == other.rows && size.columns.contains(&columns))
        };
        let of_places = |passage: &Stretch, count: &Count| {
            count.is_of(Concept::Place, &passage.terms)
                && (count.per.has(Concept::Row) || passage.implied.has(Concept::Row))
        };
        let second_form = passages().find_map(|(at, passage)| {
            Some((
                at,
                passage
                    .counts
                    .iter()
                    .find(|count| departs(count) && of_places(passage, count))?,
            ))
        });
        if let Some((at, count)) = second_form {
            return SizeCheck::Half(at, count.span);
        }
        let remnant = (broken || other.rough) && other.places().max() < size.places().max();
        return if remnant {
            SizeCheck::Half(at, other.span)
        } else {
            differs(
                at,
                other.span,
                if size.rough || other.rough { 0.6 } else { 0.95 },
            )
        };
    }
    check_by_counts(size, clause, content, broken, differs)
}

/// Where the quotation gives no size, its counts of rows and places may still tell.
fn check_by_counts(
    size: &Size,
    clause: &Stretch,
    content: &Prose,
    broken: bool,
    differs: impl Fn(usize, Span, f32) -> SizeCheck,
) -> SizeCheck {
    let passages = || content.stretches.iter().enumerate();
    let counts = || {
        passages()
            .flat_map(|(at, passage)| passage.counts.iter().map(move |count| (at, passage, count)))
    };
    let of = |thing| {
        counts().filter(move |(_, passage, count)| {
            !count.ordinal && count.values != [1] && count.is_of(thing, &passage.terms)
        })
    };
    if let Some((at, _, count)) =
        of(Concept::Place).find(|(_, _, count)| gives_all_places(size, count))
    {
        return SizeCheck::Agrees(at, count.span);
    }
    let rows = || of(Concept::Row).filter(|(_, _, count)| count.thing <= Some(count.at.end + 1));
    let is_dimension = |count: &Count| {
        count
            .values
            .iter()
            .any(|value| *value == size.rows || size.columns.contains(value))
    };
    let in_a_row = |count: &Count| {
        count.per.has(Concept::Row)
            || count.per.has(Concept::Side) && clause.implied.has(Concept::Square)
    };
    let same_rows = rows().find(|(_, passage, count)| {
        is_dimension(count)
            || for_each_player(passage) && count.values.iter().any(|rows| rows * 2 == size.rows)
    });
    // Four rows of four holes do not bear out 4x8.
    let is_the_other = |count: &Count| {
        let is_square = size.columns == [size.rows];
        is_square || same_rows.is_none_or(|(_, _, rows)| rows.values != count.values)
    };
    let same_columns = of(Concept::Place)
        .find(|(_, _, count)| in_a_row(count) && is_dimension(count) && is_the_other(count));
    if let (Some(_), Some((at, _, count))) = (same_rows, same_columns) {
        return SizeCheck::Agrees(at, count.span);
    }

    // Loose counts can gainsay only a plain board, and only the first of them is likely to be about the whole of it.
    let has_every_number = passages().any(|(_, passage)| {
        let has = |value: u32| {
            passage
                .terms
                .iter()
                .any(|term| term.cardinal() == Some(value))
        };
        size.places().any(has) && has(size.rows)
    });
    let plain = !size.rough
        && !has_every_number
        && !broken
        && clause.sizes.len() == 1
        && !clause.implied.has(Concept::Intersection);
    let other_rows = rows().next().filter(|(_, passage, _)| {
        same_rows.is_none()
            && passage.implied.has(Concept::Place)
            && !passage.implied.has(Concept::Last)
    });
    let other_places = of(Concept::Place)
        .next()
        .filter(|(_, _, count)| match count.single() {
            Some(_) if count.per.has(Concept::Row) => same_columns.is_none(),
            Some(places) if count.per.has(Concept::Player) => places > 2,
            Some(places) => {
                count.per.is_empty()
                    && places >= 10
                    && !is_dimension(count)
                    && clause.terms.len() <= size.at.len() + 1
            }
            None => false,
        });
    let other_total = of(Concept::Place).find(|(_, passage, count)| {
        passage.implied.has(Concept::Board)
            && size.at.start == 0
            && clause
                .counts
                .iter()
                .all(|count| !count.is_of(Concept::Place, &clause.terms))
            && count.per.is_empty()
            && is_total_of_another(size, count)
    });
    match (
        other_places
            .or(other_rows)
            .or(other_total)
            .filter(|_| plain),
        same_columns.or(same_rows),
    ) {
        (Some((at, _, count)), _) => differs(at, count.span, 0.75),
        (None, Some((at, _, count))) if clause.sizes.len() == 1 => SizeCheck::Half(at, count.span),
        _ => SizeCheck::Silent,
    }
}

/// A size that comes later, as in "the 2x2 square in the corner", is that of some part.
fn is_of_the_board(size: &Size, clause: &Stretch, description: &Prose) -> bool {
    let mut sizes = description
        .stretches
        .iter()
        .flat_map(|clause| &clause.sizes);
    let is_first = sizes.next().is_some_and(|first| first.span == size.span);
    let mut named = clause.terms.iter().skip(size.at.end).take(2);
    // "4x4x4" gives the sides of a triangle.
    let has_third_side = matches!(&clause.terms[size.at.end..], [by, side, ..] if by.is(Concept::By) && side.number.is_some());
    !has_third_side
        && (is_first
            || size.at.start == 0
            || named.any(|term| term.is(Concept::Board) || term.number.is_some()))
}

fn is_same_board(size: &Size, clause: &Stretch, other: &Size, passage: &Stretch) -> bool {
    let on_points = |stretch: &Stretch| {
        stretch.implied.has(Concept::Intersection) || stretch.implied.has(Concept::Line)
    };
    let doubled = |rows, columns| Size {
        rows: other.rows * rows,
        columns: other.columns.iter().map(|count| count * columns).collect(),
        ..other.clone()
    };
    size.fits(other, 0)
        // A board of 4x4 cells has 5x5 points.
        || size.fits(other, 1) && on_points(clause)
        || other.fits(size, 1) && on_points(passage)
        || size.fits(&doubled(2, 1), 0) && for_each_player(passage)
        // One half of a divided board.
        || size.fits(&doubled(1, 2), 0) && clause.implied.has(Concept::Side)
}

/// 72 squares for 8x8: one dimension is kept, and the other is a little out.
fn is_total_of_another(size: &Size, count: &Count) -> bool {
    let (Some(total @ 10..), &[columns]) = (count.single(), &size.columns[..]) else {
        return false;
    };
    [(size.rows, columns), (columns, size.rows)]
        .into_iter()
        .any(|(kept, other)| {
            total.checked_rem(kept) == Some(0) && (total / kept).abs_diff(other) <= 3
        })
}

fn for_each_player(passage: &Stretch) -> bool {
    passage
        .terms
        .windows(2)
        .any(|pair| pair[0].is(Concept::Each) && pair[1].is(Concept::Player))
}

/// 64 squares for 8x8, six holes a player for 2x6, or twelve holes for 2x5 with two stores.
fn gives_all_places(size: &Size, count: &Count) -> bool {
    let shares = if count.per.has(Concept::Player) || count.per.has(Concept::Side) {
        2
    } else {
        1
    };
    let with_stores = |all: u32, places: u32| size.rows == 2 && shares == 1 && all == places + 2;
    size.places().any(|places| {
        count
            .values
            .iter()
            .any(|&value| value == places || value * shares == places || with_stores(value, places))
    })
}
