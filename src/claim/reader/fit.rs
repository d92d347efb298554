//! Lays a pattern against a sentence.

use std::ops::Range;

use super::pattern::{Opening, Part, Pattern};
use super::sentence::{Pause, Sentence};

const LONGEST_GAP: usize = 12;
const LONGEST_LIST: usize = 64;
/// For one pattern and one sentence. Most take a few hundred; one that runs out does not fit.
const MOST_STEPS: u32 = 20_000;

/// Where a pattern fits, and the numbers that it read there.
#[derive(Clone, Debug, Default)]
pub struct Fit {
    pub tokens: Range<usize>,
    pub slots: [Option<u32>; 2],
    pub list: Vec<u32>,
    /// Whether the list was written with "or".
    pub is_choice: bool,
}

impl Pattern {
    /// The places where it fits, from the left.
    pub fn fits<'a>(&'a self, sentence: &'a Sentence) -> impl Iterator<Item = Fit> {
        let is_possible = self.needs.iter().all(|words| words.meets(&sentence.sieve));
        let mut search = Search {
            sentence,
            steps: MOST_STEPS,
            fit: Fit::default(),
        };
        let starts = 0..if is_possible {
            sentence.tokens.len()
        } else {
            0
        };
        let starts = starts.filter(|&start| self.opening.allows(sentence, start));
        starts.filter_map(move |start| {
            let end = search.run(&self.parts, None, start, true)?;
            Some(Fit {
                tokens: start..end,
                ..std::mem::take(&mut search.fit)
            })
        })
    }

    pub fn is_in(&self, sentence: &Sentence) -> bool {
        self.fits(sentence).next().is_some()
    }

    /// Whether it fits at a token, with no pause before that.
    pub fn follows(&self, sentence: &Sentence, at: usize) -> bool {
        let mut search = Search {
            sentence,
            steps: MOST_STEPS,
            fit: Fit::default(),
        };
        search.run(&self.parts, None, at, false).is_some()
    }
}

impl Opening {
    fn allows(&self, sentence: &Sentence, at: usize) -> bool {
        match self {
            Self::OneOf(sieve) => sentence.keys.get(at).is_some_and(|keys| sieve.has(keys)),
            Self::OneOfOrNone(_) | Self::Any => true,
        }
    }
}

struct Search<'a> {
    sentence: &'a Sentence<'a>,
    steps: u32,
    /// Filled on the way back from a search that has succeeded.
    fit: Fit,
}

/// What is left of the patterns that enclose a choice.
struct Rest<'a> {
    parts: &'a [Part],
    then: Option<&'a Rest<'a>>,
}

impl Search<'_> {
    /// Where the parts end if they begin at a token. `open` lets a pause stand before that token.
    fn run(&mut self, parts: &[Part], then: Option<&Rest>, at: usize, open: bool) -> Option<usize> {
        self.steps = self.steps.checked_sub(1)?;
        let Some((part, parts)) = parts.split_first() else {
            return then.map_or(Some(at), |rest| self.run(rest.parts, rest.then, at, open));
        };
        let sentence = self.sentence;
        let pause = sentence
            .tokens
            .get(at)
            .map_or(Pause::Stop, |token| token.pause);
        let token = sentence
            .tokens
            .get(at)
            .filter(|_| open || pause <= Pause::Dash);
        let fits = match part {
            Part::Word(stems) => stems.contains(&token?.stem),
            Part::AnyWord => !token?.denies,
            Part::Ending(ending) => {
                let word = token?.span.of(sentence.text).as_bytes();
                word[word.len().saturating_sub(ending.len())..]
                    .eq_ignore_ascii_case(ending.as_bytes())
            }
            Part::AnyNumber => token?.number.is_some(),
            Part::Slot(slot) => {
                let number = token.filter(|token| token.exact)?.number?;
                let end = self.run(parts, then, at + 1, false)?;
                self.fit.slots[*slot] = Some(number);
                return Some(end);
            }
            Part::List => return token.and_then(|_| self.list(parts, then, at)),
            Part::Gap { over_commas } => return self.gap(parts, then, at, open, *over_commas),
            Part::Pause => return self.run(parts, then, at, open || pause < Pause::Stop),
            Part::Colon => {
                return (pause == Pause::Colon).then(|| self.run(parts, then, at, true))?;
            }
            Part::Start => {
                return (pause > Pause::Dash).then(|| self.run(parts, then, at, open))?;
            }
            Part::End => {
                return (pause > Pause::Dash).then(|| self.run(parts, then, at, false))?;
            }
            Part::Not(unwanted) => {
                let is_absent = self.run(unwanted, None, at, open).is_none();
                return is_absent.then(|| self.run(parts, then, at, open))?;
            }
            Part::Either(choice) if !choice.opening.allows(sentence, at) => false,
            Part::Either(choice) => {
                let (rest, mut ways) = (Rest { parts, then }, choice.ways.iter());
                return ways.find_map(|way| self.run(way, Some(&rest), at, open));
            }
        };
        fits.then(|| self.run(parts, then, at + 1, false))?
    }

    /// Passes over as few words as it can, and never over a denial.
    fn gap(
        &mut self,
        parts: &[Part],
        then: Option<&Rest>,
        start: usize,
        open: bool,
        over_commas: bool,
    ) -> Option<usize> {
        for at in start..=start + LONGEST_GAP {
            let token = self.sentence.tokens.get(at);
            let pause = token.map_or(Pause::Stop, |token| token.pause);
            let open = open && at == start || over_commas && pause < Pause::Stop;
            if let Some(end) = self.run(parts, then, at, open) {
                return Some(end);
            }
            if token?.denies || !open && pause > Pause::Dash {
                break;
            }
        }
        None
    }

    /// Reads "2, 4 or 6" and "26-30" whole, so that no part of a list passes for all of it.
    fn list(&mut self, parts: &[Part], then: Option<&Rest>, start: usize) -> Option<usize> {
        let sentence = self.sentence;
        let (mut list, mut at, mut is_choice) = (vec![sentence.number(start)?], start + 1, false);
        // In "squares 3, 4, 7 pieces each", the last number begins another clause.
        let mut before_comma = None;
        while let Some(token) = sentence.tokens.get(at) {
            let next = at + usize::from(sentence.is(at, &["and", "or", "to"]));
            let is_range = token.pause == Pause::Dash || sentence.is(at, &["to"]);
            let is_listed = token.pause == Pause::Comma || next > at && token.pause < Pause::Comma;
            let (Some(number), Some(&last)) = (sentence.number(next), list.last()) else {
                break;
            };
            before_comma = (next == at && !is_range).then_some((list.len(), at));
            if is_range && number > last {
                list.extend((last + 1..=number).take(LONGEST_LIST));
            } else if is_listed && !is_range {
                list.push(number);
            } else {
                break;
            }
            is_choice |= sentence.is(at, &["or"]);
            at = next + 1;
            if list.len() > LONGEST_LIST {
                return None;
            }
        }
        if sentence.is(at, &["or"]) && sentence.is(at + 1, &["more", "fewer", "less"]) {
            return None;
        }
        let runs_on = sentence
            .tokens
            .get(at)
            .is_some_and(|token| token.pause <= Pause::Dash);
        let endings = [Some((list.len(), at)), before_comma.filter(|_| runs_on)];
        let (length, end) = endings
            .into_iter()
            .flatten()
            .find_map(|(length, at)| Some((length, self.run(parts, then, at, false)?)))?;
        list.truncate(length);
        (self.fit.list, self.fit.is_choice) = (list, is_choice);
        Some(end)
    }
}
