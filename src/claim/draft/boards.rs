//! Boards of lines or squares from prose, and places on them.

use itertools::Itertools;

use super::sheet::Sheet;
use crate::claim::reader::{Hit, Prose};
use crate::game::{Board, Point};
use crate::text::Span;

/// No engine takes a longer side.
const LONGEST: u32 = 100;
const CROSS: &str = r#"{ shape = "cross", width = 3, arm = 2, diagonals = true }"#;
const ALQUERQUE: &str = r#"{ shape = "alquerque", columns = 5, rows = 5 }"#;

/// Two triangles that meet at their tips, each with three lines across.
const HOURGLASS: &str = r#"{ shape = "drawn", points = { o = [3, 3], a1 = [0, 0], a2 = [3, 0], a3 = [6, 0], b1 = [1, 1], b2 = [3, 1], b3 = [5, 1], c1 = [2, 2], c2 = [3, 2], c3 = [4, 2], d1 = [2, 4], d2 = [3, 4], d3 = [4, 4], e1 = [1, 5], e2 = [3, 5], e3 = [5, 5], f1 = [0, 6], f2 = [3, 6], f3 = [6, 6] }, lines = [["a1", "b1", "c1", "o", "d3", "e3", "f3"], ["a2", "b2", "c2", "o", "d2", "e2", "f2"], ["a3", "b3", "c3", "o", "d1", "e1", "f1"], ["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"], ["d1", "d2", "d3"], ["e1", "e2", "e3"], ["f1", "f2", "f3"]] }"#;

/// The first rectangle that a text gives.
pub struct Size {
    pub rows: u32,
    pub columns: u32,
    pub hit: Hit,
}

impl Size {
    pub fn of(prose: &Prose) -> Option<Size> {
        let is_a_part = |hit: &Hit| {
            prose
                .all("block-size")
                .any(|own| own.span.overlaps(hit.span))
        };
        let hit = prose.all("size").find(|hit| !is_a_part(hit))?;
        let (&rows, &columns) = hit.numbers.iter().next_tuple()?;
        let fits = [rows, columns].iter().all(|n| (1..=LONGEST).contains(n));
        fits.then_some(Size { rows, columns, hit })
    }

    pub fn turn(&mut self) {
        (self.rows, self.columns) = (self.columns, self.rows);
    }

    /// `more` are further keys, each after a comma.
    pub fn shaped(&self, shape: &str, more: &str) -> String {
        let Size { rows, columns, .. } = self;
        format!("{{ shape = \"{shape}\", columns = {columns}, rows = {rows}{more} }}")
    }

    /// Whether its sentence tells of nothing more to the board.
    pub fn is_all(&self, prose: &Prose) -> bool {
        prose.beside(&self.hit, "addition").is_none()
    }

    /// Puts a board of this size on the sheet. `more` are any other words that it rests on.
    pub fn enter(&self, sheet: &mut Sheet, board: &str, more: &[Span], is_sure: bool) -> bool {
        let own = unmarked(sheet.prose, &self.hit, self.hit.clause);
        let words = [&[own], more].concat();
        let is_played = sheet.read("board", board, &words, is_sure);
        if !self.hit.is_exact || sheet.prose.beside(&self.hit, "more-sizes").is_some() {
            sheet.remark("board", ", one of the sizes given");
        }
        is_played
    }
}

/// The words on a board, short of any that go on to its marks, which are a rule of their own.
pub fn unmarked(prose: &Prose, hit: &Hit, words: Span) -> Span {
    let marking = prose.beside(hit, "marking");
    let Some(marking) = marking.filter(|own| own.span.start >= hit.span.end) else {
        return words;
    };
    let between = Span::new(hit.span.end, marking.span.start).of(prose.text);
    let cut = between.rfind(['.', ';']).or(between.rfind(','));
    let kept = between[..cut.unwrap_or(between.len())].trim_end();
    Span::new(words.start, words.end.min(hit.span.end + kept.len()))
}

/// A board to stand in, with room for so many pieces.
pub fn roomy(pieces: usize) -> String {
    let side = [5, 7, 9].into_iter().find(|side| side * side > pieces);
    let side = side.unwrap_or(11);
    format!("{{ shape = \"alquerque\", columns = {side}, rows = {side} }}")
}

/// Reads the board of a game whose pieces step along lines. `steps_matter` where its lines must give the moves.
pub fn lined(sheet: &mut Sheet, size: Option<Size>, steps_matter: bool) {
    let prose = sheet.prose;
    match size.filter(|size| prose.beside(&size.hit, "cross").is_none()) {
        Some(size) => rectangle(sheet, size, steps_matter),
        None => {
            // The reader has then taken a part of the board for the whole.
            if prose.has("size") {
                sheet.retract("board");
            }
            figure(sheet);
        }
    }
}

/// Whether the text tells of no more lines than these words do, before it comes to the pieces.
fn is_all_drawn(prose: &Prose, words: &[Span]) -> bool {
    let end = prose.find("playing").map_or(usize::MAX, |hit| hit.place);
    let mut drawn = prose.all("drawing").filter(|hit| hit.place < end);
    drawn.all(|hit| words.iter().any(|own| own.overlaps(hit.sentence)))
}

fn rectangle(sheet: &mut Sheet, mut size: Size, steps_matter: bool) {
    let prose = sheet.prose;
    let (blocks, quadrants) = (
        prose.find("block-diagonals"),
        prose.find("quadrant-diagonals"),
    );
    let diagonals = (prose.beside(&size.hit, "diagonals")).or(prose.find("drawn-diagonals"));
    let figures = attached(prose);
    if size.rows < size.columns && (figures.is_some() || prose.has("short-rows")) {
        size.turn();
    }
    let (side, is_square) = (size.rows, size.rows == size.columns);
    let is_alquerque = blocks.is_some() || quadrants.is_some() && is_square && side == 5;
    let hits = blocks.iter().chain(&quadrants).chain(&diagonals);
    let mut words = hits.map(|hit| hit.clause).take(1).collect_vec();
    let is_all = size.is_all(prose) && !prose.has("further-figure");
    let (board, is_sure) = if let Some((keys, more, is_usual)) = figures {
        words.extend(more);
        (size.shaped("alquerque", &keys), is_alquerque && is_usual)
    } else if is_alquerque {
        (size.shaped("alquerque", ""), is_all)
    } else if quadrants.is_some() && is_square && side % 2 == 1 {
        let half = side / 2;
        let is_diamond = |&(x, y): &(u32, u32)| x.abs_diff(half) + y.abs_diff(half) == half;
        let more = format!(", diagonals = true{}", slants(&size, &is_diamond));
        (size.shaped("grid", &more), is_all)
    } else if words.is_empty() {
        let (board, step, is_sure) = plain(prose, &size, steps_matter);
        words.extend(step);
        (board, is_all && is_sure)
    } else if is_square && (side == 3 || prose.has("long-diagonals")) {
        (size.shaped("grid", ", diagonals = true"), is_all)
    } else {
        (size.shaped("alquerque", ""), false)
    };
    let is_sure = is_sure && is_all_drawn(prose, &[&words[..], &[size.hit.span]].concat());
    size.enter(sheet, &board, &words, is_sure);
}

/// A rectangle on which nothing is drawn, with any words on moving that shape it, and whether it is sure.
fn plain(prose: &Prose, size: &Size, steps_matter: bool) -> (String, Option<Span>, bool) {
    let has_lines = prose.beside(&size.hit, "of-lines").is_some()
        || prose.has("on-lines") && !prose.has("chequered");
    let is_sure = !has_lines || prose.beside(&size.hit, "of-squares").is_none();
    let cells = if has_lines { "" } else { ", cells = true" };
    let step = prose.find("step").filter(|_| steps_matter);
    let Some(step) = step.filter(|step| prose.beside(step, "diagonally").is_some()) else {
        return (size.shaped("grid", cells), None, is_sure);
    };
    let board = if has_lines || prose.beside(&step, "orthogonally").is_some() {
        size.shaped("grid", &[cells, &slants(size, &|_| true)].concat())
    } else {
        size.shaped("draughts", "")
    };
    (board, Some(step.clause), !has_lines)
}

/// As `extra-lines`, the slanting lines that join those points of a grid which are wanted.
fn slants(size: &Size, is_wanted: &dyn Fn(&(u32, u32)) -> bool) -> String {
    let all = (0..size.columns.min(26)).cartesian_product(0..size.rows);
    let wanted = all.filter(is_wanted).collect_vec();
    let mut lines = Vec::new();
    for up in [1, -1] {
        let next = |&(x, y): &(u32, u32)| {
            Some((x + 1, y.checked_add_signed(up)?)).filter(|next| wanted.contains(next))
        };
        let later = wanted.iter().filter_map(next).collect_vec();
        for &first in wanted.iter().filter(|point| !later.contains(point)) {
            let name = |(x, y): (u32, u32)| format!("{}{}", char::from(b'a' + x as u8), y + 1);
            let line = std::iter::successors(Some(first), next).map(name);
            lines.extend(Some(line.collect_vec()).filter(|line| line.len() > 1));
        }
    }
    format!(", extra-lines = {lines:?}")
}

/// The keys for any triangles or diamond on a board's edges, their words, and whether they are drawn as is usual.
fn attached(prose: &Prose) -> Option<(String, Vec<Span>, bool)> {
    let Some(triangle) = prose.find("triangle") else {
        let words = vec![prose.find("diamond")?.sentence];
        return Some((r#", diamonds = ["top"]"#.to_owned(), words, false));
    };
    let counted = prose.beside(&triangle, "triangles");
    let count = match counted.and_then(|hit| hit.number()) {
        Some(count) => count as usize,
        None if prose.beside(&triangle, "triangle-on-each-side").is_some() => 4,
        None if prose.beside(&triangle, "triangles-opposite").is_some() => 2,
        None => 1,
    };
    let crossing = prose.all("crossed-triangle").last();
    let is_usual = crossing.is_some() && !prose.has("odd-triangle") && !prose.has("diamond");
    let edges = &["top", "bottom", "left", "right"][..count.clamp(1, 4)];
    let words = [Some(triangle), crossing].into_iter().flatten();
    let words = words.map(|hit| hit.sentence).collect();
    Some((
        format!(", triangles = {edges:?}"),
        words,
        is_usual && count <= 4,
    ))
}

/// A board that is no rectangle. Concentric squares are left to the reader where it is sure of them.
fn figure(sheet: &mut Sheet) -> Option<bool> {
    let prose = sheet.prose;
    let number = |cue| prose.find(cue).and_then(|hit| hit.number());
    let (hit, board, is_sure) = if let Some(hit) = prose.find("usual-cross") {
        (hit, CROSS.to_owned(), !prose.has("triangle"))
    } else if let Some(hit) = prose.find("cross") {
        (hit, CROSS.to_owned(), false)
    } else if let Some(hit) = prose.find("squares") {
        let has_diagonals = prose.beside(&hit, "joined-corners").is_some();
        let more = if has_diagonals {
            ", diagonals = true"
        } else {
            ""
        };
        let board = format!("{{ shape = \"squares\", count = {}{more} }}", hit.number()?);
        return Some(sheet.guess("board", board, &[hit.sentence]));
    } else if let Some(hit) = prose.find("circles").or(prose.find("circle")) {
        let spokes = number("radii").or(number("diameters").map(|n| n.saturating_mul(2)));
        let is_sure = spokes.is_some() && !prose.has("hollow-centre") && !prose.has("triangle");
        let (rings, spokes) = (hit.number().unwrap_or(1), spokes.unwrap_or(8));
        let board = format!("{{ shape = \"wheel\", rings = {rings}, spokes = {spokes} }}");
        (hit, board, is_sure && prose.has("circles"))
    } else if let Some(hit) = prose.find("star").or(prose.find("pentagram")) {
        let tips = hit.number().unwrap_or(5);
        (hit, format!("{{ shape = \"star\", tips = {tips} }}"), false)
    } else if let Some(hit) = prose.find("hourglass") {
        (hit, HOURGLASS.to_owned(), false)
    } else if let Some(hit) = prose.find("triangular-board").filter(|hit| hit.place < 2) {
        let wings = if prose.has("frame") { 3 } else { 0 };
        let rays = number("rays").unwrap_or(1).saturating_add(2);
        let usual = if prose.beside(&hit, "one-rung").is_some() {
            1
        } else {
            2
        };
        let rungs = number("rungs")
            .unwrap_or(usual)
            .max(wings)
            .saturating_add(1);
        let keys = format!("rays = {rays}, rungs = {rungs}, wings = {wings}");
        (hit, format!("{{ shape = \"triangle\", {keys} }}"), false)
    } else if let Some(hit) = prose.find("block-diagonals") {
        (hit, ALQUERQUE.to_owned(), false)
    } else {
        return None;
    };
    let words = [unmarked(prose, &hit, hit.sentence)];
    Some(sheet.read(
        "board",
        board,
        &words,
        is_sure && is_all_drawn(prose, &words),
    ))
}

/// The points in rows from the bottom up, each from the right.
pub fn rows(board: &Board) -> Vec<Vec<Point>> {
    let place = |&point: &Point| {
        let (x, y) = board.position(point);
        ((y * 100.0).round() as i32, (-x * 100.0).round() as i32)
    };
    let points = board.points().sorted_by_key(place).collect_vec();
    let rows = points.chunk_by(|one, next| place(one).0 == place(next).0);
    rows.map(<[Point]>::to_vec).collect()
}

/// The points from the nearest to a place to the furthest.
pub fn nearest(board: &Board, (x, y): (f32, f32)) -> Vec<Point> {
    let distance = |&point: &Point| {
        let (own_x, own_y) = board.position(point);
        (libm::hypotf(own_x - x, own_y - y) * 100.0) as u32
    };
    board.points().sorted_by_key(distance).collect()
}

/// As a value.
pub fn named(board: &Board, points: &[Point]) -> String {
    format!(
        "{:?}",
        points.iter().map(|&own| board.name(own)).collect_vec()
    )
}

/// So many points at the bottom of the board, and as many at the top.
pub fn both_ends(board: &Board, count: usize) -> Option<[String; 2]> {
    let mut points = rows(board).concat();
    let near = named(board, points.get(..count)?);
    points.reverse();
    (2 * count < points.len()).then(|| [near, named(board, &points[..count])])
}
