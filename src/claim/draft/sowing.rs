//! Drafts a sowing game.

use std::fmt::Debug;

use itertools::Itertools;

use super::boards::{self, Size};
use super::sheet::Sheet;
use crate::claim::reader::{Hit, Prose};
use crate::game::Board;
use crate::text::{Language, Span, numbers};

const MOST_COUNTERS: usize = 255;
const CAPTURES: [&str; 5] = [
    "capture-counts",
    "passing-counts",
    "claim-counts",
    "opposite-capture",
    "following-capture",
];
const TWO_CIRCUITS: &str = "The program always sows four rows as two circuits.";

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    read_board(sheet);
    sheet.assume("board", r#"{ shape = "holes", columns = 6, rows = 2 }"#);
    let board = sheet.board()?;
    let rows = boards::rows(&board).len();
    match rows {
        1 | 2 => {}
        4 => sheet.assume_since("circuit", "own-rows", TWO_CIRCUITS),
        _ => track(sheet, &board),
    }
    counters(sheet, board.places.len(), rows);
    let usual = if rows > 2 { 2 } else { 4 };
    sheet.assume("counters", usual.min(MOST_COUNTERS / board.places.len()));
    sheet.assume("direction", "anticlockwise");
    capture(sheet, rows);
    if sheet.is("relay", "last-hole") && sheet.value("opposite-capture").is_none() {
        sheet.support("relay", "lap-stops");
    }
    sheet.assume("win", if rows == 4 { "last-to-move" } else { "most" });
    Some(())
}

fn read_board(sheet: &mut Sheet) -> Option<bool> {
    let prose = sheet.prose;
    let Some(mut size) = Size::of(prose) else {
        let hit = prose.find("holes").filter(|hit| hit.place == 0)?;
        let rows = prose
            .beside(&hit, "stated-rows")
            .and_then(|own| own.number());
        let rows = rows.unwrap_or(2).max(1);
        let (columns, words) = (hit.number()? / rows, [hit.sentence]);
        let board = format!("{{ shape = \"holes\", columns = {columns}, rows = {rows} }}");
        return Some(columns > 1 && sheet.guess("board", board, &words));
    };
    if size.rows > 4 && [2, 4].contains(&size.columns) {
        size.turn();
    }
    // "Each player has two rows of eight" is no size of the board, which the reader knows.
    let is_written = size.hit.span.of(prose.text).contains(['x', 'X', '×']);
    let is_sure = size.is_all(prose) && (is_written || sheet.value("board").is_some());
    Some(size.enter(sheet, &size.shaped("holes", ""), &[], is_sure))
}

/// Three rows are sown as one circuit that crosses the middle row by halves. More are shared out by rows.
fn track(sheet: &mut Sheet, board: &Board) {
    let mut rows = boards::rows(board);
    let track = if let [near, middle, far] = rows.as_slice() {
        let (right, left) = middle.split_at(middle.len() / 2);
        let there = near.iter().rev().chain(right);
        let all = there.chain(far).chain(left.iter().rev());
        let all = all.copied().collect_vec();
        let halves = [
            &all[..near.len() + right.len()],
            &all[near.len() + right.len()..],
        ];
        let [near, far] = halves.map(|half| boards::named(board, half));
        sheet.assume("owners", format!("[{near}, {far}]"));
        boards::named(board, &all)
    } else {
        rows.iter_mut().step_by(2).for_each(|row| row.reverse());
        let near = rows[..rows.len() / 2].concat();
        let far = near.iter().filter_map(|&own| board.opposite(own));
        let far = boards::named(board, &far.collect_vec());
        format!("[{}, {far}]", boards::named(board, &near))
    };
    sheet.assume("track", track);
}

fn counters(sheet: &mut Sheet, holes: usize, rows: usize) -> Option<bool> {
    let prose = sheet.prose;
    let opening = |hit: &Hit| hit.place < 6;
    if let Some(hit) = prose.find("counts").filter(opening) {
        let rest = Span::new(hit.span.start, hit.sentence.end).of(prose.text);
        let counts = numbers(rest, Language::English).collect_vec();
        if [holes / 2, holes].contains(&counts.len()) {
            return Some(sheet.read("counters", format!("{counts:?}"), &[hit.sentence], false));
        }
    }
    let is_at_start = |hit: &Hit| opening(hit) && prose.beside(hit, "in-play").is_none();
    if let Some(hit) = prose.find("each-hole").filter(is_at_start) {
        let (counts, is_sure) = by_row(prose, &hit, holes / rows, rows)?;
        let value = written(&counts);
        let is_plain = prose.beside(&hit, "in-holes").is_some() && !prose.has("other-counts");
        let is_sure = is_sure && is_plain && hit.is_exact;
        return Some(sheet.read("counters", value, &[hit.sentence], is_sure));
    }
    let each = prose.find("counters-each").map(|hit| (hit, 2));
    let (hit, times) = each.or(prose.find("counters-in-all").map(|hit| (hit, 1)))?;
    let all = hit.number()? as usize * times;
    let own = (holes / 2).max(1);
    let counts = (0..own).map(|at| (all / 2 + at) / own).collect_vec();
    Some(sheet.guess("counters", written(&counts), &[hit.sentence]))
}

fn written<T: Debug + PartialEq>(counts: &[T]) -> String {
    match counts.iter().all_equal_value() {
        Ok(count) => format!("{count:?}"),
        Err(_) => format!("{counts:?}"),
    }
}

/// A player's counters along the outer row from the left, and back along the inner, and whether that is all that is said.
fn by_row(prose: &Prose, hit: &Hit, columns: usize, rows: usize) -> Option<(Vec<u32>, bool)> {
    let beside = |cue| prose.beside(hit, cue);
    let (count, exception) = (hit.number()?, beside("but"));
    let before = exception.as_ref().map_or(usize::MAX, |own| own.span.start);
    let names = |cue| beside(cue).is_some_and(|own| own.span.start < before);
    let (outer, inner) = (names("outer-row"), names("inner-row"));
    if rows != 4 {
        return Some((vec![count], exception.is_none() && !outer && !inner));
    }
    let mut counts = vec![count; 2 * columns];
    counts[..columns].fill(if inner && !outer { 0 } else { count });
    counts[columns..].fill(if outer && !inner { 0 } else { count });
    let from_right = beside("rightmost").map(|hit| (hit, [columns, columns + 1]));
    let from_left = [2 * columns - 1, 2 * columns - 2];
    let Some((end, places)) = from_right.or(beside("leftmost").map(|hit| (hit, from_left))) else {
        return Some((counts, exception.is_none() && !(outer && inner)));
    };
    let last = |hit: &Hit| hit.numbers.last().copied().unwrap_or(0);
    let neighbour = beside("its-neighbour");
    for (hit, place) in [Some(&end), neighbour.as_ref()].into_iter().zip(places) {
        *counts.get_mut(place)? = hit.map_or(count, last);
    }
    let rest = Span::new(neighbour.unwrap_or(end).span.end, hit.sentence.end);
    Some((counts, rest.of(prose.text).split_whitespace().count() < 3))
}

/// A game without captures or stores to sow into would have no point, so the commonest kind stands in for one that was not read.
fn capture(sheet: &mut Sheet, rows: usize) {
    let prose = sheet.prose;
    let has_one = |sheet: &Sheet| CAPTURES.iter().any(|rule| sheet.value(rule).is_some());
    let guesses = [
        ("even-counts", "capture-counts", "[2, 4, 6, 8, 10]"),
        ("odd-counts", "capture-counts", "[3, 5, 7, 9]"),
        ("across", "opposite-capture", "empty-hole"),
    ];
    for (cue, rule, value) in guesses {
        if let Some(hit) = prose.find(cue).filter(|_| !has_one(sheet)) {
            sheet.guess(rule, value, &[hit.sentence]);
        }
    }
    let fills_stores = sheet
        .value("sow-store")
        .is_some_and(|own| own.as_bool() == Some(true));
    if fills_stores {
        sheet.support("sow-store", "own-store");
    }
    match rows {
        _ if fills_stores || has_one(sheet) => {}
        4 => sheet.assume("opposite-capture", "empty-hole"),
        _ => sheet.assume("capture-counts", "[4]"),
    }
}
