//! Where the holes lie: their order round the board, and which face each other.

use super::holes::{Hole, Holes, MAX_HOLES};
use crate::game::board::Style;
use crate::game::{Board, Point, Side};

/// The stores follow the holes, so that a lap can drop into either alike.
pub const fn store(side: Side) -> Hole {
    MAX_HOLES as Hole + side
}

pub const fn is_store(hole: Hole) -> bool {
    hole >= store(0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Way {
    Anticlockwise,
    Clockwise,
}

impl Way {
    pub const BOTH: [Way; 2] = [Way::Anticlockwise, Way::Clockwise];

    pub fn reversed(self) -> Way {
        Way::BOTH[1 - self as usize]
    }
}

/// For each hole or store, the one that is sown after it. Any byte is an index, which spares a check in every drop.
pub type Track = [Hole; 256];

#[derive(Debug)]
pub struct Layout {
    pub columns: u8,
    pub four_rows: bool,
    /// How many holes each side starts with.
    pub per_side: u8,
    /// How many holes one circuit has.
    pub circuit: u8,
    pub all: Holes,
    points: Vec<Point>,
    /// By side, and then by way.
    tracks: [[Track; 2]; 2],
}

impl Layout {
    pub fn new(board: &Board, sow_store: bool) -> Result<Layout, String> {
        let in_first_row = |&point: &Point| board.position(point).1 == 0.0;
        let (holes, columns) = (
            board.places.len(),
            board.points().filter(in_first_row).count(),
        );
        let shape = || {
            r#"sowing needs { shape = "holes" } with 2 or 4 rows, and 2 to 24 columns"#.to_owned()
        };
        if board.style != Style::Holes
            || !(2..=MAX_HOLES / 4).contains(&columns)
            || ![2 * columns, 4 * columns].contains(&holes)
        {
            return Err(shape());
        }
        let four_rows = holes == 4 * columns;
        let (columns, rows) = (columns as u8, (holes / columns) as u8);
        let outer = (0..columns).map(|x| (x, 0));
        let inner = (0..columns).rev().map(|x| (x, 1)).filter(|_| four_rows);
        let south = outer.chain(inner);
        let north = south.clone().map(|(x, y)| (columns - 1 - x, rows - 1 - y));
        let point = |(x, y): (u8, u8)| {
            board
                .points()
                .find(|&point| board.position(point) == (x.into(), y.into()))
        };
        let mut layout = Layout {
            points: south
                .chain(north)
                .map(point)
                .collect::<Option<_>>()
                .ok_or_else(shape)?,
            per_side: holes as u8 / 2,
            circuit: 2 * columns,
            all: (0..holes as Hole).collect(),
            tracks: [[[0; 256]; 2]; 2],
            columns,
            four_rows,
        };
        layout.tracks = [0, 1].map(|side| layout.tracks_of(side, sow_store));
        Ok(layout)
    }

    fn tracks_of(&self, side: Side, sow_store: bool) -> [Track; 2] {
        let mut order: Vec<Hole> = self.home(side).collect();
        order.extend(sow_store.then_some(store(side)));
        order.extend(self.home(1 - side).filter(|_| !self.four_rows));
        let mut tracks = [[0; 256]; 2];
        for (&hole, &next) in order.iter().zip(order.iter().cycle().skip(1)) {
            tracks[Way::Anticlockwise as usize][usize::from(hole)] = next;
            tracks[Way::Clockwise as usize][usize::from(next)] = hole;
        }
        tracks
    }

    #[inline]
    pub fn track(&self, side: Side, way: Way) -> &Track {
        &self.tracks[usize::from(side & 1)][way as usize]
    }

    /// The holes that a side starts with, from its left.
    pub fn home(&self, side: Side) -> std::ops::Range<Hole> {
        side * self.per_side..(side + 1) * self.per_side
    }

    /// The hole that is to `side` what `hole` is to South.
    pub fn seen_by(&self, side: Side, hole: Hole) -> Hole {
        (hole + side * self.per_side) % (2 * self.per_side)
    }

    /// The hole's side of the board, and its place among that side's holes.
    #[inline]
    fn split(&self, hole: Hole) -> (Side, u8) {
        let side = Side::from(hole >= self.per_side);
        (side, hole - side * self.per_side)
    }

    /// Counted from the left, as the player on that side sees it.
    #[inline]
    pub fn column(&self, hole: Hole) -> u8 {
        let (_, place) = self.split(hole);
        place.min(self.circuit - 1 - place)
    }

    #[inline]
    pub fn is_outer(&self, hole: Hole) -> bool {
        self.four_rows && self.split(hole).1 < self.columns
    }

    /// The nearer and the farther hole of the other side in the same column. With two rows they are one.
    #[inline]
    pub fn opposite(&self, hole: Hole) -> (Hole, Hole) {
        let (first, column) = ((1 - self.split(hole).0) * self.per_side, self.column(hole));
        let far = first + self.columns - 1 - column;
        (
            if self.four_rows {
                first + self.columns + column
            } else {
                far
            },
            far,
        )
    }

    /// `None` for a store.
    pub fn point(&self, hole: Hole) -> Option<Point> {
        self.points.get(usize::from(hole)).copied()
    }

    pub fn hole(&self, point: Point) -> Option<Hole> {
        self.all
            .iter()
            .find(|&hole| self.point(hole) == Some(point))
    }
}
