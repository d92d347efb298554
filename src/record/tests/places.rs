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
        "12° 30.75 -76° 15",
        "Lon: -76.25, Lat: 12.5125",
        "longitude -76.25; latitude 12.5125",
        "POINT(-76.25 12.5125)",
        "Point Z (-76.25 12.5125 800)",
        "SRID=4326;MULTIPOINT((-76.25 12.5125))",
        "GEOMETRYCOLLECTION(\nPOINT(-76.25 12.5125))",
        "geo:12.5125,-76.25;u=30",
        "https://www.google.com/maps/place/Test/@12.6,-76.3,9z/data=!3d12.5125!4d-76.25",
        "https://www.openstreetmap.org/#map=9/12.5125/-76.25",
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
fn numbers_after_a_name_are_a_point_only_where_they_can_be_nothing_else() {
    for (text, points) in [
        ("Rooms 2.14, 2.15", 0),
        ("Inv. nos. 12.345, 12.346", 0),
        ("North wing 2.14, 2.15", 0),
        ("Test Town 12.5125, 76.2500", 1),
        ("Test Town, 12.5, 76.25", 1),
        ("West Point (12.5, 76.25)", 1),
    ] {
        let place = Place::parse(text);
        let counts = (place.regions.len(), place.points.len(), place.faults.len());
        assert_eq!(counts, (1, points, 1 - points), "{text}");
    }
}

#[test]
fn minutes_and_fractions_need_no_mark_and_no_zero() {
    for (text, lat, lon) in [
        ("55° 12.123 45° 21.321", 55.20205, 45.35535),
        (".5, -.25", 0.5, -0.25),
    ] {
        assert_eq!(Place::parse(text).points, [Point { lat, lon }]);
    }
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
        ("55 12.123 45 21.321", "no marks"),
        ("55° 12.123", "without the other"),
        ("14/22", "rooms"),
        ("2.14-2.15", "rooms"),
        ("N10 E20", "squares"),
        ("0, 0", "unknown place"),
        ("0°0'0\"N, 0°0'0\"E", "unknown place"),
        (
            "POLYGON((1.5 2.5, 3.5 2.5, 3.5 4.5, 1.5 2.5))",
            "line or an area",
        ),
        ("POINT(76.6, 12.3)", "not WKT"),
        ("POINT(nan 1 2)", "longitude past"),
        ("POINT EMPTY", "empty"),
        ("SRID=27700;POINT(45 12)", "WGS 84"),
        ("SU 1224 4219", "grid reference"),
        ("36N 345678 3456789", "grid reference"),
        ("https://maps.example.org/abc", "link"),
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
