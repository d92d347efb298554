//! Whole games between computer players.

use super::Player;
use super::search::Search;
use crate::game::{AnyGame, Game, Outcome, Random, Turn, with_game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    pub outcome: Outcome,
    /// Choices, forced ones and passes included. Throws are not counted.
    pub actions: u32,
    pub captures: u32,
    pub relay_laps: u32,
}

/// Plays games one after another in the same memory. Keep one for each thread.
pub struct Playouts<'a>(Box<Play<'a>>);

type Play<'a> = dyn FnMut(&[Player], Random) -> Playout + 'a;

impl<'a> Playouts<'a> {
    pub fn new(any: &'a AnyGame) -> Self {
        Playouts(with_game!(any, game => {
            let (mut search, mut scratch) = (Search::new(game), Vec::new());
            Box::new(move |players: &[Player], random| run(game, players, random, &mut search, &mut scratch))
        }))
    }

    /// Game number `index` of a seed, which is always the same game. `players` are by side, and repeat if too few.
    pub fn play(&mut self, players: &[Player], seed: u64, index: u64) -> Playout {
        (self.0)(players, Random::new(seed, index))
    }
}

fn run<G: Game>(
    game: &G,
    players: &[Player],
    mut random: Random,
    search: &mut Search<G>,
    scratch: &mut Vec<G::Action>,
) -> Playout {
    let (mut state, mut actions, limit) = (game.start(), 0, game.action_limit());
    let searches = players.iter().any(|&player| player != Player::Random);
    let outcome = loop {
        let turn = game.turn(&state);
        if let Turn::Over(outcome) = turn {
            break outcome;
        }
        if actions == limit {
            break Outcome::Unfinished;
        }
        let action = if searches
            && let Turn::Choice(side) = turn
            && let Player::Search { nodes } = players[usize::from(side) % players.len()]
        {
            // On copies, so that random play can keep its own in registers.
            let mut lots = random.clone();
            let chosen = search.choose(&{ state }, nodes, None, &mut lots);
            random = lots;
            chosen
        } else {
            game.random_action(&state, &mut random, scratch)
        };
        let Some(action) = action else {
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
