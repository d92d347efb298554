//! A position in terms that every family shares, so that one drawing serves them all.

use super::{Point, Side, Spot};

/// What stands on and beside a [`Board`](super::Board).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub marks: Vec<(Point, Mark)>,
    pub routes: Vec<Route>,
    /// Several sides may have a stack on one point.
    pub stacks: Vec<Stack>,
    /// Which kind each piece is, in a game that has kinds.
    pub figures: Vec<Figure>,
    pub trays: Vec<Tray>,
    /// Where each player of a sowing game has their store, if the board has any.
    pub stores: Option<StoreSide>,
    /// The last throw, as it fell.
    pub dice: Vec<Die>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreSide {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A cross-cut square.
    Cross,
    /// A dark square of a chequered board.
    Dark,
    /// A circle drawn round a point.
    Ring,
    /// A hole or a goal that belongs to a side.
    Owned(Side),
}

/// The points that a side's pieces or seeds follow, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub side: Side,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub point: Point,
    /// Counters in a hole belong to nobody.
    pub side: Option<Side>,
    pub count: u32,
    pub promoted: bool,
}

impl Stack {
    pub fn new(point: Point, side: impl Into<Option<Side>>, count: u32) -> Stack {
        Stack {
            point,
            side: side.into(),
            count,
            promoted: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub point: Point,
    /// An index into the ruleset's kinds.
    pub kind: u8,
    /// The point ahead of it, where a reader could not tell which way it goes.
    pub heading: Option<Point>,
}

/// Pieces off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tray {
    /// A hand or a store.
    pub spot: Spot,
    /// Follows the count: "to enter", "home", "captured".
    pub label: &'static str,
    /// Whose pieces lie in it.
    pub pieces: Option<Side>,
    pub count: u32,
}

impl Tray {
    pub fn new(spot: Spot, label: &'static str, pieces: Option<Side>, count: u32) -> Tray {
        Tray {
            spot,
            label,
            pieces,
            count,
        }
    }

    /// Who holds it and whose pieces lie in it, if they are another side's.
    pub fn taken(&self) -> Option<(Side, Side)> {
        match (self.spot, self.pieces) {
            (Spot::Store(holder), Some(owner)) if owner != holder => Some((holder, owner)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Cowrie {
        mouth_up: bool,
    },
    /// A stick, or any other two-sided lot.
    Stick {
        marked_up: bool,
    },
    Number(u8),
}
