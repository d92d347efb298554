//! The parts of races, tables games and games on points, each in a small game.

use super::bundled::summary;
use super::{files, game, legal, next, played};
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

fn with_steps(family: &str, steps: &str) -> Ruleset {
    let text = base(family).replace(
        "stop-chain.described.value = false",
        "stop-chain.described.value = true",
    );
    let head = "[custom.own]\ntitle = 'Ours'\ntopic = 'movement'";
    Ruleset::parse(&format!("{text}\n{head}\ndescribed.steps = [{steps}]")).unwrap()
}

fn next_after(family: &str, steps: &str, position: &str, moves: &str) -> String {
    let game = game(&with_steps(family, steps), None, &[]);
    let state = played(&game, game.set_up(position, 1, 9), moves);
    state.map_or_else(|refused| refused, |state| next(&game, &state))
}

#[test]
fn a_deadlock_is_judged_by_the_moves_that_the_steps_leave() {
    let free = "l2,l1";
    let ban =
        |condition: &str| format!("{{ when = 'choice', if = '{condition}', then = 'forbid' }}");
    let after = |steps: &str, position| next_after("tables", steps, position, "t1_2 pass");
    assert_eq!(after(&ban("1 = 1"), free), "Draw");
    assert_eq!(after("{ when = 'reach', then = 'stay' }", free), "Draw");
    for open in [
        ban("amount < 6"),
        ban("is(mover, player(1))"),
        ban("any(amount < 6, is(mover, player(2)))"),
        ban("turn < 50"),
        ban("tally(n) < 50") + ", { when = 'turn-end', then = 'add(n, 1)' }",
    ] {
        assert_eq!(after(&open, free), "1: 21 actions", "{open}");
    }
    let match_point = ban("1 = 1") + ", { when = 'round-end', then = 'win(player(2))' }";
    assert_eq!(after(&match_point, free), "Win(1)");
    // Each side has a piece to enter, and every point for it is closed.
    let locked = "hand l1*2 k1*2 j1*2 i1*2 h1*2 g1*2,hand l2*2 k2*2 j2*2 i2*2 h2*2 g2*2";
    assert_eq!(after(&ban("turn < 50"), locked), "Draw");
    let way_out = "{ when = 'reach', if = 'amount = 6', then = 'may-go(7)' }";
    assert_eq!(after(way_out, locked), "1: 21 actions");
}

#[test]
fn a_turn_ends_when_the_steps_forbid_every_further_hop() {
    let steps =
        "{ when = 'choice', if = 'moves > 0', then = 'forbid' }, { when = 'stuck', then = 'draw' }";
    assert_eq!(
        next_after("leaping", steps, "a1,b2 d4", "a1-c3"),
        "1: d4-b2"
    );
    let idle = "{ when = 'choice', if = 'moves > 1', then = 'forbid' }";
    assert_eq!(
        next_after("leaping", idle, "a1,b2 d4", "a1-c3"),
        "0: c3-e5 stop"
    );
}

#[test]
fn a_default_reason_does_not_speak_for_the_custom_rules() {
    let ruleset = with_steps("tables", "{ when = 'stuck', then = 'lose(mover)' }");
    let assumed = ruleset.entry("deadlock").unwrap().assumed.as_ref().unwrap();
    assert!(
        assumed
            .why
            .starts_with("Outside its custom rules, the ruleset records nothing")
    );
}
