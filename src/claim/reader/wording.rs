//! One wording of a rule, ready to be looked for.

use itertools::Itertools;

use super::english::ENGLISH;
use super::fit::Fit;
use super::pattern::{Compiler, Pattern};
use super::sentence::Sentence;
use crate::rule::{Rule, Value, Wording, listed};

/// Fewer fits than this are no list of a game's pieces.
const FEWEST_TOGETHER: usize = 4;

pub struct Compiled {
    pub declared: &'static Wording,
    words: Vec<Pattern>,
    with: Vec<Pattern>,
    unless: Vec<Pattern>,
    with_text: Vec<Pattern>,
    unless_text: Vec<Pattern>,
}

impl Compiled {
    pub fn new(
        rule: &Rule,
        declared: &'static Wording,
        compiler: &mut Compiler,
    ) -> Result<Self, String> {
        if declared.words.is_empty() || declared.example.is_empty() {
            return Err("a wording needs `words` and an `example`".to_owned());
        }
        if let Some(value) = &declared.value {
            let sample = |number| Fit {
                slots: [Some(number); 2],
                list: vec![2, 3],
                ..Fit::default()
            };
            let check = |number| rule.check(&filled(value, &sample(number)));
            check(3).or_else(|_| check(6))?;
        }
        Ok(Compiled {
            declared,
            words: compiler.patterns(&declared.words)?,
            with: compiler.patterns(&declared.with)?,
            unless: compiler.patterns(&declared.unless)?,
            with_text: compiler.patterns(&declared.with_text)?,
            unless_text: compiler.patterns(&declared.unless_text)?,
        })
    }

    /// Whether it only points at the text's own words.
    pub fn quotes(&self) -> bool {
        self.declared.value.is_none() && self.declared.says.is_none()
    }

    /// Each sentence that has this wording, by its place, with the first fit in it.
    pub fn find(&self, text: &[Sentence]) -> Vec<(usize, Fit)> {
        let first = |(at, sentence)| Some((at, self.fits(sentence).next()?));
        let found = text.iter().enumerate().filter_map(first).collect_vec();
        let in_text = |pattern: &Pattern| text.iter().any(|sentence| pattern.is_in(sentence));
        if found.is_empty()
            || self.with_text.iter().all(in_text) && !self.unless_text.iter().any(in_text)
        {
            found
        } else {
            Vec::new()
        }
    }

    /// Every `{a}` of the text as one list.
    pub fn together(&self, text: &[Sentence]) -> Option<Fit> {
        let numbers = |sentence| {
            self.fits(sentence)
                .filter_map(|fit| Some((fit.tokens.end, fit.slots[0]?)))
                .unique()
        };
        let list = text
            .iter()
            .flat_map(numbers)
            .map(|(_, number)| number)
            .collect_vec();
        (list.len() >= FEWEST_TOGETHER).then(|| Fit {
            list,
            ..Fit::default()
        })
    }

    fn fits<'a>(&'a self, sentence: &'a Sentence) -> impl Iterator<Item = Fit> {
        let Wording {
            range, conditional, ..
        } = *self.declared;
        let is_a_ban = self.declared.value.as_ref().and_then(Value::as_bool) == Some(false);
        let is_in = move |pattern: &Pattern| pattern.is_in(sentence);
        let holds = move |fit: &Fit| {
            let in_range = |((least, most), number)| (least..=most).contains(&number);
            !fit.tokens.is_empty()
                && range.zip(fit.slots[0]).is_none_or(in_range)
                && !ENGLISH.is_denied(sentence, &fit.tokens)
                && (conditional || !ENGLISH.is_conditional(sentence, &fit.tokens))
                && (conditional || !is_a_ban || !ENGLISH.is_limited(sentence, &fit.tokens))
                && self.with.iter().all(is_in)
                && !self.unless.iter().any(is_in)
        };
        self.words
            .iter()
            .flat_map(move |pattern| pattern.fits(sentence))
            .filter(holds)
    }
}

/// A declared value, with the numbers that were read in their places.
pub fn filled(value: &Value, fit: &Fit) -> Value {
    let number = |slot: usize| fit.slots[slot].map_or_else(|| value.clone(), Value::from);
    match (value, value.as_str()) {
        (_, Some("{a}")) => number(0),
        (_, Some("{b}")) => number(1),
        (_, Some("{list}")) => fit.list.clone().into(),
        (_, Some("{sum}")) => sum(fit).into(),
        (Value::Table(table), _) => {
            let entries = table
                .iter()
                .map(|(key, value)| (key.clone(), filled(value, fit)));
            Value::Table(entries.collect())
        }
        _ => value.clone(),
    }
}

/// The same for a declared sentence.
pub fn said(sentence: &str, fit: &Fit) -> String {
    let slot = |slot: usize| fit.slots[slot].unwrap_or_default().to_string();
    let runs = fit
        .list
        .chunk_by(|one, next| one.checked_add(1) == Some(*next));
    let items = runs.flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}–{last}")],
        short => short.iter().map(u32::to_string).collect(),
    });
    sentence
        .replace("{a}", &slot(0))
        .replace("{b}", &slot(1))
        .replace("{sum}", &sum(fit).to_string())
        .replace(
            "{list}",
            &listed(items, if fit.is_choice { "or" } else { "and" }),
        )
}

fn sum(fit: &Fit) -> i64 {
    fit.list.iter().copied().map(i64::from).sum()
}
