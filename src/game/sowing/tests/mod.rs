mod combinations;

mod positions;
mod words;

use itertools::Itertools;

use super::build::build;
use super::state::{Action, Phase, State};
use super::{FAMILY, Sowing};
use crate::game::cases::{Sample, legal, named};
use crate::game::{Game, Turn};
use crate::rule::Unplayable;

/// The holes run a1 b1 c1 c2 b2 a2.
const SMALL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="holes",columns=3,rows=2}; counters=2; direction=anticlockwise; win=most"#,
};

/// The small game, with these rules changed.
fn try_game(rules: &str) -> Result<Sowing, Unplayable> {
    build(&SMALL.settings(rules))
}

fn action(game: &Sowing, state: &State, notation: &str) -> Action {
    named(game, state, notation)
        .unwrap_or_else(|| panic!("{notation} is not legal in {}", summary(game, state)))
}

/// Plays `moves` from the start, or from these counts with South to move.
fn played(rules: &str, counts: &str, moves: &str) -> (Sowing, State) {
    let mut game = try_game(rules).unwrap();
    let mut state = game.start();
    if !counts.is_empty() {
        for (hole, count) in state.counters.iter_mut().zip(counts.split(' ')) {
            *hole = count.parse().unwrap();
        }
        game.total = state.counters.iter().sum();
        (state.phase, state.turns, state.choices) = (Phase::Sowing, 2, game.sowable(&state, 0));
    }
    for notation in moves.split_whitespace() {
        let action = action(&game, &state, notation);
        game.apply(&mut state, action);
    }
    (game, state)
}

/// The holes, the stores, and the legal actions or the outcome.
fn summary(game: &Sowing, state: &State) -> String {
    let holes = game
        .layout
        .all
        .iter()
        .map(|hole| state.count(hole))
        .join(" ");
    let next = match game.turn(state) {
        Turn::Over(outcome) => format!("{outcome:?}"),
        _ => legal(game, state)
            .into_iter()
            .map(|(notation, _)| notation)
            .join(" "),
    };
    format!("{holes}|{} {}|{next}", state.stored(0), state.stored(1))
}
