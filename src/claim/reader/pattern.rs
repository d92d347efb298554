//! The patterns of `rules/`, from their text. `docs/dev/declaring-rules.md` lists their signs.

use std::collections::{BTreeMap, HashMap};
use std::iter::Peekable;
use std::sync::Arc;

use super::sentence::{Spellings, Stem, tokens};
use super::sieve::Sieve;
use crate::text::Span;

#[derive(Clone)]
pub enum Part {
    /// Any of these words.
    Word(Arc<[Stem]>),
    AnyWord,
    Ending(Arc<str>),
    AnyNumber,
    /// `{a}` is 0 and `{b}` is 1.
    Slot(usize),
    List,
    Gap {
        over_commas: bool,
    },
    Pause,
    Colon,
    Start,
    End,
    Not(Arc<[Part]>),
    Either(Arc<Choice>),
}

pub struct Choice {
    pub ways: Vec<Vec<Part>>,
    pub opening: Opening,
    needs: Option<Sieve>,
}

/// The tokens that some parts can begin with.
#[derive(Clone, Copy)]
pub enum Opening {
    OneOf(Sieve),
    /// Or else they take no token.
    OneOfOrNone(Sieve),
    Any,
}

pub struct Pattern {
    pub parts: Vec<Part>,
    /// A sentence that it fits has a word of each.
    pub needs: Vec<Sieve>,
    pub opening: Opening,
}

/// Turns patterns into parts, and each named phrase only once.
pub struct Compiler<'a> {
    pub phrases: &'a BTreeMap<String, String>,
    pub spellings: &'a Spellings,
    /// `None` while a phrase is being compiled.
    pub compiled: HashMap<String, Option<Part>>,
}

impl Compiler<'_> {
    pub fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        let whole = self
            .whole(text)
            .map_err(|message| format!("in “{text}”: {message}"))?;
        let parts = match whole {
            Part::Either(choice) if choice.ways.len() == 1 => choice.ways[0].clone(),
            other => vec![other],
        };
        Ok(Pattern {
            needs: parts.iter().filter_map(needs).collect(),
            opening: opening(&parts),
            parts,
        })
    }

    pub fn patterns(&mut self, texts: &[String]) -> Result<Vec<Pattern>, String> {
        texts.iter().map(|text| self.pattern(text)).collect()
    }

    fn whole(&mut self, text: &str) -> Result<Part, String> {
        let mut spaced = String::with_capacity(2 * text.len());
        for letter in text.chars() {
            match letter {
                '(' | ')' | '[' | ']' | '|' | '!' => spaced.extend([' ', letter, ' ']),
                _ => spaced.push(letter),
            }
        }
        self.either(&mut spaced.split_whitespace().peekable(), None)
    }

    fn either(&mut self, signs: &mut Signs, closer: Option<&str>) -> Result<Part, String> {
        let (mut words, mut ways, mut way) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            if !matches!(signs.peek(), None | Some(&("|" | ")" | "]"))) {
                way.push(self.part(signs)?);
                continue;
            }
            match way.as_slice() {
                [] => return Err("a choice is empty".to_owned()),
                [Part::Word(stems)] => words.extend(stems.iter().copied()),
                _ => ways.push(std::mem::take(&mut way)),
            }
            way.clear();
            match signs.next() {
                Some("|") => {}
                end if end == closer => break,
                _ => return Err("its brackets do not match".to_owned()),
            }
        }
        let is_optional = closer == Some("]");
        if ways.is_empty() && !is_optional {
            return Ok(Part::Word(words.into()));
        }
        ways.extend((!words.is_empty()).then(|| vec![Part::Word(words.into())]));
        ways.extend(is_optional.then(Vec::new));
        Ok(Part::Either(Arc::new(Choice::new(ways))))
    }

    fn part(&mut self, signs: &mut Signs) -> Result<Part, String> {
        let sign = signs.next().ok_or("it ends too soon")?;
        Ok(match sign {
            "(" => self.either(signs, Some(")"))?,
            "[" => self.either(signs, Some("]"))?,
            "!" => Part::Not([self.part(signs)?].into()),
            "_" => Part::AnyWord,
            "#" => Part::AnyNumber,
            "{a}" => Part::Slot(0),
            "{b}" => Part::Slot(1),
            "{list}" => Part::List,
            ".." | "..." => Part::Gap {
                over_commas: sign == "...",
            },
            "," => Part::Pause,
            ":" => Part::Colon,
            "^" => Part::Start,
            "$" => Part::End,
            _ => match (
                sign.strip_prefix('-'),
                sign.strip_prefix('<')
                    .and_then(|rest| rest.strip_suffix('>')),
            ) {
                (Some(ending), _) if !ending.is_empty() => Part::Ending(ending.into()),
                (_, Some(name)) => self.phrase(name)?,
                _ => match tokens(sign, Span::whole(sign), self.spellings)[..] {
                    [word] if word.span.len() == sign.len() => Part::Word([word.stem].into()),
                    _ => return Err(format!("`{sign}` is neither one word nor a sign")),
                },
            },
        })
    }

    fn phrase(&mut self, name: &str) -> Result<Part, String> {
        if let Some(known) = self.compiled.get(name) {
            return known
                .clone()
                .ok_or_else(|| format!("the phrase <{name}> holds itself"));
        }
        let text = self
            .phrases
            .get(name)
            .ok_or_else(|| format!("there is no phrase <{name}>"))?;
        self.compiled.insert(name.to_owned(), None);
        let part = self.whole(text)?;
        self.compiled.insert(name.to_owned(), Some(part.clone()));
        Ok(part)
    }
}

type Signs<'a> = Peekable<std::str::SplitWhitespace<'a>>;

impl Choice {
    fn new(ways: Vec<Vec<Part>>) -> Self {
        let (mut all, mut first) = (Some(Sieve::default()), Opening::OneOf(Sieve::default()));
        for way in &ways {
            // English puts the small, common words first.
            match (&mut all, way.iter().rev().find_map(needs)) {
                (Some(all), Some(own)) => all.merge(&own),
                _ => all = None,
            }
            first = first.or(opening(way));
        }
        Self {
            ways,
            opening: first,
            needs: all,
        }
    }
}

impl Opening {
    fn or(self, other: Self) -> Self {
        use Opening::{Any, OneOf, OneOfOrNone};
        let (OneOf(mut all) | OneOfOrNone(mut all), OneOf(more) | OneOfOrNone(more)) =
            (self, other)
        else {
            return Any;
        };
        all.merge(&more);
        match (self, other) {
            (OneOf(_), OneOf(_)) => OneOf(all),
            _ => OneOfOrNone(all),
        }
    }
}

fn opening(parts: &[Part]) -> Opening {
    let mut all = Sieve::default();
    for part in parts {
        let own = match part {
            Part::Either(choice) => choice.opening,
            Part::Pause | Part::Colon | Part::Start | Part::End | Part::Not(_) => continue,
            _ => needs(part).map_or(Opening::Any, Opening::OneOf),
        };
        match own {
            Opening::OneOf(sieve) => {
                all.merge(&sieve);
                return Opening::OneOf(all);
            }
            Opening::OneOfOrNone(sieve) => all.merge(&sieve),
            Opening::Any => return Opening::Any,
        }
    }
    Opening::OneOfOrNone(all)
}

/// Tokens of which a sentence must have one for the part to fit.
fn needs(part: &Part) -> Option<Sieve> {
    match part {
        Part::Word(stems) => Some(Sieve::of_words(stems)),
        Part::Ending(ending) => Some(Sieve::of_ending(ending)),
        Part::AnyNumber | Part::Slot(_) | Part::List => Some(Sieve::of_numbers()),
        Part::Either(choice) => choice.needs,
        _ => None,
    }
}
