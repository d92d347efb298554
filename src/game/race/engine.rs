//! Running a race: throws fill a purse of values, and moves spend it.

use super::course::{Course, HAND, HOME, OUT, Progress};
use super::estimate::Estimate;
use super::options::{Captured, Options, ThirdThrow, Win};
use super::state::{Action, MAX_SIDES, Move, State};
use super::throw::{MAX_STEPS, Throw};
use crate::game::dice::Dice;
use crate::game::purse::Purse;
use crate::game::{Board, Game, Outcome, Point, Random, Side, Turn};
use crate::rule::Names;

/// A run of saved throws is played when it is this long, so that chance never acts without end.
const MAX_SAVED: u8 = 8;

pub struct Race {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) dice: Dice,
    /// By fall.
    pub(super) throws: Vec<Throw>,
    /// For each side, its route as written and with the loop turned round.
    pub(super) courses: Vec<[Course; 2]>,
    /// By side.
    pub(super) opponents: [Vec<Side>; MAX_SIDES],
    pub(super) start: State,
    pub(super) estimate: Estimate,
    pub(super) marks: Vec<Point>,
    /// Some rule can stop a piece on its way, and not only where it lands.
    pub(super) hindered: bool,
    // The rest are by point.
    /// Some rule can forbid landing there.
    pub(super) contested: [bool; 256],
    pub(super) safe: [bool; 256],
    pub(super) lucky: [bool; 256],
    pub(super) traps: [bool; 256],
}

impl Race {
    #[inline]
    pub(super) fn last_throw(&self, state: &State) -> &Throw {
        &self.throws[usize::from(state.fall.unwrap_or(0))]
    }

    /// Whether this fall would be the third of a run that does not count.
    #[inline]
    pub(super) fn is_lost(&self, state: &State, fall: u8) -> bool {
        let throw = |fall: u8| &self.throws[usize::from(fall)];
        let alike = |earlier: u8| match self.options.third_throw {
            ThirdThrow::BonusCancels => throw(earlier).bonus && throw(fall).bonus,
            _ => throw(earlier).value == throw(fall).value,
        };
        state
            .streak
            .iter()
            .all(|earlier| earlier.is_some_and(alike))
    }

    #[inline]
    fn receive(&self, state: &mut State, fall: u8) {
        let (throw, options) = (&self.throws[usize::from(fall)], &self.options);
        state.fall = Some(fall);
        if self.is_lost(state, fall) {
            self.cancel_streak(state);
        } else {
            for &step in &throw.steps {
                state.purse.add(step);
            }
            if options.third_throw != ThirdThrow::Counts {
                state.streak = [Some(fall), state.streak[0]];
            }
            if options.opening.contains(throw.value) {
                state.runner_mut(state.mover).begun = true;
            }
        }
        state.saved += 1;
        let room =
            state.saved < MAX_SAVED && state.purse.values().len() + MAX_STEPS <= Purse::CAPACITY;
        state.thrown = !(options.saved && throw.again && room);
    }

    fn cancel_streak(&self, state: &mut State) {
        let earlier = std::mem::take(&mut state.streak);
        if self.options.third_throw != ThirdThrow::Void {
            for &step in earlier
                .iter()
                .flatten()
                .flat_map(|&fall| &self.throws[usize::from(fall)].steps)
            {
                state.purse.spend(step);
            }
        }
    }

    #[inline]
    fn advance(&self, state: &mut State, step: Move) {
        let (mover, options) = (state.mover, &self.options);
        if self.chooses_direction(state, step) {
            state.runner_mut(mover).turned = Some(step.turned);
        }
        let course = self.course_of(mover, step.turned);
        let point = course.point(step.to);
        let trapped = self.traps[usize::from(point)];
        let to = if trapped { self.restart() } else { step.to };
        for _ in 0..step.pieces {
            state.purse.spend(step.value);
            state
                .runner_mut(mover)
                .shift(options.pieces, step.from, to, course.point(to));
        }
        if to == HOME {
            state.won = options.win == Win::OneHome
                || (options.win == Win::AllHome
                    && self.is_finished(state, mover)
                    && (!options.teams || self.is_finished(state, mover ^ 2)));
        } else if !trapped {
            state.again |= self.lucky[usize::from(point)];
            if options.capture && !self.safe[usize::from(point)] && self.rivals_on(state, point) > 0
            {
                self.capture(state, point);
            }
        }
    }

    /// Whether a piece can ever be off the board, waiting to enter.
    pub(super) fn uses_hand(&self) -> bool {
        let sent_back = self.options.capture || self.traps.contains(&true);
        self.pieces(&self.start, 0).contains(&HAND)
            || (sent_back && self.options.captured == Captured::EntersAgain)
    }

    /// Where a piece starts again.
    pub(super) fn restart(&self) -> Progress {
        if self.options.captured == Captured::EntersAgain {
            HAND
        } else {
            1
        }
    }

    pub(super) fn capture(&self, state: &mut State, point: Point) {
        let options = &self.options;
        let to = if options.captured == Captured::Out {
            OUT
        } else {
            self.restart()
        };
        let before = state.captures;
        for side in self.opponents(state.mover) {
            let refuge = self.course(state, side).point(to);
            // A piece that would only be sent to where it stands is left alone.
            while refuge != point
                && let Some(from) = state.runner(side).piece_on(point)
            {
                state
                    .runner_mut(side)
                    .shift(options.pieces, from, to, refuge);
                state.captures = state.captures.wrapping_add(1);
            }
            state.won |= options.win == Win::Capture
                && self.in_play(state, side) <= usize::from(options.beaten_at);
        }
        if state.captures != before {
            state.again |= options.again_on_capture;
            state.runner_mut(state.mover).has_captured |= options.gate > 0;
        }
    }

    pub(super) fn in_play(&self, state: &State, side: Side) -> usize {
        self.pieces(state, side)
            .iter()
            .filter(|&&piece| piece < OUT)
            .count()
    }

    #[inline]
    fn is_finished(&self, state: &State, side: Side) -> bool {
        self.pieces(state, side).last() == Some(&HOME)
    }

    #[inline]
    pub(super) fn give_up_purse(&self, state: &mut State) {
        state.again |=
            self.last_throw(state).again && (self.options.again_unused || state.purse.is_empty());
        state.purse = Purse::EMPTY;
    }

    #[inline]
    pub(super) fn carry_on(&self, state: &mut State) {
        if state.purse.is_empty() {
            self.hand_on(state);
        } else {
            state.mover = self.mover_for(state);
        }
    }

    /// Gives the dice to whoever throws next.
    #[inline]
    fn hand_on(&self, state: &mut State) {
        let options = &self.options;
        let after = |seat: Side| {
            if seat + 1 == options.sides {
                0
            } else {
                seat + 1
            }
        };
        if !state.again {
            (state.seat, state.streak) = (after(state.seat), [None; 2]);
        }
        (state.thrown, state.again, state.saved) = (false, false, 0);
        // Where custom rules say who wins, everybody may be home.
        let sits_out = options.teams && !options.throws_on && options.win != Win::Other;
        while sits_out && self.is_finished(state, state.seat) {
            (state.seat, state.streak) = (after(state.seat), [None; 2]);
        }
        state.mover = self.mover_for(state);
    }

    #[inline]
    fn mover_for(&self, state: &State) -> Side {
        let helps =
            self.options.teams && self.options.throws_on && self.is_finished(state, state.seat);
        if helps { state.seat ^ 2 } else { state.seat }
    }
}

impl Game for Race {
    type State = State;
    type Action = Action;

    fn sides(&self) -> Side {
        self.options.sides
    }

    #[inline]
    fn team(&self, side: Side) -> Side {
        self.options.team(side)
    }

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match (state.won, state.thrown) {
            (true, _) => Turn::Over(Outcome::Win(self.team(state.mover))),
            (false, true) => Turn::Choice(state.mover),
            (false, false) => Turn::Chance(state.mover),
        }
    }

    #[inline]
    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        if !state.thrown {
            actions.extend((0..self.throws.len() as u8).map(Action::Throw));
            return;
        }
        let before = actions.len();
        self.list_moves(state, actions);
        if actions.len() == before || !self.options.must_move {
            actions.push(Action::Pass);
        }
    }

    fn probability(&self, _state: &State, throw: Action) -> f64 {
        match throw {
            Action::Throw(fall) => self.dice.probability(fall),
            _ => 1.0,
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        match action {
            Action::Throw(fall) => return self.receive(state, fall),
            Action::Move(step) => {
                state.again |= self.last_throw(state).again;
                self.advance(state, step);
            }
            Action::Pass => self.give_up_purse(state),
        }
        if !state.won {
            self.carry_on(state);
        }
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        if !state.thrown {
            return Some(Action::Throw(self.dice.throw(random)));
        }
        self.guess(state, random)
            .or_else(|| self.random_listed_action(state, random, scratch))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.lead(state, side)
    }

    fn captures(&self, state: &State) -> u32 {
        u32::from(state.captures)
    }
}
