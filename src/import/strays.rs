//! Points that a missing minus sign or swapped axes would bring back among the others of their file.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Batch;
use super::message::excerpt;
use crate::record::{Point, Record};

/// Fewer points than this show no place to have strayed from.
const LEAST_POINTS: usize = 4;
/// In degrees. Sites this close together are neighbours, however tight the rest are.
const LEAST_REACH: f64 = 0.6;

/// A file's points, each with its record's position: all under no name, and again under their record's first region.
#[derive(Default)]
pub struct Points(BTreeMap<Option<String>, Vec<(usize, Point)>>);

impl Points {
    pub fn add(&mut self, at: usize, record: &Record) {
        for group in [None, record.regions.first()].into_iter().dedup() {
            let points = record.points.iter().map(|&point| (at, point));
            self.0.entry(group.cloned()).or_default().extend(points);
        }
    }
}

impl Batch {
    /// Each point is set against those of its region, and against the whole file.
    pub(super) fn warn_of_strays(&mut self) {
        let groups = std::mem::take(&mut self.points).0.into_values();
        let found: BTreeMap<_, _> = groups.flat_map(|points| strays(&points)).collect();
        for (at, message) in found {
            let stub = &mut self.records.stubs[at];
            let place = format!("{}, location", stub.place);
            let text = format!("In {}, {message}", excerpt(&stub.id));
            stub.stray = Some(message.into());
            self.warning(place, text);
        }
    }
}

fn strays(points: &[(usize, Point)]) -> Vec<(usize, String)> {
    if points.len() < LEAST_POINTS {
        return Vec::new();
    }
    let median = |measure: &dyn Fn(Point) -> f64| {
        let mut values = points
            .iter()
            .map(|&(_, point)| measure(point))
            .collect_vec();
        *values
            .select_nth_unstable_by(points.len() / 2, f64::total_cmp)
            .1
    };
    let middle = Point {
        lat: median(&|point| point.lat),
        lon: median(&|point| point.lon),
    };
    let distance = |point: Point| {
        let east = (point.lon - middle.lon).abs();
        (point.lat - middle.lat).hypot(east.min(360.0 - east))
    };
    let reach = (3.0 * median(&distance)).max(LEAST_REACH);
    let far = points
        .iter()
        .filter(|&&(_, point)| distance(point) > 2.0 * reach);
    let stray = |&(at, point): &(usize, Point)| {
        let Point { lat, lon } = point;
        let (mended, slip) = [
            (lat, -lon, "the sign of its longitude"),
            (-lat, lon, "the sign of its latitude"),
            (-lat, -lon, "its signs"),
            (lon, lat, "whether its latitude and longitude are swapped"),
        ]
        .map(|(lat, lon, slip)| (Point { lat, lon }, slip))
        .into_iter()
        .filter(|(mended, _)| mended.lat.abs() <= 90.0)
        .min_by(|(one, _), (other, _)| distance(*one).total_cmp(&distance(*other)))?;
        (distance(mended) <= reach).then(|| {
            (at, format!("{point} lies far from the points that came with it, but {mended} would lie among them. It is mapped as given: check {slip}."))
        })
    };
    let strays = far.clone().filter_map(stray).collect_vec();
    // In a file from all over the world, some far points mirror the rest by chance.
    if 2 * strays.len() < far.count() {
        Vec::new()
    } else {
        strays
    }
}
