//! A tables board: long points from both edges, a bar between the halves, and pieces in columns.

use std::fmt::Write;

use super::canvas::{At, Label};
use super::pieces::{self, Piece};
use super::{Diagram, Look};
use crate::game::{Board, Point, Scene, Side, Spot, Stack};
use crate::rule::Names;

/// The width of a point, and of the bar.
const PITCH: i32 = 48;
/// From one piece of a column to the next.
const RISE: i32 = 41;
/// Any more on a point are shown by a number on the last.
const MOST_SHOWN: u32 = 5;
const LENGTH: i32 = RISE * MOST_SHOWN as i32;
/// Between the tips of the two rows, where the routes are drawn.
const LANE: i32 = 76;
const SIDE_RIM: i32 = 8;
/// It holds the names of the points.
const END_RIM: i32 = 32;
const HEIGHT: i32 = 2 * (END_RIM + LENGTH) + LANE;

pub struct Frame {
    columns: i32,
    /// As paths: the two halves of the board, and the light and the dark points.
    pub halves: String,
    pub points: [String; 2],
}

impl Frame {
    fn new(board: &Board) -> Frame {
        let mut frame = Frame {
            columns: board.places.len() as i32 / 2,
            halves: String::new(),
            points: Default::default(),
        };
        let (left, inner) = (frame.columns / 2 * PITCH, HEIGHT - 2 * END_RIM);
        for (x, width) in [
            (SIDE_RIM, left),
            (SIDE_RIM + left + PITCH, frame.columns * PITCH - left),
        ] {
            let _ = write!(frame.halves, "M{x} {END_RIM}h{width}v{inner}h-{width}z");
        }
        for point in board.points() {
            let (column, row) = board.position(point);
            let (foot, tip, half) = (
                frame.at(board, point, 0),
                frame.at(board, point, LENGTH),
                PITCH / 2 - 2,
            );
            let _ = write!(
                frame.points[(column + row) as usize % 2],
                "M{foot}m-{half} 0h{}L{tip}z",
                2 * half
            );
        }
        frame
    }

    /// On a point's axis, so far in from its edge.
    fn at(&self, board: &Board, point: Point, inwards: i32) -> At {
        let (column, row) = board.position(point);
        let past_bar = i32::from(column as i32 >= self.columns / 2);
        At {
            x: SIDE_RIM + (column as i32 + past_bar) * PITCH + PITCH / 2,
            y: if row > 0.0 {
                END_RIM + inwards
            } else {
                HEIGHT - END_RIM - inwards
            },
        }
    }

    /// Where a side's waiting pieces lie.
    pub fn bar(&self, side: Side) -> At {
        let from_middle = LANE / 2 + 2 * RISE;
        At {
            x: SIDE_RIM + self.columns / 2 * PITCH + PITCH / 2,
            y: HEIGHT / 2 + if side == 0 { from_middle } else { -from_middle },
        }
    }

    /// The corner, width and height of a rectangle over the whole point on which `at` lies, for a finger to hit.
    pub fn touch_area(&self, at: &At) -> [i32; 4] {
        [
            at.x - PITCH / 2,
            if at.y < HEIGHT / 2 { 0 } else { HEIGHT / 2 },
            PITCH,
            HEIGHT / 2,
        ]
    }

    pub fn labels(&self, board: &Board) -> Vec<Label> {
        let label = |point| Label {
            at: self.at(board, point, -END_RIM / 2),
            text: board.name(point).to_owned(),
        };
        board.points().map(label).collect()
    }
}

impl Diagram {
    /// Lays the drawing out anew. A point is then where its top piece lies, so that marks and arrows find that piece.
    pub(super) fn on_tables(mut self, names: &Names, board: &Board, scene: &Scene) -> Diagram {
        let frame = Frame::new(board);
        (self.canvas.width, self.canvas.height) =
            (2 * SIDE_RIM + (frame.columns + 1) * PITCH, HEIGHT);
        self.routes.clear();
        for (index, route) in (0..).zip(&scene.routes) {
            self.canvas.points = board
                .points()
                .map(|point| frame.at(board, point, LENGTH + 10 + 16 * index))
                .collect();
            let (line, heads) = self.canvas.route(&route.points, 0, 1, board.style);
            self.routes.push((line, heads, Look::of(names, route.side)));
        }
        let mut drawn = Vec::new();
        for point in board.points() {
            let stacks = scene.stacks.iter().filter(|stack| stack.point == point);
            let (mut room, mut later) = (MOST_SHOWN, stacks.clone().count() as u32);
            let mut top = frame.at(board, point, RISE / 2);
            for stack in stacks {
                later -= 1;
                let shown = stack.count.min(room.saturating_sub(later));
                for index in 1..=shown {
                    top = frame.at(board, point, RISE / 2 + RISE * (MOST_SHOWN - room) as i32);
                    room -= 1;
                    let count = if index == shown && shown < stack.count {
                        stack.count
                    } else {
                        1
                    };
                    drawn.extend(self.disc(names, stack.side, count, top));
                }
            }
            self.canvas.points[usize::from(point)] = top;
        }
        for tray in &scene.trays {
            if let Spot::Hand(side) = tray.spot {
                drawn.extend(self.disc(names, Some(side), tray.count, frame.bar(side)));
            }
        }
        Diagram {
            pieces: drawn,
            tables: Some(frame),
            ..self
        }
    }

    fn disc(&self, names: &Names, side: Option<Side>, count: u32, at: At) -> Option<Piece> {
        let alone = Scene {
            stacks: vec![Stack::new(0, side, count)],
            ..Scene::default()
        };
        let piece = pieces::pieces(&alone, &self.canvas, names).pop()?;
        Some(Piece {
            at,
            layers: Vec::new(),
            ..piece
        })
    }
}
