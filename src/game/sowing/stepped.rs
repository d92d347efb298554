//! A move under custom rules: the same laps as in `relay.rs`, but with steps at each event, and able to wait for an answer.

use super::engine::Sowing;
use super::event::{Event, Stop, Watcher};
use super::holes::{Counts, Hole, Holes};
use super::layout::HANDFUL;
use super::log::Log;
use super::opening::Opened;
use super::options::Opening;
use super::parts::Part;
use super::progress::{Due, Progress};
use super::relay::{Move, Next};
use super::state::{Action, Phase, State};
use crate::game::custom::{At, Run};

impl Sowing {
    /// Begins an action. Whatever has laps is left to `go_on`.
    pub(super) fn begin(&self, state: &mut State, action: Action, log: &mut Log) {
        state.idle = state.idle.saturating_add(1);
        let is_opening = state.phase == Phase::Opening;
        let Action::Sow(hole, way) = action else {
            let stop = self.perform(state, action, log);
            self.hand_on(state, action, stop);
            return;
        };
        state.progress = Progress {
            due: Due::Lift(hole),
            action: Some(action),
            first_way: way,
            origin: hole,
            from: hole,
            last: hole,
            may_capture: !is_opening || self.start.captures,
            ignores_counts: is_opening && self.start.opening == Opening::FreeRelay,
            way,
            ..Progress::default()
        };
        let opening = self.start.opening;
        if is_opening && !matches!(opening, Opening::None | Opening::Shift | Opening::FreeRelay) {
            state.progress.due = match Move::new(self, state, way, log).open(hole) {
                Opened::Over(stop) => {
                    self.hand_on(state, action, stop);
                    Due::Nothing
                }
                Opened::Lap(from, hand) => {
                    // The opening has told of its handful already.
                    state.add(HANDFUL, hand);
                    let progress = &mut state.progress;
                    (progress.from, progress.source, progress.laps) = (from, Holes::only(from), 1);
                    self.first_due(from)
                }
            };
        }
    }

    fn first_due(&self, lifted: Hole) -> Due {
        if self.movement.leave_one {
            Due::Reach(lifted)
        } else {
            Due::Onward(lifted)
        }
    }

    /// Sows until the move is over, or must wait.
    pub(super) fn go_on(&self, state: &mut State, run: &mut Run, log: &mut Log) {
        let is_watched = run.listens(Part::Reach) || run.listens(Part::Drop);
        while !run.is_interrupted() {
            let hand = state.count(HANDFUL);
            let (due, event) = match state.progress.due {
                Due::Nothing => return,
                Due::Stop(stop) => return self.finish(state, stop, run, log),
                Due::Lift(_) | Due::LapAfter(_) | Due::LapInto(_)
                    if state.progress.laps >= self.end.relay_limit =>
                {
                    (Due::Stop(Stop::Limit), None)
                }
                Due::Lift(hole) => (Due::Lifting(hole), Some((Part::Lift, hole))),
                Due::Lifting(hole) => (self.lift_to_hand(state, hole), None),
                Due::LapAfter(_) | Due::LapInto(_) | Due::Onward(_) | Due::Drop(..)
                    if hand == 0 =>
                {
                    (Due::Stop(Stop::EmptyHand), None)
                }
                Due::LapAfter(hole) => (self.begin_lap(state, Due::Onward(hole), log), None),
                Due::LapInto(hole) => (self.begin_lap(state, Due::Reach(hole), log), None),
                Due::Onward(hole) if !is_watched => {
                    let last = self.sow_handful(state, hole, log);
                    (Due::Landed(last), Some((Part::LapEnd, last)))
                }
                Due::Onward(hole) => {
                    let origin = self.skipped_origin(state);
                    let next = self.under_way(state, log).skip_on(hole, origin);
                    (Due::Drop(next, 1), Some((Part::Reach, next)))
                }
                Due::Reach(hole) => (Due::Drop(hole, 1), Some((Part::Reach, hole))),
                Due::Drop(hole, count) => {
                    Self::drop_into(state, hole, count.min(hand), log);
                    (Due::Dropped(hole), Some((Part::Drop, hole)))
                }
                Due::Dropped(hole) if hand == 0 => (Due::Landed(hole), Some((Part::LapEnd, hole))),
                Due::Dropped(hole) => {
                    self.pass_by(state, hole, log);
                    (Due::Onward(hole), None)
                }
                Due::Landed(hole) => match self.land(state, hole, log) {
                    due @ Due::LapAfter(_) => (due, Some((Part::Resowing, hole))),
                    due => (due, None),
                },
            };
            state.progress.due = due;
            if let Some((event, hole)) = event.filter(|&(event, _)| run.listens(event)) {
                let counted = match event {
                    Part::Reach | Part::Drop | Part::Resowing => HANDFUL,
                    _ => hole,
                };
                let at = At {
                    from: Some(state.progress.from),
                    here: Some(hole),
                    amount: state.count(counted).into(),
                    ..At::of(state.mover)
                };
                state.progress.sown = state.progress.sown | log.sown;
                run.fire(self, state, event, at);
                log.add_notes(run, state);
            }
        }
    }

    fn under_way<'a>(&'a self, state: &'a mut State, log: &'a mut Log) -> Move<'a, Log> {
        let progress = &state.progress;
        let may_capture = progress.may_capture && !progress.is_spared;
        let (way, ignores_counts) = (progress.way, progress.ignores_counts);
        let mut sowing = Move::new(self, state, way, log);
        sowing.may_capture = may_capture;
        if ignores_counts {
            sowing.skipped = Counts::default();
        }
        sowing
    }

    fn skipped_origin(&self, state: &State) -> Option<Hole> {
        let progress = &state.progress;
        (self.movement.skip_origin && progress.source.has(progress.from)).then_some(progress.from)
    }

    fn lift_to_hand(&self, state: &mut State, hole: Hole) -> Due {
        state.shift(hole, HANDFUL, u8::MAX);
        (state.progress.from, state.progress.source) = (hole, Holes::only(hole));
        if self.movement.leave_one {
            Due::LapInto(hole)
        } else {
            Due::LapAfter(hole)
        }
    }

    fn begin_lap(&self, state: &mut State, first: Due, log: &mut Log) -> Due {
        let progress = &mut state.progress;
        (progress.sown, progress.is_spared) = (Holes::NONE, false);
        progress.laps += 1;
        log.sown = Holes::NONE;
        let (source, way) = (progress.source, progress.way);
        log.see(Event::Lift(source, state.count(HANDFUL), way), state);
        first
    }

    /// All the rest of a lap at once, since no step looks at single counters.
    fn sow_handful(&self, state: &mut State, after: Hole, log: &mut Log) -> Hole {
        let (hand, origin) = (state.lift(HANDFUL), self.skipped_origin(state));
        let last = self.under_way(state, log).drops(after, hand, origin, false);
        state.progress.last = last;
        last
    }

    fn drop_into(state: &mut State, hole: Hole, count: u8, log: &mut Log) {
        (state.progress.last, state.progress.skips) = (hole, 0);
        for _ in 0..count {
            state.shift(HANDFUL, hole, 1);
            log.see(Event::Drop(hole), state);
        }
        if state.count(HANDFUL) == 0 {
            log.see(Event::Land(hole, state.count(hole)), state);
        }
    }

    fn pass_by(&self, state: &mut State, hole: Hole, log: &mut Log) {
        if !self.count.passing_at_end && self.count.passing.has(state.count(hole)) {
            let mut sowing = self.under_way(state, log);
            if sowing.may_capture {
                sowing.capture_in_passing(hole);
            }
        }
        state.progress.is_spared = false;
    }

    fn land(&self, state: &mut State, hole: Hole, log: &mut Log) -> Due {
        let is_claimed = state.claims().has(hole);
        let mut sowing = self.under_way(state, log);
        let next = if is_claimed {
            sowing.end_in_claim(hole)
        } else {
            sowing.next(hole)
        };
        match next {
            Next::Stop(stop) => Due::Stop(stop),
            Next::Lift(hole) => Due::Lift(hole),
            Next::Resow(hand) => {
                state.add(HANDFUL, hand);
                state.progress.source = Holes::NONE;
                Due::LapAfter(hole)
            }
        }
    }

    fn finish(&self, state: &mut State, stop: Stop, run: &mut Run, log: &mut Log) {
        let progress = state.progress;
        (state.progress.due, state.progress.is_spared) = (Due::Nothing, false);
        state.progress.sown = progress.sown | log.sown;
        state.shift(HANDFUL, progress.last, u8::MAX);
        self.under_way(state, log).end(stop, progress.laps.max(1));
        let (mover, Some(action)) = (state.mover, progress.action) else {
            state.mover = progress.waiting;
            if stop == Stop::Limit {
                self.gives_up(state);
            }
            return;
        };
        run.moved(At {
            from: Some(progress.origin),
            here: Some(progress.last),
            ..At::of(mover)
        });
        self.hand_on(state, action, stop);
    }
}
