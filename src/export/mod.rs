//! Records and comparisons to any writer, one file a format.

pub mod cite;
pub mod comparison;
mod csv;
mod entry;
mod experiment;
mod format;
mod geojson;
mod json;
mod package;
pub mod paper;
mod table;
mod template;
mod xlsx;

use std::io::{self, Write};

pub use entry::{Dataset, Entry, Provenance};
pub use format::Format;
pub use geojson::FeatureCollection;
pub use package::bundle;
pub use template::template;

use crate::compare::Comparison;
use crate::record::guard::Guard;

/// Writes the records as they come. Workbooks and packages gather them in temporary files.
/// Only a data package draws on the records' `comparisons`.
pub fn write(
    format: Format,
    records: impl Iterator<Item = io::Result<Entry>>,
    comparisons: impl Iterator<Item = io::Result<Comparison>>,
    about: &Dataset,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(64 * 1024, out);
    match format {
        Format::Csv => csv::write(records, about, Guard::Plain, &mut out),
        Format::SpreadsheetCsv => csv::write(records, about, Guard::Spreadsheet, &mut out),
        Format::Xlsx => xlsx::write(records, about, &mut out),
        Format::Json => json::write_array(records, &mut out),
        Format::JsonLines => json::write_lines(records, &mut out),
        Format::GeoJson => geojson::write(records, &mut out),
        Format::Package => package::write(records, comparisons, about, &mut out),
        Format::Bundle => Err(io::Error::other("a bundle needs its records' history too")),
    }?;
    out.flush()
}
