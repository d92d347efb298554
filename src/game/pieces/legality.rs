//! The one door to legality. Listing moves and refusing them in words both ask here.

use super::Pieces;
use super::options::{EnPassant, Gait, Origin, Repetition, Stalemate, Win};
use super::squares::Squares;
use super::state::{Action, Kind, Kinds, NOWHERE, Phase, State};
use super::written::When;
use crate::game::Point;

/// What stands in the way of an action. Of several ways to one point, the one that fails last here is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    NoPartner,
    NoScreen,
    HasMoved,
    Unless(When),
    Blocked(Point),
    Own,
    OnlyCaptures,
    NeverCaptures,
    Occupied,
    Confined,
    Reserved,
    NotFoe,
    Spared,
    Safe,
    Passing,
    Unpromotable,
    KingStays,
    Opening,
    NotHere,
    FileTaken,
    /// It crosses a square that the piece on this point attacks.
    Crosses(Point),
    /// It leaves the king in check from this point.
    Exposes(Point),
    KingMustAnswer,
    MustCapture,
    Stalemates,
    Mates,
    Repeats,
}

impl Pieces {
    /// What forbids a candidate for the sake of a king, or of the stage that the game is in.
    pub(super) fn obstacle(&self, state: &State, action: Action) -> Option<Obstacle> {
        self.obstacle_near(state, action, &self.all)
    }

    /// The same, for many candidates of one position, with its [`Pieces::exposing`] points.
    pub(super) fn obstacle_near(
        &self,
        state: &State,
        action: Action,
        exposing: &Squares,
    ) -> Option<Obstacle> {
        let (side, mates) = (state.mover, self.options.win == Win::Checkmate);
        let mut crosses = None;
        match action {
            Action::Move(shift) => {
                let (piece, from) = (state.piece(shift.from), shift.from);
                let gait: &Gait = &self.kind(piece).gaits[usize::from(shift.gait)];
                let attacker_on_way = |kinds| {
                    self.attacker_on_way(state, from, self.passed(state, from, shift.to), kinds)
                };
                if mates && shift.taken != NOWHERE && self.is_only_king(state, shift.taken) {
                    return Some(Obstacle::KingStays);
                }
                if gait.origin == Origin::First
                    && self.options.en_passant == EnPassant::Barred
                    && attacker_on_way(1 << piece.kind()).is_some()
                {
                    return Some(Obstacle::Passing);
                }
                if gait.written.when.contains(&When::NotThroughCheck) {
                    crosses = attacker_on_way(Kinds::MAX);
                }
            }
            Action::Castle {
                king: [from, to], ..
            } => {
                crosses =
                    self.attacker_on_way(state, from, self.passed(state, from, to), Kinds::MAX);
            }
            _ => {}
        }
        if let Some(attacker) = crosses {
            return Some(Obstacle::Crosses(attacker));
        }
        if let (Phase::Opening, Some((_, within))) = (state.phase, &self.options.opening) {
            let stays = matches!(action, Action::Move(shift) if within.holds(state.piece(shift.from), shift.to));
            if !stays || self.is_capture(state, action) {
                return Some(Obstacle::Opening);
            }
        }
        if !mates || state.phase == Phase::Placing {
            return None;
        }
        let by_king = matches!(action, Action::Move(shift) if state.kings.contains(shift.from));
        if self.options.king_answers && state.is_in_check(side) && !by_king {
            return Some(Obstacle::KingMustAnswer);
        }
        if let Action::Move(shift) = action
            && !(exposing.contains(shift.from) || exposing.contains(shift.to))
            && (shift.taken == shift.to || shift.taken == NOWHERE)
            && shift.becomes.is_none_or(|kind| self.royal >> kind & 1 == 0)
            && !self.options.encloses
        {
            return None;
        }
        self.checker(&self.after(state, action), side)
            .map(Obstacle::Exposes)
    }

    fn is_only_king(&self, state: &State, point: Point) -> bool {
        let side = state.piece(point).side();
        state.king(side) == Some(point) && !state.is_out(side)
    }

    /// What forbids a move only as long as the player has another.
    pub(super) fn soft_obstacle(&self, state: &State, action: Action) -> Option<Obstacle> {
        if !self.has_soft_obstacles || state.phase == Phase::Placing {
            return None;
        }
        let (options, mut after) = (&self.options, self.after(state, action));
        let next = self.next_side(&after, state.mover);
        let checks = self.checker(&after, next).is_some();
        let repeats = options.repetition == Repetition::Forbidden
            || (options.repetition == Repetition::NoPerpetualCheck && checks);
        if repeats && after.is_third_time() {
            return Some(Obstacle::Repeats);
        }
        let (barred, obstacle) = match action {
            _ if !checks || options.win != Win::Checkmate => (
                options.stalemate == Stalemate::Forbidden,
                Obstacle::Stalemates,
            ),
            Action::Move(shift) => (
                state.piece(shift.from).is_among(options.no_mate_by),
                Obstacle::Mates,
            ),
            Action::Place(kind, _) => (
                self.kinds[usize::from(kind)].drop.0.no_mate,
                Obstacle::Mates,
            ),
            _ => return None,
        };
        if !barred {
            return None;
        }
        (after.mover, after.phase) = (next, Phase::Moving);
        self.note_check(&mut after, checks);
        (after.strength(next) > 0 && !self.can_act(&after, Kinds::MAX)).then_some(obstacle)
    }

    pub(super) fn is_capture(&self, state: &State, action: Action) -> bool {
        let side = usize::from(state.mover);
        matches!(action, Action::Move(shift) if shift.taken != NOWHERE)
            || (self.options.encloses
                && self.after(state, action).captured[side] > state.captured[side])
    }

    /// Why a piece in hand may not be placed on a point.
    pub(super) fn drop_obstacle(&self, state: &State, kind: Kind, to: Point) -> Option<Obstacle> {
        let piece = self.fresh(state.mover, kind);
        let (rules, file) = (self.kind(piece), |point| {
            self.grid.seen(point, piece.facing()).0
        });
        let is_twin = |point| state.piece(point).kind() == kind && file(point) == file(to);
        if state.occupied.contains(to) {
            Some(Obstacle::Occupied)
        } else if !rules.drop.1.holds(piece, to) {
            Some(Obstacle::NotHere)
        } else if !rules.region.holds(piece, to) {
            Some(Obstacle::Confined)
        } else if rules.drop.0.one_per_file && state.of(state.mover).any(is_twin) {
            Some(Obstacle::FileTaken)
        } else {
            self.unreserved(piece, to, Squares::NONE).err()
        }
    }
}
