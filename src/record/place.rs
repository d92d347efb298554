//! Where a piece of evidence comes from.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::coordinates::{self, Angle};

/// About 500 points.
const MAX_BYTES: usize = 16 * 1024;

/// Decimal degrees, north and east positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct Point {
    pub lat: f64,
    pub lon: f64,
}

/// Such as “12.2958° N, 76.6394° E”.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let north = if self.lat < 0.0 { 'S' } else { 'N' };
        let east = if self.lon < 0.0 { 'W' } else { 'E' };
        write!(
            f,
            "{:.4}° {north}, {:.4}° {east}",
            self.lat.abs(),
            self.lon.abs()
        )
    }
}

/// What the text of a location says.
#[derive(Debug, Default, PartialEq)]
pub struct Place {
    pub regions: Vec<String>,
    pub points: Vec<Point>,
    pub faults: Vec<String>,
}

impl Place {
    /// Line breaks and semicolons part regions and points.
    pub fn parse(text: &str) -> Self {
        let mut place = Self::default();
        if text.len() > MAX_BYTES {
            place.faults.push("The location is longer than 16 KiB, so it is kept as text and not mapped. Give fewer points, or split the record.".to_owned());
            return place;
        }
        let mut parts = text
            .split(['\n', ';'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .peekable();
        while let Some(part) = parts.next() {
            let (region, Some(angles)) = region_and_angles(part) else {
                place.regions.push(part.to_owned());
                continue;
            };
            place.regions.extend(region.map(str::to_owned));
            let points = angles.and_then(|mut angles| {
                // Where the comma is the decimal mark, a semicolon stands between latitude and longitude.
                if angles.len() == 1
                    && let Some(Some(Ok(next))) = parts.peek().map(|next| coordinates::angles(next))
                    && next.len() == 1
                {
                    angles.extend(next);
                    parts.next();
                }
                coordinates::points(&angles)
            });
            match points {
                Ok(points) => place.points.extend(points),
                Err(cause) => place.faults.push(format!(
                    "“{part}” {cause}, so it is kept as text and not mapped. Write a point as 12°17'44\"N, 76°38'21\"E or as 12.2958, 76.6394."
                )),
            }
        }
        place.regions = place.regions.into_iter().unique().collect();
        place
    }
}

type Angles = Result<Vec<Angle>, &'static str>;

/// Parts “Mysore (12.3, 76.6)” into its name and its angles. A name alone has no angles.
fn region_and_angles(part: &str) -> (Option<&str>, Option<Angles>) {
    const MOST_WORDS_IN_A_NAME: usize = 12;
    if let Some(angles) = coordinates::angles(part) {
        return (None, Some(angles));
    }
    if !coordinates::are_mentioned(part) {
        return (None, None);
    }
    for (gap, _) in part.match_indices([' ', '(']).take(MOST_WORDS_IN_A_NAME) {
        let (name, rest) = part.split_at(gap);
        if !coordinates::are_mentioned(name)
            && let Some(Ok(angles)) = coordinates::angles(rest)
            && angles.len() > 1
        {
            return (
                Some(name.trim_end_matches([',', ':', ' '])).filter(|name| !name.is_empty()),
                Some(Ok(angles)),
            );
        }
    }
    (
        None,
        Some(Err("has other words or signs among its coordinates")),
    )
}
