//! The table as a workbook, as CSV, and as HTML for a word processor.

use std::io::{self, Write};
use std::str::FromStr;

use askama::Template;
use itertools::Itertools;
use rust_xlsxwriter::{Format as Style, FormatAlign, Workbook, XlsxError};

use super::{Entry, Table, Whose};
use crate::export::Format;
use crate::export::csv::Writer;
use crate::export::table::Cell;
use crate::export::xlsx::{CELL_BYTES, io_error};
use crate::record::guard::Guard;

#[derive(Clone, Copy, PartialEq)]
pub enum TableFormat {
    Html,
    /// A workbook, or one of the two kinds of CSV.
    Sheet(Format),
}

impl TableFormat {
    pub const ALL: [Self; 4] = [
        Self::Html,
        Self::Sheet(Format::Xlsx),
        Self::Sheet(Format::SpreadsheetCsv),
        Self::Sheet(Format::Csv),
    ];

    pub fn extension(self) -> &'static str {
        self.facts()[0]
    }

    pub fn content_type(self) -> &'static str {
        self.facts()[1]
    }

    pub fn label(self) -> &'static str {
        self.facts()[2]
    }

    fn facts(self) -> [&'static str; 3] {
        match self {
            Self::Html => [
                "html",
                "text/html; charset=utf-8",
                "HTML, for a word processor",
            ],
            Self::Sheet(own) => [own.extension(), own.content_type(), own.label()],
        }
    }

    pub fn write(self, table: &Table, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Html => Document { table }.write_into(out),
            Self::Sheet(Format::Xlsx) => out.write_all(&workbook(table).map_err(io_error)?),
            Self::Sheet(Format::SpreadsheetCsv) => csv(table, Guard::Spreadsheet, out),
            Self::Sheet(_) => csv(table, Guard::Plain, out),
        }
    }
}

/// Takes a name or an extension.
impl FromStr for TableFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let meant = match text.eq_ignore_ascii_case("html") {
            true => Some(Self::Html),
            false => text.parse().ok().map(Self::Sheet),
        };
        meant.filter(|own| Self::ALL.contains(own)).ok_or_else(|| {
            let known = Self::ALL.map(Self::extension).join(", ");
            format!("A table cannot be had as “{text}”. The formats are: {known}.")
        })
    }
}

#[derive(Template)]
#[template(path = "export/table.html")]
struct Document<'a> {
    table: &'a Table,
}

/// Values stand bare, so each column that rests on a reading has its basis beside it.
fn csv(table: &Table, guard: Guard, out: &mut dyn Write) -> io::Result<()> {
    type Part = (&'static str, fn(&Entry) -> &str);
    let parts: [Part; 3] = [
        ("", |entry| entry.value.as_str()),
        (": basis", |entry| entry.basis.as_str()),
        (": words", |entry| entry.words.as_str()),
    ];
    let mut columns = Vec::new();
    for (at, heading) in table.headings.iter().enumerate() {
        let is_overruled = (table.lines.iter()).any(|own| own.entries[at].whose == Whose::Scholar);
        let count = if heading.is_rule {
            3
        } else {
            1 + usize::from(is_overruled)
        };
        let own = parts[..count].iter();
        columns.extend(own.map(|&(part, text)| (format!("{}{part}", heading.key), at, text)));
    }
    let mut writer = Writer::new(out, guard)?;
    let headings = columns.iter().map(|(heading, ..)| heading.as_str());
    let headings = ["id"].into_iter().chain(headings);
    writer.row(headings.map(|text| Cell::Text(text.into())))?;
    for line in &table.lines {
        let texts = columns.iter().map(|(_, at, text)| text(&line.entries[*at]));
        let texts = [line.id.as_str()].into_iter().chain(texts);
        writer.row(texts.map(|text| Cell::Text(text.into())))?;
    }
    writer.flush()
}

fn workbook(table: &Table) -> Result<Vec<u8>, XlsxError> {
    let titles = table.headings.iter().map(|own| own.title.clone());
    let mut cells = vec![
        ["Record".to_owned()]
            .into_iter()
            .chain(titles)
            .collect_vec(),
    ];
    cells.extend(table.lines.iter().map(|line| {
        let entries = line.entries.iter();
        let signed = entries.map(|own| format!("{} {}", own.value, own.signs()));
        [line.id.clone()].into_iter().chain(signed).collect_vec()
    }));
    let readings = (table.readings().into_iter())
        .map(|(id, title, own)| [id, title, &own.value, &own.words, &own.basis]);
    let readings = [["Record", "Column", "Value", "Words", "Basis"]]
        .into_iter()
        .chain(readings)
        .map(|row| row.map(str::to_owned).to_vec());
    let key = ["Key".to_owned()].into_iter().chain(table.key());
    let key = key.chain([format!("Records: {}", table.credit)]);
    let sheets = [
        ("Table", 28, cells),
        ("Words and basis", 40, readings.collect()),
        ("Key", 110, key.map(|line| vec![line]).collect()),
    ];
    let plain = Style::new().set_text_wrap().set_align(FormatAlign::Top);
    let (bold, mut book) = (plain.clone().set_bold(), Workbook::new());
    for (name, width, rows) in sheets {
        let sheet = book.add_worksheet().set_name(name)?;
        sheet.set_freeze_panes(1, 0)?;
        for (row, texts) in (0..).zip(rows) {
            for (column, text) in (0..=u16::MAX).zip(texts) {
                let text = text[..text.floor_char_boundary(CELL_BYTES)].trim_end();
                let style = if row == 0 { &bold } else { &plain };
                sheet.write_string_with_format(row, column, text, style)?;
                sheet.set_column_width(column, width)?;
            }
        }
    }
    book.save_to_buffer()
}
