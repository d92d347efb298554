use proptest::prelude::*;

use crate::record::{Place, Point, seeded};

const POINT: Point = Point {
    lat: 12.5125,
    lon: -76.25,
};

#[test]
fn every_way_of_writing_a_point_gives_the_same_point() {
    for text in [
        "12°30'45\"N, 76°15'0.00\"W",
        " 12° 30' 45.0\" N,76° 15'0\" W ",
        "12°30’45”N, 76°15’00”W",
        "12°30′45″N 76°15′00″W",
        "12º30'45''N, 76˚15'0''W",
        "12o30'45\"\"N, 76o15'W",
        "76°15'0\"W, 12°30'45\"N",
        "N 12°30'45\", W 76°15'",
        "N12°30.75' W76°15'",
        "12°30,75'N, 76°15'W",
        "12 30 45 N 76 15 0 W",
        "12°30'45\", -76°15'",
        "12.5125, -76.25",
        "12.5125 −76.25",
        "(12.5125,-76.25)",
        "12,5125; -76,25",
        "12,5125, -76,25",
        "12.5125° N, 76.25° W",
        "１２．５１２５, -76.25",
    ] {
        assert_eq!(
            Place::parse(text),
            Place {
                points: vec![POINT],
                ..Place::default()
            },
            "{text}"
        );
    }
    assert_eq!(POINT.to_string(), "12.5125° N, 76.2500° W");
}

#[test]
fn points_joined_by_a_semicolon_or_a_space_are_all_read() {
    for joint in ["; ", " ", "\n"] {
        let place = Place::parse(&format!("12°30'45\"N, 76°15'W{joint}1°30'S, 2°E"));
        assert_eq!(
            place.points,
            [
                POINT,
                Point {
                    lat: -1.5,
                    lon: 2.0
                }
            ]
        );
    }
}

#[test]
fn regions_are_kept_beside_points() {
    let place = Place::parse("18 Cent Testland; North, Upper\nTest Town (12.5125, -76.25)");
    assert_eq!(
        place.regions,
        ["18 Cent Testland", "North, Upper", "Test Town"]
    );
    assert_eq!((place.points, place.faults), (vec![POINT], vec![]));
}

#[test]
fn an_impossible_point_is_not_guessed_and_its_cause_is_named() {
    for (text, cause) in [
        ("12°60'0\"N, 76°0'0\"E", "minutes of 60"),
        ("12°0'75\"N, 76°0'0\"E", "seconds of 60"),
        ("91°N, 76°E", "latitude past 90"),
        ("120.5, 45.5", "latitude past 90"),
        ("12.5, 181.5", "longitude past 180"),
        ("-12°N, 76°E", "minus sign"),
        ("12°N, 76°S", "one of N and S"),
        ("12°30'N", "without the other"),
        ("12,76", "without the other"),
        ("(12.5), (76.5)", "brackets"),
        ("12 30 76 15", "no marks"),
        ("12°N or 13°N, 76°E", "other words"),
    ] {
        let place = Place::parse(text);
        assert_eq!((place.points.len(), place.regions.len()), (0, 0), "{text}");
        assert!(place.faults[0].contains(cause), "{:?}", place.faults);
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn any_point_is_read_back_as_it_is_shown(lat in -90.0..=90.0, lon in -180.0..=180.0) {
        let read = Place::parse(&Point { lat, lon }.to_string()).points[0];
        prop_assert!((read.lat - lat).abs() < 1e-4 && (read.lon - lon).abs() < 1e-4);
    }

    #[test]
    fn any_angles_give_points_on_the_earth_or_a_fault(text in "((-?[0-9]{1,3}(\\.[0-9])?[°'\" ]){1,3}[NSEW]?[ ,;]){1,4}") {
        let place = Place::parse(&text);
        prop_assert!(place.points.iter().all(|point| point.lat.abs() <= 90.0 && point.lon.abs() <= 180.0));
        prop_assert!(!place.points.is_empty() || !place.faults.is_empty());
    }
}
