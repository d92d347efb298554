//! A race as a scene, its gestures, and why it is over.

use itertools::Itertools;

use super::course::{HAND, HOME, NOWHERE, OUT, Progress};
use super::engine::Race;
use super::options::{Captured, Finish, Win};
use super::state::{Action, State};
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Route, Scene, Side, Spot, Stack, Tray,
};
use crate::rule::listed;

impl Race {
    /// Where a piece of the mover's is, at some progress. `turned` matters while the direction is open.
    pub(super) fn spot(&self, state: &State, progress: Progress, turned: bool) -> Spot {
        let turned = state.runner(state.mover).turned.unwrap_or(turned);
        match self.course_of(state.mover, turned).point(progress) {
            NOWHERE if progress == HAND => Spot::Hand(state.mover),
            NOWHERE => Spot::Store(state.mover),
            point => Spot::Point(point),
        }
    }

    fn add_side(&self, scene: &mut Scene, state: &State, side: Side) {
        let (course, pieces) = (self.course(state, side), self.pieces(state, side));
        let count = |side, progress| {
            self.pieces(state, side)
                .iter()
                .filter(|&&piece| piece == progress)
                .count() as u32
        };
        scene.routes.push(Route {
            side,
            points: course.route.clone(),
        });
        for point in pieces
            .iter()
            .map(|&piece| course.point(piece))
            .filter(|&point| point != NOWHERE)
            .unique()
        {
            let count = state.runner(side).count_on(point).into();
            scene.stacks.push(Stack::new(point, side, count));
        }
        if self.uses_hand() || count(side, HAND) > 0 {
            scene.trays.push(Tray::new(
                Spot::Hand(side),
                "to enter",
                Some(side),
                count(side, HAND),
            ));
        }
        let options = &self.options;
        let (label, owner, progress) = match options.finish {
            Finish::RoundAgain if options.captured == Captured::Out && options.sides == 2 => {
                ("captured", side ^ 1, OUT)
            }
            Finish::RoundAgain if count(side, HOME) == 0 => return,
            _ => ("home", side, HOME),
        };
        scene.trays.push(Tray::new(
            Spot::Store(side),
            label,
            Some(owner),
            count(owner, progress),
        ));
    }
}

impl Explain for Race {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let crosses = self.marks.iter().map(|&point| (point, Mark::Cross));
        let special = self
            .board
            .points()
            .filter(|&point| self.lucky[usize::from(point)] || self.traps[usize::from(point)]);
        let mut scene = Scene {
            marks: crosses
                .chain(special.map(|point| (point, Mark::Ring)))
                .collect(),
            dice: state
                .fall
                .map(|fall| self.dice.kit.shown(self.dice.fall(fall)))
                .unwrap_or_default(),
            ..Scene::default()
        };
        for side in 0..self.options.sides {
            self.add_side(&mut scene, state, side);
        }
        scene
    }

    fn gesture(&self, state: &State, action: Action) -> Gesture {
        match action {
            Action::Throw(fall) => Gesture::Button(self.dice.kit.fall_words(self.dice.fall(fall))),
            Action::Move(step) => Gesture::Move(
                self.spot(state, step.from, step.turned),
                self.spot(state, step.to, step.turned),
            ),
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn notation(&self, state: &State, action: Action) -> String {
        let plain = self.gesture(state, action).notation(&self.board);
        match action {
            Action::Throw(fall) => self.dice.fall(fall).notation(),
            Action::Move(step) => plain + &self.suffix(state, step),
            Action::Pass => plain,
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.apply(&mut after, action);
        let mut account = match action {
            Action::Throw(fall) => return self.throw_account(state, &after, fall),
            Action::Move(step) => self.move_account(state, &after, step),
            Action::Pass => self.pass_account(state),
        };
        if !after.won {
            self.add_sequel(&mut account, state, &after, action == Action::Pass);
        }
        account
    }

    fn refusal(&self, state: &State, from: Spot, _to: Option<Spot>) -> Account {
        self.refuse(state, from)
    }

    fn notice(&self, state: &State) -> Option<Account> {
        let values = state.purse.values();
        let plain = values.len() == 1 && state.thrown && self.last_throw(state).value == values[0];
        (!values.is_empty() && !plain && !state.won).then(|| {
            Account::new(
                format!("To play: {}.", listed(values, "and")),
                &["use-of-throws", "throw-values"],
            )
        })
    }

    fn ending(&self, state: &State) -> Account {
        let (mover, side) = (state.mover, self.names.side(state.mover));
        match self.options.win {
            Win::Capture => {
                let left = self
                    .names
                    .count(mover ^ 1, self.in_play(state, mover ^ 1) as u32);
                Account::new(
                    format!("{} has {left} left.", self.names.side(mover ^ 1)),
                    &["win", "beaten-at"],
                )
            }
            Win::AllHome if self.options.teams => {
                let partner = self.names.side(mover ^ 2);
                Account::new(
                    format!(
                        "{side} and {partner} have brought all their {} home.",
                        self.names.pieces(mover)
                    ),
                    &["win", "teams"],
                )
            }
            win => {
                let brought = self.names.count(
                    mover,
                    if win == Win::OneHome {
                        1
                    } else {
                        self.options.pieces.into()
                    },
                );
                Account::new(format!("{side} has brought {brought} home."), &["win"])
            }
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let squares = self.board.places.len();
        let steps = |side| usize::from(self.course_of(side, false).goal) - 1;
        vec![
            Fact::new("squares", "Squares on the board", squares),
            Fact::new("marked-squares", "Marked squares", self.marks.len()),
            Fact::new(
                "unmarked-squares",
                "Squares without a mark",
                squares - self.marks.len(),
            ),
            Fact::new(
                "route-squares",
                "Squares on the first route",
                self.course_of(0, false).route.len(),
            ),
            Fact::new(
                "first-route-steps",
                "Steps from the first square of the first route to home",
                steps(0),
            ),
            Fact::new(
                "second-route-steps",
                "Steps from the first square of the second route to home",
                steps(1),
            ),
        ]
    }
}
