//! A GeoJSON feature as a record: its properties, with its id and its geometry among them.

use itertools::Itertools;
use serde_json::Value;

use super::keys::plain;
use super::members::{Members, member, members, parsed};
use crate::import::cells::Cells;
use crate::import::message::excerpt;
use crate::record::Field;
use crate::record::column::Column;

/// The keys that the geometry and the feature's own id stand under.
pub const GEOMETRY: &str = "geometry of the feature";
pub const ID: &str = "id of the feature";

/// The members of a record, whether or not it is a feature.
pub fn flattened(outer: Members) -> Members {
    let is_feature = member(&outer, "type") == Some("\"Feature\"");
    let properties = member(&outer, "properties")
        .filter(|_| is_feature)
        .and_then(members);
    let Some((mut properties, _)) = properties else {
        return outer;
    };
    let has_id = properties
        .iter()
        .any(|(key, _)| Field::recognise(key) == Some(Field::Id));
    properties.extend(
        member(&outer, "id")
            .filter(|_| !has_id)
            .map(|id| (ID.to_owned(), id)),
    );
    properties.extend(member(&outer, "geometry").map(|shape| (GEOMETRY.to_owned(), shape)));
    properties
}

/// The name of the system that an object's coordinates are in, unless it is WGS 84.
pub fn other_system(object: &Members) -> Option<String> {
    let crs = member(object, "crs")
        .map(parsed)
        .filter(|crs| !crs.is_null())?;
    let given = [&crs["properties"]["name"], &crs["properties"]["code"], &crs];
    let name = given.into_iter().map(plain).find(|name| !name.is_empty())?;
    let code = name
        .rsplit([':', '/'])
        .next()
        .unwrap_or_default()
        .to_uppercase();
    (!["CRS84", "CRS84H", "4326", "4979", "WGS84", "WGS 84"].contains(&code.as_str()))
        .then_some(name)
}

/// A geometry that gives no point says nothing, so that a stored record keeps its own.
pub fn set_geometry(text: &str, system: Option<&str>, cells: &mut Cells) {
    let (mut points, mut shapes) = (Vec::new(), Vec::new());
    collect(&parsed(text), &mut points, &mut shapes);
    let own = members(text).and_then(|(geometry, _)| other_system(&geometry));
    if let Some(system) = own.as_deref().or(system).filter(|_| !points.is_empty()) {
        let doubt = format!(
            "the coordinates are in the system {}, not in WGS 84, so they are not mapped. Save the layer as EPSG:4326.",
            excerpt(system)
        );
        return cells.warn(Field::Location, doubt);
    }
    for shape in shapes.iter().unique() {
        let doubt = format!(
            "the geometry is a {}, and only points are mapped. It stays in the original text: give a point for the map.",
            excerpt(shape)
        );
        cells.warn(Field::Location, doubt);
    }
    if !points.is_empty() {
        cells.set(Column::Coordinates, points.join("; "));
    }
}

fn collect(geometry: &Value, points: &mut Vec<String>, shapes: &mut Vec<String>) {
    let items = |key: &str| geometry[key].as_array().into_iter().flatten();
    let point = |position: &Value| format!("{}, {}", plain(&position[1]), plain(&position[0]));
    match geometry["type"].as_str() {
        Some("GeometryCollection") => {
            items("geometries").for_each(|inner| collect(inner, points, shapes));
        }
        Some("Point") => points.extend(
            items("coordinates")
                .next()
                .map(|_| point(&geometry["coordinates"])),
        ),
        Some("MultiPoint") => points.extend(items("coordinates").map(point)),
        Some(shape) => shapes.push(shape.to_owned()),
        None if geometry.is_null() => {}
        None => shapes.push(plain(geometry)),
    }
}
