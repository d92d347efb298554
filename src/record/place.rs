//! Where a piece of evidence comes from.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Serialize;

use super::coordinates::{self, Angle};
use super::{composed, notations, pattern};

/// About 500 points.
const MAX_BYTES: usize = 16 * 1024;

/// Words after which numbers count things, or lie on other axes.
static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:(?:room|galler(?:y|ie)|case|shel(?:f|ve)|box|tomb|grave|house|trench|square|grid|unit|context|level|layer|area|sector|plot|inv|inventory|acc|cat|no|nr|number|fig|figure|pl|plate|table|page|section|km|lon|long|lng|longitude)(?:e?s)?|loc(?:us|i)|pp?|x ?[,/]? ?y|lon\w*[ ,/]+lat\w*)[.:# ]*$",
    )
});
/// As in “Lat: 12.3; Lon: 76.6”, which is one point.
static LABELS_APART: LazyLock<Regex> = LazyLock::new(|| {
    let labelled = r"\b(?:lat|long?|lng)(?:itude)?\b[.:= ]*[-0-9][^;\n,]*";
    pattern(&format!(r"(?i)({labelled})[;\n] ?({labelled})"))
});
/// Numbers that are fine enough, or signed or marked, as no room's or find's are.
static SURELY_DEGREES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^ ?[(\[]|\.[0-9]{3}.*\.[0-9]{3}|(?:^|[ ,])[-−–][0-9]|[^-–0-9 .,/:]")
});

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
        let mut rest = text;
        while let Some((before, notation, after)) = notations::first_in(rest) {
            place.read_parts(before.trim_end_matches([',', ':', ' ']));
            let (points, causes): (Vec<_>, Vec<_>) =
                notations::points(notation).into_iter().partition_result();
            place.points.extend(points);
            causes
                .into_iter()
                .unique()
                .for_each(|cause| place.refuse(notation, cause));
            rest = after.trim_start_matches([',', ' ']);
        }
        place.read_parts(rest);
        let regions = std::mem::take(&mut place.regions).into_iter();
        place.regions = regions
            .unique_by(|region| composed(region).into_owned())
            .collect();
        place
    }

    fn read_parts(&mut self, text: &str) {
        let text = LABELS_APART.replace_all(text, "$1, $2");
        let mut parts = text
            .split(['\n', ';'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .peekable();
        while let Some(part) = parts.next() {
            let points = match (notations::other(part), region_and_angles(part)) {
                (Some(point), _) => {
                    let name = part
                        .split_once(" http")
                        .map(|(name, _)| name.trim_end_matches([',', ':']));
                    self.regions
                        .extend(name.filter(|name| !name.is_empty()).map(str::to_owned));
                    point.map(|point| vec![point])
                }
                (None, (_, None)) => {
                    self.regions.push(part.to_owned());
                    continue;
                }
                (None, (region, Some(angles))) => {
                    self.regions.extend(region.map(str::to_owned));
                    angles.and_then(|mut angles| {
                        // Where the comma is the decimal mark, a semicolon stands between latitude and longitude.
                        if angles.len() == 1
                            && let Some(Some(Ok(next))) =
                                parts.peek().map(|next| coordinates::angles(next))
                            && next.len() == 1
                        {
                            angles.extend(next);
                            parts.next();
                        }
                        coordinates::points(&angles)
                    })
                }
            };
            match points {
                Ok(points) => self.points.extend(points),
                Err(cause) => self.refuse(part, cause),
            }
        }
    }

    fn refuse(&mut self, part: &str, cause: &str) {
        const MOST_SHOWN: usize = 120;
        let shown = part
            .char_indices()
            .nth(MOST_SHOWN)
            .map(|(end, _)| format!("{}…", &part[..end]));
        let part = shown.as_deref().unwrap_or(part);
        self.faults.push(format!(
            "“{part}” {cause}, so it is kept as text and not mapped. Write a point as 12°17'44\"N, 76°38'21\"E or as 12.2958, 76.6394."
        ));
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
            let is_set_apart = name.ends_with([',', ':']) || SURELY_DEGREES.is_match(rest);
            if !rest.contains('°') && (COUNTED.is_match(name) || !is_set_apart) {
                let cause = "has numbers that need not be a latitude and a longitude";
                return (Some(part), Some(Err(cause)));
            }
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
