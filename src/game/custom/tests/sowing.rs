//! Steps inside a sowing move.

use itertools::Itertools;

use super::bundled::summary;
use super::{files, game, legal, played};
use crate::game::{AnyGame, Explain, Game, Random, Turn};
use crate::ruleset::{Ruleset, Variant};

const HEAD: &str = "[custom.own]\ntitle = 'Ours'\ntopic = 'movement'\nassumed.why = 'A test'";

/// The holes run a1 b1 c1 c2 b2 a2, with two counters in each.
fn small(rules: &str, steps: &str) -> Ruleset {
    let usual =
        "board={shape='holes',columns=3,rows=2}; counters=2; direction='anticlockwise'; win='most'";
    let rules = rules.split(';').chain(usual.split(';'));
    let rules = rules.filter_map(|rule| rule.trim().split_once('='));
    let rules = rules.unique_by(|(name, _)| *name);
    let mut rules = rules
        .map(|(name, value)| format!("{name}.assumed = {{ value = {value}, why = 'A test' }}"));
    let rules = rules.join("\n");
    let text = format!(
        "id = 'small'\ngame = 'Small'\nfamily = 'sowing'\n[rules]\n{rules}\n{HEAD}\nassumed.steps = [{steps}]"
    );
    Ruleset::parse(&text).unwrap_or_else(|faults| panic!("{steps}: {faults:?}"))
}

#[test]
fn each_part_changes_a_position_as_it_says() {
    let mut wrong = Vec::new();
    for case in files("src/game/custom/tests", "txt")[0]
        .trim()
        .split("\n\n")
        .skip(1)
    {
        let (head, steps, expected) = case.lines().collect_tuple().expect(case);
        let (rules, position, moves) = head.split('/').map(str::trim).collect_tuple().expect(case);
        let game = game(&small(rules, steps), None, &[]);
        let state = match position {
            "" => game.start(),
            _ => game.set_up(position, 1, 9),
        };
        let found = played(&game, state, moves).map_or_else(|no| no, |own| summary(&game, &own));
        if found != expected {
            wrong.push(format!("{case}\nbut found {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn what_a_step_does_is_told_in_the_lap_where_it_does_it() {
    let steps = "{ when = 'reach', if = 'in(here, at(c1))', then = 'skip' }, { when = 'lap-end', if = 'lap = 2', then = ['take(mover, here)', 'stop'] }";
    let game = game(&small("relay='last-hole'", steps), None, &[]);
    let (start, action) = (game.start(), legal(&game, &game.start())[0].1);
    let stages = game.stages(&start, action);
    assert_eq!(
        stages.iter().map(|own| &own.account.text).collect_vec(),
        [
            "South lifts 2 counters from a1 and sows anticlockwise into b1 and c2. The lap skips c1. The last counter makes 3 in c2. The move goes on from c2.",
            "South lifts 3 counters from c2 and sows anticlockwise into b2, a2 and a1. The last counter finds a1 empty. South captures 1 counter from a1. That ends the sowing.",
        ]
    );
    let account = game.account(&start, action);
    assert!(account.text.contains("South captures 1 counter from a1."));
    assert!(account.rules.contains(&"own"));
}

/// Steps that do nothing send a move the long way, counter by counter or lap by lap.
#[test]
fn idle_steps_leave_every_bundled_game_as_it_was() {
    let (texts, mut compared) = (files("evidence/rulesets/sowing", "toml"), 0);
    for (seed, text) in (0..).zip(texts.iter().filter(|text| !text.contains("[custom"))) {
        let event = ["drop", "lap-end"][seed as usize % 2];
        let steps = format!("assumed.steps = {{ when = '{event}', then = 'add(idle, 0)' }}");
        let wrapped = Ruleset::stored(&format!("{text}\n{HEAD}\n{steps}")).unwrap();
        let Ok(AnyGame::Sowing(plain)) = Ruleset::stored(text).unwrap().game(&Variant::default())
        else {
            panic!("{}", wrapped.id());
        };
        let (stepped, mut random) = (game(&wrapped, None, &[]), Random::new(seed, 0));
        let (mut one, mut other) = (plain.start(), stepped.start());
        for _ in 0..300 {
            assert_eq!(plain.turn(&one), stepped.turn(&other), "{}", wrapped.id());
            assert_eq!(plain.scene(&one), stepped.scene(&other), "{}", wrapped.id());
            if matches!(plain.turn(&one), Turn::Over(_)) {
                break;
            }
            let action = plain.random_action(&one, &mut random, &mut Vec::new());
            let notation = plain.notation(&one, action.unwrap());
            other = played(&stepped, other, &notation).expect(&notation);
            plain.apply(&mut one, action.unwrap());
            compared += 1;
        }
    }
    assert!(compared > 1000, "only {compared} moves were compared");
}

#[test]
fn every_recipe_of_the_manual_can_be_played() {
    let manual = include_str!("../../../../docs/reference/custom-rules.md").replace("\r\n", "\n");
    let recipes = manual.split("\nsteps = [").skip(1).collect_vec();
    assert!(recipes.len() > 4);
    for recipe in recipes {
        let (steps, _) = recipe.split_once("]\n").unwrap();
        game(&small("relay='last-hole'", steps), None, &[]).try_steps(50);
    }
}
