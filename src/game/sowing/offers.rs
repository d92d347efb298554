//! A sowing game as custom rules see it. Its places are its holes, stores and reserves, by the engine's own numbers.

use super::engine::Sowing;
use super::event::{Event, Watcher};
use super::holes::{Hole, Holes};
use super::layout::{HANDFUL, Way, reserve, store};
use super::log::Log;
use super::narration::Narration;
use super::options::{Opening, Rounds};
use super::parts::{Part, way_at};
use super::progress::Due;
use super::relay::Move;
use super::state::{Action, Halt, Phase, State};
use crate::game::custom::{Arguments, At, Call, Offers, Place, Places, Run};
use crate::game::{Point, Side, Spot};

impl Sowing {
    /// Does some part of an action, and tells it if anyone asks.
    fn told(
        &self,
        state: &mut State,
        action: Option<Action>,
        run: &mut Run,
        work: impl FnOnce(&mut State, &mut Run, &mut Log),
    ) {
        let (before, mut log) = (run.is_told().then_some(*state), Log::new(run.is_told()));
        work(state, run, &mut log);
        if let Some(before) = &before {
            let narration = Narration::of(self, before, action, log);
            run.record(narration.account(), &|| narration.stages());
        }
    }

    /// Where the first lap of a move would end, by the named rules.
    #[inline]
    fn landing(&self, state: &State, hole: Hole, way: Way) -> Hole {
        let (rules, hand) = (&self.movement, state.count(hole));
        let may_skip = rules.skip_origin || !rules.skipped.is_empty();
        if hand == 0 || (!may_skip && state.open == self.layout.all) {
            let track = self.layout.track(state.mover, way);
            return (u8::from(rules.leave_one)..hand).fold(hole, |at, _| track[usize::from(at)]);
        }
        let (mut trial, watcher) = (*state, &mut ());
        let mut sowing = Move::new(self, &mut trial, way, watcher);
        sowing.may_capture = false;
        sowing.lift(hole);
        sowing.lap(hole, hand, true)
    }

    fn refresh_choices(&self, state: &mut State) {
        state.choices = match state.phase {
            Phase::Opening => self.opening_choices(state),
            Phase::Sowing => {
                let able = self.sowable(state, state.mover);
                (able & state.unsown).or(able)
            }
            Phase::Taking(_) => state.occupied(state.theirs(state.mover) - state.claims()),
            Phase::Copying(_) | Phase::Over(..) => state.choices,
        };
    }
}

impl Offers for Sowing {
    type Part = Part;

    fn place(&self, spot: Spot) -> Option<Place> {
        match spot {
            Spot::Point(point) => self.layout.hole(point),
            Spot::Hand(side) => Some(reserve(side)),
            Spot::Store(side) => Some(store(side)),
        }
    }

    fn seen(&self, side: Side, point: Point) -> Option<Point> {
        let hole = self.layout.hole(point)?;
        self.layout.point(self.layout.seen_by(side, hole))
    }

    fn track(&self, side: Side) -> Vec<Place> {
        self.layout.order(side).to_vec()
    }

    fn step(&self, state: &State, at: At, place: Place, on: bool) -> Option<Place> {
        let way = way_at(state, at);
        let way = if on { way } else { way.reversed() };
        Some(self.neighbour_for(at.mover, state, place, way))
    }

    fn held(&self, state: &State, side: Side) -> Places {
        state.holes(side).0.into()
    }

    fn contents(&self, state: &State, places: Places, side: Option<Side>) -> i32 {
        let holes = Holes::from(places);
        let own = |side| state.holes(side) | Holes::only(store(side)) | Holes::only(reserve(side));
        state
            .sum(side.map_or(holes, |side| holes & own(side)))
            .into()
    }

    fn fingerprint(&self, state: &State) -> u64 {
        let counts = state.counters.iter();
        counts.fold(0, |hash, &count| {
            (hash ^ u64::from(count)).wrapping_mul(0x0100_0000_01b3)
        })
    }

    fn describe(&self, state: &State, mover: Side, action: Action) -> Option<At> {
        let (hole, way) = match action {
            Action::Pass => return None,
            Action::Sow(hole, way) => (hole, way),
            _ => return Some(At::of(mover)),
        };
        Some(At {
            from: Some(hole),
            here: Some(self.landing(state, hole, way)),
            direction: Some(way as u8),
            ..At::of(mover)
        })
    }

    fn further_actions(&self, state: &State, actions: &mut Vec<Action>) {
        let is_plain = self.start.opening == Opening::None && self.start.listed.is_empty();
        if state.phase != Phase::Sowing && !(state.phase == Phase::Opening && is_plain) {
            return;
        }
        let holes = match state.count(reserve(state.mover)) {
            0 => state.occupied(state.open),
            _ => state.open,
        };
        for way in Way::BOTH {
            let offered = self.movement.ways[way as usize] & state.choices;
            actions.extend((holes - offered).iter().map(|hole| Action::Sow(hole, way)));
        }
    }

    fn transfer(&self, state: &mut State, from: Place, to: Place, most: i32) -> i32 {
        state.shift(from, to, most.clamp(0, 255) as u8).into()
    }

    fn count_capture(&self, state: &mut State, captor: Side, count: i32) {
        state.count_capture(captor, count as u8);
    }

    fn give_turn(&self, state: &mut State, side: Side) {
        if side != state.mover && matches!(state.phase, Phase::Taking(_) | Phase::Copying(_)) {
            state.phase = Phase::Sowing;
        }
        state.mover = side;
        if state.turns == 0 {
            state.starter = side;
        }
        self.refresh_choices(state);
    }

    fn number(&self, state: &State, part: Part, call: &Call) -> i32 {
        self.reckon(state, part, call)
    }

    fn places(&self, state: &State, part: Part, call: &Call) -> Places {
        self.select(state, part, call).0.into()
    }

    fn effect(&self, state: &mut State, part: Part, given: &Arguments, run: &mut Run) {
        self.carry_out(state, part, given, run);
    }

    fn play(&self, state: &mut State, action: Action, run: &mut Run) {
        self.told(state, Some(action), run, |state, run, log| {
            self.begin(state, action, log);
            self.go_on(state, run, log);
        });
    }

    fn resume(&self, state: &mut State, run: &mut Run) -> bool {
        if state.progress.due != Due::Nothing {
            self.told(state, None, run, |state, run, log| {
                let (hand, progress) = (state.count(HANDFUL), &state.progress);
                if hand > 0 && matches!(progress.due, Due::Dropped(_)) {
                    log.see(Event::Lift(Holes::only(HANDFUL), hand, progress.way), state);
                }
                self.go_on(state, run, log);
            });
        } else if std::mem::take(&mut state.progress.is_blocked) {
            // Only by passing in turn can players show that the steps leave them nothing.
            state.progress.passes += 1;
            let is_stuck = |side| self.sowable(state, side).is_empty();
            let are_all = state.progress.passes >= self.layout.players
                || (!run.allows() && self.layout.sides().all(is_stuck));
            state.progress.halt = self.blocked(state, || are_all);
        } else if let Some(halt) = state.progress.halt.take() {
            self.told(state, None, run, |state, run, log| {
                let has_rounds = self.end.rounds != Rounds::One
                    || (run.is_told() && run.has_rounds(Part::AnotherRound));
                self.count_round(state, halt, has_rounds, log);
            });
        } else {
            return false;
        }
        true
    }

    fn prepare(&self, state: &mut State) {
        self.refresh_choices(state);
        let is_due = state.turns > 0 && !matches!(state.phase, Phase::Taking(_));
        let called = state.progress.is_called.then_some(Halt::Called);
        state.progress.halt = called.or_else(|| self.limit_reached(state).filter(|_| is_due));
    }

    fn block(&self, state: &mut State) {
        state.choices = Holes::NONE;
        state.progress.is_blocked = true;
    }

    fn next_round(&self, state: &mut State, run: &mut Run) -> bool {
        state.shift(HANDFUL, state.progress.last, u8::MAX);
        if state.progress.has_another_round {
            self.play_on_as_it_lies(state);
            return true;
        }
        if self.end.rounds == Rounds::One {
            return false;
        }
        self.told(state, None, run, |state, _, log| {
            if !matches!(state.phase, Phase::Over(..)) {
                self.count_round(state, Halt::Called, true, log);
            }
            self.refill_round(state, log);
        });
        !matches!(state.phase, Phase::Over(..))
    }

    #[cfg(test)]
    fn set_up(&self, state: &mut State, position: &str) {
        let sides = || self.layout.sides();
        let slots = [
            self.layout.order(0).to_vec(),
            sides().map(store).collect(),
            sides().map(reserve).collect(),
        ];
        state.counters.fill(0);
        for (slots, counts) in slots.iter().zip(position.split('|')) {
            for (&slot, count) in slots.iter().zip(counts.split_whitespace()) {
                state.add(slot, count.parse().unwrap());
            }
        }
        (state.phase, state.turns, state.mover) = (Phase::Sowing, 2, 0);
        state.unsown = Holes::NONE;
    }
}
