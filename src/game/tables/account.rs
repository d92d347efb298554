//! Throws, moves and passes in words, each with the rules behind it.

use itertools::Itertools;

use super::engine::Tables;
use super::options::{Capture, Doubles, Opener, Sum};
use super::state::{Action, HAND, Move, Numbers, OFF, Phase, Place, State};
use crate::game::dice::is_doubles;
use crate::game::{Account, Game};
use crate::rule::listed;

/// "the 5", or "the 5 and 3 together".
pub fn spent(numbers: Numbers) -> String {
    let together = if numbers.count() > 1 { " together" } else { "" };
    format!("the {}{together}", listed(numbers.each(), "and"))
}

impl Tables {
    pub(super) fn tell(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.play(&mut after, action);
        let mut account = match action {
            Action::Contest(faces) => return self.contest_account(&after, faces),
            Action::Throw(_) => return self.throw_account(state, &after),
            Action::Move(step) => {
                let mut account = self.travel_account(state, step);
                self.add_meeting(&mut account, state, step.to);
                account
            }
            Action::Pass => self.pass_account(state),
        };
        self.add_sequel(&mut account, state, &after);
        account
    }

    fn contest_account(&self, after: &State, [first, second]: [u8; 2]) -> Account {
        let [one, other, winner] = [0, 1, after.seat].map(|side| self.names.side(side));
        let how = if self.options.first == Opener::HigherDie {
            "and plays those numbers"
        } else {
            "with a new throw"
        };
        Account::new(
            format!("{one} throws {first} and {other} throws {second}. {winner} begins, {how}."),
            &["first", "dice"],
        )
    }

    fn throw_account(&self, state: &State, after: &State) -> Account {
        let (options, faces) = (&self.options, after.shown());
        let text = format!(
            "{} throws {}.",
            self.names.side(state.seat),
            listed(faces.iter().rev(), "and")
        );
        let mut account = Account::new(text, &["dice"]);
        if state.shown().is_empty() {
            account.rules.push("first");
        }
        let idle = faces
            .iter()
            .filter(|&&face| !options.moving.allows(face))
            .dedup()
            .collect_vec();
        if !idle.is_empty() {
            account.add(
                &format!("Nothing moves on {}.", listed(idle, "or")),
                &["moving-numbers"],
            );
        }
        if is_doubles(faces) && !after.purse.is_empty() {
            let how = if options.doubles == Doubles::Once {
                "like any other throw"
            } else {
                "twice over"
            };
            account.add(&format!("Doubles are played {how}."), &["doubles"]);
        }
        if options.sum == Sum::Only {
            account.add("The dice make one move together.", &["sum-of-dice"]);
        }
        if options.added > 0 {
            account.add(
                &format!("A {} is added to every throw.", options.added),
                &["added-number"],
            );
        }
        account
    }

    pub(super) fn travel_account(&self, state: &State, step: Move) -> Account {
        let (rival, mut after) = (state.mover ^ 1, *state);
        self.relocate(&mut after, state.mover, step.from, step.to);
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        let [start, end] = [step.from, step.to].map(|place| self.name(state.mover, place));
        let with = spent(step.numbers);
        let (text, rules): (String, &[&str]) = match (step.from, step.to) {
            (HAND, _) => (
                format!("{side} enters a {piece} on {end} with {with}."),
                &["enter-first", "routes"],
            ),
            (_, OFF) => (
                format!("{side} bears a {piece} off from {start} with {with}."),
                &["finish", "bearing-off", "gather-first"],
            ),
            _ => (
                format!("{side} moves from {start} to {end} with {with}."),
                &["routes", "use-of-dice"],
            ),
        };
        let mut account = Account::new(text, rules);
        if step.numbers.count() > 1 {
            account.add("It does not touch down on the way.", &["sum-of-dice"]);
        }
        if step.to <= step.from {
            account.add("It has begun its route anew.", &["finish"]);
        }
        if state.force(rival).pinned != after.force(rival).pinned {
            let (owner, piece) = (self.names.whose(rival), self.names.piece(rival));
            account.add(
                &format!("That frees {owner} {piece} on {start}."),
                &["capture"],
            );
        }
        if after.force(state.mover).led != state.force(state.mover).led {
            account.add(
                &format!("The other {} may now move.", self.names.pieces(state.mover)),
                &["lead-piece"],
            );
        }
        account
    }

    /// What a piece does to the other side by landing on a place.
    pub(super) fn add_meeting(&self, account: &mut Account, state: &State, to: Place) {
        let (rival, course) = (state.mover ^ 1, self.course(state.mover));
        let met = state.force(rival).on(course.facing(to));
        let theirs = self.names.owned(rival, met.into());
        match self.options.capture {
            _ if met == 0 => {}
            Capture::Landing => {
                let fate = match (self.options.captured_out, met) {
                    (true, 1) => "is out of the game",
                    (true, _) => "are out of the game",
                    (false, _) => "must enter again",
                };
                account.add(
                    &format!("It hits {theirs}, which {fate}."),
                    &["capture", "captured-piece"],
                );
                account.captured.extend(course.point(to));
            }
            Capture::Pinning => account.add(&format!("It pins {theirs}."), &["capture"]),
            Capture::None => account.add(
                &format!("It shares the point with {theirs}."),
                &["capture", "closed-by"],
            ),
        }
    }

    pub(super) fn pass_account(&self, state: &State) -> Account {
        let (side, values) = (self.names.side(state.mover), state.purse.values());
        if values.is_empty() {
            return Account::new(
                format!("{side} has no number to play."),
                &["moving-numbers", "dice"],
            );
        }
        let (numbers, mut open) = (listed(values.iter().dedup(), "or the"), Vec::new());
        self.actions(state, &mut open);
        if open != [Action::Pass] {
            return Account::new(
                format!("{side} does not play the {numbers}."),
                &["use-of-dice"],
            );
        }
        let mut account = Account::new(format!("{side} cannot play the {numbers}."), &[]);
        self.add_obstacles(&mut account, state);
        account.rules.push("use-of-dice");
        account
    }

    /// Says what comes next: numbers that are still in hand, another throw, or the next game.
    pub(super) fn add_sequel(&self, account: &mut Account, state: &State, after: &State) {
        let (next, left) = (
            self.names.side(after.mover),
            listed(after.purse.values(), "and"),
        );
        match after.phase {
            Phase::Play if after.mover != state.mover => {
                account.add(
                    &format!("{next} takes over what is left: {left}."),
                    &["unplayed-numbers"],
                );
            }
            Phase::Play if after.sequel != state.sequel => {
                account.add(
                    &format!("The doubles bring more to play: {left}."),
                    &["doubles"],
                );
            }
            Phase::Play => account.add(&format!("Still to play: {left}."), &[]),
            Phase::Throw if state.again => {
                account.add(
                    &format!("{next} throws again for the doubles."),
                    &["doubles-throw-again"],
                );
            }
            Phase::Won(winner) => {
                let mut scored = *after;
                self.score_game(&mut scored, winner);
                if scored.phase != after.phase {
                    let result = self.result(after);
                    account.add(&result.text, &result.rules);
                    account.add(
                        &format!("{} A new game is set up.", self.score_words(&scored)),
                        &["match"],
                    );
                }
            }
            _ => {}
        }
    }
}
