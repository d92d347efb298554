//! The keys of all a file's records, which stand for a sheet's header.

use std::collections::HashMap;

use super::feature::{GEOMETRY, ID};
use super::members::{Members, member, written};
use crate::import::layout::{self, ColumnReading};
use crate::import::sheet::MAX_COLUMNS;
use crate::record::column::Column;
use crate::record::{Field, one_line};

/// Keys of an export that hold no column.
pub fn is_apart(key: &str, text: &str) -> bool {
    match key {
        "warnings" => text.starts_with('['),
        "provenance" | "extra" => text.starts_with('{'),
        "confidence_text" => text.starts_with(['"', 'n']),
        "astronomical_first_year" | "astronomical_last_year" => true,
        _ => false,
    }
}

#[derive(Default)]
pub struct Survey {
    pub positions: HashMap<String, usize>,
    readings: Vec<ColumnReading>,
    pub records: usize,
    has_provenance: bool,
    /// How many features have the id that counting from 0, and from 1, would give them.
    counted: [usize; 2],
    has_geometry: bool,
}

impl Survey {
    pub fn add(&mut self, record: &Members) {
        let provenance = member(record, "provenance");
        self.has_provenance |=
            provenance.is_some_and(|text| text.starts_with('{') && text.contains("\"revision\""));
        let id = member(record, ID).and_then(|id| id.trim_matches('"').parse::<usize>().ok());
        for (first, count) in self.counted.iter_mut().enumerate() {
            *count += usize::from(id == Some(first + self.records));
        }
        self.records += 1;
        self.has_geometry |= member(record, GEOMETRY).is_some_and(|text| text != "null");
        for (key, text) in record.iter().filter(|(key, text)| !is_apart(key, text)) {
            if !self.positions.contains_key(key) && self.readings.len() <= MAX_COLUMNS {
                self.positions.insert(key.clone(), self.readings.len());
                self.readings
                    .extend(layout::by_heading(&[one_line(key)], true));
            }
            if let Some(&index) = self
                .positions
                .get(key)
                .filter(|&&index| self.readings[index].wants_samples())
            {
                self.readings[index].sample(&written(text));
            }
        }
    }

    pub fn is_export(&self) -> bool {
        self.has_provenance || self.positions.keys().any(|key| Column::is_provenance(key))
    }

    pub fn readings(&self) -> Vec<ColumnReading> {
        let headings: Vec<String> = self
            .readings
            .iter()
            .map(|own| own.heading.clone())
            .collect();
        let mut readings = layout::by_heading(&headings, self.is_export());
        for (reading, surveyed) in readings.iter_mut().zip(&self.readings) {
            // Each record may spell a key in its own way.
            reading.is_twin = false;
            reading.samples.clone_from(&surveyed.samples);
            // Beside a geometry, `points` is as likely to count those of a board.
            let is_count = reading
                .samples
                .iter()
                .all(|value| value.parse::<f64>().is_ok());
            if self.has_geometry
                && is_count
                && reading.column == Column::Coordinates
                && !self.is_export()
            {
                reading.column = Column::own(&reading.title);
            }
        }
        if let Some(&index) = self.positions.get(GEOMETRY) {
            readings[index].column = Column::Coordinates;
        }
        if let Some(&index) = self.positions.get(ID) {
            readings[index].column = if self.are_ids_counted() {
                Column::Skipped
            } else {
                Column::Field(Field::Id)
            };
        }
        readings
    }

    /// A GIS numbers the features afresh in every file, so such numbers would be other records' next time.
    pub fn are_ids_counted(&self) -> bool {
        self.counted[0] == self.records || (self.records > 1 && self.counted[1] == self.records)
    }
}
