//! The one drawing of a board and what stands on it. Its colours are attributes, so that it can stand alone.

mod arrows;
mod canvas;
mod controls;
mod figures;
mod look;
mod motion;
mod pieces;
mod printed;
mod stores;
mod tables;
mod words;

use askama::Template;
use itertools::Itertools;

use self::canvas::{At, Canvas, Label};
pub use self::controls::{Chosen, Control, Controls, Role};
use self::figures::Key;
pub use self::look::Look;
use self::pieces::{Piece, Seeds};
use self::stores::Store;
use self::words::position_in_words;
pub use self::words::{tray_in_words, tray_name};
use super::PlaySession;
use crate::game::board::Style;
use crate::game::{Board, Gesture, Mark, Point, Scene, Spot};
use crate::play::{Replay, Step, news};
use crate::rule::Names;
use crate::ruleset::{Ruleset, Variant};

/// More would be a tangle, so then only the route of the side to move is drawn.
const MOST_ROUTES: usize = 2;

/// Renders as an `svg` element, which another template can hold with `{{ diagram|safe }}`.
#[derive(Template)]
#[template(path = "play/board.svg", escape = "html")]
pub struct Diagram {
    title: String,
    style: Style,
    canvas: Canvas,
    tables: Option<tables::Frame>,
    lines: String,
    labels: Vec<Label>,
    /// The outlines of all the squares, and of the dark ones.
    cells: [String; 2],
    key: Key,
    crosses: Vec<At>,
    rings: Vec<At>,
    owned: Vec<(At, Look)>,
    /// The path of each route, and that of its arrowheads.
    routes: Vec<(String, String, Look)>,
    pieces: Vec<Piece>,
    seeds: Vec<Seeds>,
    stores: Vec<Store>,
    trace: Trace,
    /// The latest moves as JSON, for the page's script to animate.
    motion: Option<String>,
    controls: Vec<(At, Control)>,
    /// In print, its move, which lies over the pieces.
    printed: Option<Trace>,
    /// What the picture's size is multiplied by.
    scale: f64,
    /// In print, a sentence on the routes that are drawn.
    pub about_routes: String,
}

/// What the last turn left behind.
#[derive(Default)]
struct Trace {
    touched: Vec<At>,
    arrows: String,
    captures: Vec<At>,
}

impl Diagram {
    /// The position alone, without the names of its points.
    pub fn small(names: &Names, board: &Board, scene: &Scene, title: &str) -> Diagram {
        let canvas = Canvas::of(board);
        let marked = |wanted: Mark| {
            scene
                .marks
                .iter()
                .filter(|(_, mark)| *mark == wanted)
                .map(|&(point, _)| canvas.at(point))
                .collect()
        };
        let owner = |&(point, mark): &(Point, Mark)| {
            if let Mark::Owned(side) = mark {
                Some((canvas.at(point), Look::of(names, side)))
            } else {
                None
            }
        };
        let routes = scene.routes.iter().enumerate().map(|(index, route)| {
            let (line, heads) = canvas.route(&route.points, index, scene.routes.len(), board.style);
            (line, heads, Look::of(names, route.side))
        });
        let diagram = Diagram {
            title: title.to_owned(),
            tables: None,
            style: board.style,
            lines: canvas.lines(board),
            labels: Vec::new(),
            cells: canvas.cells(board, scene),
            key: Key::default(),
            crosses: marked(Mark::Cross),
            rings: marked(Mark::Ring),
            owned: scene.marks.iter().filter_map(owner).collect(),
            routes: routes.collect(),
            pieces: pieces::pieces(scene, &canvas, names),
            seeds: pieces::seeds(scene, &canvas),
            stores: stores::stores(scene, board, &canvas, names),
            trace: Trace::default(),
            motion: None,
            controls: Vec::new(),
            printed: None,
            scale: 1.6,
            about_routes: String::new(),
            canvas,
        };
        match board.style {
            Style::Tables => diagram.on_tables(names, board, scene),
            _ => diagram,
        }
    }

    pub fn labelled(names: &Names, board: &Board, scene: &Scene, title: &str) -> Diagram {
        let diagram = Diagram::small(names, board, scene, title);
        Diagram {
            labels: match &diagram.tables {
                Some(frame) => frame.labels(board),
                None => diagram.canvas.labels(board),
            },
            key: Key::of(names, &diagram.canvas),
            ..diagram
        }
    }

    /// The start of a ruleset as described, for any page that speaks of it.
    pub fn thumbnail(ruleset: &Ruleset) -> Option<Diagram> {
        let game = ruleset.game(&Variant::default()).ok()?;
        let start = Replay::new(&game, 0);
        Some(Diagram::small(
            ruleset.names(),
            start.board(),
            &start.scene(),
            &format!("The board of {}", ruleset.game_name()),
        ))
    }

    pub fn playable(session: &PlaySession, controls: Option<&Controls>) -> Diagram {
        let (names, replay) = (session.ruleset.names(), &session.replay);
        let (board, mut scene) = (replay.board(), replay.scene());
        if scene.routes.len() > MOST_ROUTES {
            scene
                .routes
                .retain(|route| route.side == replay.mover().unwrap_or(0));
        }
        let title = position_in_words(session, &scene);
        let mut diagram = Diagram::labelled(names, board, &scene, &title);
        let (stacks, canvas) = (scene.stacks, &diagram.canvas);
        diagram.trace = trace(news::unseen(replay, session.link.human), board, canvas);
        if let Some(controls) = controls {
            let control = |point| {
                controls.at(
                    Spot::Point(point),
                    stacks.iter().any(|stack| stack.point == point),
                )
            };
            // In reading order, for the Tab key.
            diagram.controls = board
                .points()
                .map(|point| (canvas.at(point), control(point)))
                .sorted_by_key(|(at, _)| (at.y, at.x))
                .collect();
        }
        diagram
    }

    pub fn animated(self, session: &PlaySession) -> Diagram {
        Diagram {
            motion: Some(motion::beats(session.ruleset.names(), &session.replay).to_string()),
            ..self
        }
    }

    /// Whether a phone shows its places smaller than a finger.
    pub fn is_dense(&self) -> bool {
        self.width().max(self.canvas.height) > 700
    }

    /// For each point of the board, where it is drawn and what a finger must hit.
    pub fn targets(&self) -> Vec<([i32; 2], [i32; 4])> {
        let target = |at: &At| ([at.x, at.y], self.touch_area(at));
        self.canvas.points.iter().map(target).collect()
    }

    /// The corner, width and height of what a finger must hit.
    fn touch_area(&self, at: &At) -> [i32; 4] {
        match &self.tables {
            Some(frame) => frame.touch_area(at),
            None => [at.x - 30, at.y - 30, 60, 60],
        }
    }

    /// Whether a control of a race could be twice as large, and cover no other that plays a move.
    fn has_room(&self, at: &At) -> bool {
        let is_near = |other: &At| (other.x - at.x).abs().max((other.y - at.y).abs()) < 120;
        let mut live = self
            .controls
            .iter()
            .filter(|(_, own)| own.role != Role::Refused);
        !self.routes.is_empty()
            && self.style == Style::Cells
            && !live.any(|(other, _)| other != at && is_near(other))
    }

    /// Larger on a large board, which is shown smaller.
    fn label_size(&self) -> i32 {
        let usual = self.canvas.width.max(self.canvas.height) / 48;
        // In print they are kept near 6 points, unless each place has a name and there is no room.
        let has_room = self.printed.is_some() && self.labels.len() < self.canvas.points.len();
        let least = if has_room { 8.5 / self.scale } else { 0.0 };
        usual.max(least as i32).clamp(12, 22)
    }

    /// How far the picture reaches beyond the board, on either hand.
    fn overhang(&self) -> i32 {
        i32::from(!self.stores.is_empty()) * stores::WIDTH
    }

    fn width(&self) -> i32 {
        self.canvas.width + 2 * self.overhang()
    }

    fn height(&self) -> i32 {
        self.canvas.height + self.key.height
    }
}

/// Where a move from point to point goes in the picture. Empty for any other.
fn way(step: &Step, board: &Board, canvas: &Canvas) -> Vec<At> {
    match step.action.gesture {
        Gesture::Move(Spot::Point(from), Spot::Point(to)) => {
            canvas.way(board, from, to, &step.action.account.captured)
        }
        _ => Vec::new(),
    }
}

fn trace(steps: &[Step], board: &Board, canvas: &Canvas) -> Trace {
    const MOST_TRACED: usize = 24;
    let mut trace = Trace::default();
    let moves = steps.iter().rev().filter(|step| step.is_on_board());
    for step in moves.take(MOST_TRACED) {
        let ends = match step.action.gesture {
            Gesture::Move(from, to) => [canvas.spot(from), canvas.spot(to)],
            Gesture::Touch(spot) => [canvas.spot(spot), None],
            Gesture::Button(_) => continue,
        };
        trace.arrows += &arrows::arrow(&way(step, board, canvas), arrows::EDGE);
        trace.touched.extend(ends.into_iter().flatten());
        trace.captures.extend(
            step.action
                .account
                .captured
                .iter()
                .map(|&point| canvas.at(point)),
        );
    }
    trace.touched = trace.touched.into_iter().unique().collect();
    trace
}
