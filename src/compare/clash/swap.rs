//! Whether two sentences with the same words give the same parts to the same things.

use itertools::Itertools;

use super::sentence::Sentence;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::opposites::Pole;
use crate::claim::prose::term::{Pause, Term};
use crate::claim::prose::vocabulary::VOCABULARY;
use crate::text::Span;

/// In terms, of what changes places.
const LONGEST_SWAPPED: usize = 3;

/// With the words of each that are in another order.
pub enum Order {
    Kept,
    /// "The tiger takes the goat" and "the goat is taken by the tiger".
    Turned,
    Unclear(Span, Span),
    Swapped(Span, Span),
}

#[derive(Clone, Copy)]
struct Token<'a> {
    term: &'a Term,
    pole: Option<&'a Pole>,
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        let sides = self.pole.zip(other.pole).and_then(|(a, b)| a.sides_with(b));
        self.term.is_like(other.term) && sides != Some(false)
    }
}

impl Token<'_> {
    /// Someone or something that can act.
    fn is_party(&self) -> bool {
        use Concept::{Colour, Opponent, Own, Piece, Player};
        let is_named = [Piece, Player, Opponent, Own, Colour]
            .iter()
            .any(|&kind| self.term.implied.has(kind));
        is_named
            || self.term.is_unlisted()
            || self.term.is(Concept::Win)
            || self.term.is(Concept::Lose)
    }

    fn is_act(&self) -> bool {
        self.term.concepts.meets(VOCABULARY.rules)
    }

    fn is_joint(&self) -> bool {
        self.term.is(Concept::Or)
    }

    /// Whether its place in the sentence is likely to matter.
    fn is_ranked(&self) -> bool {
        let is_named = self.term.implied.has(Concept::Piece) && !self.term.is(Concept::Piece);
        is_named
            || self.term.number.is_some()
            || self.pole.is_some_and(|pole| pole.scope.is_anywhere())
    }

    fn is_of_a_kind_with(&self, other: &Self) -> bool {
        let (own, their) = (self.term, other.term);
        let is_place = |term: &Term| {
            [Concept::Place, Concept::Row, Concept::Store]
                .iter()
                .any(|&kind| term.implied.has(kind))
        };
        self.pole
            .zip(other.pole)
            .is_some_and(|(a, b)| a.contrast == b.contrast)
            || own.number.is_some() && their.number.is_some()
            || self.is_party() && other.is_party()
            || self.is_act() && other.is_act()
            || is_place(own) && is_place(their)
    }
}

pub fn order(own: &Sentence, their: &Sentence) -> Order {
    let (mut a, mut b) = (tokens(own), tokens(their));
    a.retain(|token| b.contains(token));
    b.retain(|token| a.contains(token));
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let ends = a[start..].iter().rev().zip(b[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let (moved, their_moved) = (&a[start..a.len() - end], &b[start..b.len() - end]);
    let is_turned = is_passive(own) != is_passive(their);
    let (Some(span), Some(their_span)) = (span_of(moved), span_of(their_moved)) else {
        return match span_of(&a).zip(span_of(&b)) {
            Some((a, b)) if is_turned => Order::Swapped(a, b),
            _ => Order::Kept,
        };
    };
    if let Some(between) = between_swapped(moved, their_moved) {
        let beside = [start.checked_sub(1), Some(a.len() - end)].map(|at| a.get(at?));
        return if is_turned {
            Order::Turned
        } else if is_mutual(between, beside) {
            Order::Kept
        } else if moved
            .iter()
            .all(|token| token.term.number.is_some() || token.is_joint())
        {
            Order::Unclear(span, their_span)
        } else {
            Order::Swapped(span, their_span)
        };
    }
    let is_rotation =
        |a: &[Token], b: &[Token]| (1..a.len()).any(|at| a[at..].iter().chain(&a[..at]).eq(b));
    let ranked = |all: &[Token<'_>]| all.iter().positions(Token::is_ranked).collect_vec();
    let keeps_ranks = ranked(&a)
        .iter()
        .map(|&at| a[at])
        .eq(ranked(&b).iter().map(|&at| b[at]));
    let is_bare_swap = matches!(moved, [x, y] if x.is_of_a_kind_with(y) && x.is_party() && x.is_ranked() && y.is_ranked());
    if keeps_ranks || is_rotation(&a, &b) || is_rotation(moved, their_moved) && !is_bare_swap {
        Order::Kept
    } else {
        Order::Unclear(span, their_span)
    }
}

fn tokens<'a>(sentence: &Sentence<'a>) -> Vec<Token<'a>> {
    let token = |&term: &&'a Term| {
        let pole = sentence
            .poles
            .iter()
            .copied()
            .find(|pole| pole.span.overlaps(term.span));
        let is_kept = [Concept::Player, Concept::Or, Concept::Condition]
            .iter()
            .any(|&kind| term.is(kind));
        (term.weight > 0 || is_kept || pole.is_some()).then_some(Token { term, pole })
    };
    sentence.terms.iter().filter_map(token).collect()
}

fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.term.span.to(tokens.last()?.term.span))
}

/// What stands between two things of a kind, if they have changed places and nothing else has.
fn between_swapped<'a, 'b>(own: &'a [Token<'b>], their: &[Token<'b>]) -> Option<&'a [Token<'b>]> {
    let mut lengths = (1..=LONGEST_SWAPPED).cartesian_product(1..=LONGEST_SWAPPED);
    lengths.find_map(|(first, last)| {
        let (first, rest) = own.split_at_checked(first)?;
        let (between, last) = rest.split_at(rest.len().checked_sub(last).filter(|&at| at > 0)?);
        let are_alike = first
            .iter()
            .any(|a| last.iter().any(|b| a.is_of_a_kind_with(b)));
        (are_alike && last.iter().chain(between).chain(first).eq(their)).then_some(between)
    })
}

/// "A and B" is "B and A", and if A is next to B, B is next to A.
fn is_mutual(between: &[Token], [before, after]: [Option<&Token>; 2]) -> bool {
    use Concept::{Adjacent, Equal, Join, Opposite};
    match between {
        [one] => {
            one.is_joint()
                || [Adjacent, Opposite, Equal, Join]
                    .iter()
                    .any(|&kind| one.term.is(kind))
        }
        [a, b] => b.is_joint() && after == Some(a) || a.is_joint() && before == Some(b),
        _ => false,
    }
}

/// "Is taken by the tiger", but not "takes by leaping".
fn is_passive(sentence: &Sentence) -> bool {
    let mut places = sentence
        .terms
        .iter()
        .positions(|term| term.is(Concept::By) && term.span.len() > 1 && term.pause == Pause::None);
    places.any(|at| {
        let mut after = sentence.terms[at + 1..]
            .iter()
            .filter(|term| term.weight > 0 || term.is(Concept::Player));
        let follows_a_verb = sentence.terms[..at]
            .last()
            .is_some_and(|verb| verb.weight > 0 && verb.number.is_none());
        follows_a_verb
            && after
                .find(|term| term.number.is_none())
                .is_some_and(|&term| Token { term, pole: None }.is_party())
    })
}
