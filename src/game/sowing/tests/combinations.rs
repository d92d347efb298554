//! Whatever rules a scholar puts together, the game can be played and told.

use itertools::Itertools;

use super::{FAMILY, legal, played, try_game};
use crate::game::{Explain, Game, Random, Spot, Turn};
use crate::rule::Kind;

fn random_rules(random: &mut Random) -> String {
    let (rows, circuit) = random
        .pick(&[(2, "whole-board"), (2, "whole-board"), (4, "own-rows")])
        .unwrap();
    let mut rules = String::new();
    for rule in FAMILY.rules {
        let value = match rule.kind {
            _ if random.below(3) > 0 => continue,
            Kind::Flag { .. } => (random.below(2) == 0).to_string(),
            Kind::Choice(choices) => random.pick(choices).unwrap().0.to_owned(),
            Kind::Number { min, max, .. } => (min + random.below(30) as i64).min(max).to_string(),
            Kind::Numbers { .. } => format!("[{}, {}]", 1 + random.below(4), 1 + random.below(4)),
            _ => continue,
        };
        rules += &format!("{}={value};", rule.name);
    }
    let rare = [
        "few-left=3",
        "saving-store=2",
        "filled-holes=2",
        r#"opening-holes=["b1"]"#,
        r#"opening-moves=[["a1", "b2"]]"#,
        "",
    ];
    let (columns, counters) = (2 + random.below(4), 1 + random.below(6));
    format!(
        r#"relay-limit=20; {rules} board={{shape="holes",columns={columns},rows={rows}}}; circuit={circuit}; counters={counters}; {}"#,
        random.pick(&rare).unwrap()
    )
}

#[test]
fn any_rules_that_build_keep_their_counters_and_explain_every_move() {
    let mut random = Random::new(1, 0);
    let mut built = 0;
    for _ in 0..700 {
        let rules = random_rules(&mut random);
        let Ok(game) = try_game(&rules) else { continue };
        built += 1;
        let mut state = game.start();
        for _ in 0..40 {
            if matches!(game.turn(&state), Turn::Over(_)) {
                assert!(!game.ending(&state).rules.is_empty(), "{rules}");
                break;
            }
            let (actions, action) = (
                legal(&game, &state),
                game.random_action(&state, &mut random, &mut Vec::new())
                    .unwrap(),
            );
            assert!(actions.iter().any(|own| own.1 == action), "{rules}");
            assert!(actions.iter().map(|own| &own.0).all_unique(), "{rules}");
            let stages = game
                .stages(&state, action)
                .into_iter()
                .map(|stage| stage.account);
            let refusal = game.refusal(&state, Spot::Point(random.below(4) as u8), None);
            for account in stages.chain([game.account(&state, action), refusal]) {
                assert!(
                    account.text.ends_with('.') && !account.rules.is_empty(),
                    "{rules}: {account:?}"
                );
                assert!(
                    account.rules.iter().all(|rule| FAMILY.rule(rule).is_some()),
                    "{account:?}"
                );
            }
            game.apply(&mut state, action);
            assert_eq!(state.counters.iter().sum::<u8>(), game.total, "{rules}");
            assert!(game.evaluate(&state, 0).abs() < 1.0, "{rules}");
        }
    }
    assert!(built > 250, "only {built} games were built");
}

#[test]
fn holes_are_found_by_their_count_on_the_largest_board() {
    let (game, mut state) = played(
        r#"board={shape="holes",columns=24,rows=4}; circuit=own-rows"#,
        "",
        "",
    );
    let mut random = Random::new(2, 0);
    for holes in [12, 16, 17, 32, 33, 96] {
        state
            .counters
            .fill_with(|| random.pick(&[0, 1, 2, 128, 129, 255]).unwrap());
        let among = || game.layout.all.iter().take(holes);
        for count in [0, 1, 128] {
            let plainly = among().filter(|&hole| state.count(hole) == count).collect();
            assert_eq!(state.holding(among().collect(), count), plainly);
        }
    }
}
