//! What two mentions have in common, whatever they say.

use itertools::Itertools;

use super::mention::{Kind, Mention, is_act};
use crate::claim::prose::counted::Counted;
use crate::claim::prose::opposites::Pole;
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::VOCABULARY;
use crate::compare::support::overlap::in_order;
use crate::compare::weights::Sign;

/// How many telling terms on each side of a mention are its close setting, and its wide one.
const CLOSE: usize = 4;
const WIDE: usize = 10;

pub fn likeness(own: Mention, other: Mention, agrees: bool, signs: &mut Vec<Sign>) {
    let is_like = |a: Option<&Term>, b: Option<&Term>| {
        f32::from(
            a.zip(b)
                .is_some_and(|(a, b)| a.is_said_by(b) || b.is_said_by(a)),
        )
    };
    let is_number = |term: &&Term| term.number.is_some();
    let last = is_like(own.before().next(), other.before().next());
    let next = is_like(own.after().next(), other.after().next());
    let (setting, crossed) = shared(own, other, CLOSE);
    let (with, against) = companions(own, other);
    let (phrase, their_phrase) = (phrase_found(own, other), phrase_found(other, own));
    let are_alike = |of: fn(Mention<'_>) -> Option<&Term>| {
        of(own)
            .zip(of(other))
            .map(|(a, b)| a.is_said_by(b) || b.is_said_by(a))
    };
    let (nouns, acts) = (are_alike(noun), are_alike(act));
    let (run, whole) = in_step(own, other);
    signs.extend([
        ("same noun", f32::from(nouns == Some(true))),
        ("other noun", f32::from(nouns == Some(false))),
        ("same act", f32::from(acts == Some(true))),
        ("other act", f32::from(acts == Some(false))),
        (
            "other role",
            f32::from(own.term().role != other.term().role),
        ),
        ("words in step", libm::log1pf(run)),
        ("share in step", run / (whole + 2.0)),
        ("same word before", last),
        ("same word after", next),
        ("setting", setting),
        ("setting, crossed", crossed),
        ("wide setting", nearness(own, other)),
        ("phrase found", phrase),
        ("its phrase found", their_phrase),
        ("contrasts beside it agree", with),
        ("contrasts beside it clash", against),
        (
            "numbers beside it",
            is_like(own.before().find(is_number), other.before().find(is_number))
                + is_like(own.after().find(is_number), other.after().find(is_number)),
        ),
    ]);
    if !agrees {
        signs.extend([
            ("rival: same words beside", last + next),
            ("rival: same words on both sides", last * next),
            ("rival: setting", setting),
            ("rival: share in step", run / (whole + 2.0)),
            ("rival: other noun", f32::from(nouns == Some(false))),
            (
                "rival: other role",
                f32::from(own.term().role != other.term().role),
            ),
            ("rival: phrases found", phrase * their_phrase),
            ("rival: contrasts beside it clash", against),
            ("rival: denied", f32::from(other.term().denied)),
        ]);
    }
    if let (Kind::Number(count, value), Kind::Number(rival, other_value)) = (own.kind, other.kind) {
        signs.extend(of_counts(count, rival, [value, other_value]));
        if !agrees {
            signs.extend(of_values(count, rival, [value, other_value]));
        }
    }
}

/// Whether the two are plainly said of one thing. `is_alone` if nothing in the quotation agrees with the first.
pub fn is_plain(own: Mention, other: Mention, is_alone: bool) -> bool {
    let beside = [
        own.before().next().zip(other.before().next()),
        own.after().next().zip(other.after().next()),
    ];
    let has_same_word = beside
        .iter()
        .flatten()
        .any(|(a, b)| a.is_said_by(b) || b.is_said_by(a));
    match (own.kind, other.kind) {
        (Kind::Number(count, _), Kind::Number(rival, _)) => {
            has_same_word
                || count.counts_the_same(rival) == Some(true)
                || count.is_miscopy_of(rival)
        }
        (Kind::Opposite(_), _) => own.is_firm() && is_alone,
        _ => {
            has_same_word
                && is_alone
                && !own.bans_another_way(other)
                && !other.bans_another_way(own)
        }
    }
}

/// The weight of the words that stand around both.
pub fn nearness(own: Mention, other: Mention) -> f32 {
    let (alike, crossed) = shared(own, other, WIDE);
    alike + 0.6 * crossed
}

/// The thing that it is said of, as "hole" is in "the last empty hole".
fn noun(mention: Mention<'_>) -> Option<&Term> {
    let from = mention.start + usize::from(mention.end - mention.start == 1);
    let near = mention.stretch.terms[from..].iter().take(4);
    let mut near = near.take_while(|term| term.phrase == mention.term().phrase);
    near.find(|term| term.concepts.meets(VOCABULARY.counted))
}

/// The nearest act of its phrase.
fn act(mention: Mention<'_>) -> Option<&Term> {
    let near = mention
        .after()
        .take(CLOSE)
        .interleave(mention.before().take(CLOSE));
    near.filter(|term| term.phrase == mention.term().phrase)
        .find(|term| is_act(term))
}

/// The weight of the terms around one that stand around the other in the same order, and of all of them.
fn in_step(own: Mention, other: Mention) -> (f32, f32) {
    let sides = [
        in_order(
            own.before().take(WIDE),
            other.before().take(WIDE),
            other.stretch,
        ),
        in_order(
            own.after().take(WIDE),
            other.after().take(WIDE),
            other.stretch,
        ),
    ];
    (sides[0].0 + sides[1].0, sides[0].1 + sides[1].1)
}

/// The weight of the terms that stand within `reach` of both, nearer ones counting for more: on the same side of each,
/// and on opposite sides.
fn shared(own: Mention, other: Mention, reach: usize) -> (f32, f32) {
    let add = |[before, after]: [f32; 2], (at, term): (usize, &Term)| {
        if !other.stretch.says(term) {
            return [before, after];
        }
        let says = |their: &Term| term.is_said_by(their);
        let worth = |their: usize| f32::from(term.weight).sqrt() * 4.0 / (at + their + 4) as f32;
        [
            before + other.before().take(reach).position(says).map_or(0.0, worth),
            after + other.after().take(reach).position(says).map_or(0.0, worth),
        ]
    };
    let before = own.before().take(reach).enumerate().fold([0.0; 2], add);
    let after = own.after().take(reach).enumerate().fold([0.0; 2], add);
    (before[0] + after[1], before[1] + after[0])
}

/// The share of the other words of one mention's phrase that stand close to the other mention.
fn phrase_found(own: Mention, other: Mention) -> f32 {
    let near = other
        .before()
        .take(CLOSE + 1)
        .chain(other.after().take(CLOSE + 1));
    let is_in_phrase = |term: &&Term| term.phrase == own.term().phrase;
    let (mut found, mut all) = (0.0, 1.0);
    for term in own
        .before()
        .take(CLOSE)
        .chain(own.after().take(CLOSE))
        .filter(is_in_phrase)
    {
        all += f32::from(term.weight);
        if other.stretch.says(term) && near.clone().any(|their| term.is_said_by(their)) {
            found += f32::from(term.weight);
        }
    }
    found / all
}

/// How far the other contrasts near the two agree, and how far they clash. It tells "empty, so the turn ends" from "full, so it goes on".
fn companions(own: Mention, other: Mention) -> (f32, f32) {
    let (mut with, mut against) = (0.0, 0.0);
    for (pole, distance) in beside(own) {
        let theirs = beside(other).filter_map(|(their, far)| Some((far, pole.sides_with(their)?)));
        if let Some((far, agrees)) = theirs.min() {
            *(if agrees { &mut with } else { &mut against }) += 10.0 / (distance + far + 10) as f32;
        }
    }
    (with, against)
}

fn beside(mention: Mention<'_>) -> impl Iterator<Item = (&Pole, usize)> {
    let poles = mention.stretch.poles.iter();
    poles
        .filter(move |pole| pole.scope.is_anywhere() && pole.at.start != mention.start)
        .map(move |pole| (pole, pole.at.start.abs_diff(mention.start)))
        .filter(|&(_, distance)| distance <= 2 * WIDE)
}

fn of_counts(own: Counted, other: Counted, values: [u32; 2]) -> [Sign; 7] {
    let (count, their) = (own.count, other.count);
    let (same_thing, same_per) = (own.counts_the_same(other), own.same_per(other));
    let in_both = count
        .values
        .iter()
        .filter(|value| !values.contains(value) && their.values.contains(value));
    [
        ("same thing", f32::from(same_thing == Some(true))),
        ("other thing", f32::from(same_thing == Some(false))),
        ("for each of the same", f32::from(same_per == Some(true))),
        ("for each of another", f32::from(same_per == Some(false))),
        ("rest of the list", in_both.take(2).count() as f32),
        (
            "one is an ordinal",
            f32::from(count.ordinal != their.ordinal),
        ),
        ("one is rough", f32::from(count.rough != their.rough)),
    ]
}

fn of_values(own: Counted, other: Counted, [value, rival]: [u32; 2]) -> [Sign; 8] {
    let (count, their) = (own.count, other.count);
    let ratio = (value.max(rival) + 1) as f32 / (value.min(rival) + 1) as f32;
    [
        ("rival: ratio", libm::logf(ratio)),
        ("rival: one", f32::from(rival < 2)),
        (
            "rival: in the list",
            f32::from(count.values.contains(&rival)),
        ),
        (
            "rival: its list has both",
            f32::from(their.values.contains(&value)),
        ),
        ("rival: list miscopied", f32::from(own.is_miscopy_of(other))),
        ("rival: same list", f32::from(count.values == their.values)),
        (
            "rival: bare",
            f32::from(count.thing.is_some() != their.thing.is_some()),
        ),
        (
            "rival: same thing",
            f32::from(own.counts_the_same(other) == Some(true)),
        ),
    ]
}
