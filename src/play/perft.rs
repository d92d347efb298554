//! Counts every line of play to a depth, to check an engine against known figures.

use crate::game::{AnyGame, Game, Turn, with_game};

/// The number of action sequences of each length from 1 to `depth`. Each way that dice can fall is an action.
pub fn perft(any: &AnyGame, depth: usize) -> Vec<u64> {
    let mut counts = vec![0; depth];
    with_game!(any, game => count(game, &game.start(), &mut counts, &mut Vec::new()));
    counts
}

fn count<G: Game>(game: &G, state: &G::State, counts: &mut [u64], stack: &mut Vec<G::Action>) {
    let Some((here, deeper)) = counts.split_first_mut() else {
        return;
    };
    if matches!(game.turn(state), Turn::Over(_)) {
        return;
    }
    let base = stack.len();
    game.actions(state, stack);
    *here += (stack.len() - base) as u64;
    if !deeper.is_empty() {
        for index in base..stack.len() {
            let mut next = *state;
            game.apply(&mut next, stack[index]);
            count(game, &next, deeper, stack);
        }
    }
    stack.truncate(base);
}
