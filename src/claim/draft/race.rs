//! Drafts a race.

use itertools::Itertools;

use super::sheet::Sheet;
use super::tracks::{self, Track, Way};
use super::{boards, dice};

const MOST_PIECES: u32 = 16;
const USUAL_WAY: &str =
    "The program lays out a way that is common on such a board. The texts may give another.";

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    let prose = sheet.prose;
    // The routes are laid on one board.
    sheet.retract_other("board");
    let read = Track::read(sheet);
    if read.is_none() {
        sheet.retract("board");
    }
    let track = read.unwrap_or(Track::USUAL);
    sheet.assume("board", track.board());
    let board = sheet.board()?;
    let home_rows = prose.find("home-rows");
    let row = match track {
        Track::Grid { columns, rows: 3.. } => Some(columns),
        _ => None,
    };
    let is_won_by_capture = sheet.is("win", "capture");
    let is_war =
        row.is_some() && (is_won_by_capture || sheet.value("win").is_none() && home_rows.is_some());
    let is_cross = matches!(track, Track::Cross(_));
    sheet.assume("players", if is_cross { 4 } else { 2 });
    sheet.guess_pieces();
    let usual = row.filter(|_| is_war).unwrap_or(4);
    sheet.assume("pieces", usual.min(MOST_PIECES));
    let (players, pieces) = (sheet.number("players")? as u32, sheet.number("pieces")?);
    let [clockwise, anticlockwise] = ["clockwise", "anticlockwise"].map(|cue| prose.find(cue));
    let way = Way {
        is_clockwise: clockwise.is_some() && anticlockwise.is_none(),
        is_opposed: prose.has("opposite-ways"),
        is_winding: prose.has("winding"),
        ends_in_centre: prose.has("to-centre"),
        is_war,
    };
    let routes = (0..players).map(|seat| track.route(&board, &way, seat, players));
    let routes = routes.collect_vec();
    let mut turns = routes.iter().map(|route| tracks::turns(&board, route));
    let turns = format!("[{}]", turns.join(", "));
    let told = prose.find("winding").or(clockwise).or(anticlockwise);
    if let Some(hit) = told.filter(|_| read.is_some()) {
        sheet.guess("routes", &turns, &[hit.sentence]);
    }
    sheet.assume_since("routes", turns, USUAL_WAY);
    if let Some(hit) = home_rows.filter(|_| is_war) {
        let own = routes.iter().map(|route| &route[..pieces.min(route.len())]);
        let start = own.map(|own| boards::named(&board, own)).join(", ");
        sheet.guess("start", format!("[{start}]"), &[hit.sentence]);
    }
    throws(sheet);
    sheet.support("throw-values", "throws-heading");
    if let Some(hit) = prose.find("entering-throws") {
        sheet.guess("entry-throws", format!("{:?}", hit.numbers), &[hit.span]);
    }
    if sheet.value("marks").is_none() {
        sheet.retract("safe-marks");
        sheet.retract_other("safe-marks");
    }
    sheet.assume("entry-square", "by-throw");
    sheet.assume("share-squares", true);
    if is_war || is_won_by_capture {
        sheet.assume("capture", "landing");
        sheet.assume("captured-piece", "out");
        sheet.assume("finish", "round-again");
        sheet.assume("win", "capture");
    }
    let is_spiral = way.ends_in_centre && matches!(track, Track::Grid { .. });
    sheet.assume("finish", if is_spiral { "last-square" } else { "beyond" });
    sheet.assume("win", "all-home");
    Some(())
}

fn throws(sheet: &mut Sheet) {
    if dice::lots(sheet).is_none() {
        dice::numbered(sheet);
    }
    sheet.assume("dice", "{ sticks = 4 }");
    let kit = sheet.value("dice");
    let lots = kit.and_then(|kit| kit.get("sticks").or(kit.get("cowries"))?.as_integer());
    if let Some(lots) = lots {
        dice::values(sheet, lots as usize);
        return sheet.assume("throw-values", "count");
    }
    if let Some(hit) = sheet.prose.find("each-die") {
        sheet.guess("throw-values", "each-die", &[hit.clause]);
    }
    sheet.assume("throw-values", "sum");
}
