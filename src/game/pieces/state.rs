//! A position, and what can be done in it.

use super::squares::Squares;
use crate::game::{Outcome, Point, Side};
use crate::rule::MAX_KINDS;

pub const MAX_SIDES: usize = 4;
pub const NOWHERE: Point = Point::MAX;
/// How many turns back a repetition is noticed.
pub const REMEMBERED: usize = 24;

/// An index into the ruleset's `kinds`.
pub type Kind = u8;
/// A bit for each kind.
pub type Kinds = u32;
/// Quarter turns clockwise from up.
pub type Facing = u8;

pub fn each_kind(mut kinds: Kinds) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || {
        let kind = (kinds != 0).then_some(kinds.trailing_zeros() as Kind)?;
        kinds &= kinds - 1;
        Some(kind)
    })
}

/// Five bits of kind, two of facing and two of side, and then its marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piece(u16);

impl Piece {
    pub const MOVED: u16 = 1 << 9;
    pub const PROMOTED: u16 = 1 << 10;
    /// It has made the move that it has only once.
    pub const SPENT: u16 = 1 << 11;

    pub fn new(side: Side, facing: Facing, kind: Kind) -> Piece {
        Piece(u16::from(side) << 7 | u16::from(facing) << 5 | u16::from(kind))
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        (self.0 & 31) as Kind
    }

    #[inline(always)]
    pub fn facing(self) -> Facing {
        (self.0 >> 5 & 3) as Facing
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        (self.0 >> 7 & 3) as Side
    }

    /// Its side and facing, as a number below 16.
    #[inline(always)]
    pub fn stance(self) -> usize {
        (self.0 >> 5 & 15) as usize
    }

    /// Its stance and kind, as a number below 512.
    #[inline(always)]
    pub fn sort(self) -> usize {
        (self.0 & 511) as usize
    }

    #[inline(always)]
    pub fn is_among(self, kinds: Kinds) -> bool {
        kinds >> (self.0 & 31) & 1 == 1
    }

    #[inline(always)]
    pub fn has(self, marks: u16) -> bool {
        self.0 & marks != 0
    }

    pub fn marked(self, marks: u16) -> Piece {
        Piece(self.0 | marks)
    }

    pub fn promoted(self, kind: Kind) -> Piece {
        Piece::new(self.side(), self.facing(), kind).marked(Piece::PROMOTED)
    }

    pub fn turned_round(self) -> Piece {
        Piece(self.0 ^ 2 << 5)
    }

    pub fn owned_by(self, side: Side) -> Piece {
        Piece(self.0 & !(3 << 7) | u16::from(side) << 7)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Shift),
    Castle {
        king: [Point; 2],
        partner: [Point; 2],
    },
    Place(Kind, Point),
    /// A promotion where the piece stands.
    Promote(Point, Kind),
    /// Of an enemy, by a player who cannot move.
    Remove(Point),
    Throw(u8),
    Pass,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: Point,
    pub to: Point,
    /// Which of its kind's gaits it takes.
    pub gait: u8,
    /// Where it takes by landing or by hopping, or [`NOWHERE`].
    pub taken: Point,
    pub becomes: Option<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Placing,
    Opening,
    /// The turn is yet to be opened, once the steps of custom rules have run.
    Due,
    Throwing,
    Moving,
    /// The piece that has just moved goes on.
    Sequel {
        optional: bool,
        capturing: bool,
    },
    /// The mover has no move.
    Stuck,
    Over(Outcome, End),
}

/// Why play ends, or why a side is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Mated(Side),
    KingTaken(Side),
    Reduced(Side),
    /// By a custom rule.
    PutOut(Side),
    Stuck(Side),
    Bare(Side),
    BareMatched(Side),
    Goal(Side),
    Refuge(Side),
    /// Against this lone king, whose opponent had so many moves.
    Counted(Side, u8),
    TwoKings,
    Quiet,
    Repeated,
    AllStuck,
    AllPassed,
}

/// An array for each side is indexed by side, and a byte of sides has a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Only those in `occupied` hold a piece. The others are zero.
    cells: [Piece; 256],
    pub occupied: Squares,
    pub own: [Squares; MAX_SIDES],
    pub kings: Squares,
    pub hands: [[u8; MAX_KINDS]; MAX_SIDES],
    pub in_hand: [u8; MAX_SIDES],
    pub captured: [u16; MAX_SIDES],
    pub score: [u16; MAX_SIDES],
    pub mover: Side,
    pub phase: Phase,
    /// Placements or opening moves that are left in this turn.
    pub left: u8,
    /// The sides that have yet to make their opening moves.
    pub to_open: u8,
    pub throw: Option<u8>,
    /// A bit for each die that has not been used.
    pub unspent: u8,
    /// Where the last piece that moved now stands.
    pub last: Point,
    /// Where that piece came from, if it may be taken en passant.
    pub passed_from: Point,
    pub in_check: u8,
    /// How often each king has been put in check.
    pub checks: [u8; MAX_SIDES],
    pub out: u8,
    pub beaten: [Option<End>; MAX_SIDES],
    pub passes: u8,
    pub quiet: u16,
    /// Turns begun against a lone king.
    pub counted: u8,
    /// Digests of the latest positions, if a rule needs them.
    pub recent: [u32; REMEMBERED],
    /// What the last move captured.
    pub took: Kinds,
    /// Who beat the last side to be beaten.
    pub victor: Option<Side>,
    /// How many pieces each side had when it was beaten.
    pub last_strength: [u8; MAX_SIDES],
    /// The game has custom rules, so turns are left [`Phase::Due`].
    pub waits: bool,
    /// Their steps have run, so the turn can be opened.
    pub ready: bool,
    /// For whom their effects have changed the board since then.
    pub changed_by: Option<Side>,
    /// The beaten sides of which they have yet to hear.
    pub untold: u8,
}

impl State {
    pub fn empty(mover: Side) -> State {
        State {
            cells: [Piece::default(); 256],
            occupied: Squares::NONE,
            own: [Squares::NONE; MAX_SIDES],
            kings: Squares::NONE,
            hands: [[0; MAX_KINDS]; MAX_SIDES],
            in_hand: [0; MAX_SIDES],
            captured: [0; MAX_SIDES],
            score: [0; MAX_SIDES],
            mover,
            phase: Phase::Moving,
            left: 0,
            to_open: 0,
            throw: None,
            unspent: 0,
            last: NOWHERE,
            passed_from: NOWHERE,
            in_check: 0,
            checks: [0; MAX_SIDES],
            out: 0,
            beaten: [None; MAX_SIDES],
            passes: 0,
            quiet: 0,
            counted: 0,
            recent: [0; REMEMBERED],
            took: 0,
            victor: None,
            last_strength: [0; MAX_SIDES],
            waits: false,
            ready: false,
            changed_by: None,
            untold: 0,
        }
    }

    /// Only for a point that is occupied.
    #[inline(always)]
    pub fn piece(&self, point: Point) -> Piece {
        self.cells[point as usize]
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> Option<Piece> {
        if self.occupied.contains(point) {
            Some(self.piece(point))
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> Squares {
        self.own[side as usize & 3]
    }

    /// The pieces of all these sides.
    #[inline(always)]
    pub fn of_sides(&self, mut sides: u8) -> Squares {
        let mut all = Squares::NONE;
        while sides != 0 {
            all = all | self.of(sides.trailing_zeros() as Side);
            sides &= sides - 1;
        }
        all
    }

    /// On the board and in hand.
    pub fn strength(&self, side: Side) -> u32 {
        self.of(side).size() + u32::from(self.in_hand[usize::from(side)])
    }

    pub fn count(&self, side: Side, kind: Kind) -> usize {
        let alike = |&point: &Point| self.piece(point).kind() == kind;
        self.of(side).filter(alike).count()
    }

    /// A side with several kings has none that can be checked.
    #[inline(always)]
    pub fn king(&self, side: Side) -> Option<Point> {
        (self.kings & self.of(side)).single()
    }

    pub fn is_out(&self, side: Side) -> bool {
        self.out >> side & 1 == 1
    }

    pub fn is_in_check(&self, side: Side) -> bool {
        self.in_check >> side & 1 == 1
    }

    pub fn put(&mut self, point: Point, piece: Piece, royal: Kinds) {
        self.cells[usize::from(point)] = piece;
        self.occupied.insert(point);
        self.own[usize::from(piece.side())].insert(point);
        if piece.is_among(royal) {
            self.kings.insert(point);
        }
    }

    pub fn lift(&mut self, point: Point) -> Piece {
        let piece = std::mem::take(&mut self.cells[usize::from(point)]);
        self.occupied.remove(point);
        self.own[usize::from(piece.side())].remove(point);
        self.kings.remove(point);
        piece
    }

    pub fn add_to_hand(&mut self, side: Side, kind: Kind, count: u8) {
        let side = usize::from(side);
        let count = count.min(u8::MAX - self.in_hand[side]);
        self.hands[side][usize::from(kind)] += count;
        self.in_hand[side] += count;
    }

    /// Of what stands where, and who has just moved. Never 0.
    pub fn digest(&self) -> u32 {
        let mixed = |hash: u64, point: Point| {
            let word = (self.piece(point).sort() as u64) << 8 | u64::from(point);
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (self.occupied.fold(u64::from(self.mover) + 1, mixed) >> 32) as u32 | 1
    }

    /// Whether the position has stood twice before.
    pub fn is_third_time(&self) -> bool {
        let digest = self.digest();
        self.recent.iter().filter(|&&seen| seen == digest).count() >= 2
    }
}
