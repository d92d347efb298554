//! The end of a turn, and whether it ends the hunt.

use super::engine::Hunt;
use super::state::{End, State};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::{Outcome, seat};

pub struct Endings {
    /// The captures that win.
    pub target: u8,
    /// By side.
    pub blocked_loses: [bool; 2],
    /// Set when the second block is owed on the next turn.
    pub failed_block: Option<FailedBlock>,
    pub block_lapses: bool,
    /// Set when any part of the board decides the game.
    pub regions: Option<Regions>,
}

choices! {
    FailedBlock: PreyLose | Draw | NoWin;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Regions {
    /// By side.
    pub goals: [PointSet; 2],
    pub prison: PointSet,
    pub entering_confines: bool,
}

impl Endings {
    pub fn outcome(&self, end: End) -> Outcome {
        match end {
            End::Blocked(HUNTERS) | End::Confined => Outcome::Win(PREY),
            End::BlockFailed if self.failed_block == Some(FailedBlock::Draw) => Outcome::Draw,
            End::Goal(side) => Outcome::Win(side),
            End::Captured | End::Blocked(_) | End::BlockFailed => Outcome::Win(HUNTERS),
        }
    }
}

impl Hunt {
    #[inline]
    pub(super) fn end_hunters_turn(&self, state: &mut State) {
        (state.hopper, state.crossed, state.mover) = (None, PointSet::EMPTY, PREY);
        if !state.blocked.is_empty() && (self.endings.block_lapses || state.overdue) {
            state.blocked = state.blocked & self.blocked_hunters(state);
            state.overdue &= !state.blocked.is_empty();
        }
        if let Some(regions) = &self.endings.regions {
            state.end = state.end.or_else(|| self.decided_by(regions, state));
        }
        if self.endings.blocked_loses[seat(PREY)]
            && state.end.is_none()
            && state.hands == [0; 2]
            && !self.can_act(state, PREY)
        {
            state.end = Some(End::Blocked(PREY));
        }
    }

    #[inline]
    pub(super) fn end_preys_turn(&self, state: &mut State) {
        state.mover = HUNTERS;
        let blocked = self.blocked_hunters(state);
        if !(blocked | state.blocked).is_empty() {
            self.judge_block(state, blocked);
        }
        if let Some(regions) = &self.endings.regions {
            state.end = state.end.or_else(|| self.decided_by(regions, state));
        }
    }

    #[inline]
    pub(super) fn blocked_hunters(&self, state: &State) -> PointSet {
        state
            .of(HUNTERS)
            .filter(|&point| self.is_blocked(state, HUNTERS, point))
            .collect()
    }

    #[cold]
    fn judge_block(&self, state: &mut State, blocked: PointSet) {
        if state.hand(HUNTERS) > 0 || self.is_waiting(state, HUNTERS) {
            return;
        }
        let still_blocked = !(blocked & state.blocked).is_empty();
        let owed = still_blocked || (!self.endings.block_lapses && !state.blocked.is_empty());
        state.overdue &= still_blocked;
        if blocked == state.of(HUNTERS) && !state.overdue {
            if self.endings.blocked_loses[seat(HUNTERS)] {
                state.end = Some(End::Blocked(HUNTERS));
            }
        } else if let Some(cost) = self.endings.failed_block {
            state.blocked = blocked;
            match cost {
                FailedBlock::NoWin => state.overdue = still_blocked,
                FailedBlock::PreyLose | FailedBlock::Draw => {
                    state.end = owed.then_some(End::BlockFailed);
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn decided_by(&self, regions: &Regions, state: &State) -> Option<End> {
        let ([escapes, homes], hunters) = (regions.goals, state.of(HUNTERS));
        if !(hunters & escapes).is_empty() {
            return Some(End::Goal(HUNTERS));
        }
        if !homes.is_empty() && homes & state.of(PREY) == homes {
            return Some(End::Goal(PREY));
        }
        let inside = hunters & regions.prison == hunters && state.hand(HUNTERS) == 0;
        let confined = inside
            && (regions.entering_confines
                || state.mover == HUNTERS && self.are_shut_in(regions.prison, state));
        confined.then_some(End::Confined)
    }

    fn are_shut_in(&self, prison: PointSet, state: &State) -> bool {
        let mut range = self.range(state);
        // A hunter that walks on leaves its point free to land on.
        let onto = state.vacant() | state.of(HUNTERS);
        range & prison == range
            && !range.any(|from| {
                self.ways[seat(HUNTERS)].can_hop(from, state.exposed(), onto)
                    || self.wedges(from).iter().any(|wedge| wedge.captures(state))
            })
    }

    /// The points that the hunters could walk to, if the prey stood still.
    pub(super) fn range(&self, state: &State) -> PointSet {
        let (mut range, mut edge) = (state.of(HUNTERS), state.of(HUNTERS));
        while !edge.is_empty() {
            edge = edge.fold(PointSet::EMPTY, |next, from| {
                next | self.steps(state, HUNTERS, from)
            }) & !range;
            range = range | edge;
        }
        range
    }
}
