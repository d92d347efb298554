//! What cited addresses rest on, and so must never change. Lines are only ever added to `tests/released`.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;

use super::rulesets;
use crate::game::{Explain, FAMILIES, Outcome, Random, Turn, with_game};
use crate::rule::{Kind, Need, Rule};
use crate::ruleset::{Reading, Ruleset, Variant};
use crate::text::anchor::fingerprint;

#[track_caller]
fn assert_lines(file: &str, released: &str, found: &[String]) {
    let released: BTreeSet<&str> = released
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let found: BTreeSet<&str> = found.iter().map(String::as_str).collect();
    let lost = released.difference(&found).join("\n");
    assert!(
        lost.is_empty(),
        "Cited addresses rely on these lines, which no longer hold. See the head of {file}.\n{lost}"
    );
    let new = found.difference(&released).join("\n");
    assert!(new.is_empty(), "Add these lines to {file}:\n{new}");
}

/// What a rule is where a file leaves it out, and then the values that it takes.
fn promises(rule: &Rule) -> Vec<String> {
    let need = match rule.need {
        Need::Required => "required".to_owned(),
        Need::Silent(value) => format!("silent {value}"),
        Need::Convention { value, .. } => format!("assumed {value}"),
    };
    let values = match rule.kind {
        Kind::Choice(choices) => choices
            .iter()
            .map(|(name, _)| format!("takes {name}"))
            .collect(),
        Kind::Number { min, max, .. } | Kind::Numbers { min, max, .. } => {
            vec![format!("takes {min} to {max}")]
        }
        _ => Vec::new(),
    };
    [vec![need], values].concat()
}

#[test]
fn every_rule_keeps_its_name_its_default_and_its_values() {
    let rules = FAMILIES
        .iter()
        .flat_map(|family| family.rules.iter().map(|rule| (family.name, rule)));
    let lines = rules.flat_map(|(family, rule)| {
        promises(rule)
            .into_iter()
            .map(move |promise| format!("{family} {} {promise}", rule.name))
    });
    assert_lines(
        "tests/released/rules.txt",
        include_str!("../../../tests/released/rules.txt"),
        &lines.collect_vec(),
    );
}

/// A random game, with every move that was open and the position at its end.
///
/// Moves are drawn by their notation, so an engine is free to list them in another order.
fn playthrough<G: Explain>(game: &G, seed: u64, most: usize) -> String {
    let (mut state, mut random) = (game.start(), Random::new(seed, 0));
    let (mut told, mut actions) = (String::new(), Vec::new());
    for _ in 0..most {
        let action = match game.turn(&state) {
            Turn::Over(outcome) => {
                told += &match outcome {
                    Outcome::Win(side) => format!("won by {side}"),
                    Outcome::Draw => "drawn".to_owned(),
                    Outcome::Unfinished => "unfinished".to_owned(),
                };
                break;
            }
            Turn::Chance(_) => game.random_listed_action(&state, &mut random, &mut actions),
            Turn::Choice(side) => {
                actions.clear();
                game.actions(&state, &mut actions);
                let named = actions
                    .iter()
                    .map(|&action| (game.notation(&state, action), action));
                let open = named
                    .sorted_by(|one, other| one.0.cmp(&other.0))
                    .collect_vec();
                told += &format!("{side}: {} ", open.iter().map(|(name, _)| name).join(" "));
                Some(open[random.below(open.len())].1)
            }
        }
        .unwrap();
        told += &format!("{}\n", game.notation(&state, action));
        game.apply(&mut state, action);
    }
    let stacks = game.scene(&state).stacks.into_iter().map(|stack| {
        let (point, side) = (game.board().name(stack.point), stack.side.iter().join(""));
        format!(" {point} {side} {} {}", stack.count, stack.promoted)
    });
    told + &stacks.sorted().join("")
}

/// One fingerprint for a game of each reading, and one for a shorter game of each value that the file offers.
fn fingerprints(ruleset: &Ruleset) -> [String; 2] {
    let played = |variant: &Variant, seed, most| with_game!(&ruleset.game(variant).unwrap(), game => playthrough(game, seed, most));
    let mut readings = (0..)
        .zip(Reading::ALL)
        .map(|(seed, reading)| played(&reading.into(), seed, 500));
    let rivals = ruleset
        .entries()
        .iter()
        .flat_map(|entry| crate::play::switches::rivals(ruleset, &Default::default(), entry));
    let switched = rivals
        .filter(|(_, variant)| !variant.switches().is_empty())
        .map(|(_, variant)| played(&variant, 3, 80));
    [readings.join("\n"), switched.sorted().join("\n")].map(|games| fingerprint(&games))
}

#[test]
fn every_bundled_revision_is_still_there_and_plays_as_it_did() {
    let line = |ruleset: &Ruleset| {
        format!(
            "{} {} {}",
            ruleset.id(),
            ruleset.revision(),
            fingerprints(ruleset).join(" ")
        )
    };
    let all = ["evidence", "superseded"].into_iter().flat_map(rulesets);
    let lines: Vec<String> = Vec::from_iter(all).par_iter().map(line).collect();
    assert_lines(
        "tests/released/revisions.txt",
        include_str!("../../../tests/released/revisions.txt"),
        &lines,
    );
}
