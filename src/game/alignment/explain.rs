//! An alignment game as a scene, its gestures, and why it is over.

use super::engine::Alignment;
use super::options::Movement;
use super::state::{Action, Ending, State};
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Scene, Spot, Stack, Tray, seat,
};

impl Explain for Alignment {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let mut scene = Scene {
            marks: self
                .options
                .opening_points
                .map(|point| (point, Mark::Ring))
                .collect(),
            ..Scene::default()
        };
        for side in 0..2 {
            let stack = |point| Stack::new(point, side, 1);
            scene.stacks.extend(state.pieces[seat(side)].map(stack));
            if self.start.hands[seat(side)] > 0 || state.hands[seat(side)] > 0 {
                let count = state.hands[seat(side)].into();
                scene
                    .trays
                    .push(Tray::new(Spot::Hand(side), "to place", Some(side), count));
            }
            if !self.options.line_wins || state.left[seat(side ^ 1)] < self.options.pieces {
                let count = (self.options.pieces - state.left[seat(side ^ 1)]).into();
                scene.trays.push(Tray::new(
                    Spot::Store(side),
                    "captured",
                    Some(side ^ 1),
                    count,
                ));
            }
        }
        scene
    }

    fn gesture(&self, _state: &State, action: Action) -> Gesture {
        match action {
            Action::Place(point) | Action::Remove(point) => Gesture::Touch(Spot::Point(point)),
            Action::Move(from, to) => Gesture::Move(Spot::Point(from), Spot::Point(to)),
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.apply(&mut after, action);
        self.action_account(state, &after, action)
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        self.refuse(state, from, to)
    }

    fn notice(&self, state: &State) -> Option<Account> {
        let side = state.mover;
        let has_begun_to_fly = self.options.movement == Movement::Step
            && state.hands[seat(side)] == 0
            && self.flies(state, side);
        match state.ending {
            None if state.owed > 0 => Some(self.removal_notice(state)),
            None if has_begun_to_fly => Some(Account::new(
                format!("{} may move to any empty point.", self.names.side(side)),
                &["flying"],
            )),
            _ => None,
        }
    }

    fn ending(&self, state: &State) -> Account {
        let (side, other) = (self.names.side(state.mover), state.mover ^ 1);
        match state.ending {
            Some(Ending::Line) => Account::new(
                format!("{side} has made a line."),
                &["line-effect", "line-length"],
            ),
            Some(Ending::Captures) => {
                let left = self.names.count(other, state.left[seat(other)].into());
                Account::new(
                    format!("{} has {left} left.", self.names.side(other)),
                    &["beaten-at", "line-effect"],
                )
            }
            Some(Ending::Blocked) => Account::new(format!("{side} has no move."), &["blocked"]),
            _ if self.options.movement == Movement::None => {
                Account::new("No more pieces can be placed.", &["movement"])
            }
            _ => Account::new("Neither player has a move.", &["blocked"]),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::points(&self.board),
            Fact::new(
                "lines",
                "Places where a line counts",
                self.rows[0].all.len(),
            ),
        ]
    }
}
