//! From a board's coordinates to the picture's, and the paths that are drawn in it.

use std::f32::consts::{PI, TAU};

use itertools::Itertools;

use super::arrows::head;
use crate::game::board::{Line, Place, Style};
use crate::game::{Board, Mark, Point, Scene, Spot};

/// The side of a square. The sizes in the template are made to fit it.
const CELL: f32 = 60.0;
/// The least distance between points or holes, which need room between them.
const SPACING: f32 = 72.0;
const MARGIN: f32 = 58.0;
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct At {
    pub x: i32,
    pub y: i32,
}

pub struct Label {
    pub at: At,
    pub text: String,
}

pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub points: Vec<At>,
    scale: f32,
}

impl At {
    pub fn moved(self, across: f32, down: f32) -> At {
        At {
            x: self.x + across.round() as i32,
            y: self.y + down.round() as i32,
        }
    }

    /// The distance to another point, and the direction of one step towards it.
    pub fn towards(self, other: At) -> (f32, (f32, f32)) {
        let (across, down) = ((other.x - self.x) as f32, (other.y - self.y) as f32);
        let length = across.hypot(down).max(1.0);
        (length, (across / length, down / length))
    }
}

impl std::fmt::Display for At {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}", self.x, self.y)
    }
}

impl Canvas {
    pub fn of(board: &Board) -> Canvas {
        let gaps = board
            .places
            .iter()
            .array_combinations()
            .map(|[one, other]| ((one.x - other.x).abs(), (one.y - other.y).abs()))
            .map(|(across, up)| match board.style {
                // Squares may meet at their corners.
                Style::Cells if board.rings.is_none() => across.max(up),
                _ => across.hypot(up),
            });
        let scale =
            if board.style == Style::Cells {
                CELL
            } else {
                SPACING
            } / gaps
                .fold(f32::MAX, f32::min)
                .max(if board.rings.is_some() { 1.0 } else { 0.1 });
        let arcs = board
            .lines
            .iter()
            .flat_map(|line| arc_extremes(board, line));
        let extent: Vec<(f32, f32)> = board
            .places
            .iter()
            .map(|place| board.turned((place.x, place.y)))
            .chain(arcs)
            .collect();
        let range = |of: fn(&(f32, f32)) -> f32| {
            extent
                .iter()
                .map(of)
                .minmax()
                .into_option()
                .unwrap_or_default()
        };
        let ((left, right), (bottom, top)) = (range(|at| at.0), range(|at| at.1));
        let at = |x: f32, y: f32| {
            At::default().moved(MARGIN + (x - left) * scale, MARGIN + (top - y) * scale)
        };
        let corner = at(right, bottom).moved(MARGIN, MARGIN);
        Canvas {
            width: corner.x,
            height: corner.y,
            points: extent[..board.places.len()]
                .iter()
                .map(|&(x, y)| at(x, y))
                .collect(),
            scale,
        }
    }

    pub fn at(&self, point: Point) -> At {
        self.points
            .get(usize::from(point))
            .copied()
            .unwrap_or_default()
    }

    pub fn spot(&self, spot: Spot) -> Option<At> {
        if let Spot::Point(point) = spot {
            Some(self.at(point))
        } else {
            None
        }
    }

    /// The outlines of all the squares, and of the dark ones.
    pub fn cells(&self, board: &Board, scene: &Scene) -> [String; 2] {
        let outline = |point: Point| {
            let Some(rings) = board.rings else {
                return format!("M{}m-30 -30h60v60h-60z", self.at(point));
            };
            let (([inner, outer], [from, to]), centre) =
                (rings.outline(point), rings.offset(point));
            let centre = self
                .at(point)
                .moved(-centre.0 * self.scale, centre.1 * self.scale);
            let [inner, outer] = [inner, outer].map(|radius| (radius * self.scale).round());
            let at =
                |radius: f32, angle: f32| centre.moved(radius * angle.cos(), -radius * angle.sin());
            let arc = |radius, sweep, angle| {
                format!("A{radius} {radius} 0 0 {sweep} {}", at(radius, angle))
            };
            let far = arc(outer, 0, from.midpoint(to)) + &arc(outer, 0, to);
            format!(
                "M{}L{}{far}L{}{}z",
                at(inner, from),
                at(outer, from),
                at(inner, to),
                arc(inner, 1, from)
            )
        };
        let dark = scene.marks.iter().filter(|(_, mark)| *mark == Mark::Dark);
        [
            board.points().map(outline).collect(),
            dark.map(|&(point, _)| outline(point)).collect(),
        ]
    }

    pub fn lines(&self, board: &Board) -> String {
        let stretch = |line: &Line, from: Point, to: Point| match line.centre {
            None => format!("L{}", self.at(to)),
            Some(centre) => {
                let ((radius, start), (_, end)) =
                    (polar(board, from, centre), polar(board, to, centre));
                let (radius, large) = (
                    radius * self.scale,
                    u8::from((end - start).rem_euclid(TAU) > PI),
                );
                format!("A{radius:.0} {radius:.0} 0 {large} 0 {}", self.at(to))
            }
        };
        let path = |line: &Line| {
            let stretches: String = stretches(line)
                .map(|(from, to)| stretch(line, from, to))
                .collect();
            Some(format!("M{}{stretches}", self.at(*line.points.first()?)))
        };
        // The edges of squares already show their ranks and files, and a chequer its diagonals.
        let is_slanted =
            |(from, to)| self.at(from).x != self.at(to).x && self.at(from).y != self.at(to).y;
        let is_chequer = board.lines.iter().flat_map(stretches).all(is_slanted);
        let is_drawn = |line: &&Line| {
            board.style != Style::Cells
                || (board.rings.is_none() && !is_chequer && stretches(line).any(is_slanted))
        };
        board
            .lines
            .iter()
            .filter(is_drawn)
            .filter_map(path)
            .collect()
    }

    /// The corners of a move's path. It keeps to a curved line if no straight one joins its ends: round by
    /// what it passes `over`, or else the shorter way.
    pub fn way(&self, board: &Board, from: Point, to: Point, over: &[Point]) -> Vec<At> {
        const CORNERS: u8 = 16;
        let joins = |line: &&Line| line.points.contains(&from) && line.points.contains(&to);
        let passed = |line: &Line| over.iter().copied().find(|own| line.points.contains(own));
        let lines = board.lines.iter().filter(joins);
        let line = lines.min_by_key(|line| (passed(line).is_none(), line.centre.is_some()));
        let Some((line, centre)) = line.and_then(|line| Some((line, line.centre?))) else {
            return vec![self.at(from), self.at(to)];
        };
        let (radius, start) = polar(board, from, centre);
        let round_to = |point| (polar(board, point, centre).1 - start).rem_euclid(TAU);
        let place = |point| line.points.iter().position(|&own| own == point);
        let is_anticlockwise = match passed(line) {
            Some(point) if point != to => round_to(point) < round_to(to),
            _ if line.closed => round_to(to) <= PI,
            _ => place(from) < place(to),
        };
        let sweep = round_to(to) - if is_anticlockwise { 0.0 } else { TAU };
        let corner = |number: u8| {
            let angle = start + sweep * f32::from(number) / f32::from(CORNERS);
            let (across, up) = (angle.cos() - start.cos(), angle.sin() - start.sin());
            (self.at(from)).moved(radius * self.scale * across, -radius * self.scale * up)
        };
        (0..CORNERS).map(corner).chain([self.at(to)]).collect()
    }

    /// Letters and numbers along the edges where the names allow it, and otherwise a name at each point.
    pub fn labels(&self, board: &Board) -> Vec<Label> {
        let parts = |place: &Place| {
            let (letters, digits) = place.name.split_at(
                place
                    .name
                    .find(|letter: char| letter.is_ascii_digit())
                    .unwrap_or(0),
            );
            match board.turns % 2 {
                0 => (letters.to_owned(), digits.to_owned()),
                _ => (digits.to_owned(), letters.to_owned()),
            }
        };
        let named = || board.places.iter().map(parts).zip(&self.points);
        let columns = named()
            .map(|((letters, _), at)| {
                (
                    letters,
                    At {
                        x: at.x,
                        y: self.height - 13,
                    },
                )
            })
            .unique()
            .collect_vec();
        let rows = named()
            .map(|((_, digits), at)| (digits, At { x: 14, y: at.y }))
            .unique()
            .collect_vec();
        let regular = |edge: &[(String, At)]| {
            edge.iter().map(|(text, _)| text).all_unique()
                && edge.iter().map(|(_, at)| at).all_unique()
        };
        if regular(&columns) && regular(&rows) {
            return columns
                .into_iter()
                .chain(rows)
                .map(|(text, at)| Label { at, text })
                .collect();
        }
        let (across, down) = if board.rings.is_some() {
            (0.0, 0.0)
        } else if board.style == Style::Cells {
            (-13.0, -20.0)
        } else {
            (27.0, -24.0)
        };
        board
            .places
            .iter()
            .zip(&self.points)
            .map(|(place, at)| Label {
                at: at.moved(across, down),
                text: place.name.clone(),
            })
            .collect()
    }

    /// The line of one of several routes, shifted so that they run side by side, and its arrowheads.
    pub fn route(
        &self,
        points: &[Point],
        index: usize,
        routes: usize,
        style: Style,
    ) -> (String, String) {
        let shift = (index as f32 - (routes - 1) as f32 / 2.0) * 36.0 / routes as f32;
        let corners = points
            .iter()
            .map(|&point| self.at(point).moved(shift, shift))
            .collect_vec();
        let every = if style == Style::Holes { 1 } else { 3 };
        let heads = corners
            .iter()
            .tuple_windows()
            .enumerate()
            .filter(|(step, _)| step % every == 0 || step + 2 == corners.len());
        let heads = heads.map(|(_, (&from, &to))| {
            let (length, way) = from.towards(to);
            head(
                from.moved(way.0 * (length / 2.0 + 3.0), way.1 * (length / 2.0 + 3.0)),
                way,
                7.0,
            )
        });
        (format!("M{}", corners.iter().join("L")), heads.collect())
    }
}

fn stretches(line: &Line) -> impl Iterator<Item = (Point, Point)> {
    line.points
        .iter()
        .chain(line.points.first().filter(|_| line.closed))
        .copied()
        .tuple_windows()
}

fn polar(board: &Board, point: Point, centre: (f32, f32)) -> (f32, f32) {
    let ((x, y), centre) = (board.turned(board.position(point)), board.turned(centre));
    (
        (x - centre.0).hypot(y - centre.1),
        (y - centre.1).atan2(x - centre.0),
    )
}

/// Where a curved line bulges furthest, which may be beyond every point of the board.
fn arc_extremes(board: &Board, line: &Line) -> Vec<(f32, f32)> {
    let Some(centre) = line.centre else {
        return Vec::new();
    };
    let extremes = stretches(line).flat_map(|(from, to)| {
        let ((radius, start), (_, end)) = (polar(board, from, centre), polar(board, to, centre));
        let quarters = [0.0, 0.25, 0.5, 0.75].map(|share| share * TAU).into_iter();
        let passed = quarters
            .filter(move |angle| (angle - start).rem_euclid(TAU) < (end - start).rem_euclid(TAU));
        let centre = board.turned(centre);
        passed.map(move |angle| {
            (
                centre.0 + radius * angle.cos(),
                centre.1 + radius * angle.sin(),
            )
        })
    });
    extremes.collect()
}
