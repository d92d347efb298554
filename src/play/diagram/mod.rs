//! The one drawing of a board and what stands on it. Its colours are attributes, so that it can stand alone.

mod canvas;
mod controls;
mod look;
mod pieces;
mod tables;

use askama::Template;
use itertools::Itertools;

use self::canvas::{At, Canvas, Label};
pub use self::controls::{Control, Controls, Role};
pub use self::look::Look;
use self::pieces::{Piece, Seeds};
use super::PlaySession;
use crate::game::board::Style;
use crate::game::{Board, Gesture, Mark, Point, Scene, Spot};
use crate::play::Replay;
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
    crosses: Vec<At>,
    rings: Vec<At>,
    owned: Vec<(At, Look)>,
    /// The path of each route, and that of its arrowheads.
    routes: Vec<(String, String, Look)>,
    pieces: Vec<Piece>,
    seeds: Vec<Seeds>,
    trace: Trace,
    landings: Vec<At>,
    controls: Vec<(At, Control)>,
    caption: Vec<String>,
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
            crosses: marked(Mark::Cross),
            rings: marked(Mark::Ring),
            owned: scene.marks.iter().filter_map(owner).collect(),
            routes: routes.collect(),
            pieces: pieces::pieces(scene, &canvas, names),
            seeds: pieces::seeds(scene, &canvas),
            trace: Trace::default(),
            landings: Vec::new(),
            controls: Vec::new(),
            caption: Vec::new(),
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
        let mut diagram = Diagram::labelled(names, board, &scene, &position_in_words(session));
        let (stacks, canvas) = (scene.stacks, &diagram.canvas);
        diagram.trace = trace(replay, canvas);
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
            diagram.landings = controls
                .landings()
                .into_iter()
                .filter_map(|spot| canvas.spot(spot))
                .collect();
        }
        diagram
    }

    /// With a caption that says what it shows, for a paper.
    pub fn standalone(session: &PlaySession) -> Diagram {
        let PlaySession {
            ruleset,
            link,
            replay,
            ..
        } = session;
        let switched = if link.variant.switches().is_empty() {
            ""
        } else {
            ", with switched rules"
        };
        let moves = match replay.steps().len() {
            0 => "At the start".to_owned(),
            count => format!("After move {count}"),
        };
        let mut caption = vec![
            ruleset.game_name().to_owned(),
            format!("{}, {}{switched}", ruleset.id(), link.variant.reading),
            format!("{moves}. {}", session.status()),
        ];
        let trays = replay.scene().trays;
        caption.extend((0..replay.sides()).filter_map(|side| {
            let own = trays
                .iter()
                .filter(|tray| [Spot::Hand(side), Spot::Store(side)].contains(&tray.spot));
            let held = own
                .map(|tray| format!("{} {}", tray.count, tray.label))
                .join(", ");
            (!held.is_empty()).then(|| format!("{}: {held}", ruleset.names().side(side)))
        }));
        Diagram {
            caption,
            ..Diagram::playable(session, None)
        }
    }

    /// Rows of holes whose counts could not be read if they were shrunk to a phone's width.
    pub fn is_long(&self) -> bool {
        self.style == Style::Holes && self.canvas.width > 700
    }

    /// Larger on a large board, which is shown smaller.
    fn label_size(&self) -> i32 {
        (self.canvas.width.max(self.canvas.height) / 48).clamp(12, 22)
    }

    fn caption_size(&self) -> i32 {
        self.canvas.width / 32
    }

    fn caption_baseline(&self, line: usize) -> i32 {
        self.canvas.height + self.caption_size() * 3 * (line as i32 + 1) / 2
    }

    fn caption_lines(&self) -> impl Iterator<Item = (i32, &String)> {
        self.caption
            .iter()
            .enumerate()
            .map(|(line, text)| (self.caption_baseline(line), text))
    }

    fn height(&self) -> i32 {
        if self.caption.is_empty() {
            self.canvas.height
        } else {
            self.caption_baseline(self.caption.len())
        }
    }
}

fn trace(replay: &Replay, canvas: &Canvas) -> Trace {
    let mut trace = Trace::default();
    let moves = replay
        .steps()
        .iter()
        .rev()
        .filter(|step| !step.is_throw() && !matches!(step.action.gesture, Gesture::Button(_)));
    let mover = moves.clone().next().map(|step| step.side);
    // With dice, a side may move many times while the others only pass.
    let most = if replay.scene().dice.is_empty() {
        12
    } else {
        1
    };
    for step in moves.take_while(|step| Some(step.side) == mover).take(most) {
        let ends = match step.action.gesture {
            Gesture::Move(from, to) => [canvas.spot(from), canvas.spot(to)],
            Gesture::Touch(spot) => [canvas.spot(spot), None],
            Gesture::Button(_) => continue,
        };
        if let [Some(from), Some(to)] = ends {
            trace.arrows += &canvas::arrow(from, to);
        }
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

/// The picture's text, for those who cannot see it.
fn position_in_words(session: &PlaySession) -> String {
    let (names, board) = (session.ruleset.names(), session.replay.board());
    let stacks = session
        .replay
        .scene()
        .stacks
        .into_iter()
        .filter(|stack| stack.count > 0)
        .into_group_map_by(|stack| stack.side);
    let sides = stacks
        .into_iter()
        .sorted_by_key(|(side, _)| *side)
        .map(|(side, stacks)| {
            let mut places = stacks
                .iter()
                .map(|stack| format!("{} on {}", stack.count, board.name(stack.point)));
            format!(
                " {}: {}.",
                side.map_or("Counters".to_owned(), |side| names.side(side)),
                places.join(", ")
            )
        });
    format!(
        "The board of {}.{}",
        session.ruleset.game_name(),
        sides.collect::<String>()
    )
}
