//! The diagram in a figure for print: on white, with its move in black.

use itertools::Itertools;

use super::canvas::At;
use super::words::position_in_words;
use super::{Control, Diagram, Look, MOST_ROUTES, Role, Trace, arrows};
use crate::game::board::Style;
use crate::game::{Board, Point};
use crate::play::set_up::{SetUp, Stroke};

/// At which the names of a small board's points are 7 points high.
const LARGEST_SCALE: f64 = 0.85;

impl Diagram {
    pub fn printed(set_up: &SetUp, has_names: bool, has_routes: bool) -> Diagram {
        let (session, mut scene) = (set_up.session, set_up.scene.clone());
        let (names, board) = (session.ruleset.names(), set_up.board());
        let is_tangle = scene.routes.len() > MOST_ROUTES;
        (scene.routes).retain(|route| has_routes && (!is_tangle || route.side == 0));
        let title = position_in_words(session, &scene);
        let mut diagram = Diagram::labelled(names, board, &scene, &title);
        if !has_names {
            diagram.labels.clear();
        }
        let (canvas, mut trace) = (&diagram.canvas, Trace::default());
        let crossed = |own: &Stroke| match *own {
            Stroke::Cross(point) => Some(point),
            _ => None,
        };
        let captured = set_up.strokes.iter().filter_map(crossed).collect_vec();
        for stroke in &set_up.strokes {
            match *stroke {
                Stroke::Arrow(from, to) => {
                    let way = canvas.way(board, from, to, &captured);
                    let is_held = |point| scene.stacks.iter().any(|own| own.point == point);
                    let passed = board
                        .points()
                        .filter(|&own| own != from && own != to && is_held(own));
                    let passed = passed.map(|own| canvas.at(own)).collect_vec();
                    let way = arrows::from_edge(arrows::clear_of(way, &passed));
                    trace.arrows +=
                        &arrows::arrow(&way, if is_held(to) { arrows::EDGE } else { 9.0 });
                }
                Stroke::Ring(point) => trace.touched.push(canvas.at(point)),
                Stroke::Cross(point) => trace.captures.push(canvas.at(point)),
            }
        }
        diagram.printed = Some(trace);
        let mut routes = scene.routes.iter().map(|route| {
            let pattern = match Look::of(names, route.side).dashes {
                Some("none") => "solid",
                _ => "broken",
            };
            format!(
                " The {pattern} line with arrowheads is {} route.",
                names.whose(route.side)
            )
        });
        if board.style != Style::Holes {
            diagram.about_routes = routes.join("");
        }
        diagram
    }

    /// Makes it no larger than this, and gives its size.
    pub fn fit(&mut self, width: f64, height: f64) -> (f64, f64) {
        let (wide, high) = (f64::from(self.width()), f64::from(self.height()));
        self.scale = LARGEST_SCALE.min(width / wide).min(height / high);
        self.size()
    }

    pub(super) fn size(&self) -> (f64, f64) {
        let scaled = |side: i32| (f64::from(side) * self.scale).floor();
        (scaled(self.width()), scaled(self.height()))
    }

    /// Makes every point a button of the form that sets up a position.
    pub fn offer_all(&mut self, board: &Board, chosen: Option<Point>) {
        let control = |point: Point| -> (At, Control) {
            let control = Control {
                role: if chosen == Some(point) {
                    Role::Selected
                } else {
                    Role::Target
                },
                name: "touch",
                value: board.name(point).to_owned(),
                label: board.name(point).to_owned(),
            };
            (self.canvas.at(point), control)
        };
        let controls = board.points().map(control);
        self.controls = controls.sorted_by_key(|(at, _)| (at.y, at.x)).collect();
    }
}
