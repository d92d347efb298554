//! A position that someone sets up for a figure, and a move drawn on it. No rule is asked about either.

use itertools::Itertools;

use super::{PlaySession, Step};
use crate::game::{Board, Figure, Gesture, Point, Scene, Side, Spot, Stack};
use crate::rule::capitalised;

pub const MOST_IN_A_PILE: u32 = 999;
const MOST_STROKES: usize = 60;
/// In an address, where an empty value would count as none.
const NONE: &str = "none";

/// A part of a drawn move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Arrow(Point, Point),
    /// Where something is put, taken off or sown from.
    Ring(Point),
    /// A capture.
    Cross(Point),
}

/// Something that can be put on the board.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    side: Option<Side>,
    kind: Option<u8>,
    promoted: bool,
}

pub struct SetUp<'a> {
    pub session: &'a PlaySession<'a>,
    /// As play left it.
    played: Scene,
    pub scene: Scene,
    pub strokes: Vec<Stroke>,
}

impl Piece {
    fn of(stack: &Stack, scene: &Scene) -> Piece {
        let figure = scene.figures.iter().find(|own| own.point == stack.point);
        Piece {
            side: stack.side,
            kind: figure.map(|figure| figure.kind),
            promoted: stack.promoted,
        }
    }

    /// `c` for counters, or the side from 1, with `k` and the kind from 1, or `p` if it is promoted.
    pub fn token(&self) -> String {
        let side = (self.side).map_or("c".to_owned(), |own| (u32::from(own) + 1).to_string());
        let kind = self.kind.map(|own| format!("k{}", u32::from(own) + 1));
        side + &kind.unwrap_or_default() + if self.promoted { "p" } else { "" }
    }
}

impl<'a> SetUp<'a> {
    /// The position that play has reached, with its last move.
    pub fn of(session: &'a PlaySession<'a>) -> SetUp<'a> {
        let mut played = session.replay.scene();
        played.stacks.retain(|stack| stack.count > 0);
        SetUp {
            session,
            scene: played.clone(),
            strokes: last_move(session.replay.steps()),
            played,
        }
    }

    pub fn board(&self) -> &Board {
        self.session.replay.board()
    }

    /// Whether it is another position than the one that play reached.
    pub fn is_by_hand(&self) -> bool {
        self.position() != self.written(&self.played) || self.scene.trays != self.played.trays
    }

    pub fn has_last_move(&self) -> bool {
        self.strokes == last_move(self.session.replay.steps())
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let ruleset = self.session.ruleset;
        let piece = |side, kind, promoted| Piece {
            side,
            kind,
            promoted,
        };
        let sides = (0..self.session.replay.sides()).map(Some);
        let kinds = 0..u8::try_from(ruleset.names().kinds().len()).unwrap_or(u8::MAX);
        let mut all = match ruleset.family_name() {
            "sowing" => vec![piece(None, None, false)],
            "leaping" => (sides.cartesian_product([false, true]))
                .map(|(side, promoted)| piece(side, None, promoted))
                .collect(),
            _ if kinds.is_empty() => sides.map(|side| piece(side, None, false)).collect(),
            _ => (sides.cartesian_product(kinds))
                .map(|(side, kind)| piece(side, Some(kind), false))
                .collect(),
        };
        for stack in &self.played.stacks {
            let own = Piece::of(stack, &self.played);
            all.extend((!all.contains(&own)).then_some(own));
        }
        all
    }

    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.pieces().into_iter().find(|own| own.token() == token)
    }

    pub fn name(&self, piece: &Piece) -> String {
        let names = self.session.ruleset.names();
        let Some(side) = piece.side.map(|side| names.side(side)) else {
            return capitalised(names.pieces(0));
        };
        match (piece.kind).and_then(|kind| names.kinds().get(usize::from(kind))) {
            Some(kind) => format!("{side}: {}", kind.name),
            None if piece.promoted => format!("{side}, promoted"),
            None => side,
        }
    }

    /// Whether a point can hold several pieces of one side.
    pub fn has_piles(&self) -> bool {
        ["sowing", "race", "tables", "hunt"].contains(&self.session.ruleset.family_name())
    }

    /// Puts so many on a point. Without a number it adds one, or takes away the same piece if they cannot be piled.
    pub fn put(&mut self, point: Point, piece: Piece, count: Option<u32>) {
        let is_same = |own: &Stack| own.point == point && Piece::of(own, &self.scene) == piece;
        let there = self.scene.stacks.iter().find(|own| is_same(own));
        let count = count.unwrap_or(match there {
            Some(there) if self.has_piles() => there.count + 1,
            Some(_) => 0,
            None => 1,
        });
        let may_share = ["race", "tables"].contains(&self.session.ruleset.family_name());
        let stays = |own: &Stack| own.point != point || (may_share && own.side != piece.side);
        self.scene.stacks.retain(stays);
        self.scene.figures.retain(|own| own.point != point);
        if count > 0 {
            self.scene.stacks.push(Stack {
                point,
                side: piece.side,
                count: count.min(MOST_IN_A_PILE),
                promoted: piece.promoted,
            });
            let heading = self.heading(point, piece);
            self.scene.figures.extend(piece.kind.map(|kind| Figure {
                point,
                kind,
                heading,
            }));
        }
    }

    /// Takes one from the top.
    pub fn take(&mut self, point: Point) {
        let top = self.scene.stacks.iter().rfind(|own| own.point == point);
        if let Some(&top) = top {
            self.put(point, Piece::of(&top, &self.scene), Some(top.count - 1));
        }
    }

    /// That of the same piece on this point in play, or else the one that all its likes have there.
    fn heading(&self, point: Point, piece: Piece) -> Option<Point> {
        let (board, played) = (self.board(), &self.played);
        let likes = (played.stacks.iter()).filter(|own| Piece::of(own, played) == piece);
        let figures =
            likes.filter_map(|like| played.figures.iter().find(|own| own.point == like.point));
        if let Some(same) = figures.clone().find(|own| own.point == point) {
            return same.heading;
        }
        let step = |from, to| {
            let (from, to) = (board.position(from), board.position(to));
            [to.0 - from.0, to.1 - from.1].map(|part| (part * 10.0).round() as i32)
        };
        let steps = figures.filter_map(|own| Some(step(own.point, own.heading?)));
        let shared = steps.into_iter().all_equal_value().ok()?;
        board.points().find(|&ahead| step(point, ahead) == shared)
    }

    /// Draws it, or rubs it out if it is there.
    pub fn toggle(&mut self, stroke: Stroke) {
        if self.strokes.contains(&stroke) {
            self.strokes.retain(|own| *own != stroke);
        } else if self.strokes.len() < MOST_STROKES {
            self.strokes.push(stroke);
        }
    }

    pub fn clear(&mut self) {
        self.scene.stacks.clear();
        self.scene.figures.clear();
        self.scene.trays.iter_mut().for_each(|own| own.count = 0);
        self.strokes.clear();
    }

    /// Such as `b2-5-2.c1-1-1`: each point, how many stand there, and of what.
    pub fn position(&self) -> String {
        self.written(&self.scene)
    }

    fn written(&self, scene: &Scene) -> String {
        let stacks = scene.stacks.iter().sorted_by_key(|own| own.point);
        dotted(stacks.map(|own| {
            let token = Piece::of(own, scene).token();
            format!("{}-{}-{token}", self.board().name(own.point), own.count)
        }))
    }

    pub fn read_position(&mut self, text: &str) -> Result<(), String> {
        let (board, pieces) = (self.session.replay.board(), self.pieces());
        self.scene.stacks.clear();
        self.scene.figures.clear();
        for part in parts(text) {
            let read = part
                .split('-')
                .collect_tuple()
                .and_then(|(point, count, token)| {
                    let piece = pieces.iter().find(|own| own.token() == token)?;
                    let count = count.parse().ok().filter(|&own| own <= MOST_IN_A_PILE)?;
                    Some((board.point(point)?, *piece, count))
                });
            let (point, piece, count) = read.ok_or_else(|| {
                let tokens = pieces.iter().map(Piece::token).join(", ");
                format!(
                    "The parameter position cannot hold “{part}”: give a point of this board, a number up to {MOST_IN_A_PILE} and one of {tokens}, with hyphens between them."
                )
            })?;
            self.put(point, piece, Some(count));
        }
        Ok(())
    }

    /// Such as `a1-c3.b2*.d4`: an arrow, a cross and a ring.
    pub fn drawn(&self) -> String {
        let name = |point| self.board().name(point);
        dotted(self.strokes.iter().map(|stroke| match *stroke {
            Stroke::Arrow(from, to) => format!("{}-{}", name(from), name(to)),
            Stroke::Ring(point) => name(point).to_owned(),
            Stroke::Cross(point) => format!("{}*", name(point)),
        }))
    }

    pub fn read_strokes(&mut self, text: &str) -> Result<(), String> {
        let board = self.session.replay.board();
        let read = |part: &str| match (part.split_once('-'), part.strip_suffix('*')) {
            (Some((from, to)), _) => Some(Stroke::Arrow(board.point(from)?, board.point(to)?)),
            (_, Some(name)) => board.point(name).map(Stroke::Cross),
            _ => board.point(part).map(Stroke::Ring),
        };
        self.strokes.clear();
        for part in parts(text) {
            if self.strokes.len() == MOST_STROKES {
                return Err(format!(
                    "A drawn move may have at most {MOST_STROKES} parts."
                ));
            }
            self.strokes.push(read(part).ok_or_else(|| {
                format!(
                    "The parameter drawn cannot hold “{part}”: give a point of this board for a ring, one with * for a cross, or two with a hyphen for an arrow."
                )
            })?);
        }
        Ok(())
    }
}

fn dotted(mut parts: impl Iterator<Item = String>) -> String {
    Some(parts.join("."))
        .filter(|own| !own.is_empty())
        .unwrap_or(NONE.to_owned())
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('.').filter(move |_| text != NONE)
}

/// All that the side which moved last did in that turn.
fn last_move(steps: &[Step]) -> Vec<Stroke> {
    let latest = steps.iter().rev().skip_while(|step| !step.is_on_board());
    let side = latest.clone().next().map(|step| step.side);
    let mut strokes = Vec::new();
    for step in latest.take_while(|step| Some(step.side) == side) {
        let captured = &step.action.account.captured;
        strokes.extend(captured.iter().map(|&point| Stroke::Cross(point)));
        strokes.extend(match step.action.gesture {
            Gesture::Move(Spot::Point(from), Spot::Point(to)) => Some(Stroke::Arrow(from, to)),
            Gesture::Move(Spot::Point(point), _)
            | Gesture::Move(_, Spot::Point(point))
            | Gesture::Touch(Spot::Point(point)) => Some(Stroke::Ring(point)),
            _ => None,
        });
    }
    strokes.truncate(MOST_STROKES);
    strokes
}
