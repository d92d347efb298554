//! The arrows that show a move.

use itertools::Itertools;

use super::canvas::At;

/// From the middle of a piece.
pub const EDGE: f32 = 25.0;

/// A way that starts clear of what is written on the piece at its start.
pub fn from_edge(mut way: Vec<At>) -> Vec<At> {
    const CLEAR: f32 = 14.0;
    if let [start, ..] = way[..]
        && let Some(next) = way.iter().position(|&at| start.towards(at).0 > CLEAR)
    {
        let (_, (across, down)) = start.towards(way[next]);
        way.drain(1..next);
        way[0] = start.moved(CLEAR * across, CLEAR * down);
    }
    way
}

/// A straight way is bent if it would hide one of these pieces.
pub fn clear_of(way: Vec<At>, pieces: &[At]) -> Vec<At> {
    const CORNERS: u8 = 24;
    const BEND: f32 = 36.0;
    let [from, to] = way[..] else {
        return way;
    };
    let (length, (across, down)) = from.towards(to);
    let is_hidden = |piece: &At| {
        let (x, y) = ((piece.x - from.x) as f32, (piece.y - from.y) as f32);
        (0.0..length).contains(&(x * across + y * down)) && (x * down - y * across).abs() < 12.0
    };
    if !pieces.iter().any(is_hidden) {
        return way;
    }
    // Downwards or to the left, away from the cross of a capture.
    let side = if across + down >= 0.0 { BEND } else { -BEND };
    let corner = |number: u8| {
        let share = f32::from(number) / f32::from(CORNERS);
        let (along, aside) = (share * length, side * (1.0 - (2.0 * share - 1.0).powi(2)));
        from.moved(along * across - aside * down, along * down + aside * across)
    };
    (0..=CORNERS).map(corner).collect()
}

/// Along a way, to so far short of its end.
pub fn arrow(way: &[At], short: f32) -> String {
    let Some(&to) = way.last() else {
        return String::new();
    };
    let Some(last) = way.iter().rposition(|at| at.towards(to).0 > short) else {
        return String::new();
    };
    let (_, heading) = way[last].towards(to);
    let tip = to.moved(-short * heading.0, -short * heading.1);
    let shaft = way[..=last].iter().join("L");
    format!("M{shaft}L{tip}{}", head(tip, heading, 10.0))
}

pub fn head(tip: At, (across, down): (f32, f32), size: f32) -> String {
    let barb = |side: f32| {
        tip.moved(
            size * (0.7 * side * down - across),
            size * (-0.7 * side * across - down),
        )
    };
    format!("M{}L{tip}L{}", barb(1.0), barb(-1.0))
}
