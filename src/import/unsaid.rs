//! A file that gives only a part of a location or a date keeps the other part of a stored one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::FileRecord;
use crate::record::{Date, Field, Fields, Moment, Place, Point, Record};

/// Degrees within which two points are one, allowing for a spreadsheet's rounding.
const SAME_POINT: f64 = 1e-4;

/// The parts that a file has no column for, although it has one for another part of their field.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Unsaid {
    pub regions: bool,
    pub points: bool,
    pub start: bool,
    pub end: bool,
}

impl FileRecord {
    /// The fields to put in place of a stored record's.
    pub fn fields_over(&self, stored: &Record) -> Fields {
        let (mut fields, unsaid) = (self.fields.clone(), self.unsaid);
        if let (Some(given), Some(old)) = (fields.get_mut(&Field::Location), &stored.location)
            && (unsaid.regions || unsaid.points)
        {
            *given = location_over(given, old, unsaid);
        }
        if let (Some(given), Some(old)) = (fields.get_mut(&Field::Date), &stored.date)
            && (unsaid.start || unsaid.end)
        {
            *given = date_over(given, old, unsaid.start);
        }
        fields
    }
}

/// Whether a place says nothing that the other does not.
pub(super) fn is_within(place: &Place, other: &Place) -> bool {
    let is_known = |point: &Point| {
        let distance = |own: &Point| (own.lat - point.lat).abs().max((own.lon - point.lon).abs());
        other.points.iter().any(|own| distance(own) < SAME_POINT)
    };
    place
        .faults
        .iter()
        .all(|fault| other.faults.contains(fault))
        && place.points.iter().all(is_known)
        && place.regions.iter().all(|own| other.regions.contains(own))
}

fn location_over(given: &str, old: &str, unsaid: Unsaid) -> String {
    let (mut regions, mut points) = (Vec::new(), Vec::new());
    old.lines()
        .for_each(|line| part(line, &mut regions, &mut points));
    let regions = regions
        .iter()
        .filter(|_| unsaid.regions)
        .map(String::as_str);
    let points = points.iter().filter(|_| unsaid.points).map(String::as_str);
    let lines = regions.chain([given]).chain(points);
    let new = lines.filter(|line| !line.is_empty()).join("\n");
    let (before, after) = (Place::parse(old), Place::parse(&new));
    if before.regions == after.regions
        && before.points == after.points
        && before.faults == after.faults
    {
        old.to_owned()
    } else {
        new
    }
}

/// Sorts a location's text into regions and points, leaving it as it is written where it is all of one kind.
fn part(text: &str, regions: &mut Vec<String>, points: &mut Vec<String>) {
    let place = Place::parse(text);
    if place.regions.is_empty() {
        points.push(text.trim().to_owned());
    } else if place.points.is_empty() && place.faults.is_empty() {
        regions.push(text.trim().to_owned());
    } else if !place.faults.is_empty() && text.contains(';') {
        text.split(';')
            .for_each(|piece| part(piece, regions, points));
    } else {
        regions.push(place.regions.join("; "));
        points.extend(
            place
                .points
                .iter()
                .map(|point| format!("{}, {}", point.lat, point.lon)),
        );
    }
}

/// `given` is an open range, such as `1850 -`.
fn date_over(given: &str, old: &Date, keeps_start: bool) -> String {
    let (new, _) = Date::parse(given.to_owned());
    let (kept, replaced, by) = if keeps_start {
        (&old.start, &old.end, &new.end)
    } else {
        (&old.end, &old.start, &new.start)
    };
    if replaced == by && (by.is_some() || given.is_empty()) {
        return old.text.clone();
    }
    let Some(moment) = kept.as_deref().and_then(Moment::from_edtf) else {
        return given.to_owned();
    };
    let about = if kept.as_ref().is_some_and(|edtf| edtf.ends_with('~')) {
        "c. "
    } else {
        ""
    };
    let before_christ = [by, kept].iter().any(|end| {
        end.as_deref()
            .and_then(Moment::from_edtf)
            .is_some_and(|end| end.is_bce())
    });
    // An era at one end of a range would be read for both.
    let spelt = |moment: Moment| {
        format!(
            "{moment}{}",
            if before_christ && !moment.is_bce() {
                " CE"
            } else {
                ""
            }
        )
    };
    let kept = format!("{about}{}", spelt(moment));
    let text = match (keeps_start, given.is_empty()) {
        (true, true) => format!("{kept} -"),
        (true, false) => format!("{kept} {given}"),
        (false, true) => format!("until {kept}"),
        (false, false) => format!("{given} {kept}"),
    };
    text.trim().to_owned()
}
