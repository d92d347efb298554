//! Drafts a leaping game.

use itertools::Itertools;

use super::boards::{self, Size};
use super::sheet::Sheet;
use crate::game::Board;

const MOST_PIECES: usize = 63;
const DRAUGHTS: &str = r#"{ shape = "draughts", columns = 8, rows = 8 }"#;

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    boards::lined(sheet, Size::of(sheet.prose), true);
    let is_draughts = sheet.prose.has("chequered") || sheet.value("kings").is_some();
    sheet.guess_pieces();
    match sheet.number("pieces").unwrap_or(12) {
        ..=12 if is_draughts => sheet.assume("board", DRAUGHTS),
        pieces => sheet.assume("board", boards::roomy(2 * pieces)),
    }
    let board = sheet.board()?;
    let rows = boards::rows(&board);
    let stated = sheet
        .prose
        .find("nearest-rows")
        .and_then(|hit| hit.number());
    let deep = stated.map_or(usize::MAX, |deep| deep as usize);
    let own = rows.iter().take(deep.min((rows.len() - 1) / 2)).flatten();
    sheet.assume("pieces", own.count().clamp(1, MOST_PIECES));
    let pieces = sheet.number("pieces")?;
    start(sheet, &board, pieces);
    if sheet.value("start").is_none() {
        let [near, far] = boards::both_ends(&board, pieces)?;
        sheet.assume("start", near);
        sheet.assume("far-start", far);
    }
    sheet.support("kings", "far-kings");
    sheet.assume("step", "adjacent");
    sheet.assume("capture", "hop");
    if sheet.is("capture", "hop") {
        sheet.support("capture", "plain-hop");
    }
    sheet.assume("capture-win", "all");
    Some(())
}

fn start(sheet: &mut Sheet, board: &Board, pieces: usize) -> Option<bool> {
    let prose = sheet.prose;
    let behind = prose.find("back-row-empty");
    let nearest = prose.find("nearest-rows").or(behind.clone());
    let hit = nearest.clone().or(prose.find("set-out"));
    let side = |cue| prose.beside(hit.as_ref()?, cue).is_some().then_some(cue);
    let (left, right) = (side("left-of-centre"), side("right-of-centre"));
    let skipped = usize::from(behind.is_some());
    let mut rows = boards::rows(board).split_off(skipped);
    if left.is_some() {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    let deep = (1..=rows.len()).find(|&deep| rows[..deep].concat().len() == pieces);
    let (value, is_sure) = if let Some(deep) = deep {
        let stated = nearest
            .as_ref()
            .map(|hit| hit.number().unwrap_or(1) as usize);
        let numbers = (skipped + 1..=skipped + deep).collect_vec();
        let is_sure = stated == Some(deep) || behind.is_some() && deep == 2;
        (format!("{{ rows = {numbers:?} }}"), is_sure)
    } else if 2 * pieces + 1 == board.places.len() {
        let half = if left.is_some() {
            "half-left"
        } else {
            "half-right"
        };
        (
            half.to_owned(),
            nearest.is_some() && left.xor(right).is_some(),
        )
    } else {
        (boards::named(board, rows.concat().get(..pieces)?), false)
    };
    match hit {
        Some(hit) => return Some(sheet.read("start", value, &[hit.sentence], is_sure)),
        None if deep.is_some() => sheet.assume("start", value),
        None => {}
    }
    None
}
