//! The known counts of two alignment games, from their ruleset files.

use super::game;
use crate::game::{Game, Outcome, Turn, with_game};
use crate::play::perft;

const MORRIS: &str = include_str!("../../../tests/rulesets/nine-mens-morris.toml");
const TIC_TAC_TOE: &str = include_str!("../../../tests/rulesets/tic-tac-toe.toml");

#[test]
fn nine_mens_morris_has_its_known_number_of_openings() {
    let counts = with_game!(&game(MORRIS, &[]), game => perft(game, 5));
    assert_eq!(counts, [24, 552, 12_144, 255_024, 5_100_480]);
}

/// Adds up the first side's wins, the second's, and the draws.
fn tally<G: Game>(game: &G, state: &G::State, results: &mut [u32; 3]) {
    let mut actions = Vec::new();
    match game.turn(state) {
        Turn::Over(Outcome::Win(side)) => results[usize::from(side)] += 1,
        Turn::Over(_) => results[2] += 1,
        _ => game.actions(state, &mut actions),
    }
    for action in actions {
        let mut next = *state;
        game.apply(&mut next, action);
        tally(game, &next, results);
    }
}

#[test]
fn tic_tac_toe_has_its_known_wins_and_draws() {
    let mut results = [0; 3];
    with_game!(&game(TIC_TAC_TOE, &[]), game => tally(game, &game.start(), &mut results));
    assert_eq!(results, [131_184, 77_904, 46_080]);
}
