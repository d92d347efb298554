//! The captures that are open in a leaping game, and what they do.

use super::engine::{Duty, Kings, Leaping};
use super::flights::Reach;
use super::state::{End, State};
use crate::game::board::PointSet;
use crate::game::hopping::{Action, NOWHERE};
use crate::game::{Point, seat};

/// How many further hops are tried to judge one. Crowded boards have millions of chains.
const CHAIN_BUDGET: u32 = 2000;

impl Leaping {
    /// What a short hop goes over, and what it lands on.
    #[inline]
    pub(super) fn hop_targets(&self, state: &State) -> (PointSet, PointSet) {
        if self.options.over_own {
            (state.own(), state.enemy())
        } else {
            (state.enemy(), state.vacant())
        }
    }

    #[inline]
    pub(super) fn captures_from_afar(&self) -> bool {
        self.options.kings == Kings::Long && !self.options.over_own
    }

    /// Whether the rules say anything about which capture is made, or whether.
    #[inline]
    pub(super) fn captures_bind(&self) -> bool {
        self.options.duty != Duty::Free || self.options.most_captures
    }

    #[inline]
    pub(super) fn bound_hoppers(&self, state: &State) -> PointSet {
        if self.captures_bind() {
            self.hoppers(state)
        } else {
            PointSet::EMPTY
        }
    }

    /// The mover's pieces that can capture.
    #[inline]
    pub(super) fn hoppers(&self, state: &State) -> PointSet {
        let (over, onto) = self.hop_targets(state);
        let kings = (state.own() & state.kings).filter(|&king| self.can_hop_from(state, king));
        self.ways[seat(state.mover)]
            .leaps
            .hoppers(state.own() & !state.kings, over, onto)
            | kings.collect()
    }

    #[inline]
    pub(super) fn can_hop_from(&self, state: &State, from: Point) -> bool {
        if self.captures_from_afar() && state.kings.contains(from) {
            let mut reaches = self.flights.reaches(from).iter();
            return reaches.any(|reach| self.long_hop(state, reach).is_some());
        }
        let (over, onto) = self.hop_targets(state);
        self.ways_from(state, from).can_hop(from, over, onto)
    }

    /// The piece that a long king can capture in one direction, with the points where it may land.
    #[inline(always)]
    fn long_hop(&self, state: &State, reach: &Reach) -> Option<(Point, PointSet)> {
        if (reach.inner & state.enemy()).is_empty() {
            return None;
        }
        let stops = !state.vacant() | PointSet::only(state.crossed);
        let (before, met) = reach.split(stops);
        let over = (met & state.enemy()).next()?;
        let behind = !(before | met);
        let landings = if self.options.lands_next {
            reach.split(behind).1 & state.vacant()
        } else {
            reach.split(behind & !state.vacant()).0 & behind
        };
        (!landings.is_empty()).then_some((over, landings))
    }

    #[inline]
    pub(super) fn each_hop(&self, state: &State, from: Point, mut visit: impl FnMut(Action)) {
        if self.captures_from_afar() && state.kings.contains(from) {
            for reach in self.flights.reaches(from) {
                let Some((over, landings)) = self.long_hop(state, reach) else {
                    continue;
                };
                let landings = if self.options.lands_onward {
                    self.onward(state, from, over, landings)
                } else {
                    landings
                };
                landings.for_each(|to| visit(Action::Hop { from, over, to }));
            }
        } else {
            let (over, onto) = self.hop_targets(state);
            self.ways_from(state, from)
                .each_hop(from, over, onto, visit);
        }
    }

    /// Those landings from which the king can capture again, or all of them if it can from none.
    #[inline(never)]
    fn onward(&self, state: &State, from: Point, over: Point, landings: PointSet) -> PointSet {
        let goes_on = |&to: &Point| {
            let mut after = *state;
            self.hop(&mut after, from, over, to) && self.can_hop_from(&after, to)
        };
        let onward: PointSet = landings.filter(goes_on).collect();
        if onward.is_empty() { landings } else { onward }
    }

    #[inline]
    pub(super) fn list_hops(&self, state: &State, actions: &mut Vec<Action>) {
        let before = actions.len();
        let hoppers = match state.hopper {
            Some(hopper) => PointSet::only(hopper),
            None if self.captures_bind() => state.able,
            None => self.hoppers(state),
        };
        for from in hoppers {
            self.each_hop(state, from, |hop| actions.push(hop));
        }
        if self.options.most_captures && actions.len() > before + 1 {
            self.keep_longest(state, actions, before);
        }
    }

    /// Of the hops from `first` on, keeps those that begin a longest chain.
    fn keep_longest(&self, state: &State, actions: &mut Vec<Action>, first: usize) {
        let (mut longest, mut kept) = (0, first);
        for place in first..actions.len() {
            let length = self.chain_length(state, actions[place], &mut { CHAIN_BUDGET });
            if length > longest {
                (longest, kept) = (length, first);
            }
            if length == longest {
                actions[kept] = actions[place];
                kept += 1;
            }
        }
        actions.truncate(kept);
    }

    fn chain_length(&self, state: &State, hop: Action, budget: &mut u32) -> u32 {
        let (mut after, mut rest) = (*state, 0);
        if let Action::Hop { from, over, to } = hop
            && self.hop(&mut after, from, over, to)
        {
            self.each_hop(&after, to, |next| {
                if let Some(left) = budget.checked_sub(1) {
                    *budget = left;
                    rest = rest.max(self.chain_length(&after, next, budget));
                }
            });
        }
        1 + rest
    }

    #[inline]
    pub(super) fn capture(&self, state: &mut State, point: Point) {
        state.take(point);
        if state.lost[seat(state.opponent())] >= self.options.target {
            state.end = Some(End::Captured(state.opponent()));
        }
    }

    /// Plays a hop, and says whether chains are allowed and the game goes on.
    #[inline(always)]
    pub(super) fn hop(&self, state: &mut State, from: Point, over: Point, to: Point) -> bool {
        self.capture(state, if self.options.over_own { to } else { over });
        state.shift(from, to);
        state.crossed = if self.options.turn_back {
            NOWHERE
        } else {
            over
        };
        if self.options.chain_promotion {
            self.promote(state);
        }
        self.options.chained && state.end.is_none()
    }
}
