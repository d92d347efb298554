//! Finds the province in which a point lies.

use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;

use super::{Lands, rows};
use crate::record::Point;

/// Lengths are in hundredths of a degree of latitude, about 1.1 km. The outlines cannot be trusted closer than this.
const DOUBT: f64 = 1.5;
/// A harbour or an islet may seem to lie this far out.
const ASHORE: f64 = 6.0;
const OFFSHORE: f64 = 100.0;
/// The side of a cell of the index.
const CELL: f64 = 500.0;
const COLUMNS: usize = 73;
const ROWS: usize = 37;

/// Longitude and latitude.
type Corner = [f64; 2];

struct Province {
    within: &'static str,
    name: &'static str,
    /// The corners to the south-west and to the north-east.
    bounds: [Corner; 2],
    encoded: &'static str,
    /// Most are never needed.
    decoded: OnceLock<(Lands, Vec<Vec<[i16; 2]>>)>,
}

struct Index {
    provinces: Vec<Province>,
    /// For each cell, the provinces whose bounds reach into it.
    cells: Vec<Vec<usize>>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let provinces = rows(include_str!("../../gazetteer/provinces.tsv"))
        .map(|row| Province::read(row).expect("a bundled province can be read"))
        .collect_vec();
    let mut cells = vec![Vec::new(); COLUMNS * ROWS];
    for (position, province) in provinces.iter().enumerate() {
        cells_of(province.bounds).for_each(|cell| cells[cell].push(position));
    }
    Index { provinces, cells }
});

fn cells_of([[west, south], [east, north]]: [Corner; 2]) -> impl Iterator<Item = usize> {
    let column = |x: f64| (((x + 18_000.0) / CELL) as usize).min(COLUMNS - 1);
    let row = |y: f64| (((y + 9_000.0) / CELL) as usize).min(ROWS - 1);
    (row(south)..=row(north))
        .flat_map(move |row| (column(west)..=column(east)).map(move |at| row * COLUMNS + at))
}

/// Close to a boundary it gives both countries, or no province. Far out at sea it gives nothing.
pub fn locate(point: Point) -> Option<Lands> {
    let at = [point.lon * 100.0, point.lat * 100.0];
    // How much shorter a degree of longitude is here.
    let squeeze = libm::cos(point.lat.to_radians()).max(0.1);
    [DOUBT, OFFSHORE].into_iter().find_map(|reach| {
        let (across, up) = (reach / squeeze, reach);
        let [low, high] = [[at[0] - across, at[1] - up], [at[0] + across, at[1] + up]];
        let mut near = Vec::new();
        for cell in cells_of([low, high]) {
            for &position in &INDEX.cells[cell] {
                let province = &INDEX.provinces[position];
                let [[west, south], [east, north]] = province.bounds;
                if west <= high[0] && low[0] <= east && south <= high[1] && low[1] <= north {
                    near.push((province.distance(at, squeeze), province));
                }
            }
        }
        near.sort_by(|one, other| one.0.total_cmp(&other.0));
        let least = near.first().map(|own| own.0).filter(|own| *own <= reach)?;
        let possible = near.iter().take_while(|own| own.0 <= least + DOUBT);
        let lands = possible.map(|(_, province)| province.decoded().0.clone());
        Some(Lands {
            is_offshore: least > ASHORE,
            ..lands.reduce(Lands::or)?
        })
    })
}

impl Province {
    fn read(row: &'static str) -> Option<Self> {
        let mut cells = row.splitn(7, '\t');
        let (within, name) = (cells.next()?, cells.next()?);
        let mut edge = || cells.next()?.parse().ok();
        Some(Self {
            within,
            name,
            bounds: [[edge()?, edge()?], [edge()?, edge()?]],
            encoded: cells.next()?,
            decoded: OnceLock::new(),
        })
    }

    fn decoded(&self) -> &(Lands, Vec<Vec<[i16; 2]>>) {
        self.decoded.get_or_init(|| {
            let rings = self.encoded.split(' ').map(polyline);
            (Lands::read(self.within, self.name), rings.collect())
        })
    }

    /// From its edge, or nought from within.
    fn distance(&self, at: Corner, squeeze: f64) -> f64 {
        let seen = |[x, y]: [i16; 2]| ((x as f64 - at[0]) * squeeze, y as f64 - at[1]);
        let (mut is_inside, mut least) = (false, f64::INFINITY);
        for ring in &self.decoded().1 {
            let Some(&last) = ring.last() else { continue };
            let (mut x, mut y) = seen(last);
            for &corner in ring {
                let (next_x, next_y) = seen(corner);
                let (across, up) = (next_x - x, next_y - y);
                is_inside ^= (y > 0.0) != (next_y > 0.0) && x - y / up * across > 0.0;
                let along = -(x * across + y * up) / (across * across + up * up).max(1e-9);
                let along = along.clamp(0.0, 1.0);
                let (nearest_x, nearest_y) = (x + along * across, y + along * up);
                least = least.min(nearest_x * nearest_x + nearest_y * nearest_y);
                (x, y) = (next_x, next_y);
            }
        }
        if is_inside { 0.0 } else { least.sqrt() }
    }
}

/// Google's encoding: each step has its sign in the lowest bit, and five bits to a letter.
fn polyline(text: &str) -> Vec<[i16; 2]> {
    let (mut corners, mut corner) = (Vec::new(), [0_i32; 2]);
    let (mut step, mut shift, mut axis) = (0, 0, 0);
    for letter in text.bytes() {
        let bits = i32::from(letter) - 63;
        step |= (bits & 31) << shift;
        shift += 5;
        if bits < 32 {
            corner[axis] += if step & 1 == 1 {
                !(step >> 1)
            } else {
                step >> 1
            };
            (step, shift, axis) = (0, 0, 1 - axis);
            if axis == 0 {
                corners.push([corner[0] as i16, corner[1] as i16]);
            }
        }
    }
    corners
}
