//! One game of an experiment: with an opening of its own, and a mark by which a repeat is known.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;

use crate::game::{AnyGame, Game, Outcome, Random, Side, Turn, with_game};
use crate::play::{Player, Search};

pub const MOST_SIDES: usize = 8;
/// An opening lasts until it could have gone in this many ways.
const VARIETY: usize = 20_000;
/// How many chance moves are tried before the player's own choice is played.
const TRIES: usize = 4;
/// How much worse than the player's own choice an opening move may look, where a win is 1 and a loss is -1.
const TOLERANCE: f32 = 0.15;
/// A random game is known by so many positions and its end, since all of them would take longer than the game.
const MARKED_STEPS: u32 = 48;

pub type Pace<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

#[derive(Clone, Debug)]
pub struct Played {
    pub outcome: Outcome,
    /// The teams in the order in which they first moved.
    pub movers: ArrayVec<Side, MOST_SIDES>,
    /// Choices, forced ones and passes included. Throws are not counted.
    pub actions: u32,
    pub captures: u32,
    /// Equal for games that went through the same positions.
    pub line: u64,
}

impl Played {
    /// Game number `index` of a seed, which is always the same game.
    pub fn of(
        any: &AnyGame,
        player: Player,
        seed: u64,
        index: u64,
        pace: Pace,
    ) -> ControlFlow<(), Self> {
        pace()?;
        let random = Random::new(seed, index);
        with_game!(any, game => Match {
            game,
            player,
            search: Search::new(game),
            scratch: Vec::new(),
            random,
            pace,
        }
        .play())
    }
}

struct Match<'a, G: Game> {
    game: &'a G,
    player: Player,
    search: Search<'a, G>,
    scratch: Vec<G::Action>,
    random: Random,
    pace: Pace<'a>,
}

impl<G: Game> Match<'_, G> {
    fn play(&mut self) -> ControlFlow<(), Played> {
        let (game, searches) = (self.game, self.player != Player::Random);
        let (mut state, mut line, mut movers) =
            (game.start(), DefaultHasher::new(), ArrayVec::new());
        let (mut actions, mut steps, mut variety) = (0, 0, 1);
        let outcome = loop {
            let turn = game.turn(&state);
            if let Turn::Over(outcome) = turn {
                break outcome;
            }
            if actions == game.action_limit() {
                break Outcome::Unfinished;
            }
            let is_opening = searches && variety < VARIETY;
            if is_opening {
                self.scratch.clear();
                game.actions(&state, &mut self.scratch);
                variety *= self.scratch.len();
            }
            let action = match (turn, self.player) {
                (Turn::Choice(side), Player::Search { nodes }) if is_opening => {
                    self.opening_move(&state, side, nodes)?
                }
                _ => self.own_move(&state, turn)?,
            };
            let Some(action) = action else {
                break Outcome::Unfinished;
            };
            if let Turn::Choice(side) = turn {
                actions += 1;
                if !movers.contains(&game.team(side)) && !movers.is_full() {
                    movers.push(game.team(side));
                }
            }
            game.apply(&mut state, action);
            steps += 1;
            if searches || steps <= MARKED_STEPS {
                state.hash(&mut line);
            }
        };
        (state, steps).hash(&mut line);
        Continue(Played {
            outcome,
            movers,
            actions,
            captures: game.captures(&state),
            line: line.finish(),
        })
    }

    #[inline]
    fn own_move(&mut self, state: &G::State, turn: Turn) -> ControlFlow<(), Option<G::Action>> {
        Continue(match (turn, self.player) {
            (Turn::Choice(_), Player::Search { nodes }) => {
                (self.pace)()?;
                self.search.choose(state, nodes, None, &mut self.random)
            }
            _ => self.chance_move(state),
        })
    }

    #[inline]
    fn chance_move(&mut self, state: &G::State) -> Option<G::Action> {
        (self.game).random_action(state, &mut self.random, &mut self.scratch)
    }

    /// A move drawn by lot, unless the player sees it to be a blunder: else the lot would decide the game.
    fn opening_move(
        &mut self,
        state: &G::State,
        side: Side,
        nodes: u32,
    ) -> ControlFlow<(), Option<G::Action>> {
        let own = self.own_move(state, Turn::Choice(side))?;
        let mut own_worth = None;
        for _ in 0..TRIES {
            let drawn = self.chance_move(state);
            if drawn == own {
                break;
            }
            (self.pace)()?;
            let mut worth = |action: Option<G::Action>| {
                let mut after = *state;
                self.game.apply(&mut after, action?);
                Some(self.search.worth(&after, side, nodes))
            };
            own_worth = own_worth.or_else(|| worth(own));
            if worth(drawn).map(|worth| worth + TOLERANCE) >= own_worth {
                return Continue(drawn);
            }
        }
        Continue(own)
    }
}
