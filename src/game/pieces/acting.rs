//! What an action does to the board.

use super::Pieces;
use super::enclosing::Enclosed;
use super::options::{Between, Captives, EnPassant, Origin};
use super::state::{Action, NOWHERE, Phase, Piece, Shift, State};
use super::written::When;
use crate::game::{Point, Side};

/// What an action took besides what it landed on.
#[derive(Clone, Copy, Default)]
pub struct Taken {
    pub enclosed: Enclosed,
    /// The piece that moved was itself captured.
    pub itself: bool,
}

impl Pieces {
    /// The board after an action, before the turn passes.
    #[inline]
    pub(super) fn after(&self, state: &State, action: Action) -> State {
        let mut after = *state;
        self.act(&mut after, action);
        after
    }

    pub(super) fn act(&self, state: &mut State, action: Action) -> Taken {
        let (side, royal) = (state.mover, self.royal);
        (state.passed_from, state.took) = (NOWHERE, 0);
        state.quiet = state
            .quiet
            .saturating_add(u16::from(self.options.quiet_moves > 0));
        let arrived = match action {
            Action::Move(shift) => self.shift(state, shift),
            Action::Castle { king, partner } => {
                let pieces =
                    [king, partner].map(|[from, to]| (to, state.lift(from).marked(Piece::MOVED)));
                pieces
                    .into_iter()
                    .for_each(|(to, piece)| state.put(to, piece, royal));
                king[1]
            }
            Action::Place(kind, to) => {
                state.hands[usize::from(side)][usize::from(kind)] -= 1;
                state.in_hand[usize::from(side)] -= 1;
                let marks = if state.phase == Phase::Placing {
                    0
                } else {
                    Piece::MOVED
                };
                state.put(to, self.fresh(side, kind).marked(marks), royal);
                state.quiet = 0;
                to
            }
            Action::Promote(point, kind) => {
                let piece = state.lift(point).promoted(kind);
                state.put(point, piece, royal);
                state.quiet = 0;
                point
            }
            Action::Remove(point) => {
                self.take(state, point, side);
                return Taken::default();
            }
            Action::Throw(_) | Action::Pass | Action::Stop => return Taken::default(),
        };
        state.last = arrived;
        state.in_check &= !(1 << side);
        let may_enclose = match action {
            Action::Place(..) => self.options.placing_captures,
            _ => matches!(action, Action::Move(_)),
        };
        if self.options.encloses && may_enclose {
            self.enclose(state, arrived)
        } else {
            Taken::default()
        }
    }

    fn shift(&self, state: &mut State, shift: Shift) -> Point {
        let Shift {
            from, to, taken, ..
        } = shift;
        if taken != NOWHERE {
            self.take(state, taken, state.mover);
        }
        let mut piece = state.lift(from).marked(Piece::MOVED);
        let gait = &self.kind(piece).gaits[usize::from(shift.gait)];
        if state.occupied.contains(to) {
            let other = state.lift(to).marked(Piece::MOVED);
            state.put(from, other, self.royal);
        }
        if gait.origin == Origin::First && self.options.en_passant == EnPassant::Capture {
            state.passed_from = from;
        }
        if gait.written.when.first() == Some(&When::Once) {
            piece = piece.marked(Piece::SPENT);
        }
        if let Some(kind) = shift.becomes {
            (piece, state.quiet) = (piece.promoted(kind), 0);
        }
        state.put(to, piece, self.royal);
        to
    }

    fn enclose(&self, state: &mut State, at: Point) -> Taken {
        let (side, mut taken) = (state.mover, Taken::default());
        taken.enclosed = self.enclosed(state, at);
        for point in taken.enclosed.all() {
            let piece = self.take(state, point, side);
            if self.options.captives == Captives::Turned {
                state.put(
                    point,
                    self.fresh(side, piece.kind()).marked(Piece::MOVED),
                    self.royal,
                );
            }
        }
        if self.options.moving_between == Between::Captured
            && let Some(captor) = self.flanker(state, at)
        {
            self.take(state, at, state.piece(captor).side());
            taken.itself = true;
        }
        taken
    }

    pub(super) fn take(&self, state: &mut State, point: Point, captor: Side) -> Piece {
        let (piece, by) = (state.lift(point), usize::from(captor));
        let rules = self.kind(piece);
        state.took |= 1 << piece.kind();
        state.captured[by] = state.captured[by].saturating_add(1);
        state.score[by] = state.score[by].saturating_add(rules.points.into());
        state.quiet = 0;
        let kind = if piece.has(Piece::PROMOTED) {
            rules.was
        } else {
            piece.kind()
        };
        match self.options.captives {
            _ if piece.is_among(self.royal) => {}
            Captives::CaptorsHand => state.add_to_hand(captor, kind, 1),
            Captives::OwnersHand => state.add_to_hand(piece.side(), kind, 1),
            Captives::Out | Captives::Turned => {}
        }
        piece
    }
}
