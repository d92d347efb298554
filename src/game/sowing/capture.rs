//! What a move captures and claims.

use super::event::{Again, Cause, Event, Stop, Watcher};
use super::holes::{Hole, Holes};
use super::layout::{is_store, store};
use super::options::{Across, Captor, Chain, Column, Following, Ground};
use super::relay::{Move, Next};
use crate::game::Side;

impl<W: Watcher> Move<'_, W> {
    /// Whatever the last counter of a lap captures or claims. `None` leaves the relay to decide what follows.
    #[inline]
    pub fn capture(&mut self, last: Hole) -> Option<Next> {
        let (game, count) = (self.game, self.state.count(last));
        if game.count.claims.has(count)
            && let Some(next) = self.claim(last)
        {
            return Some(next);
        }
        let counted = if game.count.next_hole {
            self.after(last)
        } else {
            last
        };
        if game.count.counts.has(self.state.count(counted))
            && let Some(next) = self.capture_by_count(last, counted)
        {
            return Some(next);
        }
        let across = match game.capture.across {
            Across::EmptyHole | Across::EmptyFarHole => count == 1,
            Across::OccupiedHole => count > 1,
            Across::None | Across::MoveEnd => false,
        };
        if across && let Some(next) = self.capture_across(last) {
            return Some(next);
        }
        if game.capture.following == Following::None {
            return None;
        }
        self.capture_following(last)
    }

    fn claim(&mut self, hole: Hole) -> Option<Next> {
        let side = usize::from(self.side);
        if !self.game.count.claim_holes[side]
            .or(self.state.theirs(self.side))
            .has(hole)
        {
            self.tell(Event::Spare(hole, "claim-holes"));
            return None;
        }
        self.state.claimed[side] = self.state.claimed[side] | Holes::only(hole);
        self.state.idle = 0;
        self.tell(Event::Claim(hole));
        Some(Next::Stop(Stop::ClaimedHole))
    }

    pub fn end_in_claim(&mut self, hole: Hole) -> Next {
        if !self.game.count.take_two || self.state.claimant(hole) == Some(self.side) {
            return Next::Stop(Stop::ClaimedHole);
        }
        let count = self.state.shift(hole, store(self.side), 2);
        self.record(Holes::only(hole), count, self.side, Cause::FromClaim);
        Next::Stop(Stop::Again(Again::ClaimedEnding))
    }

    fn capture_by_count(&mut self, last: Hole, counted: Hole) -> Option<Next> {
        let (rules, state) = (&self.game.count, &*self.state);
        let ground = match rules.ground {
            Ground::Either => state.open,
            Ground::Opponent => state.theirs(self.side),
            Ground::Own => state.holes(self.side),
        } - state.claims();
        let tally = usize::from(if rules.first_shared { 0 } else { self.side });
        let owed = rules.first.get(usize::from(state.early_captures[tally]));
        let holes = self.chain(counted, ground);
        let spared_by = if !ground.has(counted) {
            "capture-side"
        } else if owed.is_some_and(|&count| count != state.count(counted)) {
            "first-captures"
        } else if !rules.grand_slam && self.would_empty_opponent(holes) {
            "grand-slam"
        } else {
            self.state.early_captures[tally] += u8::from(owed.is_some());
            return Some(self.win(last, holes, Cause::Count));
        };
        self.tell(Event::Spare(counted, spared_by));
        None
    }

    fn would_empty_opponent(&self, holes: Holes) -> bool {
        let theirs = self.state.theirs(self.side);
        !(theirs & holes).is_empty() && self.state.occupied(theirs - holes).is_empty()
    }

    /// The hole, and the run of holes within `ground` that fall with it.
    fn chain(&self, mut hole: Hole, ground: Holes) -> Holes {
        let (rules, mut holes) = (&self.game.count, Holes::only(hole));
        let (way, reach) = match rules.chain {
            Chain::None => return holes,
            Chain::OneBack => (self.way.reversed(), 1),
            Chain::Backwards => (self.way.reversed(), self.game.layout.circuit),
            Chain::Forwards => (self.way, self.game.layout.circuit),
        };
        for _ in 0..reach {
            hole = self.game.neighbour(self.state, hole, way);
            if !rules.counts.has(self.state.count(hole)) || !ground.has(hole) {
                break;
            }
            holes = holes | Holes::only(hole);
        }
        holes
    }

    pub fn capture_across(&mut self, last: Hole) -> Option<Next> {
        let (rules, layout) = (&self.game.capture, &self.game.layout);
        let at_home = self.state.holes(self.side).has(last);
        if at_home == (rules.across == Across::EmptyFarHole)
            || (layout.is_outer(last) && !rules.from_outer_row)
        {
            return None;
        }
        let (near, far) = layout.opposite(last);
        let (facing, behind) = (self.state.count(near), self.state.count(far));
        if (facing == 0 && behind == 0) || self.state.claims().has(near) {
            return None;
        }
        if rules.claims.has(facing) {
            return Some(self.claim_pair(last, near));
        }
        let filled = match rules.column {
            Column::InnerFirst | Column::InnerOnly => facing > 0,
            Column::BothOccupied => facing > 0 && behind > 0,
            Column::Any => true,
        };
        if !filled || !(rules.counts.is_empty() || rules.counts.has(facing)) {
            self.tell(Event::Spare(
                near,
                if filled {
                    "opposite-counts"
                } else {
                    "opposite-holes"
                },
            ));
            return None;
        }
        let mut holes = Holes::only(near);
        if rules.column != Column::InnerOnly {
            holes = holes | Holes::only(far);
        }
        if rules.sweep {
            holes = holes | self.state.holding(self.state.theirs(self.side), facing);
        }
        if rules.take_last {
            holes = holes | Holes::only(last);
        }
        let next = self.win(last, holes - self.state.claims(), Cause::Across);
        let may_choose = rules.extra_holes > 0 && matches!(next, Next::Stop(Stop::Capture));
        Some(if may_choose {
            Next::Stop(Stop::Choosing)
        } else {
            next
        })
    }

    fn claim_pair(&mut self, own: Hole, opposite: Hole) -> Next {
        self.state.shift(opposite, own, 1);
        let claimed = &mut self.state.claimed[usize::from(self.side)];
        *claimed = *claimed | Holes::only(own) | Holes::only(opposite);
        self.state.idle = 0;
        self.tell(Event::ClaimPair { own, opposite });
        Next::Stop(Stop::ClaimedHole)
    }

    fn capture_following(&mut self, last: Hole) -> Option<Next> {
        let next = self.after(last);
        let (hole, stop) = match self.game.capture.following {
            Following::AfterEmpty if self.state.count(last) == 1 => (next, Stop::EmptyHole),
            Following::BeyondGap if self.state.count(next) == 0 => {
                (self.after(next), Stop::Gap(next))
            }
            Following::OppositeGap if self.state.count(next) == 0 => {
                (self.game.layout.opposite(next).0, Stop::Gap(next))
            }
            _ => return None,
        };
        if self.state.count(hole) == 0 || self.state.claims().has(hole) {
            return Some(Next::Stop(stop));
        }
        Some(self.win(last, Holes::only(hole), Cause::Following))
    }

    pub fn capture_in_passing(&mut self, hole: Hole) {
        self.give_to_captor(hole, Cause::Passing);
    }

    pub fn capture_after_move(&mut self) {
        for count in self.game.count.passing.iter() {
            for hole in self.state.holding(self.state.open, count).iter() {
                self.give_to_captor(hole, Cause::AfterMove);
            }
        }
    }

    fn give_to_captor(&mut self, hole: Hole, cause: Cause) {
        if is_store(hole) || self.state.claims().has(hole) {
            return;
        }
        let owner = self.state.holder(hole).unwrap_or(self.side);
        match self.game.count.passing_captor {
            Captor::Owner => self.take(hole, owner, cause),
            Captor::SowerAtHome if owner != self.side => {}
            Captor::Sower | Captor::SowerAtHome => self.take(hole, self.side, cause),
        }
    }

    pub fn take(&mut self, hole: Hole, captor: Side, cause: Cause) {
        let count = self.state.lift(hole);
        self.state.add(store(captor), count);
        self.record(Holes::only(hole), count, captor, cause);
    }

    /// A capture by the last counter of a lap, and what follows it.
    fn win(&mut self, last: Hole, holes: Holes, cause: Cause) -> Next {
        let (rules, count) = (&self.game.capture, self.state.lift_all(holes));
        if !rules.resown {
            self.state.add(store(self.side), count);
        }
        self.record(holes, count, self.side, cause);
        if rules.resown && count > 0 {
            Next::Resow(count)
        } else {
            self.sequel(last, rules.sequel, Again::AfterCapture, Stop::Capture)
        }
    }

    fn record(&mut self, holes: Holes, count: u8, captor: Side, cause: Cause) {
        self.state.count_capture(captor, count);
        self.tell(Event::Capture {
            holes,
            count,
            captor,
            cause,
        });
    }
}
