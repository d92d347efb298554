//! How moves and refusals are told.

use super::{action, played};
use crate::game::{Explain, Game, Spot};

#[test]
fn a_relay_is_told_lap_by_lap_with_the_board_after_each() {
    let (game, mut state) = played("relay=last-hole; passing-counts=[4]", "1 1 3 1 0 0", "");
    let action = action(&game, &state, "a1");
    assert_eq!(
        game.account(&state, action).text,
        "South sows anticlockwise from a1, and the move runs for 3 laps, ending in a2. South captures 4 counters. An empty hole ends the move."
    );
    let stages = game.stages(&state, action);
    let texts: Vec<&str> = stages
        .iter()
        .map(|stage| stage.account.text.as_str())
        .collect();
    assert_eq!(
        texts,
        [
            "South lifts 1 counter from a1 and sows anticlockwise into b1. The last counter makes 2 in b1. The move goes on from b1.",
            "South lifts 2 counters from b1 and sows anticlockwise into c1 and c2. On the way, South captures 4 counters from c1. The last counter makes 2 in c2. The move goes on from c2.",
            "South lifts 2 counters from c2 and sows anticlockwise into b2 and a2. The last counter finds a2 empty. An empty hole ends the move.",
        ]
    );
    let stacks = stages[1]
        .scene
        .stacks
        .iter()
        .map(|stack| (game.board.name(stack.point), stack.count));
    assert_eq!(Vec::from_iter(stacks), [("c2", 2)]);
    assert!(stages[1].account.rules.contains(&"passing-counts"));
    game.apply(&mut state, action);
    assert_eq!(game.relay_laps(&state), 2);
}

#[test]
fn the_end_of_a_round_is_not_called_the_end_of_play() {
    for (rounds, words) in [
        ("one", "so play ends."),
        ("win-holes", "so the round ends."),
    ] {
        let (game, state) = played(&format!("rounds={rounds}"), "1 5 6 0 0 0", "");
        let text = game.account(&state, action(&game, &state, "a1")).text;
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_refusal_names_the_rule_that_bars_the_hole() {
    for (rules, counts, hole, rule) in [
        (
            "single-counters=false",
            "1 2 0 1 0 0",
            "a1",
            "single-counters",
        ),
        ("barred-counts=[3]", "1 3 0 1 0 0", "b1", "barred-counts"),
        ("feeding=when-starved", "1 0 1 0 0 0", "a1", "feeding"),
        (r#"opening-holes=["c1"]"#, "", "a1", "opening-holes"),
        (r#"opening-moves=[["a1", "c1"]]"#, "", "a1", "opening-moves"),
        ("opening=two-holes", "", "c1", "opening"),
    ] {
        let (game, state) = played(rules, counts, "");
        let spot = Spot::Point(game.board.point(hole).unwrap());
        assert_eq!(game.refusal(&state, spot, None).rules[0], rule);
    }
}
