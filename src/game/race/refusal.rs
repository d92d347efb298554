//! Why a piece in a race cannot move, or not that way.

use itertools::Itertools;

use super::course::{HAND, HOME, OUT, Obstacle, Progress};
use super::engine::Race;
use super::state::{Move, State};
use crate::game::{Account, Spot};

impl Race {
    pub(super) fn refuse(&self, state: &State, from: Spot) -> Account {
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        if !state.thrown {
            return Account::new(format!("{side} must throw first."), &["dice"]);
        }
        let there = self
            .pieces(state, state.mover)
            .iter()
            .find(|&&at| at < OUT && self.spot(state, at, false) == from);
        let Some(&progress) = there else {
            let text =
                format!("{side} is to move, and has no {piece} there that is still in the race.");
            return Account::new(text, &["use-of-throws"]);
        };
        let reasons = state.purse.values().iter().dedup().map(|&value| {
            self.trial(state, progress, value)
                .map_or_else(|obstacle| obstacle, |step| self.only_way(state, step))
        });
        Account::joined(reasons).unwrap_or_else(|| self.pass_account(state))
    }

    /// The move of one piece by a value, or the reason against it.
    pub(super) fn trial(&self, state: &State, from: Progress, value: u8) -> Result<Move, Account> {
        let tried = self.attempt(
            state,
            from,
            value,
            1,
            state.runner(state.mover).turned == Some(true),
        );
        match tried {
            Ok(_) if from != HAND && self.must_enter(state, value) => Err(Obstacle::MustEnter),
            tried => tried,
        }
        .map_err(|obstacle| self.obstacle(state, from, value, obstacle))
    }

    fn obstacle(&self, state: &State, from: Progress, value: u8, obstacle: Obstacle) -> Account {
        let (course, piece) = (
            self.course(state, state.mover),
            self.names.piece(state.mover),
        );
        let (name, here) = (
            |point| self.board.name(point),
            self.spot(state, from, false).name(&self.board),
        );
        let (text, rules): (String, &[&str]) = match obstacle {
            Obstacle::NotBegun => (
                "The throw that is needed to begin has not yet fallen.".to_owned(),
                &["opening-throws"],
            ),
            Obstacle::Resting => (
                format!("A {value} does not free a {piece} from its starting square."),
                &["first-move-throws"],
            ),
            Obstacle::NoEntry => (
                format!("A throw of {value} does not enter a {piece}."),
                &["entry-throws"],
            ),
            Obstacle::NotClear => (
                format!("No {piece} may enter until the one before has moved on."),
                &["entry-clearance"],
            ),
            Obstacle::MustEnter => (
                format!("The {value} must be used to enter a {piece}."),
                &["forced-entry"],
            ),
            Obstacle::Overshoot => (
                format!(
                    "The {piece} on {here} needs exactly {} to get home.",
                    course.left(from)
                ),
                &["exact-finish", "finish"],
            ),
            Obstacle::LastStep => (
                format!("A {value} does not take the last step from {here}."),
                &["last-step-throws"],
            ),
            Obstacle::Gate => (
                format!("No {piece} may go so far until its player has captured."),
                &["capture-gate"],
            ),
            Obstacle::Barred(point) => (
                format!("An opponent on {} bars the way.", name(point)),
                &["overtaking"],
            ),
            Obstacle::Blockade(point) => (
                format!("The pieces on {} form a blockade.", name(point)),
                &["blockades"],
            ),
            Obstacle::OwnPiece(point) => (
                format!("The player already has a {piece} on {}.", name(point)),
                &["share-squares"],
            ),
            Obstacle::SafeSquare(point) => (
                format!("An opponent holds the safe square {}.", name(point)),
                &["safe-marks", "held-safe-square"],
            ),
            Obstacle::Pair(point) => (
                format!("The pieces on {} protect each other.", name(point)),
                &["stack-capture"],
            ),
        };
        Account::new(text, rules)
    }

    fn only_way(&self, state: &State, step: Move) -> Account {
        let end = match step.to {
            HOME => "home".to_owned(),
            to => format!("to {}", self.spot(state, to, step.turned).name(&self.board)),
        };
        let other_way = if self.chooses_direction(state, step) {
            "or as far the other way round"
        } else {
            "and nowhere else"
        };
        let text = format!(
            "A throw of {} takes that {} {end}, {other_way}.",
            step.value,
            self.names.piece(state.mover)
        );
        Account::new(
            text,
            if step.from == HAND {
                &["entry-square"]
            } else {
                &["routes", "use-of-throws", "loop-direction"]
            },
        )
    }
}
