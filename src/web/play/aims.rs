//! Which of the rules in play decide who wins.

use crate::rule::{Question, Term, Topic, Value};
use crate::ruleset::{Entry, Ruleset, Variant};

/// Ways to win besides those that answer the question of winning.
const FURTHER_WAYS: [&str; 7] = [
    "hunter-goal",
    "prey-goal",
    "prison",
    "blocked-prey",
    "goal",
    "bare-king",
    "rounds",
];
/// Values under which play simply goes on, or a game has its one round.
const IDLE: [&str; 4] = ["pass", "passes", "plays-on", "one"];
const LINE_EFFECT: &str = "line-effect";
/// What makes a line.
const LINES: [&str; 4] = [
    "line-length",
    "line-directions",
    "lines-through",
    "starting-line",
];

/// Whether a value means that the game has no such rule.
pub fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Boolean(is_on) => !is_on,
        Value::Integer(number) => *number == 0,
        Value::Array(items) => items.is_empty(),
        Value::Table(items) => items.is_empty(),
        _ => matches!(value.as_str(), Some("none" | "never")),
    }
}

/// Their names, a winning line before what makes one.
pub fn deciding<'a>(ruleset: &'a Ruleset, variant: &Variant) -> Vec<&'a str> {
    let value = |entry: &Entry| Some(entry.ruling(variant)?.value);
    let effect = ruleset.entry(LINE_EFFECT).and_then(value);
    let mut names = Vec::new();
    if effect.is_some_and(|effect| effect.as_str() == Some("wins")) {
        names.push(LINE_EFFECT);
        names.extend(LINES);
    }
    for entry in ruleset.entries() {
        if value(entry).is_some_and(|value| decides(entry, &value)) {
            names.push(entry.name.as_str());
        }
    }
    names
}

fn decides(entry: &Entry, value: &Value) -> bool {
    let is_idle = value.as_str().is_some_and(|word| IDLE.contains(&word));
    let Some(rule) = entry.rule.filter(|_| !is_idle) else {
        return false;
    };
    if !rule.is_custom() {
        let is_further = FURTHER_WAYS.contains(&rule.name) && !is_nothing(value);
        return rule.answers == Some(Question::Win) || is_further;
    }
    let mut ends = false;
    for step in rule.steps(value).unwrap_or_default() {
        ends |= entry.topic == Topic::End;
        step.visit(&mut |term| {
            ends |= matches!(term, Term::Part(part, _) if ["win", "lose"].contains(&part.name.as_str()));
        });
    }
    ends
}
