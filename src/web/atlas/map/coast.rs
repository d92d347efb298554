//! The land and borders of Natural Earth at 1:50 million, as SVG paths.

use std::fmt::Write;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::view::{View, project};

const TOPOJSON: &str = include_str!("../../../../static/vendor/world-atlas/countries-50m.json");
/// Units of the world's path for each projected degree.
pub const FINENESS: f64 = 100.0;

#[derive(Deserialize)]
struct Topology {
    arcs: Vec<Vec<[i32; 2]>>,
    transform: Transform,
    /// Of these only the land is read. The arcs that are no part of its shores are borders.
    objects: serde_json::Value,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

/// A shore or a border in projected degrees. It runs on past 180° instead of jumping.
struct Line {
    corners: Vec<[f64; 2]>,
    west: f64,
    east: f64,
}

/// The shores, and the borders.
static LINES: LazyLock<(Vec<Line>, Vec<Line>)> = LazyLock::new(|| {
    let topology: Topology = serde_json::from_str(TOPOJSON).expect("the bundled map is TopoJSON");
    let polygons = &topology.objects["land"]["geometries"][0]["arcs"];
    let mut is_shore = vec![false; topology.arcs.len()];
    let mut shores = Vec::new();
    for ring in members(polygons).iter().flat_map(members) {
        let mut corners = Vec::new();
        // A negative number is the complement of an arc that is walked backwards.
        for number in members(ring).iter().filter_map(serde_json::Value::as_i64) {
            let (arc, start) = (number.max(!number) as usize, corners.len());
            is_shore[arc] = true;
            corners.extend(topology.degrees(arc));
            if number < 0 {
                corners[start..].reverse();
            }
        }
        shores.extend(Line::of(corners));
    }
    let borders = is_shore.into_iter().positions(|is_shore| !is_shore);
    (
        shores,
        borders
            .filter_map(|arc| Line::of(topology.degrees(arc)))
            .collect(),
    )
});

/// The land and the borders of the whole projected world, `360 * FINENESS` units a side. To be filled even-odd.
pub static WORLD: LazyLock<(String, String)> = LazyLock::new(|| {
    let view = View::square_world(360.0 * FINENESS);
    (path(&view, 1.0, 2.0), borders(&view, 1.0, 4.0))
});

fn members(list: &serde_json::Value) -> &[serde_json::Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl Topology {
    fn degrees(&self, arc: usize) -> Vec<[f64; 2]> {
        let (Transform { scale, translate }, mut at) = (&self.transform, [0, 0]);
        let step = |[across, up]: &[i32; 2]| {
            at = [at[0] + across, at[1] + up];
            [0, 1].map(|axis| f64::from(at[axis]) * scale[axis] + translate[axis])
        };
        self.arcs[arc].iter().map(step).collect()
    }
}

impl Line {
    fn of(mut corners: Vec<[f64; 2]>) -> Option<Self> {
        let first = corners.first()?[0];
        let mut last = first;
        for [x, y] in &mut corners {
            last = *x + ((last - *x) / 360.0).round() * 360.0;
            (*x, *y) = (last, project(*y));
        }
        // Antarctica's shore goes round the world, and is closed along the bottom edge.
        if (first - last).abs() > 180.0 {
            corners.extend([[last, 180.0], [first, 180.0]]);
        }
        let (west, east) = corners.iter().map(|[x, _]| *x).minmax().into_option()?;
        Some(Self {
            corners,
            west,
            east,
        })
    }

    /// Each copy that comes into a view, in steps of `1 / steps` pixels and with no stretch shorter than `least` steps.
    fn seen(&self, view: &View, steps: f64, least: f64) -> Vec<Vec<[f64; 2]>> {
        let copy = |offset: f64| {
            let mut corners: Vec<[f64; 2]> = Vec::new();
            for &[x, y] in &self.corners {
                let corner = <[f64; 2]>::from(view.projected_pixel([x + offset, y]))
                    .map(|pixels| pixels * steps);
                if corners.last().is_none_or(|last| {
                    (last[0] - corner[0]).abs().max((last[1] - corner[1]).abs()) >= least
                }) {
                    corners.push(corner);
                }
            }
            corners
        };
        view.copies(self.west, self.east).map(copy).collect()
    }
}

/// The land in a view.
pub fn path(view: &View, steps: f64, least: f64) -> String {
    let mut path = String::new();
    for mut corners in LINES.0.iter().flat_map(|own| own.seen(view, steps, least)) {
        for (axis, length) in [(0, view.size.width), (1, view.size.height)] {
            corners = cut(&corners, axis, 0.0, 1.0);
            corners = cut(&corners, axis, length * steps, -1.0);
        }
        if trace(&corners, 3, &mut path) {
            path.push('z');
        }
    }
    path
}

pub fn borders(view: &View, steps: f64, least: f64) -> String {
    let (mut path, edges) = (String::new(), [view.size.width, view.size.height]);
    let is_beyond = |from: &[f64; 2], to: &[f64; 2]| {
        let beyond = |axis: usize| {
            from[axis].max(to[axis]) < 0.0 || from[axis].min(to[axis]) > edges[axis] * steps
        };
        beyond(0) || beyond(1)
    };
    for corners in LINES.1.iter().flat_map(|own| own.seen(view, steps, least)) {
        for stretch in corners.chunk_by(|from, to| !is_beyond(from, to)) {
            trace(stretch, 2, &mut path);
        }
    }
    path
}

/// Keeps the part of a ring that lies on one `side` (±1) of an edge: a step of Sutherland and Hodgman's clipping.
fn cut(ring: &[[f64; 2]], axis: usize, edge: f64, side: f64) -> Vec<[f64; 2]> {
    let is_inside = |corner: &[f64; 2]| (corner[axis] - edge) * side >= 0.0;
    let mut kept = Vec::new();
    for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        if is_inside(from) {
            kept.push(*from);
        }
        if is_inside(from) != is_inside(to) {
            let share = (edge - from[axis]) / (to[axis] - from[axis]);
            kept.push([0, 1].map(|each| from[each] + share * (to[each] - from[each])));
        }
    }
    kept
}

/// Writes a line if it has enough corners in whole steps, and says whether it had.
fn trace(line: &[[f64; 2]], fewest: usize, path: &mut String) -> bool {
    let corners = line
        .iter()
        .map(|corner| corner.map(|steps| steps.round() as i32))
        .dedup()
        .collect_vec();
    let Some([x, y]) = corners.first().filter(|_| corners.len() >= fewest) else {
        return false;
    };
    let _ = write!(path, "M{x} {y}l");
    for (from, to) in corners.iter().tuple_windows() {
        // A sign parts two numbers as well as a space does.
        let _ = write!(path, "{:+}{:+}", to[0] - from[0], to[1] - from[1]);
    }
    true
}
