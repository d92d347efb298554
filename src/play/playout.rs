//! Whole games between computer players.

use super::Player;
use super::search::Search;
use crate::game::{Game, Outcome, Random, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    pub outcome: Outcome,
    /// Choices, forced ones and passes included. Throws are not counted.
    pub actions: u32,
    pub captures: u32,
    pub relay_laps: u32,
}

/// Plays games one after another in the same memory. Keep one for each thread.
pub struct Playouts<'a, G: Game> {
    game: &'a G,
    scratch: Vec<G::Action>,
    search: Search<'a, G>,
}

impl<'a, G: Game> Playouts<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Playouts {
            game,
            scratch: Vec::with_capacity(1024),
            search: Search::new(game),
        }
    }

    /// Game number `index` of a seed, which is always the same game. `players` are by side, and repeat if too few.
    pub fn play(&mut self, players: &[Player], seed: u64, index: u64) -> Playout {
        let (game, scratch, search) = (self.game, &mut self.scratch, &mut self.search);
        let random = Random::new(seed, index);
        if players.iter().all(|&player| player == Player::Random) {
            return run(game, random, |state, _, random| {
                game.random_action(state, random, scratch)
            });
        }
        run(game, random, |state, turn, random| match turn {
            Turn::Choice(side)
                if let Player::Search { nodes } = players[usize::from(side) % players.len()] =>
            {
                search.choose(state, nodes, None, random)
            }
            _ => game.random_action(state, random, scratch),
        })
    }
}

#[inline]
fn run<G: Game>(
    game: &G,
    mut random: Random,
    mut choose: impl FnMut(&G::State, Turn, &mut Random) -> Option<G::Action>,
) -> Playout {
    let (mut state, mut actions, limit) = (game.start(), 0, game.action_limit());
    let outcome = loop {
        let turn = game.turn(&state);
        if let Turn::Over(outcome) = turn {
            break outcome;
        }
        if actions == limit {
            break Outcome::Unfinished;
        }
        let Some(action) = choose(&state, turn, &mut random) else {
            break Outcome::Unfinished;
        };
        actions += u32::from(matches!(turn, Turn::Choice(_)));
        game.apply(&mut state, action);
    };
    Playout {
        outcome,
        actions,
        captures: game.captures(&state),
        relay_laps: game.relay_laps(&state),
    }
}
