//! What one record says on each of the topics by which a game's accounts are set side by side.

mod said;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::said::{Said, all_with, phrases, span_of};
use super::concept::Concept;
use super::count::Count;
use super::engine::unmarked;
use super::parts::parts;
use super::prose::{Prose, Stretch};
use super::short_citation::short_citations;
use super::term::{Pause, Term};
use super::{PartKind, Passage, Side};
use crate::record::Record;
use crate::text::Span;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Board,
    Pieces,
    Dice,
    Direction,
    Capture,
    Win,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub topic: Topic,
    /// Short enough for a cell of a table: "2×6", "anticlockwise", or the text's own words, cut with "…".
    pub value: String,
    /// The numbers in a value that is a size or a count: rows and columns, pieces, dice.
    pub numbers: Vec<u32>,
    pub passage: Passage,
}

/// At most one statement a topic, in the order of the topics. A record with no description speaks by its quotation.
pub fn account(record: &Record) -> Vec<Statement> {
    let (side, prose) = match (record.rules.as_deref(), record.content.as_deref()) {
        (Some(rules), _) => (Side::Rules, Prose::description(rules)),
        (None, Some(content)) => {
            let (mut parts, _) = parts(content, &short_citations(content), unmarked(record));
            parts.retain(|part| part.kind == PartKind::Quotation);
            (Side::Content, Prose::content(content, &parts))
        }
        (None, None) => return Vec::new(),
    };
    let statement = |&topic: &Topic| {
        let Said {
            value,
            numbers,
            span,
        } = match topic {
            Topic::Board => board(&prose, side),
            Topic::Pieces => pieces(&prose),
            Topic::Dice => dice(&prose),
            Topic::Direction => direction(&prose),
            Topic::Capture => capture(&prose),
            Topic::Win => win(&prose),
        }?;
        Some(Statement {
            topic,
            value,
            numbers,
            passage: Passage { side, span },
        })
    };
    Topic::VARIANTS.iter().filter_map(statement).collect()
}

fn board(prose: &Prose, side: Side) -> Option<Said> {
    let is_layout = |stretch: &&Stretch| {
        let counts_places = |count: &Count| {
            count.values != [1]
                && [Concept::Place, Concept::Row]
                    .iter()
                    .any(|&thing| count.is_of(thing, &stretch.terms))
        };
        let moves = stretch.implied.has(Concept::Capture)
            || stretch.implied.has(Concept::Last)
            || stretch.implied.has(Concept::Put);
        !stretch.sizes.is_empty()
            || side == Side::Rules
                && !moves
                && (stretch.implied.has(Concept::Board) || stretch.counts.iter().any(counts_places))
    };
    // A description sets out its board first. Later it speaks of the board only in passing.
    let searched = if side == Side::Rules { 2 } else { usize::MAX };
    let stretch = prose.stretches.iter().take(searched).find(is_layout)?;
    let span = if side == Side::Rules {
        with_more_on_the_board(prose, stretch)
    } else {
        stretch.span
    };
    let Some(size) = stretch.sizes.first() else {
        return Some(Said::in_words(prose, span, Span::default()));
    };
    let mut said = Said::in_words(prose, span, size.span);
    let phrase = phrases(stretch).find(|phrase| span_of(phrase).overlaps(size.span))?;
    let bare = phrase
        .iter()
        .all(|term| term.span.overlaps(size.span) || term.weight == 0 || term.is(Concept::Board));
    let of_board = bare
        || stretch
            .terms
            .get(size.at.end)
            .is_some_and(|next| next.is(Concept::Board));
    if let [columns] = size.columns[..]
        && of_board
        && !size.rough
        && stretch.sizes.len() == 1
    {
        said.numbers = vec![size.rows, columns];
        let alone = phrases(stretch)
            .all(|other| span_of(other).overlaps(size.span) || is_of_another_topic(other));
        if bare && alone && span == stretch.span {
            said.value = format!("{}×{columns}", size.rows);
        }
    }
    Some(said)
}

/// What follows a comma is about the board too, unless another column will have it.
fn with_more_on_the_board(prose: &Prose, stretch: &Stretch) -> Span {
    let goes_on = |next: &&Stretch| {
        prose.text[..next.span.start].trim_end().ends_with(',') && !is_of_another_topic(&next.terms)
    };
    let following = prose
        .stretches
        .iter()
        .skip_while(|next| next.span.start <= stretch.span.start);
    following
        .take_while(goes_on)
        .fold(stretch.span, |span, next| span.to(next.span))
}

fn is_of_another_topic(terms: &[Term]) -> bool {
    let topics = [Concept::Piece, Concept::Die, Concept::Player];
    terms
        .iter()
        .any(|term| topics.iter().any(|&topic| term.is(topic)))
}

fn is_die(term: &Term) -> bool {
    term.is(Concept::Die) && !term.is(Concept::Piece)
}

fn pieces(prose: &Prose) -> Option<Said> {
    let in_play = |stretch: &Stretch| {
        [Concept::Capture, Concept::Last, Concept::Condition]
            .iter()
            .any(|&act| stretch.implied.has(act))
    };
    let has_king = prose
        .stretches
        .iter()
        .any(|stretch| stretch.implied.has(Concept::King));
    let counted = |kinds: &[Concept]| {
        prose
            .stretches
            .iter()
            .filter(|stretch| !in_play(stretch))
            .find_map(|stretch| {
                stretch.counts.iter().find_map(|count| {
                    let thing = &stretch.terms[count.thing?];
                    let phrase =
                        phrases(stretch).find(|phrase| span_of(phrase).overlaps(thing.span))?;
                    let plural = count.values != [1] || thing.is(Concept::Hunter);
                    // A count of pawns is no count of a set of chessmen.
                    let wanted = plural
                        && !(has_king && thing.is(Concept::Pawn))
                        && !count.ordinal
                        && kinds.iter().any(|&kind| thing.is(kind))
                        && !phrase.iter().any(is_die);
                    wanted.then(|| count_in_words(prose, stretch, count))
                })
            })
    };
    match (counted(&[Concept::Hunter]), counted(&[Concept::Prey])) {
        (Some(hunters), Some(prey)) => Some(Said {
            value: format!("{}; {}", hunters.value, prey.value),
            numbers: [hunters.numbers, prey.numbers].concat(),
            span: hunters.span.to(prey.span),
        }),
        _ => counted(&[Concept::Piece, Concept::Hunter, Concept::Prey]),
    }
}

fn count_in_words(prose: &Prose, stretch: &Stretch, count: &Count) -> Said {
    // "Each player has six pieces" needs its start, and "two tiger pieces" its end.
    let each = stretch.terms[..count.at.start]
        .iter()
        .rfind(|term| term.is(Concept::Each) && !count.per.is_empty());
    let noun = stretch
        .terms
        .iter()
        .find(|term| term.span.start >= count.span.end)
        .filter(|next| next.pause == Pause::None && next.is(Concept::Piece));
    let bound = stretch.terms[..count.at.start]
        .last()
        .filter(|term| term.is(Concept::AtLeast));
    let span = [each, noun, bound]
        .into_iter()
        .flatten()
        .fold(count.span, |span, term| span.to(term.span));
    Said {
        numbers: count
            .single()
            .filter(|_| !count.rough)
            .into_iter()
            .collect(),
        ..Said::in_words(prose, span, count.span)
    }
}

fn dice(prose: &Prose) -> Option<Said> {
    prose.stretches.iter().find_map(|stretch| {
        let phrase = phrases(stretch).find(|phrase| phrase.iter().any(is_die))?;
        let (span, die) = (span_of(phrase), phrase.iter().find(|term| is_die(term))?);
        let counts_dice = |count: &&Count| {
            count.span.overlaps(span)
                && (count.is_of(Concept::Die, &stretch.terms)
                    || count.span.start == span.start
                        && count.is_of(Concept::Piece, &stretch.terms))
        };
        let numbers = stretch
            .counts
            .iter()
            .find(counts_dice)
            .and_then(Count::single)
            .into_iter()
            .collect();
        Some(Said {
            numbers,
            ..Said::in_words(prose, span, die.span)
        })
    })
}

fn direction(prose: &Prose) -> Option<Said> {
    let ways = [
        (Concept::Clockwise, "clockwise"),
        (Concept::Anticlockwise, "anticlockwise"),
        (Concept::EitherDirection, "either way"),
    ];
    prose.stretches.iter().find_map(|stretch| {
        let mut named = ways.iter().filter_map(|&(way, name)| {
            Some((stretch.terms.iter().find(|term| term.is(way))?, name))
        });
        let (term, name) = named.next()?;
        let mut said = Said::in_words(prose, stretch.span, term.span);
        if named.next().is_none() && !term.negated && !stretch.implied.has(Concept::Only) {
            name.clone_into(&mut said.value);
        }
        Some(said)
    })
}

fn capture(prose: &Prose) -> Option<Said> {
    let takes = |stretch: &Stretch, term: &Term| {
        let is_goal = stretch.implied.has(Concept::Win)
            || stretch.terms.iter().any(|term| term.is(Concept::EndOfGame));
        term.is(Concept::Capture) && !term.negated && !term.is(Concept::PickUp) && !is_goal
    };
    let is_how = |stretch: &Stretch| {
        [
            Concept::Jump,
            Concept::Condition,
            Concept::Surround,
            Concept::Last,
        ]
        .iter()
        .any(|&how| stretch.implied.has(how))
    };
    let with_how = all_with(prose, move |stretch, term| {
        takes(stretch, term) && is_how(stretch)
    });
    with_how.chain(all_with(prose, takes)).next()
}

/// An account gives what wins the game last, after what wins a turn or a round.
fn win(prose: &Prose) -> Option<Said> {
    let ends = all_with(prose, |_, term| term.is(Concept::EndOfGame));
    let decides = all_with(prose, |_, term| {
        (term.is(Concept::Win) || term.is(Concept::Lose)) && !term.negated
    });
    ends.chain(decides).next_back()
}

#[cfg(test)]
mod tests;
