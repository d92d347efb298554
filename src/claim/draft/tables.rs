//! Drafts a tables game.

use itertools::Itertools;

use super::boards::Size;
use super::dice;
use super::sheet::Sheet;
use crate::claim::reader::Hit;
use crate::text::{Language, number, words};

const BOARD: &str = r#"{ shape = "tables", columns = 12 }"#;
const BACKGAMMON: &str = "{ 1 = 2, 12 = 5, 17 = 3, 19 = 5 }";

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    let prose = sheet.prose;
    if let Some(size) = Size::of(prose).filter(|size| size.rows == 2) {
        let board = format!("{{ shape = \"tables\", columns = {} }}", size.columns);
        size.enter(sheet, &board, &[], size.is_all(prose));
    } else if let Some(hit) = prose.find("points") {
        sheet.guess("board", BOARD, &[hit.clause]);
    }
    sheet.assume("board", BOARD);
    sheet.guess_pieces();
    sheet.assume("pieces", 15);
    dice::numbered(sheet);
    sheet.assume("dice", "{ dice = 2, faces = [1, 2, 3, 4, 5, 6] }");
    let round = prose.find("anticlockwise").or(prose.find("clockwise"));
    let both_ways = prose.has("anticlockwise") && prose.has("clockwise");
    if let Some(hit) = prose.find("same-way") {
        sheet.guess("routes", "same", &[hit.clause]);
    } else if let Some(hit) = round.filter(|_| !both_ways) {
        sheet.guess("routes", "diagonal", &[hit.clause]);
    }
    sheet.assume("routes", "opposite");
    start(sheet, sheet.number("pieces")?);
    sheet.assume("start", "hand");
    sheet.assume("closed-by", 2);
    sheet.assume("capture", "landing");
    sheet.assume("win", "all-home");
    if sheet.is("win", "capture") {
        sheet.assume("captured-piece", "out");
        sheet.assume("finish", "round-again");
    }
    let stays = sheet.is("win", "gathered");
    sheet.assume("finish", if stays { "stay" } else { "bear-off" });
    Some(())
}

/// The texts count points from either end, so each start is a guess.
fn start(sheet: &mut Sheet, pieces: usize) -> Option<bool> {
    let prose = sheet.prose;
    let pile = |hit: Hit| Some((pile(prose.text, &hit)?, hit.sentence));
    let (piles, sentences): (Vec<_>, Vec<_>) = prose.all("pile").filter_map(pile).unzip();
    let heights = piles
        .iter()
        .map(|&(_, height)| height)
        .sorted()
        .collect_vec();
    if heights == [2, 3, 5, 5] {
        return Some(sheet.guess("start", BACKGAMMON, &sentences));
    }
    if heights.iter().map(|&own| own as usize).sum::<usize>() == pieces {
        let mut piles = piles
            .iter()
            .map(|(point, height)| format!("{point} = {height}"));
        return Some(sheet.guess("start", format!("{{ {} }}", piles.join(", ")), &sentences));
    }
    if let Some(hit) = prose.find("usual-start") {
        return Some(sheet.guess("start", BACKGAMMON, &[hit.clause]));
    }
    if let Some(hit) = prose.find("one-point") {
        return Some(sheet.guess("start", format!("{{ 1 = {pieces} }}"), &[hit.sentence]));
    }
    Some(sheet.guess("start", "hand", &[prose.find("entering")?.clause]))
}

/// A point and its pieces, from "point six: five" or "five on the sixth point".
fn pile(text: &str, hit: &Hit) -> Option<(u32, u32)> {
    if let [point, height] = hit.numbers[..] {
        return Some((point, height));
    }
    let words = words(text, hit.span);
    let point = (1..words.len()).find_map(|at| match &*words[at].lower {
        "first" => Some(1),
        "second" => Some(2),
        _ => number(&words[at..], Language::English).map(|(own, _)| own.value),
    });
    point.zip(hit.number())
}
