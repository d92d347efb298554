//! Running a tables game: a throw fills a purse of numbers, and moves spend it.

use super::estimate::Shots;
use super::layout::Course;
use super::options::{Capture, Duty, Opener, Options, Unplayed};
use super::state::{Action, HAND, Move, Phase, Place, State, bit};
use crate::game::dice::Dice;
use crate::game::purse::Purse;
use crate::game::{Board, Game, Outcome, Random, Side, Turn, seat};
use crate::rule::Names;

pub struct Tables {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) dice: Dice,
    /// The different faces of one die, the lowest first.
    pub(super) die: Vec<u8>,
    /// Every number that a throw can give.
    pub(super) numbers: Vec<u8>,
    pub(super) courses: [Course; 2],
    pub(super) start: State,
    pub(super) shots: Shots,
}

impl Tables {
    #[inline]
    pub(super) fn course(&self, side: Side) -> &Course {
        &self.courses[seat(side)]
    }

    /// Moves the piece and sees whether that wins, but leaves the turn where it is.
    #[inline]
    pub(super) fn advance(&self, state: &mut State, step: Move) {
        let mover = state.mover;
        step.numbers
            .each()
            .for_each(|number| state.purse.spend(number));
        self.relocate(state, mover, step.from, step.to);
        self.meet(state, step.to);
        if self.has_won(state, mover) {
            state.phase = Phase::Won(mover);
        }
    }

    #[inline]
    pub(super) fn relocate(&self, state: &mut State, side: Side, from: Place, to: Place) {
        let own = state.force_mut(side);
        own.remove(from, 1);
        own.add(to, 1);
        own.led |= to >= self.options.lead;
        if own.on(from) == 0 {
            state.force_mut(side ^ 1).pinned &= !bit(self.course(side).facing(from));
        }
    }

    /// Hits or pins what the mover's piece finds on a place.
    #[inline]
    pub(super) fn meet(&self, state: &mut State, to: Place) {
        let facing = self.course(state.mover).facing(to);
        let rival = state.force_mut(state.mover ^ 1);
        let met = rival.on(facing);
        match self.options.capture {
            Capture::Landing if met > 0 => {
                rival.remove(facing, met);
                if !self.options.captured_out {
                    rival.add(HAND, met);
                    rival.hit += met;
                }
                state.captures += u32::from(met);
            }
            Capture::Pinning if met > 0 => rival.pinned |= bit(facing),
            _ => {}
        }
    }

    /// After a move: when the numbers are spent, any further doublet follows, or else the next throw.
    #[inline]
    pub(super) fn carry_on(&self, state: &mut State) {
        if state.phase == Phase::Play && state.purse.is_empty() {
            self.receive_sequel(state);
            if state.purse.is_empty() {
                hand_on(state);
            }
        }
    }

    /// Plays an action, but does not go on to the next game of a match.
    #[inline]
    pub(super) fn play(&self, state: &mut State, action: Action) {
        match action {
            Action::Contest(faces) => self.settle_contest(state, faces),
            Action::Throw(fall) => self.receive(state, self.faces(fall)),
            Action::Move(step) => {
                self.advance(state, step);
                self.carry_on(state);
            }
            Action::Pass => self.pass(state, self.options.lock_draws),
        }
    }

    fn settle_contest(&self, state: &mut State, faces: [u8; 2]) {
        state.seat = Side::from(faces[1] > faces[0]);
        state.mover = state.seat;
        if self.options.first == Opener::HigherDie {
            self.receive(state, &faces);
        } else {
            state.show(&faces);
            state.phase = Phase::Throw;
        }
    }

    pub(super) fn pass(&self, state: &mut State, may_lock: bool) {
        let left = !state.purse.is_empty();
        match self.options.unplayed {
            Unplayed::LoseGame if left => state.phase = Phase::Won(state.mover ^ 1),
            Unplayed::Opponent if left && state.mover == state.seat => state.mover ^= 1,
            _ if may_lock && self.is_locked(state) => state.phase = Phase::Locked,
            _ => hand_on(state),
        }
    }

    /// Whether no throw would let either side move.
    pub(super) fn is_locked(&self, state: &State) -> bool {
        [0, 1].into_iter().all(|mover| {
            let state = State { mover, ..*state };
            !self
                .numbers
                .iter()
                .any(|&number| self.can_use(&state, number))
        })
    }
}

#[inline]
pub(super) fn hand_on(state: &mut State) {
    state.seat ^= Side::from(!state.again);
    (state.mover, state.phase) = (state.seat, Phase::Throw);
    (state.purse, state.sequel, state.again) = (Purse::EMPTY, 0, false);
}

impl Game for Tables {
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
        match state.phase {
            Phase::Contest | Phase::Throw => Turn::Chance(state.mover),
            Phase::Play => Turn::Choice(state.mover),
            Phase::Won(side) => Turn::Over(Outcome::Win(side)),
            Phase::Locked => Turn::Over(Outcome::Draw),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        match state.phase {
            Phase::Contest => actions.extend(self.contests().map(Action::Contest)),
            Phase::Throw => actions.extend((0..self.dice.falls.len() as u8).map(Action::Throw)),
            _ => {
                let before = actions.len();
                self.list_moves(state, actions);
                if actions.len() == before || self.options.duty == Duty::Optional {
                    actions.push(Action::Pass);
                }
            }
        }
    }

    fn probability(&self, _state: &State, throw: Action) -> f64 {
        match throw {
            Action::Contest(_) => 1.0 / (self.die.len() * (self.die.len() - 1)) as f64,
            Action::Throw(fall) => self.dice.probability(fall),
            _ => 1.0,
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        self.play(state, action);
        if let Phase::Won(winner) = state.phase {
            self.score_game(state, winner);
        }
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        match state.phase {
            Phase::Throw => Some(Action::Throw(self.dice.throw(random))),
            _ => self.random_listed_action(state, random, scratch),
        }
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.lead(state, side)
    }

    fn captures(&self, state: &State) -> u32 {
        state.captures
    }
}
