//! A board being drawn: lines through coordinates, whose points are merged and named at the end.

use super::{Board, Line, MAX_POINTS, Place, Point, Style};

pub type Position = (f32, f32);

/// Coordinates that are closer than this count as equal.
pub const SAME_PLACE: f32 = 0.01;

/// How often points may be drawn or passed by a line. The largest named shape needs less than a third of this.
const MAX_VISITS: usize = 5000;

#[derive(Default)]
pub struct Sketch {
    places: Vec<Place>,
    lines: Vec<Line>,
    visits: usize,
}

impl Sketch {
    pub fn point(&mut self, (x, y): Position) -> Result<Point, String> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(format!(
                "a board may have at most {MAX_VISITS} points on its lines, counting a point once for each line"
            ));
        }
        let known = self
            .places
            .iter()
            .position(|place| (place.x - x).hypot(place.y - y) < SAME_PLACE);
        let index = known.unwrap_or(self.places.len());
        if index >= MAX_POINTS {
            return Err(format!("a board may have at most {MAX_POINTS} points"));
        }
        if known.is_none() {
            self.places.push(Place {
                name: String::new(),
                x,
                y,
            });
        }
        Ok(index as Point)
    }

    pub fn named_point(&mut self, name: &str, position: Position) -> Result<(), String> {
        let point = self.point(position)?;
        let place = &mut self.places[usize::from(point)];
        if !place.name.is_empty() {
            return Err(format!(
                "the points {} and {name} are in the same place",
                place.name
            ));
        }
        name.clone_into(&mut place.name);
        Ok(())
    }

    /// A line that ends where it began is closed.
    pub fn line(&mut self, positions: impl IntoIterator<Item = Position>) -> Result<(), String> {
        self.draw(&mut positions.into_iter())
    }

    fn draw(&mut self, positions: &mut dyn Iterator<Item = Position>) -> Result<(), String> {
        let mut points = positions
            .map(|at| self.point(at))
            .collect::<Result<Vec<_>, _>>()?;
        let closed = points.len() > 3 && points.first() == points.last();
        if closed {
            points.pop();
        }
        if (1..points.len()).any(|index| points[..index].contains(&points[index])) {
            return Err("a line passes through one point twice".to_owned());
        }
        if points.len() > 1 {
            self.lines.push(Line {
                points,
                closed,
                centre: None,
            });
        }
        Ok(())
    }

    pub fn circle(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        centre: Position,
    ) -> Result<(), String> {
        let before = self.lines.len();
        self.line(positions)?;
        if let Some(line) = self.lines.get_mut(before) {
            line.centre = Some(centre);
        }
        Ok(())
    }

    /// A line that becomes part of an earlier one, if it runs straight on from that line's end.
    pub fn continued_line(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
    ) -> Result<(), String> {
        let before = self.lines.len();
        self.line(positions)?;
        if let Some(line) = self.lines.split_off(before).pop() {
            self.run_on(line);
        }
        Ok(())
    }

    fn run_on(&mut self, line: Line) {
        for known in self.lines.iter_mut().filter(|known| !known.closed) {
            let mut points = known.points.clone();
            if points.first() == line.points.first() {
                points.reverse();
            }
            if let ([.., behind, end], [start, ahead, ..]) = (&points[..], &line.points[..])
                && end == start
                && is_straight([behind, end, ahead].map(|&point| &self.places[usize::from(point)]))
            {
                points.extend(&line.points[1..]);
                known.points = points;
                return;
            }
        }
        self.lines.push(line);
    }

    pub fn position(&self, name: &str) -> Option<Position> {
        let place = self.places.iter().find(|place| place.name == name)?;
        Some((place.x, place.y))
    }

    /// Moves the drawing clear of negative coordinates, and names the points that have no name:
    /// as in chess if they lie on a square lattice, or else by number.
    pub fn name_points(&mut self) {
        let (left, bottom) = self
            .places
            .iter()
            .fold((0.0, 0.0), |(x, y), place| (place.x.min(x), place.y.min(y)));
        let places = self
            .places
            .iter_mut()
            .map(|place| (&mut place.x, &mut place.y));
        let centres = self
            .lines
            .iter_mut()
            .filter_map(|line| line.centre.as_mut().map(|(x, y)| (x, y)));
        for (x, y) in places.chain(centres) {
            (*x, *y) = (*x - left, *y - bottom);
        }
        let lattice: Option<Vec<String>> = self
            .places
            .iter()
            .map(|place| lattice_name((place.x, place.y)))
            .collect();
        let names = lattice.unwrap_or_else(|| {
            (1..=self.places.len())
                .map(|number| format!("p{number}"))
                .collect()
        });
        for (place, name) in self
            .places
            .iter_mut()
            .zip(names)
            .filter(|(place, _)| place.name.is_empty())
        {
            place.name = name;
        }
    }

    pub fn finish(self, style: Style) -> Result<Board, String> {
        if self.places.len() < 2 {
            return Err("a board needs at least two points".to_owned());
        }
        Ok(Board {
            style,
            places: self.places,
            lines: self.lines,
            rings: None,
            turns: 0,
        })
    }
}

fn is_straight([first, middle, last]: [&Place; 3]) -> bool {
    let direction = |from: &Place, to: &Place| {
        let length = (to.x - from.x).hypot(to.y - from.y);
        ((to.x - from.x) / length, (to.y - from.y) / length)
    };
    let (inwards, outwards) = (direction(first, middle), direction(middle, last));
    (inwards.0 - outwards.0).hypot(inwards.1 - outwards.1) < SAME_PLACE
}

fn lattice_name((x, y): Position) -> Option<String> {
    let whole = x.fract() == 0.0 && y.fract() == 0.0 && (0.0..26.0).contains(&x) && y >= 0.0;
    whole.then(|| format!("{}{}", char::from(b'a' + x as u8), y + 1.0))
}

/// Where a name such as `c12` lies: column c, row 12.
pub fn lattice_position(name: &str) -> Result<Position, String> {
    let mut letters = name.chars();
    let column = letters.next().filter(char::is_ascii_lowercase);
    match (column, letters.as_str().parse::<u8>()) {
        (Some(column), Ok(row @ 1..)) => Ok((f32::from(column as u8 - b'a'), f32::from(row - 1))),
        _ => Err(format!(
            "\"{name}\" is not a column letter and a row number, such as \"c12\""
        )),
    }
}
