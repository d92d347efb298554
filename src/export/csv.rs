//! CSV as RFC 4180 has it, in UTF-8.

use std::io::{self, Write};

use super::table::{self, Cell};
use super::{Dataset, Entry};
use crate::record::column::{GUARD_HEADING, needs_guard};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Every text exactly as it is.
    Faithful,
    /// With the byte-order mark that Excel needs, and an apostrophe before text that could run as a formula.
    Spreadsheet,
}

pub fn write(
    records: impl Iterator<Item = io::Result<Entry>>,
    about: &Dataset,
    dialect: Dialect,
    out: &mut impl Write,
) -> io::Result<()> {
    let guarded = dialect == Dialect::Spreadsheet;
    if guarded {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut writer = Writer::new(out, dialect);
    let headings = table::headings(about)
        .into_iter()
        .chain(guarded.then(|| GUARD_HEADING.to_owned()));
    writer.row(headings.map(|heading| Cell::Text(heading.into())))?;
    for entry in records {
        writer
            .row(table::row(&entry?, about)?.chain(guarded.then_some(Cell::Text("yes".into()))))?;
    }
    writer.flush()
}

pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    dialect: Dialect,
    /// The csv crate writes a whole record much faster than its fields one by one.
    record: csv::ByteRecord,
    digits: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W, dialect: Dialect) -> Self {
        // Quoted, a cell stays whole in a spreadsheet that splits at semicolons, so no formula can begin inside it.
        let quotes = if dialect == Dialect::Spreadsheet {
            csv::QuoteStyle::NonNumeric
        } else {
            csv::QuoteStyle::Necessary
        };
        let csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(quotes)
            .buffer_capacity(64 * 1024)
            .from_writer(out);
        Self {
            csv,
            dialect,
            record: csv::ByteRecord::new(),
            digits: Vec::new(),
        }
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
                Cell::Text(text)
                    if self.dialect == Dialect::Spreadsheet
                        && needs_guard(&text)
                        && !is_negative_number(&text) =>
                {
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

fn is_negative_number(text: &str) -> bool {
    text.strip_prefix('-').is_some_and(|digits| {
        digits
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    }) && text.parse::<f64>().is_ok()
}
