//! A game and its current state behind one interface, so that what is no inner loop is compiled once for all families.

use std::time::Instant;

use super::Legal;
use super::search::Search;
use crate::game::{
    Account, AnyGame, Explain, Gesture, Random, Scene, Side, Spot, Stage, Turn, with_game,
};

/// An action goes by its index among those that are open.
pub trait Table {
    fn turn(&self) -> Turn;
    /// How many actions are open: none in a game that is over.
    fn open(&self) -> usize;
    fn notation(&self, action: usize) -> String;
    fn gesture(&self, action: usize) -> Gesture;
    fn account(&self, action: usize) -> Account;
    fn probability(&self, throw: usize) -> f64;
    fn play(&mut self, action: usize);
    fn search(&self, nodes: u32, deadline: Instant, random: &mut Random) -> Option<usize>;
    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account;
    fn notice(&self) -> Option<Account>;
    fn ending(&self) -> Account;
    fn evaluate(&self, side: Side) -> f32;
    fn captures(&self) -> u32;
    /// The position after so many actions, or else the present one.
    fn scene_after(&self, played: usize) -> Scene;
    /// The parts of the action that followed so many others.
    fn stages(&self, played: usize) -> Vec<Stage>;
}

/// The game at its start.
pub fn table(any: &AnyGame) -> Box<dyn Table + '_> {
    with_game!(any, game => Box::new(Seated::new(game)))
}

impl dyn Table + '_ {
    pub fn scene(&self) -> Scene {
        self.scene_after(usize::MAX)
    }

    pub fn explained(&self, action: usize) -> Legal {
        Legal {
            notation: self.notation(action),
            gesture: self.gesture(action),
            account: self.account(action),
            probability: matches!(self.turn(), Turn::Chance(_)).then(|| self.probability(action)),
        }
    }

    /// Any action with equal chance, or a throw by its probability. Addresses rest on this, and not on an engine's
    /// own fast way, which may be tuned.
    pub fn drawn(&self, random: &mut Random) -> Option<usize> {
        match self.turn() {
            Turn::Over(_) => None,
            Turn::Chance(_) => random.throw(self.open(), |throw| self.probability(throw)),
            Turn::Choice(_) => Some(random.below(self.open())).filter(|&drawn| drawn < self.open()),
        }
    }
}

struct Seated<'a, G: Explain> {
    game: &'a G,
    state: G::State,
    open: Vec<G::Action>,
    /// Each action, and the state before it.
    past: Vec<(G::State, G::Action)>,
}

impl<'a, G: Explain> Seated<'a, G> {
    fn new(game: &'a G) -> Self {
        let mut seated = Seated {
            game,
            state: game.start(),
            open: Vec::new(),
            past: Vec::new(),
        };
        seated.list();
        seated
    }

    fn list(&mut self) {
        self.open.clear();
        if !matches!(self.turn(), Turn::Over(_)) {
            self.game.actions(&self.state, &mut self.open);
        }
    }
}

impl<G: Explain> Table for Seated<'_, G> {
    fn turn(&self) -> Turn {
        self.game.turn(&self.state)
    }

    fn open(&self) -> usize {
        self.open.len()
    }

    fn notation(&self, action: usize) -> String {
        self.game.notation(&self.state, self.open[action])
    }

    fn gesture(&self, action: usize) -> Gesture {
        self.game.gesture(&self.state, self.open[action])
    }

    fn account(&self, action: usize) -> Account {
        self.game.account(&self.state, self.open[action])
    }

    fn probability(&self, throw: usize) -> f64 {
        self.game.probability(&self.state, self.open[throw])
    }

    fn play(&mut self, action: usize) {
        self.past.push((self.state, self.open[action]));
        self.game.apply(&mut self.state, self.open[action]);
        self.list();
    }

    fn search(&self, nodes: u32, deadline: Instant, random: &mut Random) -> Option<usize> {
        let best = Search::new(self.game).choose(&self.state, nodes, Some(deadline), random)?;
        self.open.iter().position(|&action| action == best)
    }

    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account {
        self.game.refusal(&self.state, from, to)
    }

    fn notice(&self) -> Option<Account> {
        self.game.notice(&self.state)
    }

    fn ending(&self) -> Account {
        self.game.ending(&self.state)
    }

    fn evaluate(&self, side: Side) -> f32 {
        self.game.evaluate(&self.state, side)
    }

    fn captures(&self) -> u32 {
        self.game.captures(&self.state)
    }

    fn scene_after(&self, played: usize) -> Scene {
        let state = self
            .past
            .get(played)
            .map_or(&self.state, |(state, _)| state);
        self.game.scene(state)
    }

    fn stages(&self, played: usize) -> Vec<Stage> {
        let past = self.past.get(played);
        past.map(|(state, action)| self.game.stages(state, *action))
            .unwrap_or_default()
    }
}
