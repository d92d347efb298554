//! Where curators have put the names of regions.

use diesel::prelude::*;

use super::{Db, Result, undoings};
use crate::gazetteer::Placing;
use crate::record::Point;

diesel::table! {
    placings (id) {
        id -> Integer,
        change_id -> Integer,
        name -> Text,
        lat -> Nullable<Double>,
        lon -> Nullable<Double>,
        known_name -> Nullable<Text>,
    }
}

type Row = (i32, i32, String, Option<f64>, Option<f64>, Option<String>);

pub fn append(db: &mut Db, name: &str, placing: &Placing) -> Result<()> {
    diesel::insert_into(placings::table)
        .values((
            placings::change_id.eq(placing.change),
            placings::name.eq(name),
            placings::lat.eq(placing.point.map(|point| point.lat)),
            placings::lon.eq(placing.point.map(|point| point.lon)),
            placings::known_name.eq(&placing.like),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first, each with its name, whether or not it was undone.
pub fn all(db: &mut Db) -> Result<Vec<(String, Placing)>> {
    let rows: Vec<Row> = placings::table.order(placings::id).load(db)?;
    let read = |(_, change, name, lat, lon, like): Row| {
        let point = lat.zip(lon).map(|(lat, lon)| Point { lat, lon });
        (
            name,
            Placing {
                point,
                like,
                change,
            },
        )
    };
    Ok(rows.into_iter().map(read).collect())
}

/// Those that stood after a change.
pub fn standing(db: &mut Db, as_of: i32) -> Result<Vec<(String, Placing)>> {
    let (undone, mut all) = (undoings::undone(db, as_of)?, all(db)?);
    all.retain(|(_, own)| own.change <= as_of && !undone.contains_key(&own.change));
    Ok(all)
}
