//! The pieces and the dice.

use super::said::{Said, has_word, implies_any, phrases, sentences, span_of};
use crate::claim::prose::concept::Concept;
use crate::claim::prose::count::Count;
use crate::claim::prose::term::{Pause, Term};
use crate::claim::prose::{Prose, Stretch};
use crate::compare::Side;
use crate::text::Span;

/// In bytes: a phrase that says little besides its count, and a sentence that says little besides a set of pieces.
const SHORT_PHRASE: usize = 64;
const SHORT_SENTENCE: usize = 130;
/// In bytes: a phrase that says only that there are dice, or what serves as them.
const BARE_MENTION: usize = 36;

pub fn pieces(prose: &Prose, side: Side) -> Option<Said> {
    let in_play = [
        Concept::Capture,
        Concept::Last,
        Concept::Condition,
        Concept::Surround,
    ];
    let has_king = (prose.stretches.iter()).any(|stretch| stretch.implied.has(Concept::King));
    let counted = |kinds: &[Concept]| {
        let at_rest = (prose.stretches.iter()).filter(|own| !implies_any(own, &in_play));
        let mut counts =
            at_rest.flat_map(|stretch| stretch.counts.iter().map(move |count| (stretch, count)));
        counts.find_map(|(stretch, count)| {
            let thing = stretch.terms.get(count.thing?)?;
            let phrase = phrases(stretch).find(|phrase| span_of(phrase).overlaps(thing.span))?;
            let wanted = (count.values != [1] || thing.is(Concept::Hunter))
                // A count of pawns is no count of a set of chessmen.
                && !(has_king && thing.is(Concept::Pawn))
                && !count.ordinal
                && kinds.iter().any(|&kind| thing.is(kind))
                && !phrase.iter().any(is_die)
                // A source counts pieces in its examples too, but only a layout has so many in each hole.
                && (side == Side::Rules || count.per.has(Concept::Place) && !count.rough);
            wanted.then_some((stretch, count, span_of(phrase)))
        })
    };
    if let (Some(hunters), Some(prey)) = (counted(&[Concept::Hunter]), counted(&[Concept::Prey])) {
        let [hunters, prey] = [hunters, prey]
            .map(|(stretch, count, _)| with_count(prose, with_bounds(stretch, count), count));
        return Some(Said {
            value: format!("{}; {}", hunters.value, prey.value),
            numbers: [hunters.numbers, prey.numbers].concat(),
            span: hunters.span.to(prey.span),
        });
    }
    let (stretch, count, phrase) = counted(&[Concept::Piece, Concept::Hunter, Concept::Prey])?;
    let sentence = sentences(prose).find(|own| own.span.overlaps(phrase))?.span;
    // "Twenty other pieces" is only part of a set.
    let is_part = has_king || has_word(prose, sentence, |word| word == "other");
    if is_part && sentence.len() <= SHORT_SENTENCE {
        return Some(Said::in_words(prose, sentence, count.span));
    }
    let span = match stretch.sizes.is_empty() {
        true if !opens(stretch, phrase) && stretch.span.len() <= SHORT_SENTENCE => stretch.span,
        true if phrase.len() <= SHORT_PHRASE => phrase.to(count.span),
        _ => with_bounds(stretch, count),
    };
    Some(with_count(prose, span, count))
}

pub fn dice(prose: &Prose) -> Option<Said> {
    // The die that settles who begins need not be all the dice of the game.
    let in_play = [Concept::Begin, Concept::FirstMove, Concept::Condition];
    let named = || {
        let stretches = prose.stretches.iter();
        stretches
            .filter(|stretch| !implies_any(stretch, &in_play))
            .flat_map(|stretch| phrases(stretch).map(move |phrase| (stretch, phrase)))
            .filter(|(_, phrase)| phrase.iter().any(is_die))
            .map(|(stretch, phrase)| (stretch, span_of(phrase)))
    };
    let counted = named().find_map(|(stretch, phrase)| {
        let count = stretch.counts.iter().find(|count| {
            let is_of = |thing| count.is_of(thing, &stretch.terms);
            count.span.overlaps(phrase)
                && (is_of(Concept::Die)
                    || count.span.start == phrase.start && !is_of(Concept::Side))
        })?;
        let from_count = Span::new(with_bounds(stretch, count).start, phrase.end);
        let is_short = phrase.len() <= SHORT_PHRASE;
        // In a long phrase "one die" is one of several.
        if !is_short && count.values == [1] {
            return None;
        }
        Some(with_count(
            prose,
            if is_short { phrase } else { from_count },
            count,
        ))
    });
    counted.or_else(|| {
        let (_, brief) = named()
            .find(|(stretch, phrase)| phrase.len() <= BARE_MENTION && opens(stretch, *phrase))?;
        Some(Said::in_words(prose, brief, Span::default()))
    })
}

fn with_count(prose: &Prose, span: Span, count: &Count) -> Said {
    Said {
        numbers: count
            .single()
            .filter(|_| !count.rough)
            .into_iter()
            .collect(),
        ..Said::in_words(prose, span, count.span)
    }
}

fn opens(stretch: &Stretch, phrase: Span) -> bool {
    (stretch.terms.first()).is_some_and(|first| first.span.start == phrase.start)
}

fn is_die(term: &Term) -> bool {
    term.is(Concept::Die) && !term.is(Concept::Piece)
}

/// "Each player has six pieces" needs its start, "at least six" its bound, and "two tiger pieces" its end.
fn with_bounds(stretch: &Stretch, count: &Count) -> Span {
    let before = stretch.terms.get(..count.at.start).unwrap_or_default();
    let each = (before.iter()).rfind(|term| term.is(Concept::Each) && !count.per.is_empty());
    let bound = before.last().filter(|term| term.is(Concept::AtLeast));
    let noun = (stretch.terms.iter())
        .find(|term| term.span.start >= count.span.end)
        .filter(|next| next.pause == Pause::None && next.is(Concept::Piece));
    [each, noun, bound]
        .into_iter()
        .flatten()
        .fold(count.span, |span, term| span.to(term.span))
}
