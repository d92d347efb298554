//! Whether one piece can get to one point, and what it takes or becomes there.

use super::Pieces;
use super::legality::Obstacle;
use super::options::{KindRules, Origin, Promotion, Screen};
use super::reach::Target;
use super::squares::Squares;
use super::state::{Kind, Kinds, NOWHERE, Piece, State, each_kind};
use super::written::{Captures, When};
use crate::game::Point;

impl Pieces {
    /// The enemy that a piece would take on the way to a target, or [`NOWHERE`]. Its own king is not considered.
    #[inline]
    pub(super) fn landing(
        &self,
        state: &State,
        from: Point,
        target: &Target,
    ) -> Result<Point, Obstacle> {
        let (piece, to) = (state.piece(from), target.to);
        let rules = self.kind(piece);
        let gait = &rules.gaits[target.gait as usize];
        let crossed = target.between & state.occupied;
        if gait.origin == Origin::First && piece.has(Piece::MOVED | Piece::PROMOTED) {
            return Err(Obstacle::HasMoved);
        }
        let hopped = match &gait.screen {
            Some(screen) => hopped(state, piece, screen, crossed, target)?,
            None => match { crossed }.next() {
                Some(point) => return Err(Obstacle::Blocked(point)),
                None => NOWHERE,
            },
        };
        let taken = match (state.at(to), gait.written.captures) {
            (Some(other), Captures::Swaps)
                if other.side() == piece.side() && other.is_among(gait.takes) =>
            {
                NOWHERE
            }
            (_, Captures::Swaps) => return Err(Obstacle::NoPartner),
            (Some(other), _) if other.side() == piece.side() => return Err(Obstacle::Own),
            (Some(_), _) if !self.options.lands => return Err(Obstacle::Occupied),
            (Some(_), Captures::Never | Captures::Hopped) => return Err(Obstacle::NeverCaptures),
            (Some(_), _) => to,
            (None, Captures::Hopped) => hopped,
            (None, Captures::Only) if self.takes_in_passing(state, piece, to) => state.last,
            (None, Captures::Only) => return Err(Obstacle::OnlyCaptures),
            (None, _) => NOWHERE,
        };
        if !gait.written.when.is_empty() {
            let mut conditions = gait.written.when.iter().copied();
            if let Some(unmet) = conditions.find(|&when| !self.holds(state, from, when)) {
                return Err(Obstacle::Unless(unmet));
            }
        }
        if gait.origin != Origin::Special && !rules.region.holds(piece, to) {
            return Err(Obstacle::Confined);
        }
        if !self.options.reserved.is_empty() {
            self.unreserved(piece, to, target.between)?;
        }
        if taken != NOWHERE {
            if !state.piece(taken).is_among(gait.takes) {
                return Err(Obstacle::Spared);
            }
            self.may_take(state, piece, taken)?;
        }
        if let Some(promotion) = promotion(rules, piece, from, to)
            && promotion.written.barred
            && self.promotes_to(state, promotion, piece, to) == 0
        {
            return Err(Obstacle::Unpromotable);
        }
        Ok(taken)
    }

    pub(super) fn unreserved(
        &self,
        piece: Piece,
        to: Point,
        between: Squares,
    ) -> Result<(), Obstacle> {
        let mut closed = self
            .options
            .reserved
            .iter()
            .filter(|reserved| !piece.is_among(reserved.kinds));
        let is_closed = closed.any(|reserved| {
            let squares = *reserved.squares.of(piece);
            squares.contains(to) || (reserved.blocks && !(squares & between).is_empty())
        });
        if is_closed {
            Err(Obstacle::Reserved)
        } else {
            Ok(())
        }
    }

    /// However it is done.
    pub(super) fn may_take(
        &self,
        state: &State,
        captor: Piece,
        point: Point,
    ) -> Result<(), Obstacle> {
        let victim = state.piece(point);
        if self.foes(state, captor.side()) >> victim.side() & 1 == 0 {
            Err(Obstacle::NotFoe)
        } else if victim.is_among(self.kind(captor).spares) {
            Err(Obstacle::Spared)
        } else if self.options.safe.holds(victim, point) {
            Err(Obstacle::Safe)
        } else {
            Ok(())
        }
    }

    fn takes_in_passing(&self, state: &State, piece: Piece, to: Point) -> bool {
        if state.passed_from == NOWHERE || !state.occupied.contains(state.last) {
            return false;
        }
        let passer = state.piece(state.last);
        let ways = self.reach(passer, state.passed_from).to(state.last);
        passer.kind() == piece.kind() && ways.iter().any(|way| way.between.contains(to))
    }

    fn holds(&self, state: &State, point: Point, when: When) -> bool {
        let piece = state.piece(point);
        let (checks, in_check) = (
            state.checks[usize::from(piece.side())],
            state.is_in_check(piece.side()),
        );
        match when {
            When::Once => !piece.has(Piece::SPENT),
            When::Unmoved => !piece.has(Piece::MOVED | Piece::PROMOTED),
            When::JustPromoted => piece.has(Piece::PROMOTED) && !piece.has(Piece::MOVED),
            When::Backed => (self
                .grid
                .neighbour(point, piece.facing(), (0, -1))
                .and_then(|behind| state.at(behind)))
            .is_some_and(|behind| {
                behind.side() == piece.side() && !behind.has(Piece::MOVED | Piece::PROMOTED)
            }),
            When::NoCaptureYet => state.captured == [0; 4],
            When::NeverChecked => checks == 0,
            When::FirstCheck => in_check && checks == 1,
            When::InCheck => in_check,
            When::NotInCheck => !in_check,
            // It needs other pieces' moves, which could need this one's, so `obstacle` asks it.
            When::NotThroughCheck => true,
        }
    }

    /// The kinds that a piece may become on a point.
    pub(super) fn promotes_to(
        &self,
        state: &State,
        promotion: &Promotion,
        piece: Piece,
        to: Point,
    ) -> Kinds {
        let (side, facing, mut kinds) = (piece.side(), piece.facing(), promotion.to);
        if kinds == 0 {
            let file = self.grid.seen(to, facing).0;
            let on_file = self
                .setup
                .of(side)
                .filter(|&point| self.grid.seen(point, facing).0 == file);
            let master = on_file.min_by_key(|&point| self.grid.seen(point, facing).1);
            kinds = match master.map(|point| self.setup.piece(point)) {
                Some(master) if master.is_among(self.royal) => promotion.kings_file,
                Some(master) => 1 << master.kind() & !(1 << piece.kind()),
                None => 0,
            };
        }
        let is_lost = |&kind: &Kind| {
            state.count(side, kind)
                < usize::from(self.kinds[usize::from(kind)].army[usize::from(side)])
        };
        if promotion.written.only_lost {
            kinds = each_kind(kinds).filter(is_lost).map(|kind| 1 << kind).sum();
        }
        kinds
    }
}

fn hopped(
    state: &State,
    piece: Piece,
    screen: &Screen,
    crossed: Squares,
    target: &Target,
) -> Result<Point, Obstacle> {
    let fits = |&point: &Point| {
        let other = state.piece(point);
        let whose = if other.side() == piece.side() {
            screen.own
        } else {
            screen.enemy
        };
        whose && other.is_among(screen.kinds) && (!screen.lands_next || point == target.before)
    };
    crossed.single().filter(fits).ok_or(Obstacle::NoScreen)
}

/// The promotion that a move meets, if any.
#[inline(always)]
pub fn promotion(rules: &KindRules, piece: Piece, from: Point, to: Point) -> Option<&Promotion> {
    if rules.promotions.is_empty() {
        return None;
    }
    rules.promotions.iter().find(|promotion| {
        promotion.on.holds(piece, to)
            || (promotion.written.leaving && promotion.on.holds(piece, from))
    })
}
