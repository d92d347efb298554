//! Tells "counter clockwise", the direction, from a counter that is moved clockwise.

use crate::text::Word;

const BEFORE_A_NOUN: &str =
    "a one each every the this that any his her its their another single last final next first";
/// What a direction can be said of.
const DIRECTED: &str = "direction manner fashion way order sense motion movement move circuit rotation course path sowing lap";

/// Whether the word is "counter" as a thing that is played with, so that it does not join the next.
pub fn is_a_counter(words: &[Word], at: usize) -> bool {
    if !words[at].lower.starts_with("counter") {
        return false;
    }
    let is = |at: usize, list: &str| {
        words
            .get(at)
            .is_some_and(|word| list.split(' ').any(|own| own == word.lower))
    };
    let is_apart = |at: usize| words.get(at).is_some_and(|word| word.gap.trim().is_empty());
    let end = at + if is(at + 1, "clock") { 3 } else { 2 };
    is(at, "counters")
        || is(at, "counter")
            && is(at.wrapping_sub(1), BEFORE_A_NOUN)
            && is_apart(at + 1)
            && !(is(end, DIRECTED) && is_apart(end))
}
