//! Boards: named points with coordinates for drawing, and the lines through them.

mod explicit;
mod lattice;
mod point_set;
mod radial;
mod rings;
mod settings;
mod shape;
mod sketch;
#[cfg(test)]
mod tests;

pub use point_set::PointSet;
pub use rings::Rings;
use shape::Design;
use sketch::SAME_PLACE;

use crate::rule::Value;

/// An index into [`Board::places`].
pub type Point = u8;

/// One index is left over, for engines to mean "nowhere".
pub const MAX_POINTS: usize = 255;

/// A board as a sentence, or what is wrong with it.
pub fn board_words(value: &Value) -> Result<String, String> {
    Design::read(value)?.words()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub style: Style,
    pub places: Vec<Place>,
    pub lines: Vec<Line>,
    /// For a round board of squares.
    pub rings: Option<Rings>,
    /// How many quarter turns clockwise it is drawn with. Engines take no notice.
    pub turns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Pieces stand where lines meet.
    Points,
    /// Pieces stand in squares. The lines say which are neighbours, and are not drawn.
    Cells,
    Holes,
    /// Two rows of long points, on which pieces are stacked. Only the shape `tables` has it.
    #[serde(skip)]
    Tables,
}

/// `y` grows upwards, and neighbours lie about 1 apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub name: String,
    pub x: f32,
    pub y: f32,
}

/// Points in order, along which pieces step, hop and line up.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub points: Vec<Point>,
    /// The last point leads on to the first.
    pub closed: bool,
    /// Drawn as an anticlockwise arc about this centre, not straight.
    pub centre: Option<(f32, f32)>,
}

/// A way out of a point: its neighbour, and the next point on the same line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub next: Point,
    pub beyond: Option<Point>,
}

impl Board {
    pub fn from_value(value: &Value) -> Result<Board, String> {
        Design::read(value)?.board()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        (0..Point::MAX).take(self.places.len())
    }

    pub fn name(&self, point: Point) -> &str {
        self.places
            .get(usize::from(point))
            .map_or("?", |place| &place.name)
    }

    pub fn position(&self, point: Point) -> (f32, f32) {
        self.places
            .get(usize::from(point))
            .map_or((0.0, 0.0), |place| (place.x, place.y))
    }

    /// Where a position is drawn.
    pub fn turned(&self, position: (f32, f32)) -> (f32, f32) {
        (0..self.turns).fold(position, |(x, y), _| (y, -x))
    }

    pub fn point(&self, name: &str) -> Option<Point> {
        self.points().find(|&point| self.name(point) == name)
    }

    pub fn require(&self, name: &str) -> Result<Point, String> {
        self.point(name).ok_or_else(|| {
            let names: Vec<&str> = self.points().map(|point| self.name(point)).collect();
            format!(
                "the board has no point \"{name}\"; its points are {}",
                names.join(" ")
            )
        })
    }

    /// Halfway between the outermost points, across and up.
    pub fn middle(&self) -> (f32, f32) {
        let halfway = |coordinate: fn(&Place) -> f32| {
            let all = || self.places.iter().map(coordinate);
            (all().fold(f32::MAX, f32::min) + all().fold(f32::MIN, f32::max)) / 2.0
        };
        (halfway(|place| place.x), halfway(|place| place.y))
    }

    /// The same point as seen from across the table, if the board has one there.
    pub fn opposite(&self, point: Point) -> Option<Point> {
        let ((x, y), (middle_x, middle_y)) = (self.position(point), self.middle());
        self.point_at((2.0 * middle_x - x, 2.0 * middle_y - y))
    }

    pub fn point_at(&self, (x, y): (f32, f32)) -> Option<Point> {
        self.points().find(|&point| {
            let (own_x, own_y) = self.position(point);
            (own_x - x).hypot(own_y - y) < SAME_PLACE
        })
    }

    /// For each point, one ray to each of its neighbours.
    pub fn rays(&self) -> Vec<Vec<Ray>> {
        let mut rays = vec![Vec::<Ray>::new(); self.places.len()];
        for line in &self.lines {
            let backwards: Vec<Point> = line.points.iter().rev().copied().collect();
            for points in [&line.points, &backwards] {
                let at = |index: usize| {
                    points
                        .get(if line.closed {
                            index % points.len()
                        } else {
                            index
                        })
                        .copied()
                };
                for (index, &from) in points.iter().enumerate() {
                    let Some(next) = at(index + 1) else { continue };
                    let beyond = at(index + 2).filter(|&beyond| beyond != from);
                    let known = &mut rays[usize::from(from)];
                    match known.iter_mut().find(|ray| ray.next == next) {
                        Some(ray) => ray.beyond = ray.beyond.or(beyond),
                        None => known.push(Ray { next, beyond }),
                    }
                }
            }
        }
        rays
    }

    /// The points after `from` up to `to`, by the shortest way along one line.
    pub fn between(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let ways = self.lines.iter().flat_map(|line| {
            let laps = if line.closed { 2 } else { 1 };
            let forwards = line.points.repeat(laps);
            let backwards = forwards.iter().rev().copied().collect();
            [forwards, backwards]
        });
        ways.filter_map(|points: Vec<Point>| {
            let after = points.get(points.iter().position(|&point| point == from)? + 1..)?;
            Some(after[..=after.iter().position(|&point| point == to)?].to_vec())
        })
        .min_by_key(Vec::len)
    }
}
