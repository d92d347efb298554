//! Starts a ruleset from the claims that the automatic comparison finds in a record.

use super::{Archive, Error, Result};
use crate::compare::{self, Statement, Topic};
use crate::game::{FAMILIES, Family};
use crate::record::Record;
use crate::rule::{Value, read_value};
use crate::ruleset::authoring::{Prefill, Starter};
use crate::ruleset::{Text, Texts, suggestion};
use crate::text::fold::{self, Phrase};

/// Words that give a family away, in the order in which they are tried: a hunt has hops too.
const SIGNS: [(&str, &str); 5] = [
    ("sowing", r#"sow* "each hole""#),
    ("race", "dice die cowrie* throw* track"),
    (
        "alignment",
        r#""in a row" "in a line" "line of" "row of three" mill*"#,
    ),
    (
        "hunt",
        "tiger* leopard* fox* jackal* hare wolf jaguar* goat* geese sheep dogs",
    ),
    ("leaping", "hop hops hopp* jump* leap*"),
];

pub fn texts(record: &Record) -> Texts<'_> {
    Texts {
        description: record.rules.as_deref().unwrap_or_default(),
        quotation: record.content.as_deref().unwrap_or_default(),
    }
}

impl Archive {
    /// The text of a ruleset file to be finished. Without a family, one is guessed from the record's words.
    pub fn start_ruleset(&self, id: &str, family: Option<&str>) -> Result<String> {
        let record = self.legible_record(id)?.record;
        let family = family_of(&record, family)?;
        let quotation_alone = Record {
            rules: None,
            ..record.clone()
        };
        let mut prefills = Vec::new();
        for (text, told) in [
            (Text::Description, &record),
            (Text::Quotation, &quotation_alone),
        ] {
            let field = texts(&record).of(text);
            for statement in compare::account(told).iter().filter(|_| !field.is_empty()) {
                let words = statement.passage.span.of(field);
                let prefill = |(rule, value)| Prefill {
                    rule,
                    text,
                    value,
                    words: words.to_owned(),
                };
                prefills.extend(
                    values(family.name, statement, words)
                        .into_iter()
                        .map(prefill),
                );
            }
        }
        let own_id = self.ruleset(id, None)?.map(|_| format!("{id}-mine"));
        Ok(Starter {
            evidence: id,
            id: own_id,
            game: &record.game,
            family,
            texts: texts(&record),
            prefills,
        }
        .file())
    }
}

fn family_of(record: &Record, named: Option<&str>) -> Result<&'static Family> {
    let known = || FAMILIES.iter().map(|family| family.name);
    let text = record
        .rules
        .as_deref()
        .or(record.content.as_deref())
        .unwrap_or_default();
    let guessed = || {
        SIGNS
            .iter()
            .find(|(_, signs)| mentions(text, signs))
            .map(|&(family, _)| family)
    };
    let name = named.or_else(guessed).ok_or_else(|| {
        Error::Invalid(format!(
            "The record does not show its family of games. Name one: {}.",
            itertools::join(known(), ", ")
        ))
    })?;
    Family::named(name).ok_or_else(|| {
        Error::Invalid(format!(
            "There is no family `{name}`; {}",
            suggestion(name, known())
        ))
    })
}

fn mentions(text: &str, any_of: &str) -> bool {
    !fold::hits(text, &Phrase::parse_all(any_of)).is_empty()
}

/// The rules that a claim settles, with their values. A claim that could be meant in two ways settles none.
fn values(family: &str, statement: &Statement, words: &str) -> Vec<(&'static str, Value)> {
    let says = |any_of| mentions(words, any_of);
    let one = |rule, value: &str| vec![(rule, read_value(value))];
    match (statement.topic, family, statement.numbers.as_slice()) {
        (Topic::Board, "sowing", [rows, columns]) => one("board", &board("holes", *rows, *columns)),
        (Topic::Board, "hunt" | "leaping" | "alignment", [rows, columns]) => one(
            "board",
            &board(
                if says("diagonal* alquerque") {
                    "alquerque"
                } else {
                    "grid"
                },
                *rows,
                *columns,
            ),
        ),
        (Topic::Pieces, "hunt", &[hunters, prey]) => {
            vec![("hunters", hunters.into()), ("prey", prey.into())]
        }
        (Topic::Pieces, "sowing", &[count]) if says("hole* cup* pit*") => {
            vec![("counters", count.into())]
        }
        (Topic::Pieces, "race" | "leaping" | "alignment", &[count]) if says("each per") => {
            vec![("pieces", count.into())]
        }
        (Topic::Dice, "race", [count]) if says("cowr* shell*") => {
            one("dice", &format!("{{ cowries = {count} }}"))
        }
        (Topic::Dice, "race", [count]) if says("stick* stave*") => {
            one("dice", &format!("{{ sticks = {count} }}"))
        }
        (Topic::Direction, "sowing", _) => {
            one("direction", statement.value.trim_end_matches(" way"))
        }
        (Topic::Capture, "hunt" | "leaping", _) if says("hop hops hopp* jump* leap*") => {
            one("capture", "hop")
        }
        (Topic::Win, "sowing", _) if says("most majority") => one("win", "most"),
        (Topic::Win, "leaping", _) if says("all") && says("captur*") => one("capture-win", "all"),
        _ => Vec::new(),
    }
}

fn board(shape: &str, rows: u32, columns: u32) -> String {
    format!("{{ shape = \"{shape}\", columns = {columns}, rows = {rows} }}")
}
