//! The row of headings, and what each column under it holds.

use super::{MAX_COLUMNS, Row};
use crate::import::Batch;
use crate::import::message::excerpt;
use crate::record::column::Column;
use crate::record::guard::Guard;
use crate::record::{Field, heading_key, one_line};

const REQUIRED: [Field; 2] = [Field::Id, Field::Game];

pub struct Header {
    pub place: String,
    headings: Vec<String>,
    columns: Vec<Column>,
    /// Columns that have the very heading of a field that an earlier column holds.
    twins: Vec<usize>,
    /// Only in a sheet that we wrote.
    pub guard: Option<Guard>,
}

impl Header {
    pub fn new(row: &Row) -> Self {
        let guard = super::guard::of(&row.cells);
        let cells = row.cells.iter().take(MAX_COLUMNS + 1);
        let headings: Vec<String> = cells
            .map(|cell| one_line(guard.and_then(|guard| guard.behind(cell)).unwrap_or(cell)))
            .collect();
        let meant: Vec<Column> = headings
            .iter()
            .map(|heading| Column::recognise(heading))
            .collect();
        let mut header = Self {
            place: row.place.clone(),
            headings,
            columns: Vec::new(),
            twins: Vec::new(),
            guard,
        };
        // Of `Rules` and `Description`, the one with the field's own name is the field, and the other is kept beside it.
        let keys: Vec<String> = header
            .headings
            .iter()
            .map(|heading| heading_key(heading))
            .collect();
        for (index, (column, key)) in meant.iter().zip(&keys).enumerate() {
            let outranked = matches!(column, Column::Field(field) if !matches!(field, Field::Extra(_)) && {
                let name = heading_key(field.name());
                name != *key && keys.contains(&name)
            });
            let taken = *column != Column::Provenance && header.columns.contains(column);
            if taken
                && !matches!(column, Column::Field(Field::Extra(_)))
                && keys.iter().take(index).any(|other| other == key)
            {
                header.twins.push(index);
            }
            let own = |heading| Column::Field(Field::Extra(heading));
            let column = match header.heading(index) {
                "" => own(header.title(index)),
                heading
                    if taken
                        && header
                            .headings
                            .iter()
                            .take(index)
                            .any(|other| other == heading) =>
                {
                    own(format!("{heading} ({})", letter(index)))
                }
                heading if taken || outranked => own(heading.to_owned()),
                _ => column.clone(),
            };
            header.columns.push(column);
        }
        header
    }

    /// Whether the row has every heading that a sheet needs.
    pub fn is_complete(&self) -> bool {
        // A portal page that is run together with tabs has the labels Id and Game too.
        (self.missing().is_empty() || super::reviews::recognise(self))
            && !self
                .headings
                .iter()
                .any(|heading| heading.starts_with("DLP.Evidence."))
    }

    /// Whether the row was probably meant as a header.
    pub fn is_likely(&self) -> bool {
        self.columns
            .iter()
            .filter(|column| !matches!(column, Column::Field(Field::Extra(_))))
            .count()
            >= 2
    }

    fn missing(&self) -> Vec<Field> {
        REQUIRED
            .into_iter()
            .filter(|field| !self.columns.contains(&Column::Field(field.clone())))
            .collect()
    }

    /// Reports the header's faults, and says whether its rows can be read.
    pub fn check(&self, batch: &mut Batch) -> bool {
        if self.width() > MAX_COLUMNS {
            batch.error(&self.place, format!("The sheet is past the limit of {MAX_COLUMNS} columns. Remove those that you do not need."));
            return false;
        }
        for &index in &self.twins {
            let text = format!(
                "Two columns are headed {}, so it is not clear which one counts. Rename or remove one.",
                excerpt(self.heading(index))
            );
            batch.error(format!("{}, column {}", self.place, letter(index)), text);
        }
        for field in self.missing() {
            let headings = excerpt(&self.headings.join(", "));
            batch.error(&self.place, format!("The header {headings} has no column “{}”. Every record needs an id and a game: add that column, or rename the one that holds it.", field.name()));
        }
        self.missing().is_empty()
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    /// The width without the empty headings that a separator at the end of the line makes.
    pub fn named_width(&self) -> usize {
        self.headings
            .iter()
            .rposition(|heading| !heading.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub fn heading(&self, index: usize) -> &str {
        self.headings.get(index).map_or("", String::as_str)
    }

    pub fn position(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|other| other == heading)
    }

    /// The heading, or else “column F”.
    pub fn title(&self, index: usize) -> String {
        match self.heading(index) {
            "" => format!("column {}", letter(index)),
            heading => heading.to_owned(),
        }
    }

    pub fn column(&self, index: usize) -> Column {
        self.columns
            .get(index)
            .cloned()
            .unwrap_or_else(|| Column::Field(Field::Extra(self.title(index))))
    }

    pub fn text<'a>(&self, row: &'a Row, index: usize) -> &'a str {
        row.cells.get(index).map_or("", String::as_str)
    }

    /// The column that a row's field comes from.
    pub fn find(&self, field: &Field, row: &Row) -> Option<usize> {
        let parts: &[Column] = match field {
            Field::Location => &[Column::Coordinates, Column::Latitude, Column::Longitude],
            Field::Date => &[Column::Start, Column::End],
            _ => &[],
        };
        let position = |wanted: &Column| self.columns.iter().position(|column| column == wanted);
        let whole = position(&Column::Field(field.clone()));
        // Beside coordinates of their own, the location is only a name.
        let names_only = |index: &usize| {
            *field == Field::Location && !self.text(row, *index).contains(char::is_numeric)
        };
        let mut filled = whole
            .filter(|index| !names_only(index))
            .into_iter()
            .chain(parts.iter().filter_map(position));
        filled
            .find(|&index| !self.text(row, index).trim().is_empty())
            .or(whole)
    }

    /// “row 12, column D (Date)”.
    pub fn locate(&self, row: &Row, index: usize) -> String {
        match self.heading(index) {
            "" => format!("{}, column {}", row.place, letter(index)),
            heading => format!(
                "{}, column {} ({})",
                row.place,
                letter(index),
                &heading[..heading.floor_char_boundary(60)]
            ),
        }
    }

    /// Files that were joined end to end each bring their header.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.cells
            .iter()
            .map(|cell| cell.trim_start_matches('\u{feff}').trim())
            .eq(self.headings.iter().map(String::as_str))
    }
}

/// A column as a spreadsheet names it.
pub fn letter(index: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(
        u16::try_from(index).unwrap_or(u16::MAX).min(16_383),
    )
}
