//! Drafts a game of alignment.

use super::boards::{self, Size};
use super::sheet::Sheet;

const MORRIS: &str = r#"{ shape = "squares", count = 3 }"#;
const SMALL: &str = r#"{ shape = "grid", columns = 3, rows = 3, diagonals = true }"#;

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    let prose = sheet.prose;
    boards::lined(sheet, Size::of(prose), false);
    let takes = prose.has("taking");
    sheet.assume("line-effect", if takes { "captures" } else { "wins" });
    sheet.guess_pieces();
    let is_small = sheet.number("pieces").map_or(!takes, |pieces| pieces <= 4);
    match sheet.number("pieces") {
        Some(pieces @ 13..) => sheet.assume("board", boards::roomy(2 * pieces)),
        _ => sheet.assume("board", if is_small { SMALL } else { MORRIS }),
    }
    let board = sheet.board()?;
    let is_still = prose.has("placing") && !prose.has("moving");
    if let Some(hit) = prose.find("to-the-empty") {
        sheet.guess("movement", "anywhere", &[hit.clause]);
    }
    sheet.assume("movement", if is_still { "none" } else { "step" });
    let points = board.places.len();
    let usual = if is_still {
        points.div_ceil(2)
    } else {
        points * 3 / 8
    };
    sheet.assume("pieces", usual.clamp(3, 64));
    let pieces = sheet.number("pieces")?;
    let set_out = prose.find("set-out").filter(|_| !prose.has("placing"));
    if let Some((hit, [near, far])) = set_out.zip(boards::both_ends(&board, pieces))
        && sheet.guess("first-start", near, &[hit.sentence])
    {
        sheet.assume("second-start", far);
        sheet.assume("starting-line", "not-own");
    }
    if sheet.value("first-start").is_none() {
        sheet.support("pieces", "plain-placing");
    }
    sheet.assume("line-length", pieces.min(3));
    sheet.assume("blocked", "passes");
    Some(())
}
