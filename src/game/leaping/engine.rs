//! Playing a leaping game.

use super::flights::Flights;
use super::state::{End, State};
use crate::game::board::PointSet;
use crate::game::hopping::{Action, NOWHERE, Ways, index};
use crate::game::{Board, Game, Outcome, Point, Random, Side, Turn, seat};
use crate::rule::Names;

pub struct Leaping {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) start: State,
    pub(super) points: PointSet,
    /// By side, for pieces that are not kings.
    pub(super) ways: [Ways; 2],
    pub(super) king_ways: Ways,
    pub(super) flights: Flights,
    /// By side: where its pieces are promoted.
    pub(super) far_rows: [PointSet; 2],
    /// By side and point: how far a piece there has come towards promotion, from 0 to 1.
    pub(super) progress: [[f32; PointSet::CAPACITY]; 2],
}

pub struct Options {
    pub pieces: u8,
    /// The captures that win.
    pub target: u8,
    pub over_own: bool,
    pub duty: Duty,
    pub chained: bool,
    pub stop_chain: bool,
    pub most_captures: bool,
    pub turn_back: bool,
    pub kings: Kings,
    pub chain_promotion: bool,
    /// A long king must land just beyond its victim.
    pub lands_next: bool,
    /// A long king must land where it can capture again, if it can.
    pub lands_onward: bool,
    pub free_replacement: bool,
    pub replace_on_start: bool,
    pub blocked: Blocked,
    pub action_limit: u32,
}

/// What binds a side that can capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Free,
    Forced,
    Huffing,
}

choices! {
    Kings: None | Short | Long;
    Blocked: Lose | Pass | Draw;
}

impl Leaping {
    /// The ways of the mover's piece on `from`.
    #[inline]
    pub(super) fn ways_from(&self, state: &State, from: Point) -> &Ways {
        if state.kings.contains(from) {
            &self.king_ways
        } else {
            &self.ways[seat(state.mover)]
        }
    }

    /// Where the mover's piece on `from` can go without capturing.
    #[inline]
    pub(super) fn steps(&self, state: &State, from: Point) -> PointSet {
        let vacant = state.vacant();
        if self.options.kings != Kings::Long || !state.kings.contains(from) {
            return self.ways_from(state, from).steps(from) & vacant;
        }
        let reaches = self.flights.reaches(from).iter();
        reaches.fold(PointSet::EMPTY, |steps, reach| {
            steps | reach.split(!vacant).0
        })
    }

    /// Where a replacement may go.
    pub(super) fn places(&self, state: &State) -> PointSet {
        let home = self.start.of(state.mover) & state.vacant();
        if self.options.replace_on_start && !home.is_empty() {
            home
        } else {
            self.points & state.vacant()
        }
    }

    #[inline]
    pub(super) fn can_act(&self, state: &State) -> bool {
        state
            .own()
            .any(|from| !(self.ways_from(state, from).steps(from) & state.vacant()).is_empty())
            || state.owes_replacement()
            || !(state.huffable | self.hoppers(state)).is_empty()
    }

    #[inline]
    pub(super) fn promote(&self, state: &mut State) {
        state.kings = state.kings | (state.own() & self.far_rows[seat(state.mover)]);
    }

    #[inline]
    fn step(&self, state: &mut State, from: Point, to: Point) {
        if self.options.duty == Duty::Huffing {
            let idle = state.able;
            state.huffable = if idle.contains(from) {
                idle & !PointSet::only(from) | PointSet::only(to)
            } else {
                idle
            };
        }
        state.shift(from, to);
    }

    #[inline]
    fn await_move(&self, state: &mut State) {
        state.able = self.bound_hoppers(state);
        if self.options.blocked != Blocked::Pass && state.end.is_none() && !self.can_act(state) {
            state.end = Some(End::Blocked(state.mover));
        }
    }

    fn strength(&self, state: &State, side: Side) -> f32 {
        let (pieces, progress) = (state.of(side), &self.progress[seat(side)]);
        let left = f32::from(self.options.target.saturating_sub(state.lost[seat(side)]));
        let crown = match self.options.kings {
            Kings::None => return left,
            Kings::Short => 0.6,
            Kings::Long => 2.0,
        };
        let advance: f32 = (pieces & !state.kings)
            .map(|point| progress[index(point)])
            .sum();
        left + crown * ((pieces & state.kings).len() as f32 + 0.1 * advance)
    }
}

impl Game for Leaping {
    type State = State;
    type Action = Action;

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.end {
            None => Turn::Choice(state.mover),
            Some(End::Blocked(_)) if self.options.blocked == Blocked::Draw => {
                Turn::Over(Outcome::Draw)
            }
            Some(End::Blocked(loser) | End::Captured(loser)) => Turn::Over(Outcome::Win(loser ^ 1)),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        if state.owes_replacement() {
            return self
                .places(state)
                .for_each(|point| actions.push(Action::Place(point)));
        }
        let before = actions.len();
        self.list_hops(state, actions);
        if state.hopper.is_some() {
            if self.options.stop_chain {
                actions.push(Action::Stop);
            }
            return;
        }
        if self.options.duty != Duty::Forced || actions.len() == before {
            self.ways[seat(state.mover)].list_steps(
                state.own() & !state.kings,
                state.vacant(),
                actions,
            );
            for from in state.own() & state.kings {
                self.steps(state, from)
                    .for_each(|to| actions.push(Action::Step { from, to }));
            }
        }
        state
            .huffable
            .for_each(|point| actions.push(Action::Huff(point)));
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        state.huffable = PointSet::EMPTY;
        match action {
            Action::Step { from, to } => self.step(state, from, to),
            Action::Hop { from, over, to } => {
                if self.hop(state, from, over, to) && self.can_hop_from(state, to) {
                    state.hopper = Some(to);
                    return;
                }
            }
            Action::Huff(point) => {
                self.capture(state, point);
                return self.await_move(state);
            }
            Action::Place(point) => {
                state.replace(point);
                if self.options.free_replacement {
                    return self.await_move(state);
                }
            }
            Action::Wedge { .. } | Action::Stop | Action::Pass => {}
        }
        self.promote(state);
        (state.hopper, state.crossed, state.mover) = (None, NOWHERE, state.opponent());
        self.await_move(state);
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        self.guess(state, random)
            .or_else(|| self.random_listed_action(state, random, scratch))
    }

    /// A ratio, so that the side that is ahead gains by exchanges.
    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let (own, enemy) = (self.strength(state, side), self.strength(state, side ^ 1));
        (own - enemy) / (own + enemy + 1.0)
    }

    fn captures(&self, state: &State) -> u32 {
        state.lost.into_iter().map(u32::from).sum()
    }
}
