//! The words and notation of the moves that steps have added or withdrawn.

use itertools::Itertools;

use super::steered::{Action, State, Steered};
use super::{DiceEngine, HAND, HOME, Way};
use crate::game::custom::Offers;
use crate::game::{Account, Board, Explain, Fact, Game, Gesture, Scene, Spot};
use crate::rule::listed;

impl<G: DiceEngine> Steered<G> {
    fn ends(&self, state: &State<G::State>, way: Way) -> [Spot; 2] {
        let mover = self.mover(state).unwrap_or_default();
        [way.from, way.to].map(|progress| self.spot(&state.own, mover, progress))
    }

    fn way_account(&self, state: &State<G::State>, way: Way) -> Account {
        let (names, mover) = (self.0.names(), self.mover(state).unwrap_or_default());
        let [start, end] = self.ends(state, way).map(|spot| spot.name(self.board()));
        let pieces = match way.pieces {
            1 => format!("a {}", names.piece(mover)),
            count => format!("{} together", names.count(mover, count.into())),
        };
        let done = match (way.from, way.to) {
            (HAND, HOME) => format!("brings {pieces} straight home"),
            (HAND, _) => format!("enters {pieces} on {end}"),
            (_, HOME) => format!("brings {pieces} home from {start}"),
            (_, HAND) => format!("takes {pieces} off the board from {start}"),
            _ => format!("moves {pieces} from {start} to {end}"),
        };
        let part = match way.rest {
            0 => String::new(),
            rest => format!("{} of ", way.number - rest),
        };
        let text = format!(
            "{} {done} with {part}the {}.",
            names.side(mover),
            way.number
        );
        Account::new(text, &[state.ways.rule(way)])
    }

    /// The engine would say that a player declines the moves that the steps have ruled out.
    fn pass_account(&self, state: &State<G::State>) -> Account {
        let (mut own, mut open) = (Vec::new(), Vec::new());
        self.0.actions(&state.own, &mut own);
        self.actions(state, &mut open);
        let is_forced = open.len() == 1 || state.is_blocked;
        if is_forced == (own.len() == 1) {
            return self.0.opening_words(&state.own, G::PASS);
        }
        let side = self.0.names().side(self.mover(state).unwrap_or_default());
        let what = if is_forced {
            "has no move that the rules allow"
        } else {
            "declines to move"
        };
        let rules = state.ways.all().iter().map(|&way| state.ways.rule(way));
        Account::new(format!("{side} {what}."), &rules.unique().collect_vec())
    }
}

impl<G: DiceEngine> Explain for Steered<G> {
    fn board(&self) -> &Board {
        self.0.board()
    }

    fn scene(&self, state: &Self::State) -> Scene {
        self.0.scene(&state.own)
    }

    fn gesture(&self, state: &Self::State, action: Self::Action) -> Gesture {
        match action {
            Action::Own(action) => self.0.gesture(&state.own, action),
            Action::Way(way) => {
                let [start, end] = self.ends(state, way);
                Gesture::Move(start, end)
            }
        }
    }

    fn notation(&self, state: &Self::State, action: Self::Action) -> String {
        let way = match action {
            Action::Own(action) => return self.0.notation(&state.own, action),
            Action::Way(way) => way,
        };
        let looks = |way: Way| (self.ends(state, way), way.number, way.pieces, way.rest);
        let twins = state
            .ways
            .all()
            .iter()
            .filter(|&&other| looks(other) == looks(way));
        let parts = [
            (true, format!("_by{}", way.number)),
            (way.rest > 0, format!("_keep{}", way.rest)),
            (way.pieces > 1, format!("_x{}", way.pieces)),
            (twins.count() > 1, format!("_{}_{}", way.from, way.to)),
        ];
        let suffix = parts
            .into_iter()
            .filter_map(|(needed, part)| needed.then_some(part));
        self.gesture(state, action).notation(self.board()) + &suffix.collect::<String>()
    }

    /// Of a move, only its beginning: the rest is told as it is played.
    fn account(&self, state: &Self::State, action: Self::Action) -> Account {
        match action {
            Action::Way(way) => self.way_account(state, way),
            Action::Own(throw) if !self.is_choosing(state) => self.0.account(&state.own, throw),
            Action::Own(action) if action == G::PASS => self.pass_account(state),
            Action::Own(action) => self.0.opening_words(&state.own, action),
        }
    }

    fn refusal(&self, state: &Self::State, from: Spot, to: Option<Spot>) -> Account {
        let ways = state
            .ways
            .all()
            .iter()
            .filter(|&&way| self.ends(state, way)[0] == from);
        let rules = ways.map(|&way| state.ways.rule(way)).unique().collect_vec();
        if rules.is_empty() {
            return self.0.refusal(&state.own, from, to);
        }
        let mut open = Vec::new();
        self.actions(state, &mut open);
        let ends = open
            .into_iter()
            .filter_map(|action| match self.gesture(state, action) {
                Gesture::Move(start, Spot::Store(_)) if start == from => Some("home"),
                Gesture::Move(start, end) if start == from => Some(end.name(self.board())),
                _ => None,
            });
        let piece = self.0.names().piece(self.mover(state).unwrap_or_default());
        let text = match listed(ends.unique(), "or") {
            ends if ends.is_empty() => format!("No number in hand moves that {piece}."),
            ends => format!("The numbers in hand take that {piece} no other way than to {ends}."),
        };
        Account::new(text, &rules)
    }

    fn notice(&self, state: &Self::State) -> Option<Account> {
        self.0.notice(&state.own)
    }

    fn ending(&self, state: &Self::State) -> Account {
        self.0.ending(&state.own)
    }

    fn facts(&self) -> Vec<Fact> {
        self.0.facts()
    }
}
