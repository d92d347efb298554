//! A member's approximate place.

use crate::archive::{Error, Result};
use crate::gazetteer::look_up;
use crate::record::{Place, Point};

/// Where a scholar's words for a place are drawn: at their one point, or else in the middle of the land that they name.
pub fn approximate_point(text: &str) -> Option<Point> {
    let Place { points, faults, .. } = Place::parse(text);
    match (&points[..], &faults[..]) {
        ([point], []) => Some(*point),
        ([], []) => look_up(text)?.middle,
        _ => None,
    }
}

/// “Mysore; 12.3, 76.6” as it is printed: “Mysore”, or with its point “Mysore (12.3, 76.6)”.
pub fn approximate_words(text: &str, with_point: bool) -> String {
    let is_point = |part: &str| !Place::parse(part).points.is_empty();
    let (name, point) = match text.split_once(';') {
        Some((name, point)) if is_point(point) && !is_point(name) => (name.trim(), point.trim()),
        Some((point, name)) if is_point(point) && !is_point(name) => (name.trim(), point.trim()),
        _ => ("", ""),
    };
    match name {
        "" => text.to_owned(),
        _ if with_point => format!("{name} ({point})"),
        _ => name.to_owned(),
    }
}

pub(super) fn check(record: &str, text: &str) -> Result<()> {
    if approximate_point(text).is_some() {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "The approximate place of {record}, “{text}”, cannot be drawn. Give a country or a province, such as Karnataka, \
         or one point, with a name if you like: Mysore; 12.3, 76.6"
    )))
}
