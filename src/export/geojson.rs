//! GeoJSON as RFC 7946 has it. A record with no point is a feature with no geometry.

use std::io::{self, Write};

use serde::Serialize;
use utoipa::ToSchema;

use super::{Entry, json};
use crate::record::Date;

/// The shape of the whole file, which is written a feature at a time.
#[derive(Serialize, ToSchema)]
pub struct FeatureCollection {
    r#type: &'static str,
    features: Vec<Feature>,
}

#[derive(Serialize, ToSchema)]
struct Feature {
    r#type: &'static str,
    id: String,
    geometry: Option<Geometry>,
    properties: Properties,
}

/// Longitude comes first.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point([f64; 2]),
    MultiPoint(Vec<[f64; 2]>),
}

#[derive(Serialize, ToSchema)]
#[schema(as = FeatureProperties)]
struct Properties {
    #[serde(flatten)]
    entry: Entry,
    /// The date's first and last astronomical year, as numbers that a map can filter by.
    astronomical_first_year: Option<i32>,
    astronomical_last_year: Option<i32>,
}

pub fn write(
    records: impl Iterator<Item = io::Result<Entry>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let empty = serde_json::to_string(&FeatureCollection {
        r#type: "FeatureCollection",
        features: Vec::new(),
    })?;
    out.write_all(empty.trim_end_matches("[]}").as_bytes())?;
    json::write_array(records.map(|entry| entry.map(feature)), out)?;
    out.write_all(b"}\n")
}

fn feature(entry: Entry) -> Feature {
    let positions: Vec<[f64; 2]> = entry
        .record
        .points
        .iter()
        .map(|point| [point.lon, point.lat])
        .collect();
    let geometry = match positions[..] {
        [] => None,
        [only] => Some(Geometry::Point(only)),
        _ => Some(Geometry::MultiPoint(positions)),
    };
    let (first, last) = entry.record.date.as_ref().and_then(Date::years).unzip();
    Feature {
        r#type: "Feature",
        id: entry.record.id.clone(),
        geometry,
        properties: Properties {
            entry,
            astronomical_first_year: first,
            astronomical_last_year: last,
        },
    }
}
