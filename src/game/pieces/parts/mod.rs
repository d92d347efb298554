//! What this family offers to custom rules.
//!
//! Under them a turn is not opened until the steps have run, since a step may make or lift a checkmate.

mod effects;
mod places;

use super::Pieces;
use super::options::{Origin, Win};
use super::squares::Squares;
use super::state::{Action, End, Kinds, Phase, State};
use crate::game::custom::{Arguments, At, Call, Offers, Place, Places, Run};
use crate::game::dice::Fall;
use crate::game::{Game, Point, Random, Side, Spot};

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Part {
    Loss, Check, Beaten,
    InCheck, Mated, IsOut, Took, Special, Thrown,
    Distance, InARow, InHand, Lost, Checks, PlayersLeft, Victor,
    Kind, Vacant, Unmoved, Promoted, JustPromoted, Edge, Corners, Centre, OwnHalf, LastRank, OwnStart, Crosses,
    Beside, Line, Between, Beyond, Joined, FlankedBy, FaceToFace, AttackedBy, Attackers, Reach, AbleToMove,
    Forward, Backward, Left, Right, Sideways, DiagonallyForward, DiagonallyBackward, Orthogonal, Diagonal, AllWays, Lines,
    Take, Remove, Send, Swap, Become, ChangeSides, TurnRound, Put, GoOn, MayGoOn, PutOut,
}

impl From<Squares> for Places {
    fn from(squares: Squares) -> Places {
        Places::of_halves(squares.halves())
    }
}

/// The kinds that are named from one argument on.
fn kinds(call: &Call, first: usize) -> Kinds {
    call.numbers(first).fold(0, |all, kind| all | 1 << kind)
}

impl Pieces {
    fn squares(&self, places: Places) -> Squares {
        Squares::of_halves(places.halves()) & self.all
    }

    fn is_mated(&self, state: &State, side: Side) -> bool {
        if self.checker(state, side).is_none() {
            return false;
        }
        let mut trial = *state;
        (trial.mover, trial.phase) = (side, Phase::Moving);
        self.note_check(&mut trial, true);
        !self.can_act(&trial, Kinds::MAX)
    }

    fn shows(&self, state: &State, number: i32) -> bool {
        let is_it = |&shown: &u8| i32::from(shown) == number;
        let mut thrown = self.options.throws.iter().zip(state.throw);
        thrown.any(|(throws, fall)| match throws.dice.fall(fall) {
            Fall::Faces(faces) => faces.iter().any(is_it),
            Fall::Up(shown) | Fall::Lone(shown) => is_it(shown),
        })
    }

    fn of_player(&self, state: &State, part: Part, side: Side, call: &Call) -> i32 {
        let (index, kind) = (usize::from(side), || call.number(1) as usize);
        match part {
            Part::InCheck => (call.spend(20) && self.checker(state, side).is_some()).into(),
            Part::Mated => (call.spend(200) && self.is_mated(state, side)).into(),
            Part::IsOut => state.is_out(side).into(),
            Part::InHand => state.hands[index][kind()].into(),
            Part::Lost => {
                let left =
                    state.count(side, kind() as u8) + usize::from(state.hands[index][kind()]);
                usize::from(self.kinds[kind()].army[index]).saturating_sub(left) as i32
            }
            _ => state.checks[index].into(),
        }
    }

    /// Fires the events of what a move did to other players.
    fn fire_blows(&self, before: &State, action: Action, state: &mut State, run: &mut Run) {
        let moved = self.after(before, action);
        for side in (0..self.sides()).filter(|&side| side != before.mover && !before.is_out(side)) {
            let at = |here| At {
                here,
                ..At::of(side)
            };
            for point in before.of(side) - moved.of(side) {
                run.fire(self, state, Part::Loss, at(Some(point)));
            }
            if self.is_new_check(before, &moved, side) {
                run.fire(self, state, Part::Check, at(moved.king(side)));
            }
        }
    }

    /// Draws the consequences of what effects have done to the board.
    fn resettle(&self, state: &mut State, by: Side) {
        let mover = std::mem::replace(&mut state.mover, by);
        self.settle(state);
        state.mover = mover;
        let can_go_on = || state.of(mover).contains(state.last) && self.can_act(state, Kinds::MAX);
        match state.phase {
            Phase::Sequel { .. } if !can_go_on() => {
                self.give_turn(state, self.next_side(state, mover));
            }
            Phase::Moving if state.unspent != 0 && !state.is_out(mover) => {}
            Phase::Moving | Phase::Throwing | Phase::Stuck => state.phase = Phase::Due,
            _ => {}
        }
    }
}

impl Offers for Pieces {
    type Part = Part;

    fn seen(&self, side: Side, point: Point) -> Option<Point> {
        match side {
            0 => Some(point),
            _ if self.grid.has_ranks() => {
                let seats = [self.seats[0], self.seats[usize::from(side)]];
                self.grid.turned(point, seats, false)
            }
            _ => self.board.opposite(point),
        }
    }

    fn track(&self, side: Side) -> Vec<Place> {
        self.in_order(self.all, side)
    }

    fn held(&self, state: &State, side: Side) -> Places {
        state.of(side).into()
    }

    fn contents(&self, state: &State, places: Places, side: Option<Side>) -> i32 {
        let count = |side: Side| {
            let has = |spot| u32::from(self.place(spot).is_some_and(|place| places.has(place)));
            (state.of(side) & self.squares(places)).size()
                + has(Spot::Hand(side)) * u32::from(state.in_hand[usize::from(side)])
                + has(Spot::Store(side)) * u32::from(state.captured[usize::from(side)])
        };
        side.map_or_else(|| (0..self.sides()).map(count).sum(), count) as i32
    }

    fn fingerprint(&self, state: &State) -> u64 {
        state.digest().into()
    }

    fn describe(&self, state: &State, mover: Side, action: Action) -> Option<At> {
        let (from, here, origin) = match action {
            Action::Move(shift) => {
                let gait = &self.kind(state.piece(shift.from)).gaits[usize::from(shift.gait)];
                (Some(shift.from), shift.to, gait.origin)
            }
            Action::Castle { king, .. } => (Some(king[0]), king[1], Origin::Ordinary),
            Action::Place(_, to) => (self.place(Spot::Hand(mover)), to, Origin::Ordinary),
            Action::Promote(point, _) | Action::Remove(point) => {
                (Some(point), point, Origin::Ordinary)
            }
            Action::Throw(_) | Action::Pass | Action::Stop => return None,
        };
        Some(At {
            from,
            here: Some(here),
            direction: Some(origin as u8),
            ..At::of(mover)
        })
    }

    fn surely_moves(&self, state: &State) -> bool {
        state.phase == Phase::Moving && self.can_act(state, self.thrown(state))
    }

    fn drawn(&self, state: &State, random: &mut Random) -> Option<Action> {
        self.drawn_move(state, random)
    }

    fn give_turn(&self, state: &mut State, side: Side) {
        (state.mover, state.waits) = (side, true);
        self.begin_turn(state);
    }

    fn word(&self, word: &str) -> Result<i32, String> {
        super::build::kind(&self.names, word).map(i32::from)
    }

    fn number(&self, state: &State, part: Part, call: &Call) -> i32 {
        let squares = |index| self.squares(call.places(index));
        match part {
            Part::InCheck
            | Part::Mated
            | Part::IsOut
            | Part::InHand
            | Part::Lost
            | Part::Checks => {
                let side = Side::try_from(call.number(0));
                side.map_or(0, |side| self.of_player(state, part, side, call))
            }
            Part::Took => (state.took & kinds(call, 0) != 0).into(),
            Part::Special => (call.at().direction == Some(Origin::Special as u8)).into(),
            Part::Thrown => self.shows(state, call.number(0)).into(),
            Part::Distance => self.nearest(squares(0), squares(1), call),
            Part::InARow => self.longest_row(state, squares(0), call),
            Part::PlayersLeft => i32::from(self.sides()) - state.out.count_ones() as i32,
            Part::Victor => state.victor.map_or(-1, i32::from),
            Part::AllWays => super::written::Ways::ANY.0.into(),
            direction => {
                super::written::Ways::named(direction.into()).map_or(0, |ways| ways.0.into())
            }
        }
    }

    fn places(&self, state: &State, part: Part, call: &Call) -> Places {
        self.selection(state, part, call).into()
    }

    fn effect(&self, state: &mut State, part: Part, given: &Arguments, run: &mut Run) {
        if !matches!(state.phase, Phase::Over(..)) {
            self.carry_out(state, part, given, run);
        }
    }

    fn play(&self, state: &mut State, action: Action, run: &mut Run) {
        state.waits = true;
        run.narrate(self, state, action);
        let before = (run.listens(Part::Loss) || run.listens(Part::Check)).then_some(*state);
        self.apply(state, action);
        if let Some(before) = before {
            self.fire_blows(&before, action, state, run);
        }
    }

    fn prepare(&self, state: &mut State) {
        (state.waits, state.ready) = (true, true);
    }

    fn resume(&self, state: &mut State, run: &mut Run) -> bool {
        if state.untold != 0 {
            let side = state.untold.trailing_zeros() as Side;
            state.untold &= state.untold - 1;
            if run.is_told() && !matches!(state.phase, Phase::Over(..)) {
                run.record(self.fall_account(state, side), &Vec::new);
            }
            let at = At {
                amount: state.last_strength[usize::from(side)].into(),
                ..At::of(side)
            };
            run.fire(self, state, Part::Beaten, at);
            return true;
        }
        if !std::mem::take(&mut state.ready) {
            return false;
        }
        let mover = state.mover;
        if let Some(by) = state.changed_by.take() {
            self.resettle(state, by);
        }
        if state.phase == Phase::Due {
            self.open_turn(state);
        }
        state.untold != 0 || state.mover != mover
    }

    fn is_midway(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Sequel { .. })
    }

    fn block(&self, state: &mut State) {
        if self.is_midway(state) {
            return self.apply(state, Action::Stop);
        }
        let side = state.mover;
        // A throw that moves nothing only loses the turn.
        if state.phase != Phase::Moving || state.unspent != 0 {
            return;
        }
        match self.checker(state, side) {
            Some(point) if self.options.win == Win::Checkmate => {
                self.beat(
                    state,
                    side,
                    End::Mated(side),
                    Some(state.piece(point).side()),
                );
            }
            _ => self.strand(state),
        }
        if state.phase == Phase::Moving {
            self.begin_turn(state);
        }
    }

    /// Each side's pieces as `kind:point`, with commas between the sides.
    #[cfg(test)]
    fn set_up(&self, state: &mut State, position: &str) {
        *state = State::empty(0);
        for (side, pieces) in (0..).zip(position.split(',')) {
            for (kind, point) in pieces
                .split_whitespace()
                .filter_map(|own| own.split_once(':'))
            {
                let (point, facing) = match point.strip_suffix('v') {
                    Some(point) => (point, 2),
                    None => point
                        .strip_suffix('^')
                        .map_or((point, self.seats[usize::from(side)]), |point| (point, 0)),
                };
                let piece = super::state::Piece::new(side, facing, self.word(kind).unwrap() as u8);
                state.put(self.board.require(point).unwrap(), piece, self.royal);
            }
            state.out |= u8::from(pieces.trim().is_empty()) << side;
        }
        state.phase = Phase::Due;
    }
}
