use proptest::prelude::*;

use super::view::{View, extent};
use super::{Map, coast};
use crate::archive::catalogue::BoundingBox;
use crate::record::Point;

fn points(degrees: &[(f64, f64)]) -> impl Iterator<Item = Point> + Clone {
    degrees.iter().map(|&(lat, lon)| Point { lat, lon })
}

/// Reads a path back, and counts how many of its edges lie to the left of a pixel.
fn is_filled(path: &str, (x, y): (f64, f64)) -> bool {
    let number = regex::Regex::new("[+-]?[0-9]+").unwrap();
    let crossings = path.split_terminator('z').map(|ring| {
        let numbers: Vec<f64> = number
            .find_iter(ring)
            .map(|found| found.as_str().parse().unwrap())
            .collect();
        let mut at = (0.0, 0.0);
        let corners: Vec<_> = (numbers.chunks(2))
            .map(|step| {
                at = (at.0 + step[0], at.1 + step[1]);
                at
            })
            .collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges
            .filter(|(a, b)| {
                (a.1 > y) != (b.1 > y) && a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0) < x
            })
            .count()
    });
    crossings.sum::<usize>() % 2 == 1
}

#[test]
fn land_is_land_and_sea_is_sea_on_both_sides_of_180_degrees() {
    let land = [
        (12.3, 76.6),
        (67.0, 175.0),
        (66.8, -177.0),
        (-80.0, 60.0),
        (40.0, -100.0),
    ];
    let sea = [
        (15.0, 65.0),
        (42.0, 50.5),
        (66.8, -5.0),
        (-16.5, 80.0),
        (71.2, -10.0),
        (58.0, 179.0),
    ];
    let pacific = BoundingBox {
        west: 20.0,
        south: -82.0,
        east: -2.0,
        north: 75.0,
    };
    for view in [
        View::square_world(3600.0),
        View::around(&pacific, Map::LARGE),
    ] {
        let path = coast::path(&view, 1.0, 0.5);
        for (places, expected) in [(&land[..], true), (&sea[..], false)] {
            for point in points(places) {
                assert_eq!(is_filled(&path, view.pixel(point)), expected, "{point}");
            }
        }
    }
}

#[test]
fn a_view_far_inland_is_all_land() {
    let view = View::around(&extent(points(&[(23.0, 10.0)])).unwrap(), Map::LARGE);
    let path = coast::path(&view, 1.0, 1.0);
    assert!(
        is_filled(&path, (2.0, 2.0)) && is_filled(&path, (890.0, 530.0)),
        "{path}"
    );
}

#[test]
fn points_on_both_sides_of_180_degrees_get_the_narrow_box() {
    let area = extent(points(&[(-17.0, 178.0), (-14.0, -172.0)])).unwrap();
    assert_eq!(area.to_string(), "178,-17,-172,-14");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn a_view_shows_every_point_that_it_was_made_for(degrees in prop::collection::vec((-90.0..=90.0, -180.0..=180.0), 1..6)) {
        let view = View::around(&extent(points(&degrees)).unwrap(), Map::SMALL);
        prop_assert!(view.area().to_string().parse::<BoundingBox>().is_ok(), "{}", view.area());
        for point in points(&degrees) {
            let (x, y) = view.pixel(point);
            prop_assert!((0.0..=Map::SMALL.width).contains(&x) && (0.0..=Map::SMALL.height).contains(&y), "{point} is at {x}, {y}");
            prop_assert!(view.area().contains(&point), "{point} is not in {}", view.area());
        }
    }
}
