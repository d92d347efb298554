//! An engine names the rule that it stumbled over. The cause is often another one, which the file gives no value.

use super::{Basis, Entry, Fault, Reading, Ruleset, Variant};
use crate::rule::{Rule, Unplayable, Value, write_value};

pub fn fault(ruleset: &Ruleset, reading: Reading, error: &Unplayable) -> Fault {
    let (variant, text) = (
        Variant::from(reading),
        ruleset.only.unwrap_or(reading.text()),
    );
    let reading = ruleset.own_reading(reading);
    let mends = |rule: &str, value: Value| {
        let switched = ruleset.switch(&variant, rule, value);
        switched.is_ok_and(|variant| ruleset.game(&variant).is_ok())
    };
    let at = |offset, message| Fault::at(&ruleset.text, offset, message);
    let is_cause = |entry: &&Entry| {
        let is_silent = entry
            .ruling(&variant)
            .is_some_and(|ruling| ruling.basis == Basis::Silence(text));
        let other = entry
            .statement(text.other())
            .and_then(|other| other.value.clone());
        is_silent
            && (entry.name == error.rule || other.is_some_and(|value| mends(&entry.name, value)))
    };
    if let Some(entry) = ruleset.entries.iter().find(is_cause) {
        let (name, key) = (&entry.name, text.key());
        let advice = format!("Add `{key}` or `assumed`, or `borrow = true`");
        return at(
            entry.offset,
            format!(
                "`{name}` has no `{key}` value, and so in the reading `{reading}`, {error}. {advice}"
            ),
        );
    }
    // A value that cannot be listed cannot be tried, but its rule's help names the rules that it goes with.
    // No other rule puts a point on the board.
    let is_off_board = error.to_string().contains("has no point");
    let would_help = |rule: &&Rule| match rule.with_all_choices(Vec::new()) {
        _ if is_off_board => false,
        choices if choices.is_empty() => rule.help.contains(&format!("`{}`", error.rule)),
        choices => choices.into_iter().any(|value| mends(rule.name, value)),
    };
    let left_out = ruleset
        .rules
        .iter()
        .filter(|rule| !is_written(ruleset, rule.name));
    let helping = left_out
        .filter(|rule| rule.name != error.rule)
        .filter(would_help);
    let others = itertools::join(helping.map(|rule| format!("[rules.{}]", rule.name)), " or ");
    let hint = if others.is_empty() {
        others
    } else {
        format!(". Or is {others} missing?")
    };
    match ruleset
        .entry(error.rule)
        .filter(|_| is_written(ruleset, error.rule))
    {
        Some(entry) => at(
            entry.offset,
            format!("in the reading `{reading}`, {error}{hint}"),
        ),
        None => {
            let usual = ruleset.rule(error.rule).and_then(Rule::default);
            let (name, usual) = (
                error.rule,
                usual.as_ref().map(write_value).unwrap_or_default(),
            );
            let message = format!(
                "[rules.{name}] is missing, and so has the value {usual}. In the reading `{reading}`, {error}{hint}"
            );
            at(ruleset.text.trim_end().len(), message).about(&format!("rules.{name}"))
        }
    }
}

fn is_written(ruleset: &Ruleset, rule: &str) -> bool {
    ruleset.entry(rule).is_some_and(Entry::is_written)
}
