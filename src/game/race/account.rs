//! Throws, moves and passes in words, each with the rules behind it.

use itertools::Itertools;

use super::course::{HAND, HOME, OUT, RESTING};
use super::engine::Race;
use super::options::{Finish, ThirdThrow};
use super::state::{Action, Move, State};
use crate::game::dice::{Fall, is_doubles};
use crate::game::{Account, Game, Point};
use crate::rule::listed;

impl Race {
    pub(super) fn throw_account(&self, state: &State, after: &State, fall: u8) -> Account {
        let (throw, lying) = (self.last_throw(after), self.dice.fall(fall));
        let (side, words) = (self.names.side(state.seat), self.dice.kit.fall_words(lying));
        let text = match lying {
            Fall::Faces(_) => format!("{side} throws {words}."),
            _ => format!("{side} throws {words}, which counts as {}.", throw.value),
        };
        let rule = if matches!(lying, Fall::Lone(_)) {
            "lone-lot-values"
        } else {
            "throw-values"
        };
        let mut account = Account::new(text, &[rule, "dice"]);
        if state.fall.is_none() {
            account.rules.push("first");
        }
        if state.seat != state.mover {
            account.add(
                &format!("The throw is for {}.", self.names.side(state.mover)),
                &["finished-partner"],
            );
        }
        if self.is_lost(state, fall) {
            let lost = if self.options.third_throw == ThirdThrow::Void {
                "does not count"
            } else {
                "cancels those not yet played"
            };
            account.add(
                &format!("It is the third such throw running, and {lost}."),
                &["third-throw"],
            );
        } else if throw.bonus {
            account.add("It brings a bonus step of 1.", &["bonus-throws"]);
        }
        if after.runner(state.mover).begun != state.runner(state.mover).begun {
            account.add("The player may now begin.", &["opening-throws"]);
        }
        if !after.thrown {
            account.add(
                "The player throws again before moving.",
                &[self.again_rule(after), "use-of-throws"],
            );
        }
        account
    }

    pub(super) fn move_account(&self, state: &State, after: &State, step: Move) -> Account {
        let mut account = self.travel_account(state, step);
        if step.to != HOME {
            let point = self.course_of(state.mover, step.turned).point(step.to);
            self.add_landing(&mut account, state, after, point, step.from == HAND);
        }
        account
    }

    pub(super) fn travel_account(&self, state: &State, step: Move) -> Account {
        let (side, piece, value) = (
            self.names.side(state.mover),
            self.names.piece(state.mover),
            step.value,
        );
        let [start, end] = [step.from, step.to]
            .map(|progress| self.spot(state, progress, step.turned).name(&self.board));
        let course = self.course_of(state.mover, step.turned);
        let last_step = course.left(step.from) == 1 && !self.options.last_step.is_empty();
        let (text, rules): (String, &[&str]) = match (step.from, step.to) {
            _ if step.pieces > 1 => (
                format!(
                    "{side} moves {} together by {}, from {start} to {}.",
                    self.names.count(state.mover, step.pieces.into()),
                    Move::distance(value, step.pieces),
                    if step.to == HOME { "home" } else { end }
                ),
                if step.pieces == 2 {
                    &["pair-throws", "routes"]
                } else {
                    &["triple-throws", "routes"]
                },
            ),
            (_, HOME) => (
                format!("{side} brings a {piece} home from {start} with the {value}."),
                if last_step {
                    &["last-step-throws", "finish"]
                } else {
                    &["finish", "exact-finish"]
                },
            ),
            (HAND, _) => (
                format!("{side} enters a {piece} on {end} with the {value}."),
                &["entry-throws", "entry-square"],
            ),
            _ => (
                format!("{side} moves {value}, from {start} to {end}."),
                &["routes", "use-of-throws"],
            ),
        };
        let mut account = Account::new(text, rules);
        if step.from >= RESTING {
            account.add("It leaves its starting square.", &["first-move-throws"]);
        }
        if self.chooses_direction(state, step) {
            let by = self.board.name(course.point(course.fork + 1));
            account.add(
                &format!("From now on the player goes round by way of {by}."),
                &["loop-direction"],
            );
        }
        if self.options.finish == Finish::RoundAgain
            && course.place(step.to) <= course.place(step.from)
        {
            account.add("It has begun its route anew.", &["finish"]);
        }
        account
    }

    pub(super) fn add_landing(
        &self,
        account: &mut Account,
        state: &State,
        after: &State,
        point: Point,
        entering: bool,
    ) {
        let (index, taken) = (
            usize::from(point),
            after.captures.wrapping_sub(state.captures),
        );
        if self.traps[index] {
            return account.add("That square sends it back.", &["trap-squares"]);
        }
        if taken > 0 {
            let rules = ["capture", "captured-piece", "stack-capture"];
            let losses = self.opponents(state.mover).filter_map(|side| {
                let lost = state.runner(side).count_on(point) - after.runner(side).count_on(point);
                (lost > 0).then(|| self.names.owned(side, lost.into()))
            });
            let sentence = format!("It captures {}.", listed(losses, "and"));
            account.add(&sentence, &rules[..if taken > 1 { 3 } else { 2 }]);
            account.captured.push(point);
            if self.options.again_on_capture && !after.won {
                account.add(
                    "The capture earns another throw.",
                    &["capture-throws-again"],
                );
            }
        } else if self.rivals_on(state, point) > 0 {
            let rule = if self.safe[index] {
                "held-safe-square"
            } else if self.options.capture {
                "captured-piece"
            } else {
                "capture"
            };
            account.add("It shares the square with an opponent.", &[rule]);
        } else if self.safe[index] && !entering {
            account.add("The square is safe.", &["safe-marks"]);
        }
        if state.runner(state.mover).is_on(point) {
            account.add("It joins its own side there.", &["share-squares"]);
        } else if self.options.teams && state.runner(state.mover ^ 2).is_on(point) {
            account.add("It joins its partner there.", &["teams"]);
        }
        if self.lucky[index] && !after.won {
            account.add("The square earns another throw.", &["extra-throw-squares"]);
        }
    }

    pub(super) fn pass_account(&self, state: &State) -> Account {
        let side = self.names.side(state.mover);
        let mut moves = Vec::new();
        self.actions(state, &mut moves);
        if moves != [Action::Pass] {
            return Account::new(format!("{side} declines to move."), &["must-move"]);
        }
        let mut account = Account::new(format!("{side} cannot move."), &[]);
        if self.in_play(state, state.mover) == 0 {
            account.add("All the player's pieces are home.", &["finished-partner"]);
        } else if state.purse.is_empty() {
            self.add_empty_purse(&mut account, state);
        }
        let waiting = self
            .pieces(state, state.mover)
            .iter()
            .filter(|&&piece| piece < OUT);
        let obstacles = waiting
            .cartesian_product(state.purse.values())
            .filter_map(|(&from, &value)| self.trial(state, from, value).err());
        for obstacle in obstacles.unique_by(|obstacle| obstacle.text.clone()) {
            account.add(&obstacle.text, &obstacle.rules);
        }
        account
    }

    fn add_empty_purse(&self, account: &mut Account, state: &State) {
        if self.last_throw(state).value == 0 {
            account.add("A throw of nothing moves nothing.", &["zero-throw"]);
        } else if self.options.third_throw == ThirdThrow::Counts {
            account.add("No number is in hand.", &["throw-values"]);
        } else {
            account.add("The throw did not count.", &["third-throw"]);
        }
    }

    /// The rule by which the last throw earns another.
    fn again_rule(&self, state: &State) -> &'static str {
        let doubles = matches!(self.dice.fall(state.fall.unwrap_or(0)), Fall::Faces(faces) if is_doubles(faces));
        match self.last_throw(state).value {
            _ if doubles && self.options.again_on_doubles => "doubles-throw-again",
            0 => "zero-throw",
            _ => "extra-throws",
        }
    }

    /// Says what comes next: values that are still in hand, or another throw.
    pub(super) fn add_sequel(
        &self,
        account: &mut Account,
        state: &State,
        after: &State,
        passes: bool,
    ) {
        let throw = self.last_throw(state);
        if after.thrown {
            account.add(
                &format!("Still to play: {}.", listed(after.purse.values(), "and")),
                &[],
            );
        } else if throw.again {
            let rules = [self.again_rule(state), "extra-throw-unused"];
            let unused = passes && !state.purse.is_empty();
            let earns = if unused && !self.options.again_unused && !state.again {
                "was not used, and earns no other throw"
            } else {
                "earns another throw"
            };
            account.add(
                &format!("The {} {earns}.", throw.value),
                &rules[..1 + usize::from(unused)],
            );
        }
    }
}
