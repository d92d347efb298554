//! Reads a language model's answer. It is taken whole or not at all, and no message repeats its words.

use itertools::Itertools;
use serde_json::Value;

use super::pinned::{Labelling, Pinned};
use super::question::{MAX_PASSAGES, MAX_REASON_CHARS, Question};
use crate::compare::Verdict;
use crate::text::Span;
use crate::text::anchor::{Folded, Pin, first_place};
use crate::text::one_line;

/// How many opening braces are tried as the start of the answer.
const MAX_STARTS: usize = 200;

type Read<T> = Result<T, String>;

struct Reader<'a> {
    question: &'a Question,
    texts: [Folded<'a>; 2],
    censor: &'a dyn Fn(&str) -> String,
}

impl Question {
    /// `censor` is given each reason before it is kept.
    pub fn read(&self, answer: &str, censor: &dyn Fn(&str) -> String) -> Read<Labelling> {
        let answer = object_in(answer)?;
        let reader = Reader {
            question: self,
            texts: [&self.texts.rules, &self.texts.content].map(|text| Folded::new(text)),
            censor,
        };
        let mut labels = Vec::new();
        for ((number, &clause), said) in (1..)
            .zip(&self.clauses)
            .zip(entries(&answer["clauses"], self.clauses.len())?)
        {
            // A clause of nothing but signs cannot be pinned.
            let Some(pin) = Pin::new(&reader.texts[0], clause) else {
                continue;
            };
            let label = reader
                .label(clause, said)
                .map_err(|fault| format!("On clause {number}, the answer {fault}."))?;
            labels.push(Pinned {
                clause: Some(pin),
                ..label
            });
        }
        let omitted = answer["omitted"]
            .as_array()
            .ok_or("The answer lacks the list “omitted”.")?;
        for said in omitted.iter().unique_by(|said| number(&said["passage"])) {
            let label = reader.omission(said);
            labels.push(label.map_err(|fault| format!("On an omitted rule, the answer {fault}."))?);
        }
        Ok(Labelling::new(&reader.texts, labels))
    }
}

/// The last object that has clauses, since a model may think aloud, and draft, before it answers.
fn object_in(answer: &str) -> Read<Value> {
    let answer = match answer.split_once("</think>") {
        Some((_, after)) => after,
        None if answer.trim_start().starts_with("<think>") => "",
        None => answer,
    };
    if answer.trim().is_empty() {
        return Err("The answer is empty.".to_owned());
    }
    let (mut rest, mut found) = (answer, None);
    for _ in 0..MAX_STARTS {
        let Some(start) = rest.find('{') else { break };
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let read = match values.next() {
            Some(Ok(value)) => {
                found = Some(value)
                    .filter(|value| value.get("clauses").is_some())
                    .or(found);
                values.byte_offset()
            }
            Some(Err(error)) if error.is_eof() => {
                return Err("The answer breaks off before its end.".to_owned());
            }
            _ => 1,
        };
        rest = &rest[start + read..];
    }
    found.ok_or_else(|| "The answer holds no JSON object with “clauses”.".to_owned())
}

/// What is said of each clause, in order. Without a schema, a model may give a list whose entries have their numbers.
fn entries(clauses: &Value, count: usize) -> Read<Vec<&Value>> {
    let keyed = clauses
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, said)| (digits(key), said));
    let listed = clauses
        .as_array()
        .into_iter()
        .flatten()
        .map(|said| (number(&said["clause"]), said));
    let mut entries = vec![None; count];
    for (number, said) in keyed.chain(listed) {
        match number.and_then(|number| entries.get_mut(number.checked_sub(1)?)) {
            Some(entry @ None) => *entry = Some(said),
            Some(_) => return Err("The answer judges one clause twice.".to_owned()),
            None => {
                return Err(
                    "The answer judges a clause that the description does not have.".to_owned(),
                );
            }
        }
    }
    let entry = |(number, said): (usize, Option<_>)| {
        said.ok_or_else(|| format!("The answer leaves out clause {number} of {count}."))
    };
    (1..).zip(entries).map(entry).collect()
}

fn digits(text: &str) -> Option<usize> {
    text.trim_start_matches(char::is_alphabetic)
        .trim()
        .parse()
        .ok()
}

fn number(value: &Value) -> Option<usize> {
    value
        .as_str()
        .map_or_else(|| value.as_u64()?.try_into().ok(), digits)
}

impl Reader<'_> {
    fn label(&self, clause: Span, said: &Value) -> Read<Pinned> {
        let word = said["verdict"]
            .as_str()
            .unwrap_or_default()
            .trim()
            .to_lowercase();
        let verdict = word
            .parse()
            .ok()
            .filter(|own| Verdict::OF_CLAUSES.contains(own));
        let verdict = verdict.ok_or("gives none of the four verdicts")?;
        let named = said["passages"].as_array().into_iter().flatten();
        let mut passages: Vec<Span> = named.map(|own| self.passage(own)).try_collect()?;
        if verdict == Verdict::Unattested {
            passages.clear();
        } else if passages.is_empty() {
            return Err("names no passage".to_owned());
        }
        passages = passages.into_iter().unique().take(MAX_PASSAGES).collect();
        let mut clash = None;
        if verdict == Verdict::Differs {
            let described = self.pin(0, clause, &said["described"]);
            let described =
                described.ok_or("does not give, as “described”, words that are in the clause")?;
            let mut places = passages.iter().enumerate();
            let quoted =
                places.find_map(|(at, &own)| Some((at, self.pin(1, own, &said["quoted"])?)));
            let (at, quoted) =
                quoted.ok_or("does not give, as “quoted”, words that are in its passages")?;
            passages[..=at].rotate_right(1);
            clash = Some((described, quoted));
        }
        Ok(Pinned {
            clash,
            ..self.pinned(verdict, &passages, said)?
        })
    }

    fn omission(&self, said: &Value) -> Read<Pinned> {
        self.pinned(Verdict::Omitted, &[self.passage(&said["passage"])?], said)
    }

    fn pinned(&self, verdict: Verdict, passages: &[Span], said: &Value) -> Read<Pinned> {
        Ok(Pinned {
            verdict,
            clause: None,
            passages: passages
                .iter()
                .filter_map(|&own| Pin::new(&self.texts[1], own))
                .collect(),
            reason: self.reason(said["reason"].as_str().unwrap_or_default())?,
            clash: None,
            weight: None,
        })
    }

    fn passage(&self, named: &Value) -> Read<Span> {
        let passage = number(named).and_then(|own| self.question.passages.get(own.checked_sub(1)?));
        Ok(*passage.ok_or("names a passage that the source text does not have")?)
    }

    fn pin(&self, side: usize, within: Span, words: &Value) -> Option<Pin> {
        let text = &self.texts[side];
        let found = place(words.as_str()?, &Folded::new(within.of(text.text)))?;
        Pin::new(
            text,
            Span::new(within.start + found.start, within.start + found.end),
        )
    }

    /// On one line. What it sets in quotation marks must stand in one of the texts.
    fn reason(&self, said: &str) -> Read<String> {
        let is_hidden = |letter: char| {
            letter.is_control()
                || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let whole = (self.censor)(&one_line(&said.replace(is_hidden, " ")));
        let cut = whole.char_indices().nth(MAX_REASON_CHARS);
        let reason = cut.map_or_else(|| whole.clone(), |(at, _)| format!("{}…", &whole[..at]));
        let is_invented = |words: &str| {
            let is_verdict = words.parse::<Verdict>().is_ok();
            words.contains(char::is_alphanumeric)
                && !is_verdict
                && self.texts.iter().all(|text| place(words, text).is_none())
        };
        if quotations(&reason)
            .iter()
            .flat_map(|own| own.split('…').flat_map(|own| own.split("...")))
            .any(is_invented)
        {
            return Err("quotes, in its reason, words that are in neither text".to_owned());
        }
        Ok(reason)
    }
}

fn place(words: &str, text: &Folded) -> Option<Span> {
    let words = words.trim_matches(|letter: char| !letter.is_alphanumeric());
    first_place(words, text)
        .current()
        .filter(|_| !words.is_empty())
}

/// A single mark opens before a word and closes after one, which tells it from an apostrophe.
fn quotations(reason: &str) -> Vec<&str> {
    let (mut found, mut open) = (Vec::new(), None);
    for (at, mark) in reason.char_indices() {
        let end = at + mark.len_utf8();
        let (before, after) = (&reason[..at], &reason[end..]);
        match (open, mark) {
            (None, '"' | '“' | '«') => open = Some((end, true)),
            (None, '\'' | '‘') if !before.ends_with(char::is_alphanumeric) => {
                open = Some((end, false));
            }
            (Some((start, true)), '"' | '”' | '»') => {
                found.push(&reason[start..at]);
                open = None;
            }
            (Some((start, false)), '\'' | '’') if !after.starts_with(char::is_alphanumeric) => {
                found.push(&reason[start..at]);
                open = None;
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests;
