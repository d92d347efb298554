//! A record from its cells, where the location and the date may be spread over several columns.

mod date;
mod location;

use std::collections::HashMap;

use itertools::Itertools;

use super::batch::Found;
use crate::record::column::Column;
use crate::record::{Field, Source, Warning, one_line};

#[derive(Default)]
pub struct Cells {
    found: Found,
    /// The texts of each part, of which several columns may hold one each.
    parts: HashMap<Column, Vec<String>>,
    /// The cells come from an export of ours, where the parts only repeat the location and the date.
    is_export: bool,
    /// The date's ends stand under the headings that our exports give them.
    pub has_our_ends: bool,
}

impl Cells {
    pub fn new(is_export: bool) -> Self {
        Self {
            is_export,
            ..Self::default()
        }
    }

    /// A second text for the same column is joined to the first.
    pub fn set(&mut self, column: Column, text: String) {
        match column {
            Column::Field(field) => self.add(field, text),
            Column::Provenance | Column::Skipped => {}
            part => self
                .parts
                .entry(part)
                .or_default()
                .push(text.trim().to_owned()),
        }
    }

    fn add(&mut self, field: Field, text: String) {
        let joint = match field {
            Field::Rules | Field::Content | Field::GameDescription => "\n\n",
            _ => "\n",
        };
        let held = self.found.fields.entry(field).or_default();
        if held.trim().is_empty() {
            *held = text;
        } else if !text.trim().is_empty() {
            *held = format!("{}{joint}{}", held.trim_end(), text.trim_start());
        }
    }

    pub fn has(&self, column: &Column) -> bool {
        match column {
            Column::Field(field) => self.found.fields.contains_key(field),
            part => self.parts.contains_key(part),
        }
    }

    pub fn into_found(mut self) -> Found {
        self.gather_location();
        self.gather_date();
        self.gather_source();
        // What is left qualifies a number that the sheet does not have.
        for (part, texts) in std::mem::take(&mut self.parts) {
            self.keep(part.name(), texts.join(" "));
        }
        self.found
    }

    /// A doubt that stays with the record.
    pub fn warn(&mut self, field: Field, message: String) {
        self.found.warnings.push(Warning { field, message });
    }

    /// A remark for whoever imports the file.
    pub fn notice(&mut self, field: Field, message: String) {
        self.found.notices.push(Warning { field, message });
    }

    /// Keeps a text that has no other place in a column of the scholar's own.
    fn keep(&mut self, heading: &str, text: String) {
        self.add(Field::Extra(heading.to_owned()), text);
    }

    fn take_all(&mut self, part: &Column) -> Vec<String> {
        self.parts.remove(part).unwrap_or_default()
    }

    fn take(&mut self, part: &Column) -> String {
        self.take_all(part)
            .iter()
            .filter(|text| !text.is_empty())
            .join("\n")
    }

    /// An author, a year and a title, each in its column, are one source.
    fn gather_source(&mut self) {
        if !self.has(&Column::SourcePart) {
            return;
        }
        let sentence = |part: String| {
            let stop = if part.ends_with(['.', '?', '!']) {
                ""
            } else {
                "."
            };
            format!("{}{stop}", one_line(&part))
        };
        let parts = self.take_all(&Column::SourcePart).into_iter();
        let text = parts
            .filter(|part| !part.is_empty())
            .map(sentence)
            .join(" ");
        self.add(Field::Source, Source::whole(&text, "").text);
    }
}
