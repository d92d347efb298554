//! Claims of the form "so many of these, in each of those".

use std::ops::Range;

use super::concept::{Concept, Concepts};
use super::size::Size;
use super::term::{Pause, Term};
use super::vocabulary::VOCABULARY;
use crate::text::{Language, Span};

const LARGEST_COUNT: u32 = 999;
const LONGEST_RANGE: u32 = 40;
const MOST_COUNTS: usize = 40;

#[derive(Clone, Debug)]
pub struct Count {
    /// One number, or a list such as "two, four or six". A range is spelt out.
    pub values: Vec<u32>,
    pub ordinal: bool,
    /// The terms that hold the numbers.
    pub at: Range<usize>,
    /// The term that names what is counted.
    pub thing: Option<usize>,
    /// What there are so many for each of: a player, a hole, a row.
    pub per: Concepts,
    /// Given as a bound or a guess.
    pub rough: bool,
    /// The numbers, with the thing and the "each" that follow them.
    pub span: Span,
}

impl Count {
    pub fn single(&self) -> Option<u32> {
        match self.values[..] {
            [value] if !self.ordinal => Some(value),
            _ => None,
        }
    }

    pub fn is_range(&self) -> bool {
        self.values.len() > 2 && self.values.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }

    pub fn is_of(&self, concept: Concept, terms: &[Term]) -> bool {
        self.thing
            .is_some_and(|thing| terms[thing].implied.has(concept))
    }
}

/// The counts in a stretch, but for the numbers of its sizes, and those of pages, figures and measures.
pub fn counts(text: &str, terms: &[Term], sizes: &[Size], language: Language) -> Vec<Count> {
    let mut found: Vec<Count> = Vec::new();
    let mut at = 0;
    while at < terms.len() && found.len() < MOST_COUNTS {
        let Some((values, end)) = list(terms, at) else {
            at += 1;
            continue;
        };
        let numbers = std::mem::replace(&mut at, end)..end;
        if sizes.iter().any(|size| size.at.contains(&numbers.start))
            || is_label(text, terms, &numbers)
        {
            continue;
        }
        let spelt = |at: usize| terms[at].span.of(text);
        // "Two's and three's" name kinds of hole, and rival no other count.
        let is_plural = ["'s", "’s"].iter().any(|ending| {
            spelt(end - 1).ends_with(ending) || text[terms[end - 1].span.end..].starts_with(ending)
        });
        // "In fours" counts nothing that follows it, and "Nine Holes" is a name.
        let thing = thing(terms, end)
            .filter(|_| !["twos", "threes", "fours", "fives", "sixes"].contains(&spelt(end - 1)));
        let is_name = |thing: usize| {
            spelt(thing).starts_with(char::is_uppercase) && terms[thing].is(Concept::Place)
        };
        if language != Language::German && thing.is_some_and(is_name) {
            continue;
        }
        let mut span = terms[numbers.start]
            .span
            .to(terms[thing.unwrap_or(end - 1)].span);
        let per = match per_after(terms, thing.map_or(end, |thing| thing + 1)) {
            Some((per, last)) => {
                span = span.to(terms[last].span);
                // "Six houses with four seeds each" is for each house; "six houses each" is for each player.
                let holder = found
                    .last()
                    .and_then(|count| count.thing)
                    .filter(|&holder| terms[holder].is(Concept::Place));
                per.unwrap_or(holder.map_or(Concept::Player, |_| Concept::Place).into())
            }
            None => per_before(terms, numbers.start),
        };
        // "Seven more soldiers" is no count of the soldiers.
        let is_queried = text[terms[end - 1].span.end..].starts_with('?');
        let rough = is_plural
            || is_queried
            || terms[numbers.start.saturating_sub(1)..terms.len().min(end + 1)]
                .iter()
                .any(|term| term.is(Concept::AtLeast))
            || terms.get(end).is_some_and(|next| next.is(Concept::Most)) && thing.is_some();
        let ordinal = terms[numbers.start].cardinal().is_none();
        found.push(Count {
            values,
            ordinal,
            at: numbers,
            thing,
            per,
            rough,
            span,
        });
    }
    found
}

/// The numbers of a list or a range that starts at a term, and the place after it.
pub fn list(terms: &[Term], start: usize) -> Option<(Vec<u32>, usize)> {
    let first = terms
        .get(start)?
        .number
        .filter(|number| number.value <= LARGEST_COUNT)?;
    let (mut values, mut end) = (vec![first.value], start + 1);
    while let Some(next) = terms.get(end).filter(|next| next.pause < Pause::Stop) {
        let joined = next.is(Concept::Or) || next.is(Concept::Through);
        let Some(term) = terms.get(end + usize::from(joined)) else {
            break;
        };
        let Some(number) = term
            .number
            .filter(|number| number.ordinal == first.ordinal && number.value <= LARGEST_COUNT)
        else {
            break;
        };
        let last = values[values.len() - 1];
        let ranged = next.is(Concept::Through) || next.pause == Pause::Dash;
        // In "1=10, 2=2", and in "1, 3, 6 and 2, 5, 7", another series begins.
        let begins_anew = terms
            .get(end + 1)
            .is_some_and(|after| after.pause == Pause::Equals)
            || terms[start].pause == Pause::Equals
            || joined && number.value < last && values.len() > 2;
        // In "heaps of four and one heap of two" the noun comes again, for a count of its own.
        let noun = terms
            .get(end + 2)
            .filter(|noun| joined && noun.weight > 0 && noun.number.is_none());
        let counts_anew = noun
            .zip(start.checked_sub(2))
            .is_some_and(|(noun, before)| noun.stem == terms[before].stem);
        let in_words =
            |term: &Term| term.span.len() > 2 && term.cardinal().is_some_and(|value| value < 100);
        if !joined && (next.pause == Pause::None || in_words(term) != in_words(&terms[start]))
            || next.is(Concept::Through) && number.value <= last
            || begins_anew
            || counts_anew
            || values.len() > LONGEST_RANGE as usize
        {
            break;
        }
        if ranged && last < number.value && number.value - last <= LONGEST_RANGE {
            values.extend(last + 1..number.value);
        }
        values.push(number.value);
        end += 1 + usize::from(joined);
    }
    Some((values, end))
}

/// "Fig. 4", "Game 7", "six inches", "(12)" and "7.5.9" count nothing.
fn is_label(text: &str, terms: &[Term], numbers: &Range<usize>) -> bool {
    let span = terms[numbers.start].span.to(terms[numbers.end - 1].span);
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let in_digits = span.of(text).starts_with(|c: char| c.is_ascii_digit());
    let named = terms[..numbers.start].last().is_some_and(|name| {
        let capital = name.span.of(text).starts_with(char::is_uppercase)
            && terms[numbers.start].pause == Pause::None;
        name.is(Concept::Reference)
            || name.is(Concept::Figure)
            || name.span.of(text).to_lowercase().starts_with("game")
            || capital && name.is_unlisted() && numbers.start > 1
    });
    let measured = terms[numbers.end..]
        .iter()
        .take(5)
        .take_while(|term| {
            term.pause == Pause::None
                && (term.weight == 0 || term.number.is_some() || term.is(Concept::Side))
        })
        .any(|term| term.is(Concept::Measure));
    let heading = numbers.start == 0 && after.starts_with(['.', ')']);
    let dotted = after
        .strip_prefix('.')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || before
            .strip_suffix('.')
            .is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    let bracketed = before.ends_with('(') && after.starts_with(')');
    // A shelf mark, a footnote's number, or a third dimension.
    let catalogued = before.ends_with(char::is_alphabetic);
    measured || in_digits && (named || heading || dotted || bracketed || catalogued)
}

/// The first countable thing shortly after the numbers, or else an unlisted word straight after them.
fn thing(terms: &[Term], mut from: usize) -> Option<usize> {
    // "Two six-sided dice" counts two dice and six sides.
    let is_sided = |at: usize| {
        terms
            .get(at)
            .is_some_and(|term| term.is(Concept::Side) && term.pause == Pause::Dash)
    };
    if is_sided(from) {
        return Some(from);
    }
    if is_sided(from + 1) && terms[from].number.is_some() {
        from += 2;
    }
    let near = (from..terms.len()).take(4).take_while(|&at| {
        let term = &terms[at];
        term.pause <= Pause::Dash
            && term.number.is_none()
            && ![Concept::Each, Concept::Or, Concept::Through]
                .iter()
                .any(|&stop| term.is(stop))
    });
    let mut near = near.take_while(|&at| {
        terms[at].weight > 0
            || !terms[at].concepts.is_empty()
            || at == from
                && terms
                    .get(at + 1)
                    .is_some_and(|next| next.weight == 0 && next.concepts.is_empty())
            || at == from + 1 && terms[from].weight == 0
    });
    let counted = |at: usize| {
        terms
            .get(at)
            .is_some_and(|term| term.concepts.meets(VOCABULARY.counted))
    };
    match near.find(|&at| counted(at)) {
        // The last noun of "four stick dice" is the one that is counted.
        Some(at)
            if counted(at + 1)
                && terms[at + 1].pause <= Pause::Dash
                && (terms[at + 1].is(Concept::Die) || terms[at + 1].is(Concept::Place))
                && !terms[at + 1].is(Concept::Piece) =>
        {
            Some(at + 1)
        }
        Some(at) => Some(at),
        None => terms
            .get(from)
            .filter(|term| term.is_unlisted() && term.pause == Pause::None)
            .map(|_| from),
    }
}

/// "…in each hole" or a bare "…each", with the place of its last term.
fn per_after(terms: &[Term], from: usize) -> Option<(Option<Concepts>, usize)> {
    let mut near = (from..terms.len()).take(5).take_while(|&at| {
        terms[at].pause <= Pause::Dash && terms[at].number.is_none() && !terms[at].is(Concept::Or)
    });
    let each = near.find(|&at| terms[at].is(Concept::Each) || terms[at].is(Concept::Align))?;
    if terms[each].is(Concept::Align) {
        return Some((Some(Concept::Row.into()), each));
    }
    Some(match holder(terms, each) {
        Some(at) => (Some(terms[at].concepts & VOCABULARY.counted), at),
        // "In each loop" is for each of something that the vocabulary does not count.
        None => match terms
            .get(each + 1)
            .filter(|noun| noun.pause == Pause::None && noun.weight > 0 && noun.number.is_none())
        {
            Some(noun) => {
                let is_head = |next: &Term| next.pause == Pause::None && next.is(Concept::Board);
                let last = each + 1 + usize::from(terms.get(each + 2).is_some_and(is_head));
                (Some(noun.concepts | Concept::Each.into()), last)
            }
            None => (None, each),
        },
    })
}

/// "Each player has…"
fn per_before(terms: &[Term], numbers: usize) -> Concepts {
    let mut near = (0..numbers)
        .rev()
        .take(8)
        .take_while(|&at| terms[at + 1].pause < Pause::Stop);
    let each = near.find(|&at| terms[at].is(Concept::Each));
    let holder = each.and_then(|each| {
        let named = holder(terms, each).filter(|&at| at < numbers);
        named.or_else(|| {
            (0..each)
                .rev()
                .take(2)
                .find(|&at| terms[at].concepts.meets(VOCABULARY.counted))
        })
    });
    holder.map_or_else(Concepts::default, |at| {
        terms[at].concepts & VOCABULARY.counted
    })
}

fn holder(terms: &[Term], each: usize) -> Option<usize> {
    let mut near = (each + 1..terms.len())
        .take(5)
        .take_while(|&at| terms[at].pause <= Pause::Dash);
    let found = near.find(|&at| terms[at].concepts.meets(VOCABULARY.counted))?;
    // In "two rows each of six holes" the holes are a count of their own.
    (terms[found - 1].number.is_none() || found > each + 3).then_some(found)
}
