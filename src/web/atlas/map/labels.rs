//! The names of countries on a drawn map, and its scale. `static/atlas-map.js` sets names in the same way.

use std::sync::LazyLock;

use itertools::Itertools;

use super::angle;
use super::view::{View, project, unproject, wrapped};
use crate::gazetteer::COUNTRIES;

/// Pixels.
const LETTER_WIDTH: f64 = 6.0;
const HALF_HEIGHT: f64 = 7.0;
/// Up or down, to get out of a mark's way.
const NUDGES: [f64; 3] = [0.0, 19.0, -19.0];
/// From this many pixels a degree, even a small island is named.
const CLOSE: f64 = 22.0;
const KM_IN_A_DEGREE: f64 = 111.2;

/// Each country's name, its projected size, and the projected points at which the name can stand.
type Anchored = (&'static str, f64, Vec<[f64; 2]>);

static NAMES: LazyLock<Vec<Anchored>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for country in COUNTRIES.iter() {
        let stretch = 1.0 / country.anchors[0].lat.to_radians().cos().max(0.3);
        let anchors = country
            .anchors
            .iter()
            .map(|own| [own.lon, project(own.lat)]);
        names.push((
            country.name,
            country.size * stretch.sqrt(),
            anchors.collect(),
        ));
    }
    names
});

/// For the script: each name with its size, and its anchors as latitude and longitude.
pub fn as_json() -> String {
    let entry = |(name, size, anchors): &Anchored| {
        let anchors = anchors
            .iter()
            .map(|[x, y]| format!("[{:.2},{x}]", unproject(*y)));
        format!("[{name:?},{size:.1},[{}]]", anchors.format(","))
    };
    format!("[{}]", NAMES.iter().map(entry).join(","))
}

/// A middle, with half a width and half a height.
pub type Patch = [f64; 4];

pub fn overlap([x, y, wide, high]: &Patch, other: &Patch) -> bool {
    (x - other[0]).abs() < wide + other[2] && (y - other[1]).abs() < high + other[3]
}

/// The pixel and name of each country that has room for it. Larger countries come first.
pub fn countries(view: &View, mut taken: Vec<Patch>) -> Vec<(f64, f64, &'static str)> {
    let (middle, mut labels) = (view.left.midpoint(view.right()), Vec::new());
    for (name, size, anchors) in NAMES.iter() {
        let half_width = name.len() as f64 * LETTER_WIDTH / 2.0 + 2.0;
        let is_in_view = |&[x, y]: &[f64; 2]| {
            let (x, _) = view.projected_pixel([middle + wrapped(x - middle), y]);
            (0.0..view.size.width).contains(&x)
        };
        let is_too_small = size * view.scale < half_width * 1.1 && view.scale < CLOSE;
        if is_too_small || !anchors.iter().any(is_in_view) {
            continue;
        }
        let is_free = |&(x, y): &(f64, f64)| {
            let covers = |other: &Patch| overlap(&[x, y, half_width, HALF_HEIGHT], other);
            (half_width..view.size.width - half_width).contains(&x)
                && (2.0 * HALF_HEIGHT..view.size.height - 4.0 * HALF_HEIGHT).contains(&y)
                && !taken.iter().any(covers)
        };
        let nudged = |nudge: f64| {
            anchors.iter().map(move |[x, y]| {
                let (x, y) = view.projected_pixel([middle + wrapped(x - middle), *y]);
                (x, y + nudge)
            })
        };
        // Far out, a nudge would carry a name into the next country.
        let may_nudge = size * view.scale > 2.0 * NUDGES[1] || view.scale >= CLOSE;
        let nudges = NUDGES
            .into_iter()
            .take(if may_nudge { NUDGES.len() } else { 1 });
        if let Some((x, y)) = nudges.flat_map(nudged).find(is_free) {
            taken.push([x, y, half_width, HALF_HEIGHT]);
            labels.push((x, y, *name));
        }
    }
    labels
}

/// The pixels and words of a round distance. In this projection it holds only at one latitude.
pub fn scale(view: &View) -> (f64, String) {
    let lat = unproject(view.top.midpoint(view.bottom())).round();
    let pixels_in_a_km = view.scale / (KM_IN_A_DEGREE * lat.to_radians().cos());
    let round = (0..5).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let fitting =
        round.take_while(|&km| f64::from(km) * pixels_in_a_km < 60.0 + view.size.width / 12.0);
    let km = fitting.last().unwrap_or(1);
    (
        f64::from(km) * pixels_in_a_km,
        format!("{km} km at {}", angle(lat, 'N', 'S')),
    )
}
