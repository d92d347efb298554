//! The comparison as a whole, on the founding records and on made-up texts.

mod citations;
mod differences;
mod founding;
mod odd_texts;
mod opposites;
mod parts;
mod support;

use crate::compare::{Finding, FindingKind, Suggestion, Verdict, suggest_texts};
use crate::record::{Field, Record};

fn record(fields: &[(Field, &str)]) -> Record {
    let named = [(Field::Id, "Test.1"), (Field::Game, "Test game")];
    Record::from_fields(
        &named
            .iter()
            .chain(fields)
            .map(|(field, text)| (field.clone(), (*text).to_owned()))
            .collect(),
    )
}

fn findings(suggestion: &Suggestion, kind: FindingKind) -> Vec<&Finding> {
    suggestion
        .findings
        .iter()
        .filter(|finding| finding.kind == kind)
        .collect()
}

fn verdicts(rules: &str, content: &str) -> Vec<Verdict> {
    suggest_texts(rules, content)
        .clauses
        .iter()
        .map(|clause| clause.verdict)
        .collect()
}
