//! The captures that are open in a leaping game, and what they do.

use super::engine::{Kings, Leaping};
use super::state::{End, State};
use crate::game::Point;
use crate::game::board::PointSet;
use crate::game::hopping::{Action, NOWHERE, index, seat};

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
    fn captures_from_afar(&self) -> bool {
        self.options.kings == Kings::Long && !self.options.over_own
    }

    /// The mover's pieces that can capture.
    #[inline]
    pub(super) fn hoppers(&self, state: &State) -> PointSet {
        let (over, onto) = self.hop_targets(state);
        let kings = (state.own() & state.kings).filter(|&king| self.can_hop_from(state, king));
        self.ways[seat(state.mover)].hoppers(state.own() & !state.kings, over, onto)
            | kings.collect()
    }

    #[inline]
    pub(super) fn can_hop_from(&self, state: &State, from: Point) -> bool {
        if self.captures_from_afar() && state.kings.contains(from) {
            return self.long_hops(state, from).next().is_some();
        }
        let (over, onto) = self.hop_targets(state);
        self.ways_from(state, from).can_hop(from, over, onto)
    }

    /// Each piece that a long king can capture, with the points where it may land.
    #[inline]
    fn long_hops(&self, state: &State, from: Point) -> impl Iterator<Item = (Point, PointSet)> {
        let (enemy, vacant) = (state.enemy(), state.vacant());
        let passable = vacant & !PointSet::only(state.crossed);
        let reaches = self.reaches[index(from)]
            .iter()
            .filter(move |reach| !(reach.set & enemy).is_empty());
        reaches.filter_map(move |reach| {
            let mut points = reach.points.iter().copied();
            let over = points
                .find(|&point| !passable.contains(point))
                .filter(|&over| enemy.contains(over))?;
            let landings: PointSet = points
                .take(self.options.landings)
                .take_while(|&to| vacant.contains(to))
                .collect();
            (!landings.is_empty()).then_some((over, landings))
        })
    }

    #[inline]
    pub(super) fn each_hop(&self, state: &State, from: Point, mut visit: impl FnMut(Action)) {
        if self.captures_from_afar() && state.kings.contains(from) {
            for (over, landings) in self.long_hops(state, from) {
                landings.for_each(|to| visit(Action::Hop { from, over, to }));
            }
        } else {
            let (over, onto) = self.hop_targets(state);
            self.ways_from(state, from)
                .hops(from, over, onto)
                .for_each(visit);
        }
    }

    #[inline]
    pub(super) fn list_hops(&self, state: &State, actions: &mut Vec<Action>) {
        let before = actions.len();
        for from in state
            .hopper
            .map_or_else(|| self.hoppers(state), PointSet::only)
        {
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
    #[inline]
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
