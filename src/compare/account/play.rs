//! The direction of play, what captures and what wins. Only a sentence that states the rule outright will do.

use itertools::Itertools;

use super::said::{Said, Sentence, has_word, is_list, sentences};
use crate::claim::prose::Prose;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::term::Term;
use crate::text::Span;

/// In bytes. A longer sentence lists the moves of many pieces, and no part of it is the game's rule.
const LONGEST_RULE: usize = 320;
/// Words of a sentence about stakes, rounds or what the players do afterwards.
const BESIDE_THE_WIN: [&str; 13] = [
    "winnings",
    "loser",
    "matches",
    "counts",
    "pay",
    "gains",
    "phase",
    "half",
    "possibility",
    "begins",
    "prevent",
    "previous",
    "reached",
];

pub fn direction(prose: &Prose) -> Option<Said> {
    let ways = [
        (Concept::Clockwise, "clockwise"),
        (Concept::Anticlockwise, "anticlockwise"),
        (Concept::EitherDirection, "either way"),
    ];
    let way = |term: &Term| ways.iter().find(|(way, _)| term.is(*way)).map(|own| own.1);
    let of_others = [
        "seated",
        "sit",
        "sitting",
        "variant",
        "variante",
        "arrangement",
    ];
    let telling = items(prose)
        .filter(|own| own.terms().any(|term| way(term).is_some()))
        .filter(|own| own.span.len() <= LONGEST_RULE && !own.has(prose, &of_others))
        .collect_vec();
    let rule = telling.iter().find(|own| !own.implies(Concept::Condition));
    let rule = rule.or(telling.first())?;
    let key = rule.terms().find(|term| way(term).is_some())?;
    let dissents = |own: &&Sentence| own.terms().filter_map(way).any(|own| Some(own) != way(key));
    let dissent = telling.iter().find(dissents);
    let mut said = Said::in_words(prose, rule.span, key.span);
    if let Some(other) = dissent.filter(|other| other.span != rule.span) {
        let exception = Said::in_words(prose, other.span, Span::default());
        said.value = format!("{} … {}", said.value, exception.value);
        said.span = said.span.to(other.span);
    }
    let is_qualified = key.negated || rule.implies(Concept::Only) || rule.has(prose, &["if"]);
    if dissent.is_none() && !is_qualified {
        way(key)?.clone_into(&mut said.value);
    }
    Some(said)
}

pub fn capture(prose: &Prose) -> Option<Said> {
    let hows = [
        Concept::Jump,
        Concept::Surround,
        Concept::Last,
        Concept::Align,
    ];
    let is_how = |own: &Sentence| {
        hows.iter().any(|&how| own.implies(how))
            || own.has(prose, &["land", "lands", "landing", "falls", "onto"])
            || own.implies(Concept::Condition) && own.has(prose, &["hole", "holes", "heap"])
    };
    let rules = items(prose).filter(|own| {
        let is_goal =
            own.implies(Concept::Win) || own.terms().any(|term| term.is(Concept::EndOfGame));
        !is_goal && own.span.len() <= LONGEST_RULE
    });
    let told = rules
        .filter_map(|own| Some((taking(prose, &own)?, own)))
        .collect_vec();
    // Of a game that is described at length, a sentence that says no more than that there are captures is not the rule.
    let brief = || told.first().filter(|_| is_list(prose));
    let (key, rule) = told.iter().find(|(_, own)| is_how(own)).or_else(brief)?;
    Some(Said::in_words(prose, rule.span, *key))
}

/// The word by which a sentence says that something is captured.
fn taking(prose: &Prose, sentence: &Sentence) -> Option<Span> {
    // "A capture" and "safe from capture" speak of a rule that stands elsewhere.
    let asides = [
        "a", "the", "no", "one", "make", "safe", "unless", "already", "for",
    ];
    let is_aside = |term: &Term| {
        let before = Span::new(sentence.span.start, term.span.start).of(prose.text);
        let mut near = before.split_whitespace().rev().map(str::to_lowercase);
        let after = Span::new(term.span.end, sentence.span.end).of(prose.text);
        after.starts_with(" move")
            || near.next().is_some_and(|word| asides.contains(&&*word))
            || near.take(2).any(|word| word == "safe" || word == "already")
    };
    let is_hostile = sentence.implies(Concept::Opponent) && sentence.implies(Concept::Condition);
    let takes = |term: &&Term| {
        let says = |start| has_word(prose, term.span, |word| word.starts_with(start));
        // One's own pieces are removed too, and one's own counters taken up.
        let is_capture =
            says("captur") || is_hostile && (says("taken") || !term.is(Concept::PickUp));
        term.is(Concept::Capture) && !term.negated && is_capture && !is_aside(term)
    };
    let key = sentence.terms().find(takes)?;
    Some(key.span)
}

/// An account gives what wins the game last, after what wins a turn or a round. Each side may have a sentence.
pub fn win(prose: &Prose) -> Option<Said> {
    let all = items(prose).collect_vec();
    let keys = all.iter().map(|own| deciding(prose, own)).collect_vec();
    let last = keys.iter().rposition(Option::is_some)?;
    let mut first = keys[..last]
        .iter()
        .rposition(Option::is_none)
        .map_or(0, |at| at + 1);
    let opening = all[first].span.of(prose.text);
    if ["do so", "does so", "cannot, "]
        .iter()
        .any(|back| opening.contains(back))
    {
        first = first.checked_sub(1)?;
    }
    let span = all[first].span.to(all[last].span);
    Some(Said::in_words(prose, span, keys[last]?))
}

/// The word by which a sentence says what ends the game.
fn deciding(prose: &Prose, sentence: &Sentence) -> Option<Span> {
    let is_verb = |term: &Term| has_word(prose, term.span, |word| word == "wins");
    let decides = |term: &&Term| {
        let ends = [Concept::Win, Concept::Lose, Concept::EndOfGame];
        let of_round = has_word(prose, term.span, |word| word == "round");
        ends.iter().any(|&end| term.is(end)) && !term.negated && !of_round
    };
    let key = sentence.terms().find(decides)?;
    let is_outright = sentence.terms().any(is_verb);
    // A sentence that opens with a case is a rule only if that case is won or lost.
    let is_case = sentence
        .terms()
        .take(2)
        .any(|term| term.is(Concept::Condition));
    let words = sentence.span.of(prose.text).trim_end_matches('.');
    let is_decided = words.ends_with("win") || words.ends_with("loses") || words.ends_with("ends");
    let is_rule = is_outright || !sentence.has(prose, &BESIDE_THE_WIN) && (is_decided || !is_case);
    (is_rule && !sentence.has(prose, &["typically"])).then_some(key.span)
}

/// The sentences of a text, or the items of one that is a list.
fn items<'a>(prose: &'a Prose) -> impl Iterator<Item = Sentence<'a>> {
    let is_list = is_list(prose);
    sentences(prose).flat_map(move |sentence| sentence.split(is_list))
}
