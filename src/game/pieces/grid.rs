//! A board's ranks and files, and its regions as each piece sees them.

use std::collections::HashMap;

use itertools::Itertools;

use super::squares::Squares;
use super::state::{Facing, MAX_SIDES, NOWHERE, Piece};
use super::written::{Region, Step};
use crate::game::board::Rings;
use crate::game::{Board, Point, Side};

/// On a round board a file is a ring, and the ranks run round it anticlockwise. A board of lines alone has no cells.
pub struct Grid {
    width: i16,
    height: i16,
    /// Row by row.
    points: Vec<Point>,
    /// For each point. A citadel lies beside several squares, and so has several.
    cells: Vec<Vec<Step>>,
    rings: Option<Rings>,
}

impl Grid {
    pub fn of(board: &Board) -> Grid {
        let mut cells = vec![Vec::new(); board.places.len()];
        if let Some(rings) = board.rings {
            for (point, cell) in rings.cells() {
                cells[usize::from(point)].push(cell);
            }
        } else if (board.places.iter())
            .all(|place| place.x.fract() == 0.0 && place.y.fract() == 0.0)
        {
            let at = board
                .places
                .iter()
                .map(|place| (place.x as i16, place.y as i16));
            let (left, bottom) = at
                .clone()
                .fold((i16::MAX, i16::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)));
            cells = at.map(|(x, y)| vec![(x - left, y - bottom)]).collect();
        }
        let all = cells.iter().flatten();
        let (width, height) = all.fold((0, 0), |(w, h), &(x, y)| (w.max(x + 1), h.max(y + 1)));
        // One more column, at -1, holds the citadels.
        let mut points = vec![NOWHERE; (width as usize + 1) * height as usize];
        for (point, own) in board.points().zip(&cells) {
            for &(x, y) in own {
                points[y as usize * (width as usize + 1) + (x + 1) as usize] = point;
            }
        }
        let rings = board.rings;
        Grid {
            width,
            height,
            points,
            cells,
            rings,
        }
    }

    pub fn has_ranks(&self) -> bool {
        self.width > 0
    }

    pub fn is_round(&self) -> bool {
        self.rings.is_some()
    }

    pub fn cells(&self, point: Point) -> &[Step] {
        &self.cells[usize::from(point)]
    }

    pub fn at(&self, (x, y): Step) -> Option<Point> {
        let y = if self.is_round() {
            y.rem_euclid(self.height)
        } else {
            y
        };
        if x < -1 || x >= self.width || y < 0 || y >= self.height {
            return None;
        }
        let point = self.points[y as usize * (self.width as usize + 1) + (x + 1) as usize];
        (point != NOWHERE).then_some(point)
    }

    /// The cell that a piece comes to by this step.
    pub fn stepped((x, y): Step, facing: Facing, (right, forward): Step) -> Step {
        match facing {
            0 => (x + right, y + forward),
            1 => (x + forward, y - right),
            2 => (x - right, y - forward),
            _ => (x - forward, y + right),
        }
    }

    pub fn neighbour(&self, point: Point, facing: Facing, step: Step) -> Option<Point> {
        self.at(Grid::stepped(*self.cells(point).first()?, facing, step))
    }

    /// In a king's steps over an empty board.
    pub fn distance(&self, one: Point, other: Point) -> i16 {
        let ((x, y), (other_x, other_y)) = (self.seen(one, 0), self.seen(other, 0));
        let along = (y - other_y).abs();
        let round = if self.is_round() {
            self.height - along
        } else {
            along
        };
        (x - other_x).abs().max(along.min(round))
    }

    /// The numbers of files and ranks.
    pub fn extent(&self, facing: Facing) -> Step {
        if facing.is_multiple_of(2) {
            (self.width, self.height)
        } else {
            (self.height, self.width)
        }
    }

    /// The file and rank, from 0 at the left and the back of a piece that faces this way.
    pub fn seen(&self, point: Point, facing: Facing) -> Step {
        let (x, y) = self.cells(point).first().copied().unwrap_or_default();
        let (other_x, other_y) = (self.width - 1 - x, self.height - 1 - y);
        [(x, y), (other_y, x), (other_x, other_y), (y, other_x)][usize::from(facing)]
    }

    /// The inverse of [`Grid::seen`].
    pub fn placed(&self, (file, rank): Step, facing: Facing) -> Option<Point> {
        let (right, top) = (self.width - 1, self.height - 1);
        let corner = [(0, 0), (0, top), (right, top), (right, 0)][usize::from(facing)];
        self.at(Grid::stepped(corner, facing, (file, rank)))
    }

    /// The point that lies for one seat as `point` does for another, or as in a mirror.
    pub fn turned(&self, point: Point, [from, to]: [Facing; 2], mirrored: bool) -> Option<Point> {
        let &(x, y) = self.cells(point).first()?;
        if self.is_round() {
            let turn = (i16::from(from) - i16::from(to)) * self.height / 4;
            return self.at((x, turn + if mirrored { -1 - y } else { y }));
        }
        let (file, rank) = self.seen(point, from);
        let other = self.extent(to).0 - 1 - file;
        self.placed((if mirrored { other } else { file }, rank), to)
    }
}

/// A region, for each side and facing.
pub struct Zone(Vec<Squares>);

impl Zone {
    #[inline(always)]
    pub fn of(&self, piece: Piece) -> &Squares {
        &self.0[piece.stance()]
    }

    #[inline(always)]
    pub fn holds(&self, piece: Piece, point: Point) -> bool {
        self.of(piece).contains(point)
    }
}

/// All that a region's meaning depends on.
pub struct Survey<'a> {
    pub board: &'a Board,
    pub grid: &'a Grid,
    pub seats: &'a [Facing],
    pub named: HashMap<&'a str, Point>,
    pub all: Squares,
    pub marked: Squares,
    pub starts: [Squares; MAX_SIDES],
    /// A bit for each way that some piece faces.
    pub facings: u8,
}

impl Survey<'_> {
    pub fn zone(&self, region: &Region) -> Result<Zone, String> {
        if *region == Region::Anywhere {
            return Ok(Zone(vec![self.all; 16]));
        }
        let squares = |stance: u8| {
            let (side, facing) = (stance / 4, stance % 4);
            if usize::from(side) < self.seats.len() && self.facings >> facing & 1 == 1 {
                self.squares(region, side, facing)
            } else {
                Ok(Squares::NONE)
            }
        };
        (0..16).map(squares).try_collect().map(Zone)
    }

    pub fn point(&self, name: &str) -> Result<Point, String> {
        self.named
            .get(name)
            .map_or_else(|| self.board.require(name), |&point| Ok(point))
    }

    pub fn turned(&self, name: &str, side: Side, mirrored: bool) -> Result<Point, String> {
        let (point, seats) = (
            self.point(name)?,
            [self.seats[0], self.seats[usize::from(side)]],
        );
        let turned = match side {
            0 => Some(point),
            _ if self.grid.has_ranks() => self.grid.turned(point, seats, mirrored),
            _ => self.board.opposite(point).filter(|_| self.seats.len() == 2),
        };
        turned.ok_or_else(|| {
            format!(
                "no point lies for player {} as {name} does for the first",
                side + 1
            )
        })
    }

    fn squares(&self, region: &Region, side: Side, facing: Facing) -> Result<Squares, String> {
        let own_start = self.starts[usize::from(side)];
        Ok(match region {
            Region::Anywhere => self.all,
            Region::Marked => self.marked,
            Region::OwnStart => own_start,
            Region::EnemyStart => {
                self.starts.into_iter().flatten().collect::<Squares>() - own_start
            }
            Region::Point(name) => Squares::only(self.point(name)?),
            Region::Turned(names) => names
                .iter()
                .map(|name| self.turned(name, side, false))
                .try_collect()?,
            Region::Each(each) if each.len() != self.seats.len() => {
                return Err(format!(
                    "`each` needs a region for each of the {} sides",
                    self.seats.len()
                ));
            }
            Region::Each(each) => self.squares(&each[usize::from(side)], side, facing)?,
            Region::Except(region) => self.all - self.squares(region, side, facing)?,
            Region::Any(parts) => {
                let mut parts = parts.iter().map(|part| self.squares(part, side, facing));
                parts.try_fold(Squares::NONE, |all, part| part.map(|part| all | part))?
            }
            _ => self.by_ranks(region, facing)?,
        })
    }

    fn by_ranks(&self, region: &Region, facing: Facing) -> Result<Squares, String> {
        let (grid, (files, ranks)) = (self.grid, self.grid.extent(facing));
        let is_among = |numbers: &[i16], index: i16, all: i16| {
            numbers.is_empty() || numbers.contains(&(index + 1)) || numbers.contains(&(index - all))
        };
        let holds = |&point: &Point| {
            let (file, rank) = grid.seen(point, facing);
            let ends = |step| grid.neighbour(point, facing, step).is_none();
            let (across, along) = (
                || ends((1, 0)) || ends((-1, 0)),
                || ends((0, 1)) || ends((0, -1)),
            );
            match region {
                Region::LastRank => ends((0, 1)),
                Region::OwnHalf => 2 * rank + 1 < ranks,
                Region::FarHalf => 2 * rank + 1 > ranks,
                Region::Edge => across() || along(),
                Region::Corners => across() && along(),
                Region::Block {
                    ranks: wanted,
                    files: within,
                } => is_among(wanted, rank, ranks) && is_among(within, file, files),
                _ => (2 * rank + 1 - ranks).abs() < 2 && (2 * file + 1 - files).abs() < 2,
            }
        };
        let squares: Squares = self.all.filter(holds).collect();
        if squares.is_empty() || !grid.has_ranks() || grid.is_round() {
            return Err(format!(
                "this board has no square that is {region}; name the points"
            ));
        }
        Ok(squares)
    }
}
