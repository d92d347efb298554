//! Two sentences that are nearly the same, where the little that differs decides.

use itertools::Itertools;

use super::sentence::{Sentence, unshared};
use super::swap::{Order, order};
use crate::claim::prose::Stretch;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::opposites::{Pole, Scope};
use crate::claim::prose::term::Term;
use crate::text::Span;

/// How many telling terms the two may have that are not in both.
const MOST_UNSHARED: usize = 4;
/// How many terms of any kind either may have that the other lacks, if a doubt is to be worth telling: where no word is
/// known to be reversed, and where one is.
const MOST_REWORDED: [usize; 2] = [3, 5];
/// Longer sentences are left to the weights.
const MOST_TERMS: usize = 150;

/// With the words of each that differ.
#[derive(Clone, Copy)]
pub enum Twins {
    Same,
    /// They differ in a way that may or may not matter.
    Doubt(Span, Span),
    /// They differ in two ways, which may come to the same: "the most wins" and "the fewest loses".
    Converse(Span, Span),
    Clash(Span, Span),
}

/// None if they are not twins.
pub fn twins(own: &[Stretch], their: &[Stretch]) -> Option<Twins> {
    let length = |all: &[Stretch]| all.iter().map(|own| own.telling.len()).sum::<usize>();
    if length(own).abs_diff(length(their)) > MOST_UNSHARED || length(own) > MOST_TERMS {
        return None;
    }
    let (own, their) = (Sentence::new(own), Sentence::new(their));
    compare(&own, &their).or_else(|| own.replaced(&their).map(|(a, b)| Twins::Doubt(a, b)))
}

fn compare(own: &Sentence, their: &Sentence) -> Option<Twins> {
    let (own_poles, their_poles) = unshared(&own.poles, &their.poles, Pole::is_same);
    let (mut changes, mut doubts) = (Vec::<(Span, Span)>::new(), Vec::new());
    for (a, b) in own_poles.iter().cartesian_product(&their_poles) {
        let is_new = !changes
            .iter()
            .any(|(c, d)| c.overlaps(a.span) || d.overlaps(b.span));
        if a.sides_with(b) == Some(false) && is_new {
            let is_plain = a.scope != Scope::Doubtful && own.has_in_place_of(a.span, their, b.span);
            (if is_plain { &mut changes } else { &mut doubts }).push((a.span, b.span));
        }
    }
    let reversed = changes.len();
    let (own_numbers, their_numbers) = unshared(
        &own.numbers(changes.iter().map(|change| change.0)),
        &their.numbers(changes.iter().map(|change| change.1)),
        |a, b| a.stem == b.stem,
    );
    for (a, b) in own_numbers.iter().zip(&their_numbers) {
        let counts = own.count(a).zip(their.count(b));
        if counts.is_some_and(|(own, their)| own.amounts_to(their)) {
            return None;
        }
        if counts.is_some_and(|(own, their)| their.is_remnant_of(own)) {
            doubts.push((a.span, b.span));
        }
        changes.push((a.span, b.span));
    }
    let denials = |poles: &[&Pole]| {
        let denials = poles.iter().filter(|pole| pole.scope == Scope::Denials);
        denials.map(|pole| pole.span).collect_vec()
    };
    let (own_denials, their_denials) = (denials(&own_poles), denials(&their_poles));
    let denied = own_denials.len() + their_denials.len();
    let is_denied = denied > 0;
    let own_rest = own.rest(their, changes.iter().map(|change| change.0), is_denied);
    let their_rest = their.rest(own, changes.iter().map(|change| change.1), is_denied);
    let shared = own.words().count() - own_rest.len();
    if own_rest.len() + their_rest.len() > MOST_UNSHARED.min(shared + 1)
        || shared < 2 && !own_rest.is_empty()
    {
        return None;
    }
    changes.extend(
        own_denials
            .iter()
            .map(|&not| (not, their.opposite_to(not, own))),
    );
    changes.extend(
        their_denials
            .iter()
            .map(|&not| (own.opposite_to(not, their), not)),
    );
    doubts.extend(own.denied_alone(their).filter(|_| !is_denied));
    let shown = |(a, b): (Span, Span)| (own.around(a), their.around(b));
    let (settled, substitution) = what_else(&own_rest, &their_rest, own, their);
    doubts.extend(substitution.or_else(|| own.small_change(their).filter(|_| changes.is_empty())));
    let is_plain = settled && doubts.is_empty();
    let order = match order(own, their) {
        // A passive changes nothing, but one that comes with an opposite may undo it.
        Order::Turned if reversed == 0 => Order::Kept,
        order => order,
    };
    let turns = reversed + denied + usize::from(!matches!(order, Order::Kept));
    let (a, b) = match (order, &changes[..]) {
        (Order::Kept, &[change]) if is_plain => {
            let (a, b) = shown(change);
            return Some(Twins::Clash(a, b));
        }
        (Order::Swapped(a, b), []) if is_plain => return Some(Twins::Clash(a, b)),
        (Order::Kept, []) if doubts.is_empty() => return settled.then_some(Twins::Same),
        (_, &[change, ..]) => shown(change),
        (Order::Swapped(a, b) | Order::Unclear(a, b), []) => (a, b),
        (Order::Kept | Order::Turned, []) => shown(*doubts.first()?),
    };
    let doubt = if turns > 1 {
        Twins::Converse(a, b)
    } else {
        Twins::Doubt(a, b)
    };
    own.is_worded_like(their, MOST_REWORDED[usize::from(!changes.is_empty())])
        .then_some(doubt)
}

/// Whether the words that only one of them has are of no account, and any that stand for others or narrow the rule.
fn what_else(
    own_rest: &[&Term],
    their_rest: &[&Term],
    own: &Sentence,
    their: &Sentence,
) -> (bool, Option<(Span, Span)>) {
    use Concept::{AtLeast, Board, Move, Only, Piece, Place, Player, Put};
    let is_light = |term: &&Term| {
        [Piece, Place, Board, Player, Put, Move]
            .iter()
            .any(|&light| term.is(light))
    };
    let named = |rest: &[&Term]| {
        rest.iter()
            .find(|term| !term.is(Player))
            .map(|term| term.span)
    };
    let narrows = |rest: &[&Term]| {
        rest.iter()
            .find(|term| term.is(Only) || term.is(AtLeast))
            .map(|term| term.span)
    };
    // "2x6 board" is "2x6 holes".
    let has_size = own
        .stretches
        .iter()
        .any(|stretch| !stretch.sizes.is_empty());
    let settled = own_rest.iter().chain(their_rest).all(is_light);
    let doubt = named(own_rest)
        .zip(named(their_rest))
        .filter(|_| !(settled && has_size))
        .or_else(|| narrows(own_rest).map(|span| (span, their.opposite_to(span, own))))
        .or_else(|| narrows(their_rest).map(|span| (own.opposite_to(span, their), span)));
    (settled, doubt)
}
