//! How each column of a sheet, or each key of a JSON file, is read.

mod choices;
mod guess;
mod ids;
mod report;

use itertools::Itertools;

pub use self::choices::{Choices, Mapping};
pub(super) use self::guess::{by_heading, is_era};
pub(super) use self::ids::MadeIds;
pub(super) use self::report::is_ours;
use super::Batch;
use super::message::excerpt;
use super::sheet::letter;
use crate::record::Field;
use crate::record::column::Column;

/// So many different values of a column are looked at.
const SAMPLES: usize = 8;
const SAMPLE_CHARS: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub file: String,
    /// The sheet of a workbook, or the member of a zip.
    pub part: String,
    /// The same for the same headings, in any order or case.
    pub key: String,
    pub readings: Vec<ColumnReading>,
    /// What a person chose, now or at an earlier import.
    pub mapping: Mapping,
    pub is_remembered: bool,
    /// No choice applies to an export of ours.
    pub is_export: bool,
    /// The game of every row, where no column holds it.
    pub game: Option<String>,
    /// The columns in the order in which their texts are joined: the chosen ones first.
    pub(super) order: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct ColumnReading {
    /// As the file has it, perhaps empty or repeated.
    pub heading: String,
    /// The heading, or else “column F” or “note (G)”.
    pub title: String,
    pub column: Column,
    /// What it would hold, if another column did not.
    pub(super) outranked: Option<Column>,
    /// It is outranked by a column with the very same heading.
    pub(super) is_twin: bool,
    /// Its first few different values.
    pub samples: Vec<String>,
}

impl ColumnReading {
    pub(super) fn wants_samples(&self) -> bool {
        self.samples.len() < SAMPLES
    }

    pub(super) fn sample(&mut self, text: &str) {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(SAMPLE_CHARS)];
        let is_new = !text.is_empty() && self.samples.iter().all(|other| other != text);
        if is_new && self.wants_samples() {
            self.samples.push(text.to_owned());
        }
    }

    /// A separator at the end of each line makes a column with nothing in it.
    pub fn is_void(&self) -> bool {
        self.heading.is_empty() && self.samples.is_empty()
    }

    fn read_as(&mut self, column: &Column) {
        (self.outranked, self.is_twin) = (None, false);
        self.column = match column {
            // A column that is own already may have lost the mark `extra:` from its heading.
            own if own.is_own() && self.column.is_own() => return,
            own if own.is_own() => Column::own(&self.title),
            column => column.clone(),
        };
    }
}

impl Layout {
    pub(super) fn chosen(readings: Vec<ColumnReading>, is_export: bool, choices: &Choices) -> Self {
        let mut layout = Self {
            key: choices::key(&readings),
            order: (0..readings.len()).collect(),
            readings,
            is_export,
            ..Self::default()
        };
        if !is_export {
            choices.apply(&mut layout);
        }
        layout
    }

    /// Applies the person's choices, goes by the values too, and reports the faults. There is no layout if records cannot be read by it.
    pub(super) fn settle(
        readings: Vec<ColumnReading>,
        is_export: bool,
        place: &str,
        batch: &mut Batch,
    ) -> Option<Self> {
        if let Some(what) = report::holding(&readings) {
            batch.error(place, format!("This is {what} that Ludarium wrote, which holds no records. To bring verdicts in, fill in a review file."));
            return None;
        }
        let mut layout = Self::chosen(readings, is_export, &batch.choices);
        (layout.file, layout.part) = batch.whereabouts();
        if !is_export {
            guess::by_values(&mut layout);
            layout.warn(place, batch);
        }
        for (index, twin) in layout.shown().filter(|(_, own)| own.is_twin) {
            let text = format!(
                "Two columns are headed {}, so it is not clear which one counts. Rename one, or say what this one is (--column \"{}=own\").",
                excerpt(&twin.heading),
                twin.title
            );
            batch.error(format!("{place}, column {}", letter(index)), text);
        }
        let faults = layout.faults();
        batch.layouts.push(layout.clone());
        faults.iter().for_each(|fault| batch.error(place, fault));
        faults.is_empty().then_some(layout)
    }

    pub fn has(&self, column: &Column) -> bool {
        self.readings.iter().any(|own| own.column == *column)
    }

    pub fn makes_ids(&self) -> bool {
        !self.has(&Column::Field(Field::Id))
    }

    pub fn lacks_game(&self) -> bool {
        !self.has(&Column::Field(Field::Game))
    }

    /// The columns that a person should see, each with its index.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &ColumnReading)> {
        let all = self.readings.iter().enumerate();
        all.filter(|(_, own)| !own.is_void() && own.column != Column::Provenance)
    }

    /// Such as “Id”, “Find spot”.
    pub fn titles(&self) -> String {
        const LISTED: usize = 60;
        let mut titles = self.shown().map(|(_, own)| excerpt(&own.title));
        let listed = titles.by_ref().take(LISTED).join(", ");
        match titles.count() {
            0 => listed,
            more => format!("{listed} and {more} more"),
        }
    }

    fn is_chosen(&self, reading: &ColumnReading) -> bool {
        self.mapping.iter().any(|(own, _)| *own == reading.title)
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let columns = self.readings.iter().map(|own| &own.column);
        for column in columns.filter(|column| column.is_of_record()).unique() {
            let sharing = self.readings.iter().filter(|own| own.column == *column);
            let sharing = sharing.map(|own| excerpt(&own.title)).collect_vec();
            if sharing.len() > column.most_columns() {
                faults.push(format!(
                    "The columns {} cannot all be read as {}. Choose one, and keep the others as your own.",
                    sharing.join(" and "),
                    column.name()
                ));
            }
        }
        if self.is_export && (self.makes_ids() || self.lacks_game()) {
            faults.push(
                "This export of Ludarium has lost its column “id” or “game”. Put it back."
                    .to_owned(),
            );
        } else if self.lacks_game() && self.game.is_none() {
            let missing = if self.makes_ids() {
                "no column “game”, which every record needs, and no column “id”, for which ids can be made"
            } else {
                "no column “game”, which every record needs"
            };
            faults.push(format!(
                "The header has {missing}. Choose the column that holds the game (--column \"HEADING=game\"), or name one game for all rows (--game NAME). The headings are {}.",
                self.titles()
            ));
        }
        faults
    }

    fn warn(&self, place: &str, batch: &mut Batch) {
        if self.makes_ids() && (self.game.is_some() || !self.lacks_game()) {
            batch.warning(place, "No column holds an id, so each record gets one that is made from its row's text. Sorting or importing the sheet again is safe, but a row that you edit will arrive as a new record. To avoid that, choose a column that tells the rows apart (--column \"HEADING=id\"), or import once and go on in an export of the records.");
        }
        for doubt in guess::unused(self) {
            batch.warning(place, doubt);
        }
    }
}
