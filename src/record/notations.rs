//! Places as programs and surveyors write them: WKT, `geo:` addresses, links to maps and grid references.

use std::sync::LazyLock;

use regex::Regex;

use super::{Point, coordinates, pattern};

const NUMBER: &str = r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)";

/// The points that a notation gives, and the cause of each that it does not.
pub type Points = Vec<Result<Point, &'static str>>;

/// WKT may run over several lines, and both it and `geo:` have semicolons of their own.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?-u:\b)geo:[-+0-9.][^\s;]*(?:;\w+=[^\s;]*)*|(?:srid=[0-9]+; ?|<http[^>\s]*> ?)?(?-u:\b)(?:multi(?:point|linestring|polygon|curve|surface)|point|linestring|linearring|polygon|geometrycollection|circularstring|compoundcurve|curvepolygon|polyhedralsurface|triangle|tin|envelope|box) ?(?:zm?|m)?\s*(?:\(|empty)",
    )
});
static TWO_NUMBERS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9][\s,]+[-+.0-9]"));
static WKT_POINTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(multi)?point ?(?:zm?|m)?\s*\(((?:[^()]|\([^()]*\))*)\)"));
static WKT_SHAPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"line|polygon|curve|surface|string|triangle|tin|envelope|box"));
/// Latitude first. A link's pin comes before the middle of its view.
static LINKED: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        format!("^geo:(?:0,0\\?q=)?{NUMBER},{NUMBER}"),
        format!("!3d{NUMBER}!4d{NUMBER}"),
        format!("[?&]m?lat={NUMBER}&m?(?:lon|lng)={NUMBER}"),
        format!("(?:google|apple)[^ ]*(?:[?&](?:q|ll|query)=|/place/|/search/){NUMBER}(?:,|%2c)(?:\\+|%20)?{NUMBER}"),
        format!("(?:google[^ ]*/@|#map=[0-9.]+/){NUMBER}[,/]{NUMBER}"),
    ]
    .map(|form| pattern(&form))
});
static MAP_LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"maps\.|/maps|openstreetmap|osm\.org|[0-9]\.[0-9]+[^0-9]+[0-9]+\.[0-9]")
});
static GRID: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:UTM|MGRS|NGR|OSGB)\b.*[0-9]{3}|\b[0-9]{1,2} ?[C-X] ?(?:[A-Z]{2} ?[0-9]{3,5} ?[0-9]{3,5}|[0-9]{6}[^0-9]+[0-9]{6,7})|(?:^|[ (])[HNOST][A-HJ-Z] ?(?:[0-9]{3,5} [0-9]{3,5}|[0-9]{6}|[0-9]{8}|[0-9]{10})(?:$|[ ),])|\b[2-9CFGHJMPQRVWX]{4,8}\+[2-9CFGHJMPQRVWX]{2,3}\b",
    )
});

/// Parts a text round its first notation that may hold semicolons or line breaks.
pub fn first_in(text: &str) -> Option<(&str, &str, &str)> {
    let found = OPENING.find_iter(text).find_map(|opening| {
        if !opening.as_str().ends_with('(') {
            return Some(opening.range());
        }
        let mut depth = 1;
        let rest = &text[opening.end()..];
        let close = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        let inside = &rest[..close.unwrap_or(rest.len())];
        // “West Point (41.39, -73.95)” is a name and a point, and “Box (12)” a name.
        let follows_name = text[..opening.start()]
            .trim_end_matches(' ')
            .ends_with(char::is_alphabetic);
        let is_named = follows_name && opening.as_str() != opening.as_str().to_uppercase();
        (!is_named && TWO_NUMBERS.is_match(inside) && !inside.contains('°'))
            .then(|| opening.start()..close.map_or(text.len(), |close| opening.end() + close + 1))
    })?;
    Some((
        &text[..found.start],
        &text[found.clone()],
        &text[found.end..],
    ))
}

/// What [`first_in`] found.
pub fn points(notation: &str) -> Points {
    let text = notation.to_lowercase();
    let names_system = ["srid=", "<http", ";crs="]
        .iter()
        .any(|mark| text.contains(mark));
    if names_system
        && !["srid=4326;", "/crs84>", ";crs=wgs84"]
            .iter()
            .any(|mark| text.contains(mark))
    {
        return vec![Err("is not in WGS 84 with the usual order of axes")];
    }
    if text.starts_with("geo:") {
        return vec![linked(&text).unwrap_or(Err("has no latitude and longitude"))];
    }
    let mut points = Points::new();
    for found in WKT_POINTS.captures_iter(&text) {
        let members = found[2].split(|c| c == ',' && found.get(1).is_some());
        points.extend(members.map(wkt_point));
    }
    if WKT_SHAPE.is_match(&text) && !text.ends_with("empty") {
        points.push(Err("has a line or an area, and the map shows points only"));
    } else if points.is_empty() {
        points.push(Err("is WKT that is empty or cut off"));
    }
    points
}

/// A point in a link to a map, or why a link or a grid reference gives none.
pub fn other(text: &str) -> Option<Result<Point, &'static str>> {
    if text.contains("://") {
        let link = text.to_lowercase();
        linked(&link).or_else(|| {
            MAP_LINK.is_match(&link).then_some(Err(
                "is a link that does not show a latitude and a longitude",
            ))
        })
    } else {
        let is_grid = text.contains(|c: char| c.is_ascii_digit()) && GRID.is_match(text);
        is_grid.then_some(Err(
            "looks like a grid reference, not a latitude and a longitude",
        ))
    }
}

fn linked(link: &str) -> Option<Result<Point, &'static str>> {
    let found = LINKED.iter().find_map(|form| form.captures(link))?;
    Some(coordinates::point(
        found[1].parse().ok()?,
        found[2].parse().ok()?,
    ))
}

/// The longitude, the latitude, and perhaps a height and a measure.
fn wkt_point(member: &str) -> Result<Point, &'static str> {
    let numbers = member.trim().trim_matches(['(', ')']).split_whitespace();
    let numbers: Result<Vec<f64>, _> = numbers.map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[lon, lat] | &[lon, lat, _] | &[lon, lat, _, _]) => coordinates::point(lat, lon),
        _ => Err("is not WKT, which has the longitude, a space and the latitude"),
    }
}
