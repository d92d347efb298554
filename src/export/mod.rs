//! Records and comparisons to any writer, one file a format.

pub mod comparison;
mod csv;
mod entry;
mod format;
mod json;
mod table;

use std::io::{self, Write};

pub use entry::{Dataset, Entry, Provenance};
pub use format::Format;

/// Writes the records as they come, in constant memory.
pub fn write(
    format: Format,
    records: impl Iterator<Item = io::Result<Entry>>,
    about: &Dataset,
    out: impl Write,
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(64 * 1024, out);
    match format {
        Format::Csv => csv::write(records, about, csv::Dialect::Faithful, &mut out),
        Format::SpreadsheetCsv => csv::write(records, about, csv::Dialect::Spreadsheet, &mut out),
        Format::Json => json::write_array(records, &mut out),
        Format::JsonLines => json::write_lines(records, &mut out),
    }?;
    out.flush()
}

/// An empty sheet with our headings.
pub fn template(format: Format) -> io::Result<Vec<u8>> {
    let mut sheet = Vec::new();
    write(format, std::iter::empty(), &Dataset::default(), &mut sheet)?;
    Ok(sheet)
}
