//! Whose turn it is, and what they may do in it.

use super::Pieces;
use super::options::{AfterCapture, Repetition, Stalemate, Win};
use super::state::{Action, End, Kinds, Phase, State};
use crate::game::{Game, Outcome, Side};

impl Pieces {
    pub(super) fn opened(&self) -> State {
        let mut state = self.setup;
        if self.options.opening.is_some() {
            state.to_open = (1 << self.sides()) - 1;
        }
        if self.options.placing > 0 && state.in_hand != [0; 4] {
            state.phase = Phase::Placing;
        }
        self.remember(&mut state, self.previous_side());
        self.begin_turn(&mut state);
        state
    }

    fn previous_side(&self) -> Side {
        (self.setup.mover + self.sides() - 1) % self.sides()
    }

    pub(super) fn next_side(&self, state: &State, side: Side) -> Side {
        let sides = self.sides();
        let mut later = (1..sides).map(|turn| (side + turn) % sides);
        later.find(|&other| !state.is_out(other)).unwrap_or(side)
    }

    pub(super) fn play(&self, state: &mut State, action: Action) {
        if let Action::Throw(fall) = action {
            (state.throw, state.unspent, state.phase) = (Some(fall), u8::MAX, Phase::Moving);
            return;
        }
        let (side, before) = (usize::from(state.mover), state.captured);
        self.spend_die(state, action);
        let is_idle = action == Action::Pass
            && (state.phase == Phase::Stuck
                || (self.may_pass(state) && self.options.throws.is_none()));
        state.passes = if is_idle {
            state.passes.saturating_add(1)
        } else {
            0
        };
        if is_idle && u32::from(state.passes) + state.out.count_ones() >= self.sides().into() {
            return self.finish(state, Outcome::Draw, End::AllPassed);
        }
        self.act(state, action);
        self.carry_on(state, action, state.captured[side] > before[side]);
    }

    /// Takes the die that allows the fewest kinds, so that the other can still be used.
    fn spend_die(&self, state: &mut State, action: Action) {
        let (Some(throws), Some(fall), Phase::Moving) =
            (&self.options.throws, state.throw, state.phase)
        else {
            return;
        };
        let kind = match action {
            _ if !throws.each_die => None,
            Action::Move(shift) => Some(state.piece(shift.from).kind()),
            Action::Castle {
                king: [point, _], ..
            }
            | Action::Promote(point, _) => Some(state.piece(point).kind()),
            Action::Place(kind, _) => Some(kind),
            _ => None,
        };
        let dice = (0..).zip(&throws.kinds[usize::from(fall)]);
        let fitting = dice.filter(|&(die, kinds)| {
            state.unspent >> die & 1 == 1 && kind.is_some_and(|kind| kinds >> kind & 1 == 1)
        });
        let spent = fitting.min_by_key(|(_, kinds): &(u8, &Kinds)| kinds.count_ones());
        state.unspent &= spent.map_or(0, |(die, _)| !(1 << die));
    }

    /// After an action, ends the game, lets the same player go on, or passes the turn.
    fn carry_on(&self, state: &mut State, action: Action, captured: bool) {
        if self.settle(state) {
            return;
        }
        let (side, phase) = (state.mover, state.phase);
        let goes_on = |state: &mut State, phase| {
            state.phase = phase;
            !state.is_out(side) && self.can_act(state, self.thrown(state))
        };
        match (action, phase) {
            (Action::Remove(_), _) => return self.begin_turn(state),
            (Action::Pass | Action::Stop, _) => {}
            (_, Phase::Placing | Phase::Opening) => {
                state.left -= 1;
                if state.left > 0 && goes_on(state, phase) {
                    return;
                }
            }
            _ => {
                let optional = self.options.after_capture == AfterCapture::MayCapture;
                let is_sequel = match self.options.after_capture {
                    _ if !captured => false,
                    AfterCapture::MovesAgain => return self.begin_turn(state),
                    AfterCapture::TurnEnds => false,
                    _ => state.of(side).contains(state.last),
                };
                let capturing = true;
                if (is_sequel
                    && goes_on(
                        state,
                        Phase::Sequel {
                            optional,
                            capturing,
                        },
                    ))
                    || (state.unspent != 0 && goes_on(state, Phase::Moving))
                {
                    return;
                }
            }
        }
        if self.options.repetition == Repetition::Draws
            && action != Action::Pass
            && state.is_third_time()
        {
            return self.finish(state, Outcome::Draw, End::Repeated);
        }
        self.remember(state, side);
        state.mover = self.next_side(state, side);
        self.begin_turn(state);
    }

    fn remember(&self, state: &mut State, moved: Side) {
        if self.options.repetition != Repetition::Allowed {
            let mover = std::mem::replace(&mut state.mover, moved);
            state.recent.rotate_right(1);
            state.recent[0] = state.digest();
            state.mover = mover;
        }
    }

    pub(super) fn note_check(&self, state: &mut State, in_check: bool) {
        let side = state.mover;
        if in_check && !state.is_in_check(side) {
            let checks = &mut state.checks[usize::from(side)];
            *checks = checks.saturating_add(1);
        }
        state.in_check = state.in_check & !(1 << side) | u8::from(in_check) << side;
    }

    /// Whether someone still places. Those who cannot are passed over.
    fn begin_placing(&self, state: &mut State) -> bool {
        for _ in 0..self.sides() {
            if self.can_act(state, Kinds::MAX) {
                state.left = self.options.placing;
                return true;
            }
            state.mover = self.next_side(state, state.mover);
        }
        state.mover = (self.setup.mover + Side::from(self.options.next_moves_first)) % self.sides();
        false
    }

    pub(super) fn begin_turn(&self, state: &mut State) {
        if state.phase == Phase::Placing && self.begin_placing(state) {
            return;
        }
        (state.unspent, state.phase) = (0, Phase::Due);
        if state.is_out(state.mover) {
            state.mover = self.next_side(state, state.mover);
        }
        if !state.waits {
            self.open_turn(state);
        }
    }

    /// Sees whether the mover is beaten, and else what they may do.
    pub(super) fn open_turn(&self, state: &mut State) {
        loop {
            if state.is_out(state.mover) {
                state.mover = self.next_side(state, state.mover);
            }
            let side = state.mover;
            state.phase = Phase::Moving;
            let checker = self.checker(state, side);
            self.note_check(state, checker.is_some());
            let can_act = self.can_act(state, Kinds::MAX);
            let victor = checker.map(|point| state.piece(point).side());
            if !can_act && checker.is_some() && self.options.win == Win::Checkmate {
                self.beat(state, side, End::Mated(side), victor);
            } else if self.ends_by_count(state) {
                // A side is out, or the game is over.
            } else if can_act {
                return self.offer_moves(state);
            } else if state.waits {
                // The steps at `stuck` come first.
                return;
            } else {
                self.strand(state);
            }
            if state.phase != Phase::Moving {
                return;
            }
        }
    }

    /// The mover has no move, and is not checkmated.
    pub(super) fn strand(&self, state: &mut State) {
        let side = state.mover;
        match self.options.stalemate {
            Stalemate::Loses => self.beat(state, side, End::Stuck(side), None),
            Stalemate::Wins => {
                self.finish(state, Outcome::Win(self.team(side)), End::Stuck(side));
            }
            Stalemate::Draws | Stalemate::Forbidden => {
                self.finish(state, Outcome::Draw, End::Stuck(side));
            }
            _ if u32::from(state.passes) + state.out.count_ones() + 1 >= self.sides().into()
                && !self.options.may_pass
                && (self.options.stalemate == Stalemate::Passes
                    || self.removable(state).is_empty()) =>
            {
                self.finish(state, Outcome::Draw, End::AllStuck);
            }
            Stalemate::Passes | Stalemate::Removes => state.phase = Phase::Stuck,
        }
    }

    fn offer_moves(&self, state: &mut State) {
        if let Some((moves, _)) = self.options.opening
            && state.to_open >> state.mover & 1 == 1
        {
            state.to_open &= !(1 << state.mover);
            (state.phase, state.left) = (Phase::Opening, moves);
            if self.can_act(state, Kinds::MAX) {
                return;
            }
        }
        state.phase = if self.options.throws.is_some() {
            Phase::Throwing
        } else {
            Phase::Moving
        };
    }
}
