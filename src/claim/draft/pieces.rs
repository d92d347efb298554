//! Drafts a game of pieces: like chess, like tafl, or of pieces that are all alike.

use itertools::Itertools;

use super::army::Army;
use super::boards::{self, Size};
use super::moves;
use super::roster::roster;
use super::sheet::Sheet;
use crate::claim::reader::{Hit, Prose};
use crate::game::{Board, Point};
use crate::rule::PieceKind;
use crate::text::Span;

const STALLED: &str = "The program ends a game that has stalled. This is no rule of the game.";
const ROUND_THE_KING: &str = "The program puts the king in the centre with his men, and the others on the edges. The texts may give another order.";

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    let prose = sheet.prose;
    let roster = roster(prose.text);
    let is_chess = !roster.is_empty() || prose.has("check") || sheet.is("win", "checkmate");
    let mut size = Size::of(prose);
    if let Some(size) = size.as_mut().filter(|_| is_chess) {
        // The players sit at the short ends, unless their pieces just fill the long ones.
        let long = size.rows.max(size.columns);
        if (size.columns == long) != (Army::width(&roster) == long as usize) {
            size.turn();
        }
        let has_lines = prose.beside(&size.hit, "of-lines").is_some();
        let board = size.shaped("grid", if has_lines { "" } else { ", cells = true" });
        // The list of pieces may begin in the board's own sentence.
        let listed = roster.first().map_or(usize::MAX, |own| own.head.start);
        let more = ["addition", "diagonals"].map(|cue| prose.beside(&size.hit, cue));
        let is_all = more.iter().flatten().all(|hit| hit.span.end > listed);
        size.enter(sheet, &board, &[], is_all);
    } else if !is_chess {
        boards::lined(sheet, size, false);
    }
    let is_tafl =
        !is_chess && prose.has("king") && (prose.has("unequal") || sides(prose).is_some());
    let side = match Army::width(&roster) {
        _ if is_tafl => 9,
        wide => wide.clamp(8, 15),
    };
    let usual = format!("{{ shape = \"grid\", columns = {side}, rows = {side}, cells = true }}");
    sheet.assume("board", usual);
    let board = sheet.board()?;
    let columns = boards::rows(&board).first()?.len();
    if is_chess {
        Army::of(sheet, &roster).enter(sheet, columns);
    } else if is_tafl {
        tafl(sheet, &board)?;
    } else {
        alike(sheet, &board, columns)?;
    }
    sheet.assume_since("quiet-moves", 100, STALLED);
    Some(())
}

fn alike(sheet: &mut Sheet, board: &Board, columns: usize) -> Option<()> {
    let prose = sheet.prose;
    let placing = prose.find("placing");
    sheet.guess_pieces();
    let usual = if placing.is_some() {
        (board.places.len() - 1) / 2
    } else {
        columns
    };
    sheet.assume("pieces", usual.min((board.places.len() - 1) / 2));
    let pieces = sheet.number("pieces")?;
    let is_placed = placing.is_some_and(|hit| sheet.guess("start", "empty", &[hit.clause]));
    if is_placed {
        sheet.assume("placing", 1);
    } else {
        let sides = boards::both_ends(board, pieces)?;
        let [near, far] = sides.map(|own| format!("{{ points = {{ piece = {own} }} }}"));
        sheet.assume("start", format!("[{near}, {far}]"));
    }
    step(sheet, "piece", r#"{ step = "lines" }"#);
    let takes = prose.has("taking");
    sheet.assume("capture", if takes { "enclosing" } else { "none" });
    let takes = !sheet.is("capture", "none");
    sheet.assume("win", if takes { "all-captured" } else { "blocking" });
    if is_placed && !sheet.is("win", "blocking") {
        sheet.assume("stalemate", "passes");
    }
    Some(())
}

/// The first two numbers of men that a text gives, the smaller first.
fn sides(prose: &Prose) -> Option<(Hit, Hit)> {
    let many = prose.all("men").filter(|hit| hit.number() > Some(3));
    let two = many.unique_by(Hit::number).take(2);
    two.sorted_by_key(Hit::number).collect_tuple()
}

fn tafl(sheet: &mut Sheet, board: &Board) -> Option<()> {
    let prose = sheet.prose;
    sheet.retract("pieces");
    sheet.retract_other("pieces");
    let (mut guards, mut besiegers) = (
        8.min(board.places.len() / 6),
        16.min(board.places.len() / 3),
    );
    if let Some((fewer, more)) = sides(prose) {
        let [own, other] = [fewer.number()?, more.number()?].map(|count| count as usize);
        // Guards come in fours, so one more is the king himself.
        let own = own - usize::from(own % 4 == 1);
        let value = format!("[{other}, {}]", own + 1);
        if sheet.guess("pieces", value, &[fewer.clause, more.clause]) {
            (guards, besiegers) = (own, other);
        }
    }
    sheet.assume("pieces", format!("[{besiegers}, {}]", guards + 1));
    let (x, y) = board.middle();
    let offsets = |&point: &Point| {
        let (own_x, own_y) = board.position(point);
        let (across, up) = ((own_x - x).abs() as i32, (own_y - y).abs() as i32);
        (across.max(up), across.min(up))
    };
    let inside = board
        .points()
        .sorted_by_key(|own| (offsets(own).0 + 2 * offsets(own).1, offsets(own).1));
    let mut inside = inside.collect_vec();
    let mut outside = Some(guards + 1)
        .filter(|&own| own < inside.len())
        .map(|own| inside.split_off(own))?;
    outside.sort_by_key(|own| (3 * offsets(own).1 - 4 * offsets(own).0, offsets(own).1));
    let [king, guards, besiegers] = [&inside[..1], &inside[1..], outside.get(..besiegers)?]
        .map(|points| boards::named(board, points));
    let start = format!(
        "[{{ points = {{ piece = {besiegers} }} }}, {{ points = {{ king = {king}, piece = {guards} }} }}]"
    );
    sheet.assume_since("start", start, ROUND_THE_KING);
    sheet.kinds = ["king", "piece"].map(PieceKind::usual).to_vec();
    for kind in ["king", "piece"] {
        step(sheet, kind, r#"{ slide = "lines" }"#);
    }
    sheet.assume("capture", "enclosing");
    sheet.assume("win", "king-captured");
    sheet.assume("goal", r#"{ piece = "king", reach = "edge" }"#);
    Some(())
}

/// From the sentence that tells how all the pieces move.
fn step(sheet: &mut Sheet, kind: &str, usual: &str) {
    let (prose, rule) = (sheet.prose, format!("{kind}-move"));
    let hit = prose.find("step");
    let read =
        hit.and_then(|hit| moves::read(prose.text, Span::new(hit.span.start, hit.sentence.end)));
    if let Some(moves) = read {
        sheet.read(
            &rule,
            moves.value,
            &[moves.words],
            moves.is_sure && kind != "king",
        );
    }
    sheet.assume(&rule, usual);
}
