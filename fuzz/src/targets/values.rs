//! Dates, coordinates and the names of regions.

use crate::gazetteer::{locate, look_up};
use crate::record::{Date, DayOrder, Moment, Place, Point, one_line};

pub fn dates() -> impl Iterator<Item = &'static str> {
    let cases = include_str!("../../../src/record/tests/catalogue_dates.txt").lines();
    cases.filter_map(|case| Some(case.split_once(" | ")?.0))
}

pub fn check_date(text: &str) {
    let (date, warning) = Date::parse(one_line(text));
    assert!(!date.to_string().is_empty() || date.text.is_empty());
    let [start, end] = [&date.start, &date.end].map(|edtf| edtf.as_deref().map(moment));
    assert_eq!(date.years().is_some(), start.or(end).is_some());
    assert!(date.years().is_none_or(|(first, last)| first <= last));
    if warning.is_none() {
        assert!(start.or(end).is_some(), "not read, and no warning");
        assert!(
            start
                .zip(end)
                .is_none_or(|(start, end)| !start.is_after(&end))
        );
    }
    for order in DayOrder::proved_by(text)
        .take(1)
        .chain([DayOrder::DayFirst])
    {
        Date::parse(order.settle(text));
    }
}

/// One end of a date, which must be a day of the calendar, and the same when written and read again.
fn moment(edtf: &str) -> Moment {
    let moment = Moment::from_edtf(edtf).unwrap_or_else(|| panic!("{edtf} is not read back"));
    assert_eq!(moment.edtf(), edtf);
    assert!(moment.exists());
    moment
}

pub fn check_place(text: &str) {
    let place = Place::parse(text);
    for region in &place.regions {
        assert!(!region.trim().is_empty(), "an empty region");
        check_region(region);
    }
    for lands in place.points.iter().copied().filter_map(locate) {
        assert!(!lands.areas().is_empty(), "{lands} is in no area");
    }
    // Rounded for showing, a point beside 0°, 0° becomes that placeholder.
    let is_apart = |point: &&Point| point.lat.abs().max(point.lon.abs()) >= 1e-4;
    for point in place.points.iter().filter(is_apart) {
        assert!(point.lat.abs() <= 90.0 && point.lon.abs() <= 180.0);
        let [shown] = Place::parse(&point.to_string()).points[..] else {
            panic!("{point} is not read back");
        };
        assert!((shown.lat - point.lat).abs() < 1e-4 && (shown.lon - point.lon).abs() < 1e-4);
    }
    let is_blank = text.chars().all(|c| c.is_whitespace() || c == ';');
    assert!(
        is_blank || place != Place::default(),
        "lost with no warning"
    );
}

/// A name that is placed lies somewhere, and in the same place however it is spaced.
fn check_region(name: &str) {
    let Some(found) = look_up(name) else { return };
    assert!(!found.lands.areas().is_empty(), "{name} is in no area");
    assert!((found.middle).is_none_or(|own| own.lat.abs() <= 90.0 && own.lon.abs() <= 180.0));
    assert_eq!(look_up(&one_line(name)), Some(found));
}
