//! A game and its current state behind one interface, so that replays and pages need not know the family.

use std::time::Instant;

use super::search::Search;
use super::{Legal, Player};
use crate::game::{
    Account, AnyGame, Board, Explain, Random, Scene, Side, Spot, Stage, Turn, with_game,
};

/// Actions go by their notation.
pub trait Table {
    fn board(&self) -> &Board;
    fn scene(&self) -> Scene;
    fn sides(&self) -> Side;
    fn team(&self, side: Side) -> Side;
    fn action_limit(&self) -> u32;
    fn turn(&self) -> Turn;
    fn legal(&self) -> Vec<Legal>;
    /// Plays the action if it is legal, and says how many there were to choose from.
    fn play(&mut self, notation: &str) -> Option<(Legal, usize)>;
    /// What a player would do, or with no choice to make, how the dice fall.
    fn propose(
        &self,
        player: Player,
        deadline: Option<Instant>,
        random: &mut Random,
    ) -> Option<String>;
    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account;
    fn notice(&self) -> Option<Account>;
    /// The position before the action with this index, or else the present one.
    fn scene_before(&self, index: usize) -> Scene;
    fn stages(&self, index: usize) -> Vec<Stage>;
    fn evaluate(&self, side: Side) -> f32;
    fn ending(&self) -> Account;
}

pub fn set_up(any: &AnyGame) -> Box<dyn Table + '_> {
    with_game!(any, game => Box::new(Seated::new(game)))
}

struct Seated<'a, G: Explain> {
    game: &'a G,
    state: G::State,
    /// Each action, and the state before it.
    past: Vec<(G::State, G::Action)>,
}

impl<'a, G: Explain> Seated<'a, G> {
    fn new(game: &'a G) -> Self {
        Seated {
            game,
            state: game.start(),
            past: Vec::new(),
        }
    }

    fn actions(&self) -> Vec<G::Action> {
        let mut actions = Vec::new();
        if !matches!(self.turn(), Turn::Over(_)) {
            self.game.actions(&self.state, &mut actions);
        }
        actions
    }

    fn explained(&self, action: G::Action) -> Legal {
        let (game, state) = (self.game, &self.state);
        Legal {
            notation: game.notation(state, action),
            gesture: game.gesture(state, action),
            account: game.account(state, action),
            probability: matches!(self.turn(), Turn::Chance(_))
                .then(|| game.probability(state, action)),
        }
    }
}

impl<G: Explain> Table for Seated<'_, G> {
    fn board(&self) -> &Board {
        self.game.board()
    }

    fn scene(&self) -> Scene {
        self.game.scene(&self.state)
    }

    fn sides(&self) -> Side {
        self.game.sides()
    }

    fn team(&self, side: Side) -> Side {
        self.game.team(side)
    }

    fn action_limit(&self) -> u32 {
        self.game.action_limit()
    }

    fn turn(&self) -> Turn {
        self.game.turn(&self.state)
    }

    fn legal(&self) -> Vec<Legal> {
        self.actions()
            .into_iter()
            .map(|action| self.explained(action))
            .collect()
    }

    fn play(&mut self, notation: &str) -> Option<(Legal, usize)> {
        let actions = self.actions();
        let &action = actions
            .iter()
            .find(|&&action| self.game.notation(&self.state, action) == notation)?;
        let played = self.explained(action);
        self.past.push((self.state, action));
        self.game.apply(&mut self.state, action);
        Some((played, actions.len()))
    }

    fn propose(
        &self,
        player: Player,
        deadline: Option<Instant>,
        random: &mut Random,
    ) -> Option<String> {
        let action = match (self.turn(), player) {
            (Turn::Over(_), _) => None,
            (Turn::Choice(_), Player::Search { nodes }) => {
                Search::new(self.game).choose(&self.state, nodes, deadline, random)
            }
            // Not the engine's own fast way, which may be tuned without changing any address.
            _ => self
                .game
                .random_listed_action(&self.state, random, &mut Vec::new()),
        };
        Some(self.game.notation(&self.state, action?))
    }

    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account {
        self.game.refusal(&self.state, from, to)
    }

    fn notice(&self) -> Option<Account> {
        self.game.notice(&self.state)
    }

    fn scene_before(&self, index: usize) -> Scene {
        let state = self.past.get(index).map_or(&self.state, |(state, _)| state);
        self.game.scene(state)
    }

    fn stages(&self, index: usize) -> Vec<Stage> {
        let past = self.past.get(index);
        past.map(|(state, action)| self.game.stages(state, *action))
            .unwrap_or_default()
    }

    fn evaluate(&self, side: Side) -> f32 {
        self.game.evaluate(&self.state, side)
    }

    fn ending(&self) -> Account {
        self.game.ending(&self.state)
    }
}
