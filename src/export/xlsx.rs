//! XLSX workbooks. Text is always written as text, so nothing in it can run as a formula.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::cite::Item;
use super::table::{self, Cell};
use super::{Dataset, Entry};
use crate::record::column::{CONTINUED, NOTES_SHEET};

/// A cell holds 32,767 UTF-16 units, which this many bytes of UTF-8 never exceed.
pub const CELL_BYTES: usize = 32_000;

pub fn write(
    records: impl Iterator<Item = io::Result<Entry>>,
    about: &Dataset,
    out: &mut dyn Write,
) -> io::Result<()> {
    let headings = table::headings(about);
    let mut book = Book::new(&headings).map_err(io_error)?;
    for entry in records {
        book.row(table::row(&entry?, about)?).map_err(io_error)?;
    }
    let citation = Item::dataset(about).text();
    let notes = [
        ("Cite as", Some(citation.as_str())),
        ("Licence", about.licence.as_deref()),
    ];
    let notes = notes
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)));
    let bytes = book.finish(notes, &headings, &about.changed_at);
    out.write_all(&bytes.map_err(io_error)?)
}

pub struct Book {
    workbook: Workbook,
    records: Worksheet,
    rows: u32,
}

impl Book {
    pub fn new(headings: &[String]) -> Result<Self, XlsxError> {
        let mut workbook = Workbook::new();
        let mut records = workbook.new_worksheet_with_constant_memory()?;
        records.set_name("Records")?.set_freeze_panes(1, 1)?;
        let (bold, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
        for (column, heading) in (0..=u16::MAX).zip(headings) {
            let is_long =
                ["rules", "content", "source", "game_description"].contains(&heading.as_str());
            records.set_column_width(column, if is_long { 60 } else { 22 })?;
            // Left to itself, a spreadsheet makes a day of 1850-10 and the number 7 of 007.
            if ["id", "date"].contains(&heading.as_str()) {
                records.set_column_format(column, &text)?;
            }
            records.write_string_with_format(0, column, heading, &bold)?;
        }
        Ok(Self {
            workbook,
            records,
            rows: 1,
        })
    }

    /// A text too long for its cell goes on in the rows below, which an import joins up again.
    pub fn row<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> Result<(), XlsxError> {
        let cells = (0..=u16::MAX).zip(cells).collect();
        with_temporary_file(|| self.write_rows(cells))
    }

    fn write_rows(&mut self, mut cells: Vec<(u16, Cell)>) -> Result<(), XlsxError> {
        while !cells.is_empty() {
            let mut left_over = Vec::new();
            for (column, cell) in cells {
                match cell {
                    Cell::Empty => continue,
                    Cell::Number(number) => self.records.write_number(self.rows, column, number)?,
                    Cell::Date(date) => self.records.write_string(self.rows, column, date)?,
                    Cell::Text(text) => {
                        let (piece, rest) = text.split_at(text.floor_char_boundary(CELL_BYTES));
                        left_over.extend(
                            (!rest.is_empty())
                                .then(|| (column, Cell::Text(rest.to_owned().into()))),
                        );
                        self.records.write_string(self.rows, column, piece)?
                    }
                };
            }
            if !left_over.is_empty() {
                left_over.insert(0, (0, Cell::Text(CONTINUED.into())));
            }
            cells = left_over;
            self.rows += 1;
        }
        Ok(())
    }

    /// `made` is the time that the workbook states, so that the same records give the same bytes.
    pub fn finish<'a>(
        mut self,
        notes: impl Iterator<Item = (&'a str, &'a str)>,
        headings: &'a [String],
        made: &str,
    ) -> Result<Vec<u8>, XlsxError> {
        self.workbook.push_worksheet(self.records);
        let sheet = self
            .workbook
            .add_worksheet()
            .set_name(NOTES_SHEET)?
            .set_column_width(0, 22)?
            .set_column_width(1, 110)?;
        let columns = headings
            .iter()
            .map(|heading| (heading.as_str(), table::meaning(heading)));
        for (row, (label, text)) in (0..).zip(notes.chain([("", "")]).chain(columns)) {
            sheet.write_string(row, 0, label)?.write_string(
                row,
                1,
                &text[..text.floor_char_boundary(CELL_BYTES)],
            )?;
        }
        if let Ok(made) = ExcelDateTime::parse_from_str(made) {
            self.workbook
                .set_properties(&DocProperties::new().set_creation_datetime(&made));
        }
        with_temporary_file(|| self.workbook.save_to_buffer())
    }
}

/// The library gathers rows in a temporary file, and panics when it cannot write to it.
fn with_temporary_file<T>(work: impl FnOnce() -> Result<T, XlsxError>) -> Result<T, XlsxError> {
    const SYSTEM_ERROR: &str = ": Os { code: ";
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let words = panic.to_string();
            if !(words.contains("rust_xlsxwriter") && words.contains(SYSTEM_ERROR)) {
                usual(panic);
            }
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        match panic.downcast_ref::<String>() {
            Some(words) if words.contains(SYSTEM_ERROR) => {
                Err(XlsxError::IoError(io::Error::other(format!(
                    "The disk is full or failing at {}, where a workbook is put together. Free some space and try again.",
                    std::env::temp_dir().display()
                ))))
            }
            _ => panic::resume_unwind(panic),
        }
    })
}

pub fn io_error(error: XlsxError) -> io::Error {
    match error {
        XlsxError::IoError(error) | XlsxError::ZipError(zip::result::ZipError::Io(error)) => error,
        other => io::Error::other(other),
    }
}
