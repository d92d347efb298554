//! Running a race. A piece is known by its place on its route, since a route may pass a square twice.

use crate::game::dice::Dice;
use crate::game::{Board, Game, Names, Outcome, Point, Random, Side, Turn};

const MAX_SIDES: usize = 4;
const MAX_PIECES: usize = 16;

/// How far a piece has come: [`HAND`], then 1 for the first square of its route, and at last [`HOME`].
pub type Progress = u8;
pub const HAND: Progress = 0;
pub const HOME: Progress = Progress::MAX;

#[derive(Debug)]
pub struct Race {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) dice: Dice,
    /// By the number of lots up.
    pub(super) throws: Vec<Throw>,
    pub(super) routes: Vec<Vec<Point>>,
    pub(super) marks: Vec<Point>,
    /// By point.
    pub(super) safe: [bool; 256],
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub sides: Side,
    pub first: Side,
    pub pieces: u8,
    pub to_win: u8,
    pub enter_by_throw: bool,
    pub again_unused: bool,
    pub must_move: bool,
    pub share_squares: bool,
    pub overtaking: bool,
    pub capture: bool,
    pub back_to_first_square: bool,
    pub pairs_protected: bool,
    pub safe_shared: bool,
    pub finish_beyond: bool,
    pub exact_finish: bool,
    pub action_limit: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub value: u8,
    pub enters: bool,
    pub again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// By side, furthest first.
    pieces: [[Progress; MAX_PIECES]; MAX_SIDES],
    pub(super) mover: Side,
    /// The lots up in the last throw.
    pub(super) fall: Option<u8>,
    /// That throw is still to be used.
    pub(super) thrown: bool,
    pub(super) won: bool,
    captures: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// So many lots fall face up.
    Throw(u8),
    Move {
        from: Progress,
        to: Progress,
    },
    Pass,
}

/// Why a piece cannot use a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Zero,
    NoEntry,
    Overshoot,
    Barred(Point),
    OwnPiece(Point),
    SafeSquare(Point),
    Pair(Point),
}

impl Race {
    #[inline]
    pub(super) fn pieces<'a>(&self, state: &'a State, side: Side) -> &'a [Progress] {
        &state.pieces[usize::from(side)][..usize::from(self.options.pieces)]
    }

    #[inline]
    pub(super) fn point(&self, side: Side, progress: Progress) -> Option<Point> {
        self.routes[usize::from(side)]
            .get(usize::from(progress).wrapping_sub(1))
            .copied()
    }

    #[inline]
    pub(super) fn throw(&self, state: &State) -> Throw {
        self.throws[usize::from(state.fall.unwrap_or(0))]
    }

    /// The progress at which a piece is home.
    #[inline]
    pub(super) fn goal(&self, side: Side) -> usize {
        self.routes[usize::from(side)].len() + usize::from(self.options.finish_beyond)
    }

    #[inline]
    pub(super) fn count_on(&self, state: &State, side: Side, point: Point) -> usize {
        self.pieces(state, side)
            .iter()
            .filter(|&&piece| self.point(side, piece) == Some(point))
            .count()
    }

    #[inline]
    pub(super) fn opponents_on(&self, state: &State, point: Point) -> usize {
        (0..self.options.sides)
            .filter(|&side| side != state.mover)
            .map(|side| self.count_on(state, side, point))
            .sum()
    }

    /// Where the throw takes the mover's piece.
    #[inline]
    pub(super) fn destination(&self, state: &State, from: Progress) -> Result<Progress, Obstacle> {
        let (throw, options, goal) = (self.throw(state), &self.options, self.goal(state.mover));
        let to = match from {
            _ if throw.value == 0 => return Err(Obstacle::Zero),
            HAND if !throw.enters => return Err(Obstacle::NoEntry),
            HAND if !options.enter_by_throw => 1,
            _ => usize::from(from) + usize::from(throw.value),
        };
        if to > goal && options.exact_finish {
            return Err(Obstacle::Overshoot);
        }
        if !options.overtaking {
            let mut passed = (from + 1..to.min(goal) as Progress)
                .filter_map(|step| self.point(state.mover, step));
            if let Some(point) = passed.find(|&point| self.opponents_on(state, point) > 0) {
                return Err(Obstacle::Barred(point));
            }
        }
        let Some(point) = self
            .point(state.mover, to.min(goal) as Progress)
            .filter(|_| to < goal)
        else {
            return Ok(HOME);
        };
        if !options.share_squares && self.count_on(state, state.mover, point) > 0 {
            return Err(Obstacle::OwnPiece(point));
        }
        if self.safe[usize::from(point)] {
            if !options.safe_shared && self.opponents_on(state, point) > 0 {
                return Err(Obstacle::SafeSquare(point));
            }
        } else if options.pairs_protected && self.opponents_on(state, point) > 1 {
            return Err(Obstacle::Pair(point));
        }
        Ok(to as Progress)
    }

    #[inline]
    fn advance(&self, state: &mut State, from: Progress, to: Progress) {
        let own = &mut state.pieces[usize::from(state.mover)];
        if let Some(mut index) = own.iter().position(|&piece| piece == from) {
            while index > 0 && own[index - 1] < to {
                own[index] = own[index - 1];
                index -= 1;
            }
            own[index] = to;
        }
        state.won = own[usize::from(self.options.to_win - 1)] == HOME;
        if let Some(point) = self.point(state.mover, to)
            && self.options.capture
            && !self.safe[usize::from(point)]
            && self.opponents_on(state, point) > 0
        {
            self.send_back(state, point);
        }
    }

    fn send_back(&self, state: &mut State, point: Point) {
        let mover = state.mover;
        for side in (0..self.options.sides).filter(|&side| side != mover) {
            let pieces = &mut state.pieces[usize::from(side)][..usize::from(self.options.pieces)];
            for piece in pieces
                .iter_mut()
                .filter(|piece| self.point(side, **piece) == Some(point))
            {
                *piece = if self.options.back_to_first_square {
                    1
                } else {
                    HAND
                };
                state.captures = state.captures.saturating_add(1);
            }
            pieces.sort_unstable_by(|one, other| other.cmp(one));
        }
    }

    /// The share of its journey that a side has made, where entering counts as several steps.
    fn share_done(&self, state: &State, side: Side) -> f32 {
        const ENTRY: usize = 6;
        let whole = self.goal(side) + 2 * ENTRY;
        let counted = &self.pieces(state, side)[..usize::from(self.options.to_win)];
        let worth = |&piece: &Progress| match piece {
            HAND => 0,
            HOME => whole,
            _ => usize::from(piece) + ENTRY,
        };
        counted.iter().map(worth).sum::<usize>() as f32 / (whole * counted.len()) as f32
    }
}

impl Game for Race {
    type State = State;
    type Action = Action;

    fn sides(&self) -> Side {
        self.options.sides
    }

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        let pieces = [[HAND; MAX_PIECES]; MAX_SIDES];
        State {
            pieces,
            mover: self.options.first,
            fall: None,
            thrown: false,
            won: false,
            captures: 0,
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match (state.won, state.thrown) {
            (true, _) => Turn::Over(Outcome::Win(state.mover)),
            (false, true) => Turn::Choice(state.mover),
            (false, false) => Turn::Chance(state.mover),
        }
    }

    #[inline]
    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        if !state.thrown {
            actions.extend((0..=self.dice.lots.count()).map(Action::Throw));
            return;
        }
        let before = actions.len();
        let mut previous = HOME;
        for &from in self.pieces(state, state.mover) {
            if from != previous
                && let Ok(to) = self.destination(state, from)
            {
                actions.push(Action::Move { from, to });
            }
            previous = from;
        }
        if actions.len() == before || !self.options.must_move {
            actions.push(Action::Pass);
        }
    }

    fn probability(&self, _state: &State, throw: Action) -> f64 {
        if let Action::Throw(up) = throw {
            self.dice.probability(up)
        } else {
            1.0
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let throw = self.throw(state);
        let again = match action {
            Action::Throw(up) => {
                (state.fall, state.thrown) = (Some(up), true);
                return;
            }
            Action::Move { from, to } => {
                self.advance(state, from, to);
                throw.again || state.won
            }
            Action::Pass => throw.again && (self.options.again_unused || throw.value == 0),
        };
        state.thrown = false;
        let next = state.mover + Side::from(!again);
        state.mover = if next == self.options.sides { 0 } else { next };
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        if state.thrown {
            self.random_listed_action(state, random, scratch)
        } else {
            Some(Action::Throw(self.dice.throw(random)))
        }
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let others = (0..self.options.sides).filter(|&other| other != side);
        self.share_done(state, side)
            - others
                .map(|other| self.share_done(state, other))
                .fold(0.0, f32::max)
    }

    fn captures(&self, state: &State) -> u32 {
        u32::from(state.captures)
    }
}
