//! CSV as RFC 4180 has it, in UTF-8. Every CSV goes through this writer, so that no text runs as a formula.

use std::io::{self, Write};

use super::table::{self, Cell};
use super::{Dataset, Entry};
use crate::record::column::GUARD_HEADING;
use crate::record::guard::Guard;

pub fn write(
    records: impl Iterator<Item = io::Result<Entry>>,
    about: &Dataset,
    guard: Guard,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_marked = guard == Guard::Spreadsheet;
    let mut writer = Writer::new(out, guard)?;
    let headings = table::headings(about)
        .into_iter()
        .chain(is_marked.then(|| GUARD_HEADING.to_owned()));
    writer.row(headings.map(|heading| Cell::Text(heading.into())))?;
    for entry in records {
        writer.row(
            table::row(&entry?, about)?.chain(is_marked.then_some(Cell::Text("yes".into()))),
        )?;
    }
    writer.flush()
}

pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    guard: Guard,
    /// The csv crate writes a whole record much faster than its fields one by one.
    record: csv::ByteRecord,
    digits: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W, guard: Guard) -> io::Result<Self> {
        let mut quotes = csv::QuoteStyle::Necessary;
        if guard == Guard::Spreadsheet {
            // Excel needs this mark to read UTF-8.
            out.write_all("\u{feff}".as_bytes())?;
            // Quoted, a cell stays whole in a spreadsheet that splits at semicolons, so no formula can begin inside it.
            quotes = csv::QuoteStyle::NonNumeric;
        }
        let csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(quotes)
            .buffer_capacity(64 * 1024)
            .from_writer(out);
        Ok(Self {
            csv,
            guard,
            record: csv::ByteRecord::new(),
            digits: Vec::new(),
        })
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        self.record.clear();
        for cell in cells {
            match cell {
                Cell::Empty => self.record.push_field(b""),
                Cell::Number(number) => {
                    self.digits.clear();
                    // Most numbers are whole, and an integer is far quicker to write.
                    match number as u32 {
                        whole @ 1.. if f64::from(whole) == number => {
                            write!(self.digits, "{whole}")?;
                        }
                        _ => write!(self.digits, "{number}")?,
                    }
                    self.record.push_field(&self.digits);
                }
                Cell::Date(date) => self.record.push_field(date.as_bytes()),
                Cell::Text(text) if self.guard.is_needed_by(&text) => {
                    self.record.push_field(format!("'{text}").as_bytes());
                }
                Cell::Text(text) => self.record.push_field(text.as_bytes()),
            }
        }
        // The error's kind must survive: a closed pipe is not a fault.
        self.csv
            .write_byte_record(&self.record)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }
}
