//! Drafts a hunt.

use itertools::Itertools;

use super::boards::{self, Size};
use super::sheet::Sheet;
use crate::game::{Board, Point};

pub fn fill(sheet: &mut Sheet) -> Option<()> {
    let prose = sheet.prose;
    boards::lined(sheet, Size::of(prose), true);
    let all = ["hunters", "prey"].map(|rule| sheet.number(rule).unwrap_or(1));
    sheet.assume("board", boards::roomy(all[0] + all[1]));
    let board = sheet.board()?;
    sheet.assume("hunters", 1);
    sheet.assume("prey", (board.places.len() / 2).clamp(2, 120));
    let (hunters, prey) = (sheet.number("hunters")?, sheet.number("prey")?);
    let taken = hunter_start(sheet, &board, hunters);
    prey_start(sheet, &board, prey, &taken);
    sheet.assume("hunter-start", "[]");
    sheet.assume("prey-start", "[]");
    if hunters + prey >= board.places.len() && sheet.value("start-stacks").is_none() {
        sheet.assume("placing", "any-time");
    }
    sheet.assume("first", "prey");
    sheet.assume("step", "adjacent");
    let is_told = prose.has("taking") || sheet.value("blocked-hunters").is_none();
    sheet.assume("capture", if is_told { "hop" } else { "none" });
    let takes = !sheet.is("capture", "none");
    sheet.assume("hunters-win", if takes { "all" } else { "never" });
    sheet.assume("blocked-hunters", "lose");
    Some(())
}

/// The points that the hunters get. A cue does not tell whose start it is, so it must suit their number.
fn hunter_start(sheet: &mut Sheet, board: &Board, hunters: usize) -> Vec<Point> {
    let (prose, rows) = (sheet.prose, boards::rows(board));
    let ends = |row: Option<&Vec<Point>>| {
        let ends = row.into_iter().flat_map(|row| [row.first(), row.last()]);
        ends.flatten().copied().collect_vec()
    };
    let corners = [ends(rows.last()), ends(rows.first())].concat();
    let places = [
        ("at-apex", ends(rows.last())[..1].to_vec()),
        ("at-centre", vec![centre(board)]),
        ("at-corners", corners[..hunters.clamp(2, 4)].to_vec()),
    ];
    let mut suiting = places.into_iter().filter(|(_, own)| own.len() == hunters);
    let found = suiting.find_map(|(cue, points)| Some((prose.find(cue)?, points)));
    let Some((hit, points)) = found else {
        return Vec::new();
    };
    let is_played = sheet.guess("hunter-start", boards::named(board, &points), &[hit.clause]);
    if is_played { points } else { Vec::new() }
}

fn prey_start(sheet: &mut Sheet, board: &Board, prey: usize, taken: &[Point]) -> Option<bool> {
    let prose = sheet.prose;
    let (x, y) = board.position(centre(board));
    if let Some(hit) = prose.find("in-stacks").filter(|_| prey >= 8) {
        let near = |(across, up)| boards::nearest(board, (x + across, y + up))[0];
        let points = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(near);
        let heights = (0..4).map(|at| (prey + 3 - at) / 4).collect_vec();
        let is_played = sheet.guess("prey-start", boards::named(board, &points), &[hit.sentence]);
        if is_played {
            sheet.assume("start-stacks", format!("{heights:?}"));
            sheet.assume("stacking", "start-points");
        }
        return Some(is_played);
    }
    let mut around = boards::nearest(board, (x, y)).split_off(1);
    let ring = |point: &Point| {
        let (own_x, own_y) = board.position(*point);
        (own_x - x).abs().max((own_y - y).abs()) as u32
    };
    let (hit, mut points) = if let Some(hit) = prose.find("on-perimeter") {
        around.retain(|point| ring(point) == 2);
        (hit, around)
    } else if let Some(hit) = prose.find("round-centre").filter(|_| prey >= 8) {
        // Any that are left over are placed in turn.
        around.truncate(8);
        let is_played = sheet.guess("prey-start", boards::named(board, &around), &[hit.clause]);
        if is_played && prey > 8 {
            sheet.assume("extra-prey", "hand");
        }
        return Some(is_played);
    } else if prose.has("placing") {
        return None;
    } else {
        let hit = prose.find("nearest-rows").or(prose.find("set-out"));
        let mut points = boards::rows(board).concat();
        points.retain(|&point| point != centre(board));
        let Some(hit) = hit else {
            points.retain(|point| !taken.contains(point));
            let points = points
                .get(..prey)
                .filter(|_| prey + 1 < points.len() + taken.len());
            sheet.assume("prey-start", boards::named(board, points?));
            return None;
        };
        (hit, points)
    };
    points.retain(|point| !taken.contains(point));
    let points = boards::named(board, points.get(..prey)?);
    Some(sheet.guess("prey-start", points, &[hit.sentence]))
}

/// That of the main board, if it has a figure on one edge only.
fn centre(board: &Board) -> Point {
    let rays = board.rays();
    let near = boards::nearest(board, board.middle());
    let busiest = near.iter().take(5).rev();
    let busiest = busiest.max_by_key(|&&point| rays[usize::from(point)].len());
    let is_even = board.points().all(|own| board.opposite(own).is_some());
    *busiest.filter(|_| !is_even).unwrap_or(&near[0])
}
