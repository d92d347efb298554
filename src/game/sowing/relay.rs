//! One move: a lap, and the laps that follow from it.

use super::engine::Sowing;
use super::event::{Again, Event, Skip, Stop, Watcher};
use super::holes::{Counts, Hole, Holes};
use super::layout::{Track, Way, is_store, store};
use super::options::{Across, Relay, Sequel};
use super::state::State;
use crate::game::Side;

/// A move under way.
pub struct Move<'a, W> {
    pub game: &'a Sowing,
    pub state: &'a mut State,
    pub side: Side,
    pub way: Way,
    pub may_capture: bool,
    /// The counts for which the opponent's holes are skipped in this move.
    pub skipped: Counts,
    track: &'a Track,
    watcher: &'a mut W,
}

/// What follows a lap.
pub enum Next {
    Lift(Hole),
    /// Sow this many captured counters.
    Resow(u8),
    Stop(Stop),
}

impl<'a, W: Watcher> Move<'a, W> {
    #[inline]
    pub fn new(game: &'a Sowing, state: &'a mut State, way: Way, watcher: &'a mut W) -> Self {
        Move {
            side: state.mover,
            track: game.layout.track(state.mover, way),
            may_capture: true,
            skipped: game.movement.skipped,
            game,
            state,
            way,
            watcher,
        }
    }

    #[inline]
    pub fn tell(&mut self, event: Event) {
        self.watcher.see(event, self.state);
    }

    /// The next open hole in the direction of the move.
    #[inline]
    pub fn after(&self, hole: Hole) -> Hole {
        self.game.neighbour(self.state, hole, self.way)
    }

    #[inline]
    pub fn lift(&mut self, hole: Hole) -> u8 {
        let hand = self.state.lift(hole);
        self.tell(Event::Lift(Holes::only(hole), hand, self.way));
        hand
    }

    /// Sows `hand`, which was lifted from `from`, and goes on until the move is over.
    #[inline]
    pub fn relay(&mut self, mut from: Hole, mut hand: u8) -> Stop {
        let (mut laps, mut lifted) = (1, true);
        let stop = loop {
            let last = self.lap(from, hand, lifted);
            (from, hand, lifted) = match self.next(last) {
                Next::Stop(stop) => break stop,
                next if laps == self.game.end.relay_limit => break self.cut_short(&next),
                Next::Lift(hole) => (hole, self.lift(hole), true),
                Next::Resow(hand) => {
                    self.tell(Event::Lift(Holes::NONE, hand, self.way));
                    (last, hand, false)
                }
            };
            laps += 1;
        };
        self.end(stop, laps);
        stop
    }

    #[inline]
    pub fn end(&mut self, stop: Stop, laps: u16) {
        self.state.relay_laps = self.state.relay_laps.saturating_add(u32::from(laps - 1));
        self.tell(Event::Stop(stop));
        if self.game.count.passing_at_end && self.may_capture {
            self.capture_after_move();
        }
    }

    /// Captured counters that there is no lap left to sow go to the store.
    fn cut_short(&mut self, next: &Next) -> Stop {
        if let Next::Resow(hand) = *next {
            self.state.add(store(self.side), hand);
        }
        Stop::Limit
    }

    /// Drops at least one counter, and gives the hole of the last.
    #[inline]
    pub fn lap(&mut self, from: Hole, hand: u8, lifted: bool) -> Hole {
        let rules = &self.game.movement;
        let origin = (lifted && rules.skip_origin).then_some(from);
        self.drops(from, hand, origin, lifted && rules.leave_one)
    }

    /// A lap that begins after `from`, or in it. `origin` is skipped.
    #[inline]
    pub fn drops(&mut self, from: Hole, hand: u8, origin: Option<Hole>, begins_in: bool) -> Hole {
        let game = self.game;
        let may_skip = origin.is_some_and(|origin| origin != from || hand >= game.layout.shortest)
            || !self.skipped.is_empty()
            || self.state.open != game.layout.all;
        let passing = if self.may_capture && !game.count.passing_at_end {
            game.count.passing
        } else {
            Counts::default()
        };
        let onward = |this: &mut Self, hole: Hole| {
            if may_skip {
                this.skip_on(hole, origin)
            } else {
                this.track[usize::from(hole)]
            }
        };
        let mut hole = if begins_in { from } else { onward(self, from) };
        if !may_skip && passing.is_empty() {
            // Most of all play is spent here, so the plain case has a loop of its own.
            let (state, track) = (&mut *self.state, self.track);
            for _ in 1..hand {
                state.add(hole, 1);
                self.watcher.see(Event::Drop(hole), state);
                hole = track[usize::from(hole)];
            }
        } else {
            for _ in 1..hand {
                let count = self.state.add(hole, 1);
                self.tell(Event::Drop(hole));
                if passing.has(count) {
                    self.capture_in_passing(hole);
                }
                hole = onward(self, hole);
            }
        }
        let count = self.state.add(hole, 1);
        self.tell(Event::Drop(hole));
        self.tell(Event::Land(hole, count));
        hole
    }

    /// The next hole that takes a counter. If every hole refuses it, the origin does.
    #[inline]
    pub fn skip_on(&mut self, mut hole: Hole, origin: Option<Hole>) -> Hole {
        for _ in 0..=self.game.layout.circuit {
            hole = self.track[usize::from(hole)];
            let skip = if origin == Some(hole) {
                Skip::Origin
            } else if self.skipped.has(self.state.count(hole))
                && self.state.theirs(self.side).has(hole)
            {
                Skip::Count
            } else if !self.state.open.has(hole) && !is_store(hole) {
                Skip::Closed
            } else {
                return hole;
            };
            self.tell(Event::Skip(hole, skip));
        }
        origin.unwrap_or(hole)
    }

    #[inline]
    pub fn next(&mut self, last: Hole) -> Next {
        let game = self.game;
        if is_store(last) {
            return self.sequel(
                last,
                game.movement.store_ending,
                Again::StoreEnding,
                Stop::Store,
            );
        }
        if game.has_claims && self.state.claims().has(last) {
            return self.end_in_claim(last);
        }
        if self.may_capture
            && let Some(next) = self.capture(last)
        {
            return next;
        }
        let next = match game.movement.relay {
            Relay::None => Next::Stop(Stop::SingleLap),
            Relay::LastHole if self.state.count(last) <= 1 => Next::Stop(Stop::EmptyHole),
            Relay::LastHole => {
                self.tell(Event::SowOn(last, "relay"));
                Next::Lift(last)
            }
            Relay::NextHole => self.lift_next(last, "relay"),
        };
        if game.capture.across == Across::MoveEnd
            && self.may_capture
            && matches!(next, Next::Stop(_))
        {
            return self.capture_across(last).unwrap_or(next);
        }
        next
    }

    /// What `rule` says is to follow; `stop` is the reason if the turn ends.
    #[inline]
    pub fn sequel(&mut self, last: Hole, sequel: Sequel, rule: Again, stop: Stop) -> Next {
        match sequel {
            Sequel::TurnEnds => Next::Stop(stop),
            Sequel::MoveAgain => Next::Stop(Stop::Again(rule)),
            Sequel::NextHole => self.lift_next(last, rule.into()),
        }
    }

    #[inline]
    fn lift_next(&mut self, last: Hole, rule: &'static str) -> Next {
        let hole = self.after(last);
        if self.state.count(hole) == 0 || self.state.claims().has(hole) {
            return Next::Stop(Stop::Gap(hole));
        }
        self.tell(Event::SowOn(hole, rule));
        Next::Lift(hole)
    }
}
