//! The land of Natural Earth at 1:50 million, as SVG paths.

use std::fmt::Write;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::view::{View, project};

const TOPOJSON: &str = include_str!("../../../../static/vendor/world-atlas/land-50m.json");
/// Units of the world's path for each projected degree.
pub const FINENESS: f64 = 100.0;

/// In this file no two shores touch, so each arc is a whole ring and the objects need not be read.
#[derive(Deserialize)]
struct Topology {
    arcs: Vec<Vec<[i32; 2]>>,
    transform: Transform,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

/// A shore in projected degrees. It runs on past 180° instead of jumping.
struct Ring {
    corners: Vec<[f64; 2]>,
    west: f64,
    east: f64,
}

static RINGS: LazyLock<Vec<Ring>> = LazyLock::new(|| {
    let topology: Topology =
        serde_json::from_str(TOPOJSON).expect("the bundled coastline is TopoJSON");
    topology
        .arcs
        .iter()
        .filter_map(|arc| Ring::decode(arc, &topology.transform))
        .collect()
});

/// The whole projected world, `360 * FINENESS` units a side. To be filled even-odd.
pub static WORLD: LazyLock<String> = LazyLock::new(|| {
    let view = View::square_world(360.0 * FINENESS);
    path(&view, 1.0, 2.0)
});

impl Ring {
    fn decode(arc: &[[i32; 2]], Transform { scale, translate }: &Transform) -> Option<Self> {
        let mut corners: Vec<[f64; 2]> = Vec::with_capacity(arc.len());
        let (mut column, mut row) = (0, 0);
        for [across, up] in arc {
            (column, row) = (column + across, row + up);
            let lon = f64::from(column) * scale[0] + translate[0];
            let turns = corners
                .last()
                .map_or(0.0, |[before, _]| ((before - lon) / 360.0).round());
            corners.push([
                lon + turns * 360.0,
                project(f64::from(row) * scale[1] + translate[1]),
            ]);
        }
        // Antarctica's shore goes round the world, and is closed along the bottom edge.
        let ([first, _], [last, _]) = (*corners.first()?, *corners.last()?);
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
}

/// The land in a view, in whole steps of `1 / steps` pixels and with no stretch shorter than `least` steps.
pub fn path(view: &View, steps: f64, least: f64) -> String {
    let mut path = String::new();
    for ring in RINGS.iter() {
        for offset in view.copies(ring.west, ring.east) {
            let mut corners: Vec<[f64; 2]> = Vec::new();
            for &[x, y] in &ring.corners {
                let corner = <[f64; 2]>::from(view.projected_pixel([x + offset, y]))
                    .map(|pixels| pixels * steps);
                if corners.last().is_none_or(|last| {
                    (last[0] - corner[0]).abs().max((last[1] - corner[1]).abs()) >= least
                }) {
                    corners.push(corner);
                }
            }
            for (axis, length) in [(0, view.size.width), (1, view.size.height)] {
                corners = cut(&corners, axis, 0.0, 1.0);
                corners = cut(&corners, axis, length * steps, -1.0);
            }
            trace(&corners, &mut path);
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

fn trace(ring: &[[f64; 2]], path: &mut String) {
    let corners = ring
        .iter()
        .map(|corner| corner.map(|steps| steps.round() as i32))
        .dedup()
        .collect_vec();
    let [[x, y], _, _, ..] = corners[..] else {
        return;
    };
    let _ = write!(path, "M{x} {y}l");
    for (from, to) in corners.iter().tuple_windows() {
        // A sign parts two numbers as well as a space does.
        let _ = write!(path, "{:+}{:+}", to[0] - from[0], to[1] - from[1]);
    }
    path.push('z');
}
