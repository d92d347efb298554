//! A record from its cells, where the location and the date may be spread over several columns.

use std::collections::HashMap;

use itertools::Itertools;

use super::batch::Found;
use super::message::excerpt;
use crate::record::column::Column;
use crate::record::{Date, Field, Fields, Place, Point, Warning, one_line};

/// Degrees within which two points are one, allowing for a spreadsheet's rounding.
const SAME_POINT: f64 = 1e-4;

#[derive(Default)]
pub struct Cells {
    fields: Fields,
    parts: HashMap<Column, String>,
    /// The cells come from an export of ours, where the parts only repeat the location and the date.
    exported: bool,
    warnings: Vec<Warning>,
    notices: Vec<Warning>,
}

impl Cells {
    pub fn set(&mut self, column: Column, text: String) {
        match column {
            Column::Field(field) => drop(self.fields.insert(field, text)),
            Column::Provenance => self.exported = true,
            part => drop(self.parts.insert(part, text.trim().to_owned())),
        }
    }

    pub fn has(&self, column: &Column) -> bool {
        match column {
            Column::Field(field) => self.fields.contains_key(field),
            part => self.parts.contains_key(part),
        }
    }

    pub fn into_found(mut self) -> Found {
        if [
            Column::Region,
            Column::Coordinates,
            Column::Latitude,
            Column::Longitude,
        ]
        .iter()
        .any(|part| self.has(part))
        {
            self.gather_location();
        }
        if self.has(&Column::Start) || self.has(&Column::End) {
            self.gather_date();
        }
        Found {
            fields: self.fields,
            warnings: self.warnings,
            notices: self.notices,
            ..Found::default()
        }
    }

    pub fn warn(&mut self, field: Field, message: String) {
        self.warnings.push(Warning { field, message });
    }

    fn notice(&mut self, field: Field, message: String) {
        self.notices.push(Warning { field, message });
    }

    fn take(&mut self, part: &Column) -> String {
        self.parts.remove(part).unwrap_or_default()
    }

    fn gather_location(&mut self) {
        let location = self.fields.remove(&Field::Location).unwrap_or_default();
        let known = Place::parse(&location);
        let (latitude, longitude) = (self.take(&Column::Latitude), self.take(&Column::Longitude));
        let mut pair = [&latitude, &longitude]
            .into_iter()
            .filter(|cell| !cell.is_empty())
            .map(|cell| in_plain_decimals(cell))
            .join(", ");
        let read = Place::parse(&pair);
        if !read.regions.is_empty() || read.points.len() > 1 {
            let message = format!(
                "the latitude and longitude {} are not a point. They are kept as text, in columns of their own.",
                excerpt(&pair)
            );
            self.warn(Field::Location, message);
            self.fields.extend([
                (Field::Extra("latitude".into()), latitude),
                (Field::Extra("longitude".into()), longitude),
            ]);
            pair.clear();
        }
        let coordinates = self.take(&Column::Coordinates);
        if let Some(words) = Place::parse(&coordinates).regions.first() {
            let message = format!(
                "the coordinates {} are not a point. They are kept as the name of a region.",
                excerpt(words)
            );
            self.warn(Field::Location, message);
        }
        let mut lines = vec![location];
        for part in [self.take(&Column::Region), coordinates, pair] {
            let place = Place::parse(&part);
            let is_known = |point: &Point| {
                known.points.iter().any(|other| {
                    (other.lat - point.lat)
                        .abs()
                        .max((other.lon - point.lon).abs())
                        < SAME_POINT
                })
            };
            if place.faults.is_empty()
                && place.points.iter().all(is_known)
                && place
                    .regions
                    .iter()
                    .all(|region| known.regions.contains(region))
            {
                continue;
            }
            if self.exported && !known.points.is_empty() && place.regions.is_empty() {
                let message = format!(
                    "{} disagrees with the location, and was passed over. To move the record, change its location.",
                    excerpt(&part)
                );
                self.notice(Field::Location, message);
            } else {
                lines.push(part);
            }
        }
        self.fields
            .insert(Field::Location, lines.join("\n").trim().to_owned());
    }

    fn gather_date(&mut self) {
        let (start, end) = (self.take(&Column::Start), self.take(&Column::End));
        let range = if start == end {
            start.clone()
        } else {
            format!("{start} - {end}").trim().to_owned()
        };
        let date = self.fields.entry(Field::Date).or_default();
        if date.trim().is_empty() {
            *date = range;
            return;
        }
        let ends = |text: &str| {
            let (date, _) = Date::parse(one_line(text));
            (date.start, date.end)
        };
        let given = ends(date);
        let repeated = [(&start, &given.0), (&end, &given.1)]
            .iter()
            .all(|(cell, edtf)| cell.is_empty() || Some(*cell) == edtf.as_ref());
        if repeated || (given != (None, None) && given == ends(&range)) {
            return;
        }
        if self.exported {
            let message = format!(
                "the start and end {} disagree with the date, and were passed over. To redate the record, change its date.",
                excerpt(&range)
            );
            self.notice(Field::Date, message);
        } else {
            self.fields.extend([
                (Field::Extra("start date".into()), start),
                (Field::Extra("end date".into()), end),
            ]);
        }
    }
}

/// Alone in its cell, a number's comma can only be the decimal mark, and its `e` an exponent.
fn in_plain_decimals(cell: &str) -> String {
    let cell = if cell.contains('.') {
        cell.to_owned()
    } else {
        cell.replace(',', ".")
    };
    match cell.parse::<f64>() {
        Ok(number) if cell.contains(['e', 'E']) && number.abs() < 1000.0 => format!("{number:.7}"),
        _ => cell,
    }
}
