//! The record in one object.

use itertools::Itertools;

use super::feature::{self, GEOMETRY, ID};
use super::keys;
use super::members::{Members, member, members, parsed, written};
use super::survey::{Survey, is_apart};
use crate::import::batch::Found;
use crate::import::cells::Cells;
use crate::import::{Batch, Exported, Layout};
use crate::record::column::Column;
use crate::record::{Field, percentage};

/// What holds for all the records of a file.
pub struct Reader<'a> {
    pub survey: &'a Survey,
    pub layout: &'a Layout,
    /// The coordinates' system, unless it is WGS 84.
    pub system: Option<String>,
}

impl Reader<'_> {
    pub fn read(&self, outer: Members, original: &str, place: &str, batch: &mut Batch) {
        let system = feature::other_system(&outer).or_else(|| self.system.clone());
        let record = feature::flattened(outer);
        let mut given = vec![None; self.layout.readings.len()];
        for (key, text) in record.iter().filter(|(key, text)| !is_apart(key, text)) {
            if let Some(&index) = self.survey.positions.get(key) {
                given[index] = Some(*text);
            }
        }
        let mut cells = Cells::new(self.layout.is_export);
        let mut taken = (self.layout.readings.iter().zip(&given))
            .filter_map(|(own, text)| text.map(|_| &own.column))
            .collect_vec();
        for &index in &self.layout.order {
            let (reading, Some(text)) = (&self.layout.readings[index], given[index]) else {
                continue;
            };
            // One record may say `year` where the others say `date`.
            let free = reading
                .outranked
                .as_ref()
                .filter(|column| !taken.contains(column));
            taken.extend(free);
            match free.unwrap_or(&reading.column) {
                Column::Coordinates if reading.heading == GEOMETRY => {
                    feature::set_geometry(text, system.as_deref(), &mut cells);
                }
                Column::Field(Field::Confidence) => {
                    cells.set(Column::Field(Field::Confidence), confidence(&record, text));
                }
                column => keys::set(column, text, &mut cells),
            }
        }
        if !cells.has(&Column::Field(Field::Confidence))
            && let Some(text) =
                member(&record, "confidence_text").filter(|text| text.starts_with('"'))
        {
            cells.set(Column::Field(Field::Confidence), written(text));
        }
        let own = member(&record, "extra")
            .and_then(members)
            .unwrap_or_default()
            .0;
        for (heading, text) in &own {
            cells.set(Column::own(heading), written(text));
        }
        self.complete(&given, &own, &mut cells, batch);
        let provenance = member(&record, "provenance").map(parsed);
        let found = Found {
            exported: provenance.and_then(|given| {
                Exported::read(|key| given.get(key).map(keys::plain).unwrap_or_default())
            }),
            place: place.to_owned(),
            original: self.original(original, &record),
            ..cells.into_found()
        };
        batch.add(found, |_| None);
    }

    fn complete(
        &self,
        given: &[Option<&str>],
        own: &Members,
        cells: &mut Cells,
        batch: &mut Batch,
    ) {
        let mut texts = Vec::new();
        if self.layout.makes_ids() {
            texts.extend(
                given
                    .iter()
                    .map(|text| text.map(written).unwrap_or_default()),
            );
            if let Some(&index) = self
                .survey
                .positions
                .get(ID)
                .filter(|_| self.survey.are_ids_counted())
            {
                texts[index].clear();
            }
        }
        let columns = self
            .layout
            .readings
            .iter()
            .map(|own| own.heading.as_str())
            .zip(texts.iter().map(String::as_str));
        let own = own.iter().map(|(heading, text)| (heading.as_str(), *text));
        self.layout.complete(cells, columns.chain(own), batch);
    }

    /// It is shown to everyone, so what is left out is left out of it too.
    fn original(&self, whole: &str, record: &Members) -> String {
        let is_skipped = |key: &String| {
            self.survey
                .positions
                .get(key)
                .is_some_and(|&index| self.layout.readings[index].column == Column::Skipped)
        };
        if !record.iter().any(|(key, _)| is_skipped(key)) {
            return whole.to_owned();
        }
        let kept = record.iter().filter(|(key, _)| !is_skipped(key));
        kept.map(|(key, text)| format!("{key}: {}", written(text)))
            .join("\n")
    }
}

/// An export's text is the confidence as it was given, unless someone has since changed the number.
fn confidence(record: &Members, given: &str) -> String {
    let given = parsed(given);
    let text = member(record, "confidence_text")
        .filter(|text| text.starts_with('"'))
        .map(written);
    let text = text.filter(|text| given.as_f64().is_none() || given.as_f64() == percentage(text));
    text.unwrap_or_else(|| keys::plain(&given))
}
