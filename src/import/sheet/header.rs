//! The row of headings, and what each column under it holds.

use super::{MAX_COLUMNS, Row};
use crate::import::layout::{self, Choices, ColumnReading, Layout};
use crate::record::column::Column;
use crate::record::guard::Guard;
use crate::record::{Field, one_line};

#[derive(Clone)]
pub struct Header {
    pub place: String,
    headings: Vec<String>,
    readings: Vec<ColumnReading>,
    pub is_export: bool,
    /// Its writer puts every text in quotation marks.
    pub quotes_text: bool,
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
        let is_export = layout::is_ours(&headings);
        Self {
            place: row.place.clone(),
            readings: layout::by_heading(&headings, is_export),
            headings,
            is_export,
            quotes_text: row.quoted.last() == Some(&true),
            guard,
        }
    }

    pub fn readings(&self) -> &[ColumnReading] {
        &self.readings
    }

    /// With empty headings up to a width.
    pub fn widened(&self, width: usize) -> Self {
        let mut header = self.clone();
        if width > self.width() {
            header.headings.resize(width, String::new());
            header.readings = layout::by_heading(&header.headings, self.is_export);
        }
        header
    }

    /// With the meanings that a person gave, before any row is looked at.
    pub fn as_chosen(&self, choices: &Choices) -> Self {
        self.read_as(&Layout::chosen(
            self.readings.clone(),
            self.is_export,
            choices,
        ))
    }

    /// With the meanings that were settled.
    pub fn read_as(&self, layout: &Layout) -> Self {
        Self {
            readings: layout.readings.clone(),
            ..self.clone()
        }
    }

    /// Whether the row has headings that only a sheet has.
    pub fn is_complete(&self) -> bool {
        let has = |field| self.index_of(&Column::Field(field)).is_some();
        // A portal page that is run together with tabs has the labels Id and Game too.
        ((has(Field::Id) && has(Field::Game)) || super::reviews::recognise(self))
            && !self
                .headings
                .iter()
                .any(|heading| heading.starts_with("DLP.Evidence."))
    }

    /// Whether the row was probably meant as a header.
    pub fn is_likely(&self) -> bool {
        self.readings
            .iter()
            .filter(|own| !own.column.is_own())
            .count()
            >= 2
    }

    pub fn index_of(&self, column: &Column) -> Option<usize> {
        self.readings.iter().position(|own| own.column == *column)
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
        self.readings
            .get(index)
            .map(|own| own.column.clone())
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
        let position = |wanted: &Column| self.index_of(wanted);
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
