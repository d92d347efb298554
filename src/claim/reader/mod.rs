//! Finds claims in English prose, by the wordings that `rules/` declares. A wrong claim is worse than a missing one.

mod cues;
mod english;
mod family;
mod fit;
mod pattern;
mod sentence;
mod sieve;
#[cfg(test)]
mod tests;
mod wording;

use std::ops::Range;

use itertools::Itertools;

pub use self::cues::{Hit, Prose};
use self::english::ENGLISH;
pub use self::family::{likeliest_family, named_family, rulebooks};
use self::fit::Fit;
use self::sentence::Sentence;
pub use self::sentence::hashed;
use self::wording::{Compiled, filled, said};
use super::{Claim, Claims, Origin, Words};
use crate::record::one_line;
use crate::rule::{Names, Rule, Rulebook, capitalised};
use crate::ruleset::{Text, Texts};
use crate::text::Span;

/// How many sentences are kept for one rule, where the claims are their own words.
const MOST_SENTENCES: usize = 3;

/// `quoted` are the parts of the quotation that are the source's own. Without a family, the texts must show one.
pub fn read(texts: Texts, quoted: &[Span], family: Option<&'static str>) -> Claims {
    let description = ENGLISH.sentences(texts.description, &[Span::whole(texts.description)]);
    let quotation = ENGLISH.sentences(texts.quotation, quoted);
    let family = family
        .or_else(|| family::family(&description))
        .or_else(|| family::family(&quotation));
    let reader = family::reader(family);
    let mut claims = reader.claims(&description, Text::Description);
    claims.extend(reader.claims(&quotation, Text::Quotation));
    Claims::new(family, claims)
}

/// The wordings of one family.
pub struct Reader {
    names: Names,
    rules: Vec<(&'static Rule, Vec<Compiled>)>,
}

/// Where a wording fits a text.
struct Found<'a> {
    rule: &'static Rule,
    wording: &'a Compiled,
    /// The places of its sentences: one, unless the wording adds numbers together.
    sentences: Range<usize>,
    fit: Fit,
}

impl Reader {
    fn new(book: &Rulebook) -> Result<Reader, String> {
        let (mut compiler, mut rules) = (ENGLISH.compiler(), Vec::new());
        for rule in book.rules.iter().chain(book.also) {
            let compile = |wording| Compiled::new(rule, wording, &mut compiler);
            let wordings = rule.wordings.iter().map(compile).try_collect();
            rules.push((
                rule,
                wordings.map_err(|message| format!("[rules.{}]: {message}", rule.name))?,
            ));
        }
        Ok(Reader {
            names: book.usual_names(),
            rules,
        })
    }

    fn claims(&self, sentences: &[Sentence], text: Text) -> Vec<Claim> {
        let mut found: Vec<Found> = Vec::new();
        for (rule, wordings) in self.rules.iter().sorted_by_key(|(rule, _)| rule.leftover) {
            // No claim on a quotation comes of these, and it is the longer text.
            if text == Text::Quotation && wordings.iter().all(Compiled::quotes) {
                continue;
            }
            let mut fits = fits(rule, wordings, sentences);
            if rule.leftover {
                fits.retain(|own| !found.iter().any(|other| other.covers(own)));
            }
            // A source tells of rules in passing and by example, so it must say one thing, in words that give a value.
            let mut values = fits.iter().map(|own| {
                (
                    own.wording
                        .declared
                        .value
                        .as_ref()
                        .map(|value| filled(value, &own.fit)),
                    own.fit.slots,
                )
            });
            let is_plain = values.all_equal() && fits.iter().all(|own| !own.wording.quotes());
            if text == Text::Description || is_plain {
                // Own words may run on into the next sentence.
                let runs_on = |pair: &[Found]| {
                    pair.iter().all(|own| own.wording.quotes())
                        && pair[0].sentences.end == pair[1].sentences.start
                };
                let more = fits
                    .windows(2)
                    .take_while(|pair| rule.leftover || runs_on(pair))
                    .count();
                found.extend(fits.into_iter().take(MOST_SENTENCES.min(1 + more)));
            }
        }
        let claims = found
            .iter()
            .map(|own| self.claim(own, &found, sentences, text));
        claims.collect()
    }

    fn claim(&self, found: &Found, all: &[Found], sentences: &[Sentence], text: Text) -> Claim {
        let Found {
            rule, wording, fit, ..
        } = found;
        let (sentence, last) = (
            &sentences[found.sentences.start],
            &sentences[found.sentences.end - 1],
        );
        let value = wording
            .declared
            .value
            .as_ref()
            .map(|value| filled(value, fit));
        // A board of 36×36 is stated, but no engine takes it.
        let playable = value.and_then(|value| Some((rule.words(&value, &self.names).ok()?, value)));
        let (own, value) = playable.unzip();
        let says = wording
            .declared
            .says
            .as_ref()
            .map(|says| said(says, fit))
            .or(own);
        let tokens = if says.is_some() {
            fit.tokens.clone()
        } else {
            found.clauses(all, sentence)
        };
        let whole = sentence.span.to(last.span);
        let span = if wording.declared.together {
            whole
        } else {
            closed(sentence.span_of(tokens.clone()), sentence.text)
        };
        let stems = sentence.tokens[tokens].iter().map(|token| token.stem);
        let gist = says
            .as_ref()
            .map_or_else(|| hashed(stems.collect_vec()), hashed);
        Claim {
            rule: rule.name.to_owned(),
            title: self.names.fill(rule.title),
            topic: rule.topic,
            answers: rule.answers,
            value,
            says: says.unwrap_or_else(|| capitalised(&one_line(span.of(sentence.text)))),
            text,
            words: vec![Words::at(sentence.text, span)],
            sentence: Words::at(sentence.text, whole),
            origin: Origin::Suggestion,
            ruleset: None,
            by: None,
            declaration: Some(*rule),
            gist: (!wording.declared.partial).then_some(gist),
            is_reworded: false,
        }
    }
}

/// For each sentence that speaks of a rule, in order, the first of its wordings that fits.
fn fits<'a>(rule: &'static Rule, wordings: &'a [Compiled], text: &[Sentence]) -> Vec<Found<'a>> {
    let mut all = Vec::new();
    for wording in wordings {
        let fits = wording.find(text);
        let found = |sentences, fit| Found {
            rule,
            wording,
            sentences,
            fit,
        };
        if !wording.declared.together {
            all.extend(fits.into_iter().map(|(at, fit)| found(at..at + 1, fit)));
        } else if let Some(((first, _), (last, _))) = fits.first().zip(fits.last()) {
            all.extend(
                wording
                    .together(text)
                    .map(|fit| found(*first..last + 1, fit)),
            );
        }
    }
    all.sort_by_key(|found| found.sentences.start);
    all.dedup_by_key(|found| found.sentences.start);
    all
}

impl Found<'_> {
    /// Whether this already tells what a leftover sentence would.
    fn covers(&self, leftover: &Found) -> bool {
        let is_akin =
            self.rule.topic == leftover.rule.topic || self.rule.answers == leftover.rule.answers;
        is_akin && self.sentences == leftover.sentences
    }

    /// The clauses of its words, with those beside them as far as another claim's.
    fn clauses(&self, all: &[Found], sentence: &Sentence) -> Range<usize> {
        let (own, length) = (&self.fit.tokens, sentence.tokens.len());
        if self.rule.leftover {
            return 0..length;
        }
        let clause = |at: usize| {
            (0..=at)
                .rfind(|&at| sentence.begins_clause(at))
                .unwrap_or(0)
        };
        let others = all
            .iter()
            .filter(|other| other.sentences == self.sentences && !other.rule.leftover);
        let starts = others
            .map(|other| clause(other.fit.tokens.start))
            .collect_vec();
        let start = clause(own.start);
        let is_first = starts.iter().all(|&other| other >= start);
        let end = starts.into_iter().filter(|&other| other >= own.end).min();
        (if is_first { 0 } else { start })..end.unwrap_or(length)
    }
}

/// With the bracket that closes just after it.
fn closed(span: Span, text: &str) -> Span {
    let words = span.of(text);
    let is_open = words.rfind('(') > words.rfind(')') && text[span.end..].starts_with(')');
    Span::new(span.start, span.end + usize::from(is_open))
}
