//! A tables game as a scene, with its gestures and their notation.

use itertools::Itertools;

use super::engine::Tables;
use super::options::{Capture, Finish};
use super::state::{Action, HAND, OFF, Phase, Place, State};
use crate::game::{
    Account, Board, Die, Explain, Fact, Gesture, Route, Scene, Side, Spot, Stack, Tray,
};
use crate::rule::listed;

impl Tables {
    pub(super) fn spot(&self, side: Side, place: Place) -> Spot {
        match self.course(side).point(place) {
            Some(point) => Spot::Point(point),
            None if place == HAND => Spot::Hand(side),
            None => Spot::Store(side),
        }
    }

    pub(super) fn name(&self, side: Side, place: Place) -> &str {
        self.spot(side, place).name(&self.board)
    }

    fn trays(&self, state: &State, side: Side) -> impl Iterator<Item = Tray> {
        let (options, force, rival) = (&self.options, state.force(side), state.force(side ^ 1));
        let hits_return = options.capture == Capture::Landing && !options.captured_out;
        let uses_hand = hits_return || force.on(HAND) + self.start.force(side).on(HAND) > 0;
        let tray =
            |spot, label, owner, count: u8| Tray::new(spot, label, Some(owner), count.into());
        let store = if options.finish == Finish::BearOff {
            Some(tray(Spot::Store(side), "borne off", side, force.off))
        } else {
            let taken = options.pieces - rival.in_play() - rival.off;
            options
                .captured_out
                .then(|| tray(Spot::Store(side), "captured", side ^ 1, taken))
        };
        uses_hand
            .then(|| tray(Spot::Hand(side), "to enter", side, force.on(HAND)))
            .into_iter()
            .chain(store)
    }
}

impl Explain for Tables {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let stacks = [0, 1].into_iter().flat_map(|side| {
            let force = state.force(side);
            force.places().filter_map(move |place| {
                let (point, count) = (self.course(side).point(place)?, force.on(place).into());
                Some((force.is_pinned(place), Stack::new(point, side, count)))
            })
        });
        Scene {
            routes: [0, 1]
                .map(|side| Route {
                    side,
                    points: self.course(side).route.clone(),
                })
                .into(),
            // A pinned piece comes first, since it is drawn at the foot of its point.
            stacks: stacks
                .sorted_by_key(|&(pinned, _)| !pinned)
                .map(|(_, stack)| stack)
                .collect(),
            trays: [0, 1]
                .into_iter()
                .flat_map(|side| self.trays(state, side))
                .collect(),
            dice: state
                .shown()
                .iter()
                .rev()
                .copied()
                .map(Die::Number)
                .collect(),
            ..Scene::default()
        }
    }

    fn gesture(&self, state: &State, action: Action) -> Gesture {
        match action {
            Action::Contest([first, second]) => {
                Gesture::Button(format!("{first} against {second}"))
            }
            Action::Throw(fall) => Gesture::Button(listed(self.faces(fall).iter().rev(), "and")),
            Action::Move(step) => Gesture::Move(
                self.spot(state.mover, step.from),
                self.spot(state.mover, step.to),
            ),
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn notation(&self, state: &State, action: Action) -> String {
        let plain = self.gesture(state, action).notation(&self.board);
        match action {
            Action::Contest([first, second]) => format!("t{first}_{second}"),
            Action::Throw(fall) => self.dice.fall(fall).notation(),
            Action::Move(step) => {
                let distance = match step.to {
                    OFF => self.way_out(state.mover, step.from),
                    to if to > step.from => to - step.from,
                    to => to + self.course(state.mover).length() - step.from,
                };
                if step.numbers.each().eq([distance]) {
                    plain
                } else {
                    format!("{plain}_v{}", step.numbers.each().join("_"))
                }
            }
            Action::Pass => plain,
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        self.tell(state, action)
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        self.refuse(state, from, to)
    }

    fn notice(&self, state: &State) -> Option<Account> {
        match state.phase {
            Phase::Contest => Some(Account::new(
                "Each player throws one die, and the higher begins.",
                &["first"],
            )),
            Phase::Play if !state.purse.is_empty() => {
                let text = format!("To play: {}.", listed(state.purse.values(), "and"));
                Some(Account::new(text, &["use-of-dice", "dice"]))
            }
            _ => (self.options.match_points > 0)
                .then(|| Account::new(self.score_words(state), &["match"])),
        }
    }

    fn ending(&self, state: &State) -> Account {
        let mut account = self.result(state);
        if self.options.match_points > 0 {
            account.add(&self.score_words(state), &["match"]);
        }
        account
    }

    fn facts(&self) -> Vec<Fact> {
        let route = Fact::new(
            "route-points",
            "Points on the first route",
            self.course(0).route.len(),
        );
        vec![Fact::points(&self.board), route]
    }
}
