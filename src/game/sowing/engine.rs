//! A sowing game as search and simulation see it.

use super::event::{Cause, Stop, Watcher};
use super::holes::{Hole, Holes};
use super::layout::{Layout, Way};
use super::opening::NO_WAY;
use super::options::{
    CaptureRules, CountRules, EndRules, Feeding, MovementRules, Opening, Remainder, StartRules,
};
use super::relay::Move;
use super::state::{Action, Phase, State};
use crate::game::{Board, Game, Random, Side, Turn};
use crate::rule::Names;

#[derive(Debug)]
pub struct Sowing {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) layout: Layout,
    pub(super) start: StartRules,
    pub(super) movement: MovementRules,
    pub(super) count: CountRules,
    pub(super) capture: CaptureRules,
    pub(super) end: EndRules,
    /// How many counters the game has.
    pub(super) total: u8,
    pub(super) has_claims: bool,
}

impl Sowing {
    /// The holes from which a side could start an ordinary move.
    #[inline]
    pub(super) fn sowable(&self, state: &State, side: Side) -> Holes {
        let own = state.holes(side) - state.claims();
        self.movement
            .barred
            .iter()
            .fold(own, |holes, count| holes - state.holding(own, count))
    }

    pub(super) fn ways(&self, hole: Hole) -> impl Iterator<Item = Way> {
        Way::BOTH
            .into_iter()
            .filter(move |&way| self.movement.ways[way as usize].has(hole))
    }

    /// The next open hole on the mover's circuit. The mover always has one, so this ends.
    #[inline]
    pub(super) fn neighbour(&self, state: &State, mut hole: Hole, way: Way) -> Hole {
        let track = self.layout.track(state.mover, way);
        loop {
            hole = track[usize::from(hole)];
            if state.open().has(hole) {
                return hole;
            }
        }
    }

    /// Plays an action to its end, and on into the next turn or round.
    #[inline]
    pub(super) fn play(&self, state: &mut State, action: Action, watcher: &mut impl Watcher) {
        state.idle += 1;
        let stop = self.perform(state, action, watcher);
        self.settle(state, action, stop, watcher);
    }

    #[inline]
    fn perform(&self, state: &mut State, action: Action, watcher: &mut impl Watcher) -> Stop {
        let (way, opening) = match action {
            Action::Sow(_, way) | Action::Shift(_, way) => (way, state.phase == Phase::Opening),
            _ => (NO_WAY, false),
        };
        let mut sowing = Move::new(self, state, way, watcher);
        match action {
            Action::Sow(hole, _) if opening => sowing.open(hole),
            Action::Sow(hole, _) => {
                let hand = sowing.lift(hole);
                sowing.relay(hole, hand)
            }
            Action::Shift(hole, _) => {
                sowing.pile(hole);
                sowing.end_opening()
            }
            Action::Listed(index) => sowing.deal(index),
            Action::Take(hole) => {
                sowing.take(hole, sowing.side, Cause::Chosen);
                Stop::Choosing
            }
            Action::Pass => Stop::SingleLap,
        }
    }

    #[inline]
    pub(super) fn must_feed(&self, state: &State) -> bool {
        match self.movement.feeding {
            Feeding::None => false,
            Feeding::WhenStarved => self.sowable(state, 1 - state.mover).is_empty(),
            Feeding::Always => true,
        }
    }

    pub(super) fn feeds(&self, state: &State, action: Action) -> bool {
        let mut after = *state;
        self.perform(&mut after, action, &mut ());
        !self.sowable(&after, 1 - state.mover).is_empty()
    }

    /// Every way of sowing every hole that may be chosen.
    #[inline]
    pub(super) fn sowings(&self, state: &State) -> impl Iterator<Item = Action> {
        state
            .choices
            .iter()
            .flat_map(|hole| self.ways(hole).map(move |way| Action::Sow(hole, way)))
    }

    fn push_sowings(&self, state: &State, actions: &mut Vec<Action>) {
        let before = actions.len();
        if self.must_feed(state) {
            actions.extend(
                self.sowings(state)
                    .filter(|&action| self.feeds(state, action)),
            );
        }
        if actions.len() == before {
            self.sowings(state).for_each(|action| actions.push(action));
        }
    }

    /// What a side may expect to own when the round is over.
    fn prospects(&self, state: &State, side: Side) -> f32 {
        let secure = f32::from(state.stored(side) + state.sum(state.claimed[usize::from(side)]));
        let at_home = f32::from(state.sum(state.holes(side) - state.claims()));
        if self.layout.four_rows {
            return secure + at_home;
        }
        if !self.end.most_wins {
            return secure / 2.0 + at_home / 2.0 + 2.0 * self.sowable(state, side).len() as f32;
        }
        let loose = f32::from(state.sum(state.open() - state.claims()));
        let by_holes = loose * state.holes(side).len() as f32 / state.open().len() as f32;
        let staying = if self.end.remainder == Remainder::OwnSide {
            0.2
        } else {
            0.05
        };
        secure + staying * at_home + (1.0 - staying) * by_holes
    }
}

impl Game for Sowing {
    type State = State;
    type Action = Action;

    fn action_limit(&self) -> u32 {
        self.end.action_limit
    }

    fn start(&self) -> State {
        let held = [0, 1].map(|side| self.layout.home(side).collect());
        self.set_out(held, [0; 2], self.start.first)
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.phase {
            Phase::Over(outcome, _) => Turn::Over(outcome),
            _ => Turn::Choice(state.mover),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        match state.phase {
            Phase::Over(..) => {}
            Phase::Taking(_) => {
                actions.extend(state.choices.iter().map(Action::Take).chain([Action::Pass]));
            }
            Phase::Copying(index) => actions.push(Action::Listed(index)),
            Phase::Opening if !self.start.listed.is_empty() => {
                actions.extend((0..).take(self.start.listed.len()).map(Action::Listed));
            }
            _ if state.choices.is_empty() => actions.push(Action::Pass),
            Phase::Opening if self.start.opening == Opening::Shift => {
                self.push_sowings(state, actions);
                for hole in state.choices.iter() {
                    actions.extend(self.ways(hole).map(|way| Action::Shift(hole, way)));
                }
            }
            Phase::Opening | Phase::Sowing => self.push_sowings(state, actions),
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        self.play(state, action, &mut ());
    }

    /// Draws one sowing, and lists them all only if that one fails to feed. Each legal action stays equally likely.
    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        if state.phase == Phase::Sowing {
            let [anticlockwise, clockwise] = self.movement.ways.map(|holes| holes & state.choices);
            let (first, second) = (
                anticlockwise.len(),
                if clockwise.is_empty() {
                    0
                } else {
                    clockwise.len()
                },
            );
            let drawn = random.below(first + second);
            let (holes, index, way) = if drawn < first {
                (anticlockwise, drawn, Way::Anticlockwise)
            } else {
                (clockwise, drawn - first, Way::Clockwise)
            };
            let action = holes
                .iter()
                .nth(index)
                .map_or(Action::Pass, |hole| Action::Sow(hole, way));
            if action == Action::Pass || !self.must_feed(state) || self.feeds(state, action) {
                return Some(action);
            }
        }
        self.random_listed_action(state, random, scratch)
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let lead = self.prospects(state, side) - self.prospects(state, 1 - side);
        lead / (lead.abs() + f32::from(self.total) / 3.0)
    }

    fn captures(&self, state: &State) -> u32 {
        state.captured
    }

    fn relay_laps(&self, state: &State) -> u32 {
        state.relay_laps
    }
}
