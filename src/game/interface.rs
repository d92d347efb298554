//! What search and simulation need from a game. Nothing here may allocate.

use std::fmt::Debug;
use std::hash::Hash;

use super::Random;
use super::Side;

/// One of two sides, as an index into a pair.
#[inline]
pub fn seat(side: Side) -> usize {
    usize::from(side & 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// This side chooses an action. It always has one, if only a pass.
    Choice(Side),
    /// This side throws, and chance chooses the action.
    Chance(Side),
    Over(Outcome),
}

impl Turn {
    /// The side that is to move or to throw.
    #[inline]
    pub fn mover(self) -> Option<Side> {
        match self {
            Turn::Choice(side) | Turn::Chance(side) => Some(side),
            Turn::Over(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Won by the team that this side leads: see [`Game::team`].
    Win(Side),
    Draw,
    /// Cut short by a limit of ours, not by a rule of the game.
    Unfinished,
}

/// The rules under one reading: built once, and never changed by play.
pub trait Game: Send + Sync {
    /// Equal states must have the same future.
    type State: Copy + Eq + Hash + Debug + Send + Sync;
    type Action: Copy + Eq + Debug + Send + Sync;

    fn sides(&self) -> Side {
        2
    }

    /// The first side of the team that `side` plays in.
    fn team(&self, side: Side) -> Side {
        side
    }

    /// The value of the rule `action-limit`. States do not count actions: whoever
    /// drives the game stops it, unfinished, after this many choices.
    fn action_limit(&self) -> u32;

    fn start(&self) -> Self::State;

    fn turn(&self, state: &Self::State) -> Turn;

    /// Appends the legal actions, or the possible throws, in a fixed order. Only for a game that is not over.
    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>);

    /// How likely a throw is. The throws of one state sum to 1.
    fn probability(&self, _state: &Self::State, _throw: Self::Action) -> f64 {
        1.0
    }

    /// Plays an action that [`Game::actions`] gave for this state.
    fn apply(&self, state: &mut Self::State, action: Self::Action);

    /// Any legal action with equal chance, or a throw by its probability. Only for a game that is not over.
    ///
    /// An engine may override this to choose without listing. `scratch` is room to list in.
    #[inline]
    fn random_action(
        &self,
        state: &Self::State,
        random: &mut Random,
        scratch: &mut Vec<Self::Action>,
    ) -> Option<Self::Action> {
        self.random_listed_action(state, random, scratch)
    }

    /// The plain way to do [`Game::random_action`], which faster ways fall back on and are tested against.
    #[inline]
    fn random_listed_action(
        &self,
        state: &Self::State,
        random: &mut Random,
        scratch: &mut Vec<Self::Action>,
    ) -> Option<Self::Action> {
        scratch.clear();
        self.actions(state, scratch);
        if !matches!(self.turn(state), Turn::Chance(_)) {
            return random.pick(scratch);
        }
        let drawn = random.throw(scratch.len(), |throw| {
            self.probability(state, scratch[throw])
        });
        Some(scratch[drawn?])
    }

    /// A guess at how an unfinished game stands for `side`'s team, from -1 (lost) to 1 (won).
    fn evaluate(&self, state: &Self::State, side: Side) -> f32;

    /// How many pieces or counters all sides have captured so far.
    fn captures(&self, state: &Self::State) -> u32;

    /// How many laps have been sown so far beyond the first of each move, for a move is one action however long.
    fn relay_laps(&self, _state: &Self::State) -> u32 {
        0
    }
}
