//! Custom rules, added to a ruleset and played. The input is the ruleset's id, and then a step on each line, as
//! `when | if; if | then; then`, so that little time goes on faulty TOML. An empty line begins another rule.

use std::sync::LazyLock;

use itertools::Itertools;
use toml::{Table, Value};

use super::rulesets::{self, texts_in};
use crate::ruleset::Ruleset;

/// A ruleset, parted from its own custom rules.
struct Base {
    id: String,
    text: String,
    custom: Option<Value>,
}

static BASES: LazyLock<Vec<Base>> = LazyLock::new(|| {
    let texts = [texts_in("evidence/rulesets"), texts_in("tests/rulesets")].concat();
    let base = |text: &String| {
        let mut file: Table = text.parse().expect("a ruleset");
        let id = file.get("id").or(file.get("evidence"));
        Base {
            id: id.and_then(Value::as_str).expect("an id").to_owned(),
            custom: file.remove("custom"),
            text: file.to_string(),
        }
    };
    texts.iter().map(base).collect()
});

pub fn check(input: &str) {
    rulesets::check(&ruleset(input));
}

fn ruleset(input: &str) -> String {
    let (id, rules) = input.split_once('\n').unwrap_or(("", input));
    // A changed id still chooses some ruleset, so that one's steps are tried on another.
    let other = &BASES[id.bytes().map(usize::from).sum::<usize>() % BASES.len()];
    let base = BASES.iter().find(|base| base.id == id).unwrap_or(other);
    let rules = rules.split("\n\n").enumerate().map(|(number, rule)| {
        let steps = Value::Array(rule.lines().map(step).collect());
        format!("[custom.own-{number}]\ntitle = 'Ours'\ntopic = 'movement'\nassumed.why = 'A test'\nassumed.steps = {steps}\n")
    });
    format!("{}\n{}", base.text, rules.format(""))
}

fn step(line: &str) -> Value {
    let part = |(key, part): (&str, &str)| {
        let items = part.split(';').map(str::trim).filter(|own| !own.is_empty());
        let value = match key {
            "when" => part.trim().into(),
            _ => items.collect_vec().into(),
        };
        (key.to_owned(), value)
    };
    let parts = ["when", "if", "then"].into_iter().zip(line.split('|'));
    Value::Table(parts.map(part).collect())
}

/// Each bundled custom rule in its own ruleset, alone and with the next, which may set what it reads.
pub fn seeds() -> impl Iterator<Item = String> {
    let plain = ruleset("DLP.Evidence.698\nturn-end | | win(mover)");
    Ruleset::parse(&plain).expect("inputs get past the checker");
    BASES.iter().flat_map(|base| {
        let rules = base.custom.iter().filter_map(Value::as_table).flatten();
        let readings = rules.filter_map(|(_, rule)| rule.as_table()).flatten();
        let all = readings.filter_map(|(_, reading)| reading.get("steps"));
        let rules = all.map(|steps| items(steps).iter().map(line).join("\n"));
        let rules = rules.unique().collect_vec();
        let pairs = rules.windows(2).map(|pair| pair.join("\n\n")).collect_vec();
        (rules.into_iter().chain(pairs)).map(|rules| format!("{}\n{rules}", base.id))
    })
}

fn line(step: &Value) -> String {
    let part = |key: &str| {
        let all = step.get(key).into_iter().flat_map(items);
        all.filter_map(Value::as_str).join("; ")
    };
    ["when", "if", "then"].map(part).join(" | ")
}

fn items(value: &Value) -> &[Value] {
    (value.as_array()).map_or(std::slice::from_ref(value), Vec::as_slice)
}
