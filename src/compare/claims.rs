//! A record's claims: the program's, and above them its rulesets'.

use std::sync::Arc;

use super::engine::unmarked;
use super::{CollatedRule, Collation, Origin, Part, PartKind, Reviewable, Stated, Words};
use crate::claim::prose::parts::parts;
use crate::claim::{self, Claim, Claims};
use crate::record::Record;
use crate::ruleset::{self, Entry, Ruleset, Text};
use crate::text::short_citation::short_citations;
use crate::text::{Span, sentences};

/// What the program alone finds, as the rules of this family or of the one that the texts show.
pub fn suggested_claims(record: &Record, family: Option<&'static str>) -> Claims {
    let texts = ruleset::Texts {
        description: record.rules.as_deref().unwrap_or_default(),
        quotation: record.content.as_deref().unwrap_or_default(),
    };
    claim::read(texts, &quoted_spans(record), family)
}

/// The parts of a record's quotation that are the source's own.
pub fn quoted_spans(record: &Record) -> Vec<Span> {
    let quotation = record.content.as_deref().unwrap_or_default();
    quoted(&parts(quotation, &short_citations(quotation), unmarked(record)).0)
}

/// The claims that a comparison has, without the work of comparing.
pub fn record_claims(record: &Record, rulesets: &[Arc<Ruleset>]) -> Claims {
    let texts = Reviewable::of(record);
    let collate = |ruleset: &Arc<Ruleset>| Collation::of(ruleset, Some(&texts));
    let collations: Vec<_> = rulesets.iter().map(collate).collect();
    let citations = short_citations(&texts.content);
    let (parts, _) = parts(&texts.content, &citations, unmarked(record));
    all_claims(&texts, &parts, rulesets, &collations)
}

/// `collations` are those of `rulesets`, in the same order.
pub fn all_claims(
    texts: &Reviewable,
    parts: &[Part],
    rulesets: &[Arc<Ruleset>],
    collations: &[Collation],
) -> Claims {
    let texts = ruleset::Texts {
        description: &texts.rules,
        quotation: &texts.content,
    };
    let family = rulesets.first().map(|ruleset| ruleset.family_name());
    let (mut claims, mut stated, mut silences) = (
        claim::read(texts, &quoted(parts), family),
        Vec::new(),
        Vec::new(),
    );
    for (ruleset, collation) in rulesets.iter().zip(collations) {
        let all = Text::BOTH.map(|text| sentences(texts.of(text), Span::whole(texts.of(text))));
        let rules = ruleset.entries().iter().zip(&collation.rules);
        for (entry, rule) in rules.filter(|(entry, rule)| entry.is_written() && !rule.stale) {
            for (text, said) in [
                (Text::Description, &rule.described),
                (Text::Quotation, &rule.quoted),
            ] {
                match said {
                    Some(said) => stated.push(of_ruleset(
                        (&**ruleset, collation),
                        entry,
                        rule,
                        said,
                        text,
                        (texts.of(text), &all[text as usize]),
                    )),
                    None if entry.is_unexamined(text) => {}
                    None => silences.push((rule.name.clone(), text)),
                }
            }
        }
    }
    claims.outrank(stated, silences);
    claims
}

/// The editors' remarks and citations are not the source's words.
fn quoted(parts: &[Part]) -> Vec<Span> {
    let quoted = parts.iter().filter(|part| part.kind == PartKind::Quotation);
    quoted.map(|part| part.span).collect()
}

fn of_ruleset(
    (ruleset, collation): (&Ruleset, &Collation),
    entry: &Entry,
    rule: &CollatedRule,
    said: &Stated,
    text: Text,
    (field, sentences): (&str, &[Span]),
) -> Claim {
    let first = said
        .words
        .first()
        .map(|words| words.span)
        .unwrap_or_default();
    let around = sentences
        .iter()
        .copied()
        .filter(|sentence| sentence.overlaps(first));
    Claim {
        rule: rule.name.clone(),
        title: rule.title.clone(),
        topic: entry.topic,
        answers: entry.rule.and_then(|rule| rule.answers),
        value: said.value.clone(),
        says: said.says.clone(),
        text,
        words: said.words.clone(),
        sentence: Words::at(field, around.fold(first, Span::to)),
        origin: Origin::Ruleset,
        ruleset: Some(collation.id.clone()),
        by: collation.labelled.clone(),
        declaration: entry.rule,
        // Its own words may be those of another value, such as "As in the figure".
        gist: Some(claim::hashed((&said.says, said.typed()))),
        is_reworded: (said.value.as_ref())
            .is_some_and(|value| ruleset.says(&entry.name, value) != said.says),
    }
}
