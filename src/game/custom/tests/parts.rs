//! The parts of races, tables games and games on points, each in a small game.

use super::bundled::summary;
use super::{files, game, legal, played};
use crate::game::{Explain, Game, Random};
use crate::ruleset::Ruleset;

fn base(name: &str) -> &'static str {
    match name {
        "race" => include_str!("parts/lane.toml"),
        "tables" => include_str!("../../../../tests/rulesets/backgammon.toml"),
        "hunt" => include_str!("../../../../tests/rulesets/bagh-chal.toml"),
        "leaping" => include_str!("../../../../tests/rulesets/english-draughts.toml"),
        _ => include_str!("../../../../tests/rulesets/nine-mens-morris.toml"),
    }
}

/// Each case is `family / when / if / then / position / moves`, with semicolons in the lists, and a line with the result.
#[test]
fn each_part_changes_a_position_as_it_says_and_is_told() {
    let cases = files("src/game/custom/tests/parts", "txt").concat();
    let (mut lines, mut wrong) = (cases.lines(), Vec::new());
    while let (Some(head), Some(expected)) = (lines.next(), lines.next()) {
        let fields: Vec<&str> = head.split(" /").map(str::trim).collect();
        let list =
            |index: usize| Vec::from_iter(fields[index].split(';').filter(|item| !item.is_empty()));
        let steps = format!(
            "{{ when = {:?}, if = {:?}, then = {:?} }}",
            fields[1],
            list(2),
            list(3)
        );
        let text = format!(
            "{}\n[custom.own]\ntitle = 'Ours'\ntopic = 'movement'\ndescribed.steps = {steps}",
            base(fields[0])
        );
        let ruleset = Ruleset::parse(&text).expect(head);
        let [with, without] = [&[][..], &["own=off"]].map(|switches| {
            let game = game(&ruleset, None, switches);
            let state = played(&game, game.set_up(fields[4], 1, 9), fields[5]);
            state.map_or_else(|refused| refused, |state| summary(&game, &state))
        });
        if with != expected || with == without {
            wrong.push(format!("{head}\n{with}"));
        }
        let (game, mut random) = (game(&ruleset, None, &[]), Random::new(1, 0));
        let mut state = game.set_up(fields[4], 1, 9);
        for _ in 0..40 {
            let Some((_, action)) = legal(&game, &state)
                .into_iter()
                .max_by_key(|_| random.bits())
            else {
                break;
            };
            let told = game.account(&state, action);
            assert!(
                told.text.ends_with('.') && !told.rules.is_empty(),
                "{head}: {told:?}"
            );
            game.apply(&mut state, action);
        }
    }
    assert!(
        wrong.is_empty(),
        "These are the results:\n{}",
        wrong.join("\n")
    );
}
