//! Shapes that spread from a centre or an apex.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use itertools::iproduct;

use super::sketch::{Position, Sketch};

/// Rings and rungs are named by letters.
const LETTERS: u8 = 25;

/// How far apart the rungs of a triangle are.
const RUNG_GAP: f32 = 1.5;

fn name(letter: u8, number: u8) -> String {
    format!("{}{}", char::from(b'a' + letter), u16::from(number) + 1)
}

fn polar(radius: f32, angle: f32) -> Position {
    (radius * angle.cos(), radius * angle.sin())
}

/// The outermost `corners` of the squares are joined at their corners.
pub fn squares(sketch: &mut Sketch, count: u8, corners: u8, centre: bool) -> Result<(), String> {
    const ROUND: [(i8, i8); 8] = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
    ];
    if corners > count {
        return Err(format!(
            "there are only {count} squares to join at their corners"
        ));
    }
    let at = |ring: u8, turn: usize| {
        let (x, y) = ROUND[turn % 8];
        let reach = |sign: i8| f32::from(count) + f32::from(ring) * f32::from(sign);
        (reach(x), reach(y))
    };
    for (ring, side) in iproduct!((1..=count).rev(), 0..4) {
        sketch.line((0..3).map(|step| at(ring, 2 * side + step)))?;
    }
    for turn in 0..8 {
        let rings =
            (u8::from(!centre)..=count).filter(|&ring| turn % 2 == 1 || ring > count - corners);
        sketch.continued_line(rings.map(|ring| at(ring, turn)))?;
    }
    Ok(())
}

/// The centre is `o`, and the innermost ring is `a1`, `a2` and so on, anticlockwise from the lower left.
pub fn wheel(sketch: &mut Sketch, rings: u8, spokes: u8, centre: bool) -> Result<(), String> {
    if spokes < 3 || !(1..=LETTERS).contains(&rings) {
        return Err(format!(
            "a wheel has at least 3 spokes, and from 1 to {LETTERS} rings"
        ));
    }
    let innermost = (f32::from(spokes) / TAU).max(1.0);
    let at = |ring: u8, spoke: u8| {
        let turn = (f32::from(spoke) + 1.0) / f32::from(spokes);
        polar(innermost + f32::from(ring), PI + TAU * turn)
    };
    for ring in 0..rings {
        for spoke in 0..spokes {
            sketch.named_point(&name(ring, spoke), at(ring, spoke))?;
        }
        sketch.circle((0..=spokes).map(|spoke| at(ring, spoke)), (0.0, 0.0))?;
    }
    let centre = centre.then_some((0.0, 0.0));
    centre
        .iter()
        .try_for_each(|&centre| sketch.named_point("o", centre))?;
    (0..spokes).try_for_each(|spoke| {
        sketch.continued_line(
            centre
                .into_iter()
                .chain((0..rings).map(|ring| at(ring, spoke))),
        )
    })
}

/// The tips are `a1`, `a2` and so on, clockwise from the top, and the crossings are `b1`, `b2` and so on.
pub fn star(sketch: &mut Sketch, tips: u8) -> Result<(), String> {
    if tips < 5 {
        return Err("a star has at least 5 tips".to_owned());
    }
    let turn = TAU / f32::from(tips);
    let inner = f32::from(tips) / 4.0;
    let outer = inner * (turn / 2.0).cos() / turn.cos();
    let tip = |index: f32| polar(outer, FRAC_PI_2 - turn * index);
    let crossing = |index: f32| polar(inner, FRAC_PI_2 - turn * (index + 0.5));
    for index in 0..tips {
        sketch.named_point(&name(0, index), tip(index.into()))?;
        sketch.named_point(&name(1, index), crossing(index.into()))?;
    }
    (0..tips)
        .map(f32::from)
        .try_for_each(|at| sketch.line([tip(at), crossing(at), crossing(at + 1.0), tip(at + 2.0)]))
}

/// The apex is `a1`, at the top. The first rung is `b1`, `b2` and so on, from the left.
pub fn triangle(sketch: &mut Sketch, rays: u8, rungs: u8, wings: u8) -> Result<(), String> {
    if !(2..=LETTERS).contains(&rays) || !(1..=LETTERS).contains(&rungs) || wings > rungs {
        return Err(format!(
            "a triangle has 2 to {LETTERS} rays, 1 to {LETTERS} rungs, and no more wings than rungs"
        ));
    }
    let half = f32::from(rays - 1) / 2.0;
    let level = |rung: u8| -RUNG_GAP * f32::from(rung);
    let at = |rung: u8, ray: u8| (f32::from(rung) * (f32::from(ray) - half), level(rung));
    let wing = |rung: u8, side: f32| (side * (half * f32::from(wings) + 1.0), level(rung));
    sketch.named_point("a1", at(0, 0))?;
    for rung in 1..=rungs {
        let end = |side| (rung <= wings).then(|| wing(rung, side)).into_iter();
        let row: Vec<Position> = end(-1.0)
            .chain((0..rays).map(|ray| at(rung, ray)))
            .chain(end(1.0))
            .collect();
        for (number, &position) in (0..).zip(&row) {
            sketch.named_point(&name(rung, number), position)?;
        }
        sketch.line(row)?;
    }
    (0..rays).try_for_each(|ray| sketch.line((0..=rungs).map(|rung| at(rung, ray))))?;
    [-1.0, 1.0]
        .into_iter()
        .try_for_each(|side| sketch.line((1..=wings).map(|rung| wing(rung, side))))
}
