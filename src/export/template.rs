//! A sheet for scholars to fill in, with one made-up record to show each column's form.

use std::io::{self, Write};

use super::Format;
use super::csv::Writer;
use super::table::Cell;
use super::xlsx::{Book, io_error};
use crate::record::Field;
use crate::record::guard::Guard;

const ADVICE: &str = "Replace the example with your own records, one a row. Only id and game are required. Columns that you add are kept.";

/// The template as XLSX, or else as CSV.
pub fn template(format: Format) -> io::Result<Vec<u8>> {
    let headings: Vec<String> = Field::KNOWN
        .iter()
        .map(|field| field.name().to_owned())
        .collect();
    let example = Field::KNOWN
        .into_iter()
        .map(|field| Cell::Text(example(&field).into()));
    if format == Format::Xlsx {
        let mut book = Book::new(&headings).map_err(io_error)?;
        book.row(example).map_err(io_error)?;
        let notes = [("How to use it", ADVICE)].into_iter();
        return (book.finish(notes, &headings, "2000-01-01")).map_err(io_error);
    }
    // With this mark, Excel saves the sheet as UTF-8 again.
    let mut bytes = Vec::from("\u{feff}");
    let mut writer = Writer::new(&mut bytes as &mut dyn Write, Guard::Plain)?;
    writer.row(headings.iter().map(|heading| Cell::Text(heading.into())))?;
    writer.row(example)?;
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

fn example(field: &Field) -> &'static str {
    match field {
        Field::Id => "EXAMPLE.1",
        Field::Game => "Example Game",
        Field::Type => "Ethnography",
        Field::Location => "Example Region; 12.5, 76.25",
        Field::Date => "1900-1910",
        Field::Rules => {
            "This row is made up: replace it with your own. Two players. Each has nine pieces."
        }
        Field::Content => {
            "\"A made-up quotation, in which each of two players has nine pieces.\" Author 1900: 12."
        }
        Field::Confidence => "100",
        Field::Ages => "Child, Adult",
        Field::Genders => "All",
        Field::SocialStatus => "Non-Elite",
        Field::Spaces => "Outside, Public",
        Field::Source => "Author, A. 1900. A Made-Up Title. Place: Publisher.",
        Field::SourceUrls => "https://example.org/a-made-up-title",
        Field::GameAliases => "Another Name, A Third Name",
        _ => "",
    }
}
