//! Pictures from a record's source.

use diesel::prelude::*;
use serde::Serialize;

use super::schema::{figure_removals, figures};
use super::{Db, Result, files};

#[derive(Clone, Debug, Queryable, Serialize)]
pub struct Figure {
    #[serde(rename = "number")]
    pub id: i32,
    pub change: i32,
    pub record: String,
    pub sha256: String,
    pub media_type: String,
    pub width: i32,
    pub height: i32,
    pub caption: String,
    pub credit: String,
}

#[derive(Insertable)]
#[diesel(table_name = figures)]
pub struct NewFigure<'a> {
    pub change_id: i32,
    pub record: &'a str,
    pub media_type: &'a str,
    pub width: i32,
    pub height: i32,
    pub caption: &'a str,
    pub credit: &'a str,
}

pub fn append(db: &mut Db, figure: &NewFigure, bytes: &[u8]) -> Result<Figure> {
    let hash = files::keep(db, bytes)?;
    Ok(diesel::insert_into(figures::table)
        .values((figure, figures::sha256.eq(hash)))
        .get_result(db)?)
}

/// Under a new number, since the old one stays removed in the history.
pub fn attach_again(db: &mut Db, removed: &Figure, change: i32) -> Result<()> {
    let figure = NewFigure {
        change_id: change,
        record: &removed.record,
        media_type: &removed.media_type,
        width: removed.width,
        height: removed.height,
        caption: &removed.caption,
        credit: &removed.credit,
    };
    diesel::insert_into(figures::table)
        .values((&figure, figures::sha256.eq(&removed.sha256)))
        .execute(db)?;
    Ok(())
}

/// The figures that a change attached or removed.
pub fn touched_by(db: &mut Db, change: i32) -> Result<Vec<Figure>> {
    Ok(figures::table
        .left_join(figure_removals::table)
        .filter(
            figures::change_id
                .eq(change)
                .or(figure_removals::change_id.nullable().eq(change)),
        )
        .select(figures::all_columns)
        .load(db)?)
}

pub fn remove(db: &mut Db, figure: i32, change: i32) -> Result<()> {
    diesel::insert_into(figure_removals::table)
        .values((
            figure_removals::figure_id.eq(figure),
            figure_removals::change_id.eq(change),
        ))
        .execute(db)?;
    Ok(())
}

/// Every figure that a record has had, oldest first, each with the change that removed it.
pub fn of_record(db: &mut Db, record: &str) -> Result<Vec<(Figure, Option<i32>)>> {
    Ok(figures::table
        .left_join(figure_removals::table)
        .filter(figures::record.eq(record))
        .order(figures::id)
        .select((figures::all_columns, figure_removals::change_id.nullable()))
        .load(db)?)
}

/// The id of the record that has, or had, a figure.
pub fn record_of(db: &mut Db, id: i32) -> Result<Option<String>> {
    Ok(figures::table
        .find(id)
        .select(figures::record)
        .first(db)
        .optional()?)
}
