//! A race as custom rules see and steer it.

use arrayvec::ArrayVec;

use super::course::NOWHERE;
use super::engine::Race;
use super::options::{Captured, Finish, Options, Win};
use super::state::{Action, Move, State};
use crate::game::custom::throws::{
    self, DiceEngine, HAND, HOME, OUT, Part, Progress, Steered, Way,
};
use crate::game::custom::{At, Places, Run};
use crate::game::dice::Fall;
use crate::game::purse::{Purse, Values};
use crate::game::track::Span;
use crate::game::{Account, Point, Side};
use crate::rule::Names;

impl Race {
    fn has_won(&self, state: &State, side: Side) -> bool {
        let has_one = |side| self.pieces(state, side).first() == Some(&HOME);
        let has_all = |side| has_one(side) && self.in_play(state, side) == 0;
        match self.options.win {
            Win::OneHome => has_one(side),
            Win::AllHome => has_all(side) && (!self.options.teams || has_all(side ^ 2)),
            Win::Capture => self.in_play(state, side ^ 1) <= usize::from(self.options.beaten_at),
            Win::Other => false,
        }
    }
}

impl DiceEngine for Race {
    const PASS: Action = Action::Pass;

    fn fire(
        game: &Steered<Race>,
        state: &mut throws::State<State>,
        run: &mut Run,
        event: Part,
        at: At,
    ) {
        run.fire(game, state, event, at);
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn pieces_each(&self) -> u8 {
        self.options.pieces
    }

    fn goes_round(&self) -> bool {
        self.options.finish == Finish::RoundAgain
    }

    fn may_decline(&self) -> bool {
        !self.options.must_move
    }

    fn spans(&self, side: Side) -> &[Span] {
        &self.course_of(side, false).spans
    }

    fn step(&self, side: Side, progress: Progress) -> u8 {
        self.course_of(side, false).place(progress)
    }

    #[inline]
    fn point(&self, state: &State, side: Side, progress: Progress) -> Option<Point> {
        Some(self.course(state, side).point(progress)).filter(|&point| point != NOWHERE)
    }

    #[inline]
    fn stands(&self, state: &State, side: Side) -> impl Iterator<Item = (Progress, u8)> {
        let stacks = self.pieces(state, side).chunk_by(u8::eq);
        stacks
            .map(|stack| (stack[0], stack.len() as u8))
            .filter(|own| own.0 != OUT)
    }

    #[inline]
    fn count_on(&self, state: &State, side: Side, point: Point) -> u8 {
        state.runner(side).count_on(point)
    }

    fn singled_out(&self, _state: &State) -> Places {
        self.marks.iter().copied().collect()
    }

    fn purse(state: &State) -> &Purse {
        &state.purse
    }

    fn purse_mut(state: &mut State) -> &mut Purse {
        &mut state.purse
    }

    fn last_fall(&self, state: &State) -> (ArrayVec<u8, 4>, u8) {
        let faces = match state.fall.map(|fall| self.dice.fall(fall)) {
            None => return (ArrayVec::new(), 0),
            Some(Fall::Faces(faces)) => faces.iter().rev().copied().collect(),
            Some(&Fall::Up(up)) => ArrayVec::from_iter([up]),
            Some(Fall::Lone(_)) => ArrayVec::from_iter([1]),
        };
        (faces, self.last_throw(state).value)
    }

    fn way(&self, action: Action) -> Option<Way> {
        let Action::Move(step) = action else {
            return None;
        };
        let distance = Move::distance(step.value, step.pieces).into();
        Some(Way::new(
            step.from,
            step.to,
            step.value,
            step.pieces,
            distance,
        ))
    }

    fn has_use_for(&self, state: &State, mover: Side, number: u8) -> bool {
        let (state, turned) = (
            State { mover, ..*state },
            state.runner(mover).turned == Some(true),
        );
        let mut waiting = self
            .pieces(&state, mover)
            .iter()
            .filter(|&&piece| piece < OUT);
        waiting.any(|&from| self.attempt(&state, from, number, 1, turned).is_ok())
    }

    fn goes(&self, state: &State, from: Progress, distance: u8) -> Option<Progress> {
        let any_throw = Options {
            entering: Values::default(),
            first_move: Values::default(),
            last_step: Values::default(),
            enter_by_throw: true,
            ..self.options
        };
        let course = self.course(state, state.mover);
        let to = course.reach(&any_throw, from, distance).ok()?;
        let is_clear = !self.hindered || self.way_clear(state, course, from, to).is_ok();
        (is_clear && self.admits(state, from, to)).then_some(to)
    }

    fn admits(&self, state: &State, _from: Progress, to: Progress) -> bool {
        let point = self.point(state, state.mover, to);
        state.runner(state.mover).begun
            && point.is_none_or(|point| self.may_land(state, point).is_ok())
    }

    fn pay(&self, state: &mut State, action: Action) {
        if let Action::Move(step) = action {
            if self.chooses_direction(state, step) {
                state.runner_mut(state.mover).turned = Some(step.turned);
            }
            (0..step.pieces).for_each(|_| state.purse.spend(step.value));
        }
    }

    fn shift(&self, state: &mut State, side: Side, from: Progress, to: Progress) {
        let course = self.course(state, side);
        let (runner, point) = (state.runner_mut(side), course.point(to));
        runner.shift(self.options.pieces, from, to, point);
        // A piece that a step has put on the loop settles the direction.
        if point != NOWHERE && to > course.fork {
            runner.turned.get_or_insert(false);
        }
    }

    fn count_hit(&self, state: &mut State) -> Progress {
        state.captures = state.captures.wrapping_add(1);
        if self.options.captured == Captured::Out {
            OUT
        } else {
            self.restart()
        }
    }

    fn arrive(&self, state: &mut State, way: Way, spares: bool, told: Option<&mut Account>) {
        let (mover, mut before) = (state.mover, *state);
        let Some(point) = self.point(state, mover, way.to) else {
            return;
        };
        let index = usize::from(point);
        if self.traps[index] {
            (0..way.pieces).for_each(|_| self.shift(state, mover, way.to, self.restart()));
        } else {
            state.again |= self.lucky[index];
            if self.options.capture && !spares && !self.safe[index] {
                self.capture(state, point);
            }
        }
        if let Some(account) = told {
            (0..way.pieces).for_each(|_| self.shift(&mut before, mover, way.to, HAND));
            self.add_landing(account, &before, state, point, way.from == HAND);
        }
    }

    fn judge_position(&self, state: &mut State, _told: Option<&mut Account>) {
        let mut sides = (0..self.options.sides).map(|on| (state.mover + on) % self.options.sides);
        if let Some(side) = sides.find(|&side| self.has_won(state, side)) {
            (state.won, state.mover) = (true, side);
        }
    }

    fn go_on(
        &self,
        state: &mut State,
        passes: bool,
        again: Option<bool>,
        told: Option<&mut Account>,
    ) {
        let before = *state;
        if passes {
            self.give_up_purse(state);
        } else {
            state.again |= self.last_throw(state).again;
        }
        state.again = again.unwrap_or(state.again);
        self.carry_on(state);
        if let Some(account) = told.filter(|_| again.is_none() || state.thrown) {
            self.add_sequel(account, &before, state, passes);
        }
    }

    fn reopen(&self, state: &mut State) {
        state.thrown = false;
    }

    fn give_dice(&self, state: &mut State, side: Side) {
        let sides = self.options.sides;
        // After a throw for a partner, the next player is the one after the thrower.
        let is_next = state.seat != state.mover && side == (state.mover + 1) % sides;
        state.seat = if is_next {
            (state.seat + 1) % sides
        } else {
            side
        };
        (state.purse, state.streak, state.again) = (Purse::EMPTY, [None; 2], true);
        self.carry_on(state);
    }

    fn opening_words(&self, state: &State, action: Action) -> Account {
        match action {
            Action::Move(step) => self.travel_account(state, step),
            _ => self.pass_account(state),
        }
    }
}
