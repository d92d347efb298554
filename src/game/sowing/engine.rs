//! A sowing game as search and simulation see it.

use super::event::{Cause, Stop, Watcher};
use super::holes::{Hole, Holes};
use super::layout::{Layout, SLOTS, Way, reserve};
use super::opening::{NO_WAY, Opened};
use super::options::{
    CaptureRules, CountRules, EndRules, Feeding, MovementRules, Opening, Remainder, StartRules,
};
use super::relay::Move;
use super::state::{Action, Phase, State};
use crate::game::{Board, Game, Random, Side, Turn};
use crate::rule::Names;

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

    /// The next open hole on the mover's circuit.
    #[inline]
    pub(super) fn neighbour(&self, state: &State, hole: Hole, way: Way) -> Hole {
        self.neighbour_for(state.mover, state, hole, way)
    }

    /// The hole itself, if custom rules have closed all that follow it.
    #[inline]
    pub(super) fn neighbour_for(&self, side: Side, state: &State, hole: Hole, way: Way) -> Hole {
        let (track, mut next) = (self.layout.track(side, way), hole);
        for _ in 0..SLOTS {
            next = track[usize::from(next)];
            if state.open.has(next) {
                return next;
            }
        }
        hole
    }

    /// Plays an action to its end, and on into the next turn or round.
    #[inline]
    pub(super) fn play(&self, state: &mut State, action: Action, watcher: &mut impl Watcher) {
        state.idle += 1;
        let stop = self.perform(state, action, watcher);
        self.settle(state, action, stop, watcher);
    }

    #[inline]
    pub(super) fn perform(
        &self,
        state: &mut State,
        action: Action,
        watcher: &mut impl Watcher,
    ) -> Stop {
        let (way, opening) = match action {
            Action::Sow(_, way) | Action::Shift(_, way) => (way, state.phase == Phase::Opening),
            _ => (NO_WAY, false),
        };
        let mut sowing = Move::new(self, state, way, watcher);
        match action {
            Action::Sow(hole, _) if opening => match sowing.open(hole) {
                Opened::Lap(from, hand) => sowing.relay(from, hand),
                Opened::Over(stop) => stop,
            },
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
            Feeding::WhenStarved => self
                .sowable(state, self.layout.after(state.mover))
                .is_empty(),
            Feeding::Always => true,
        }
    }

    pub(super) fn feeds(&self, state: &State, action: Action) -> bool {
        let mut after = *state;
        self.perform(&mut after, action, &mut ());
        !self
            .sowable(&after, self.layout.after(state.mover))
            .is_empty()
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
        let put_by = state.stored(side) + state.count(reserve(side));
        let secure = f32::from(put_by + state.sum(state.claimed[usize::from(side)]));
        let at_home = f32::from(state.sum(state.holes(side) - state.claims()));
        if self.layout.is_divided {
            return secure + at_home;
        }
        if !self.end.most_wins {
            return secure / 2.0 + at_home / 2.0 + 2.0 * self.sowable(state, side).len() as f32;
        }
        let loose = f32::from(state.sum(state.open - state.claims()));
        let by_holes = loose * state.holes(side).len() as f32 / state.open.len().max(1) as f32;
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

    fn sides(&self) -> Side {
        self.layout.players
    }

    fn action_limit(&self) -> u32 {
        self.end.action_limit
    }

    fn start(&self) -> State {
        let mut state = self.empty_round(self.layout.homes(), self.layout.all, self.start.first);
        for side in self.layout.sides() {
            state.add(reserve(side), self.start.reserve);
        }
        self.set_out(state)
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
            let ways = &self.movement.ways;
            let (anticlockwise, clockwise) = (ways[0] & state.choices, ways[1] & state.choices);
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
        let rivals = self.layout.sides().filter(|&other| other != side);
        let best = rivals.fold(0.0, |best, other| self.prospects(state, other).max(best));
        let lead = self.prospects(state, side) - best;
        lead / (lead.abs() + f32::from(self.total) / 3.0)
    }

    fn captures(&self, state: &State) -> u32 {
        state.captured
    }

    fn relay_laps(&self, state: &State) -> u32 {
        state.relay_laps
    }
}
