//! Where each sort of piece could go from each point of an empty board. It is worked out when first asked.

use std::sync::OnceLock;

use super::Pieces;
use super::grid::Grid;
use super::landing::promotion;
use super::options::Gait;
use super::squares::Squares;
use super::state::{Facing, Piece};
use super::written::{self, Step};
use crate::game::Point;

#[derive(Default)]
pub struct Reach {
    pub all: Squares,
    /// By point, and then by gait.
    pub targets: Vec<Target>,
    /// The most actions that can end on one point, since a promotion may be chosen.
    pub choices: usize,
}

pub struct Target {
    /// The points on the way, unless it jumps them.
    pub between: Squares,
    pub to: Point,
    /// The last point before `to`.
    pub before: Point,
    pub gait: u8,
}

/// By sort of piece, and then by point.
pub struct Reaches(Vec<OnceLock<Vec<OnceLock<Reach>>>>);

impl Reaches {
    pub fn new() -> Reaches {
        Reaches(unset(512))
    }
}

fn unset<T>(count: usize) -> Vec<OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}

impl Reach {
    #[inline]
    pub fn to(&self, point: Point) -> &[Target] {
        if !self.all.contains(point) {
            return &[];
        }
        let from = &self.targets[self.targets.partition_point(|target| target.to < point)..];
        &from[..from.iter().take_while(|target| target.to == point).count()]
    }
}

impl Pieces {
    #[inline]
    pub(super) fn reach(&self, piece: Piece, from: Point) -> &Reach {
        let points = self.reaches.0[piece.sort()].get_or_init(|| unset(self.board.places.len()));
        points[from as usize].get_or_init(|| self.surveyed(piece, from))
    }

    fn surveyed(&self, piece: Piece, from: Point) -> Reach {
        let mut reach = Reach::default();
        let gaits = (0..).zip(&self.kind(piece).gaits);
        for (index, gait) in gaits.filter(|(_, gait)| gait.from.holds(piece, from)) {
            let jumps = gait.written.gait == written::Gait::Jump;
            for ray in self.rays(gait, piece, from) {
                let (mut between, mut before) = (Squares::NONE, from);
                for (to, steps) in ray.into_iter().zip(1..=gait.written.most) {
                    if steps >= gait.written.least && gait.to.holds(piece, to) {
                        reach.all.insert(to);
                        reach.targets.push(Target {
                            between,
                            to,
                            before,
                            gait: index,
                        });
                    }
                    if !jumps && steps > gait.written.jumps {
                        between.insert(to);
                    }
                    before = to;
                }
            }
        }
        reach.targets.sort_by_key(|target| target.to);
        let promotions = reach
            .all
            .filter_map(|to| promotion(self.kind(piece), piece, from, to));
        let choices =
            promotions.map(|own| own.to.count_ones().max(1) + u32::from(own.written.optional));
        reach.choices = choices.max().unwrap_or(1) as usize;
        reach
    }

    fn rays(&self, gait: &Gait, piece: Piece, from: Point) -> Vec<Vec<Point>> {
        if gait.written.gait == written::Gait::Fly {
            return (*gait.to.of(piece) - Squares::only(from))
                .map(|to| vec![to])
                .collect();
        }
        let mut rays = Vec::new();
        for course in &gait.courses {
            let starts = self.grid.cells(from).iter();
            rays.extend(
                starts.map(|&cell| self.ray(cell, piece.facing(), course, gait.written.most)),
            );
        }
        if gait.written.ways.follows_lines() {
            rays.extend(self.lines_through(from).into_iter().flatten());
        }
        rays
    }

    /// It ends at an edge, in a citadel, or before it comes round to its start.
    pub(super) fn ray(&self, start: Step, facing: Facing, course: &[Step], most: u8) -> Vec<Point> {
        let (mut ray, mut cell, from) = (Vec::new(), start, self.grid.at(start));
        for index in 0..usize::from(most) {
            cell = Grid::stepped(cell, facing, course[index.min(course.len() - 1)]);
            match self.grid.at(cell) {
                Some(point) if Some(point) != from && !ray.contains(&point) => ray.push(point),
                _ => break,
            }
        }
        ray
    }

    /// Each line through a point, as its two rays from there.
    pub(super) fn lines_through(&self, point: Point) -> Vec<[Vec<Point>; 2]> {
        let halves = |line: &crate::game::board::Line| {
            let (before, after) = line
                .points
                .split_at(line.points.iter().position(|&on| on == point)?);
            let (mut onwards, mut back) = (after[1..].to_vec(), before.to_vec());
            if line.closed {
                onwards.extend(before);
                back.clone_from(&onwards);
            }
            back.reverse();
            Some([onwards, back])
        };
        self.board.lines.iter().filter_map(halves).collect()
    }
}
