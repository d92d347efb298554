//! XLSX workbooks. Every visible sheet that has a header is read, as its cells show.

mod book;
mod cell;
mod format;
mod grid;
mod headings;
mod links;
mod parts;
mod scan;
mod survey;
mod xml;

use std::borrow::Cow;

use self::book::Book;
use self::grid::Grid;
use self::parts::{Parts, Relations};
use self::scan::Arrangement;
use self::survey::{Hidden, Totals, listed};
use super::body::Body;
use super::header::{Header, letter};
use super::{MAX_ROWS_ABOVE, finding};
use crate::import::zipped::Zip;
use crate::import::{Batch, Refusal, excerpt};
use crate::record::Field;
use crate::record::column::{Column, NOTES_SHEET};

pub fn read(zip: Zip, batch: &mut Batch) -> Result<(), Refusal> {
    batch.format = "XLSX";
    let (mut parts, mut totals) = (Parts::new(zip), Totals::default());
    let book = Book::open(&mut parts)?;
    batch.file_bytes += parts.bytes_read as usize;
    let (hidden, visible): (Vec<_>, Vec<_>) = book.sheets.iter().partition(|sheet| sheet.is_hidden);
    if !hidden.is_empty() {
        let names = listed(hidden.iter().map(|sheet| excerpt(&sheet.name)));
        batch.warning(
            "",
            format!("Hidden sheets were passed over: {names}. To import one, unhide it."),
        );
    }
    let surveys = visible
        .iter()
        .map(|sheet| survey::survey(&mut parts, &book, sheet, &mut totals));
    let surveys: Vec<_> = surveys.collect::<Result<_, _>>()?;
    if !batch.has_room_for([totals.bytes]) {
        batch.refuse_as_too_large();
        return Ok(());
    }
    let mut tables = Vec::new();
    for (sheet, (arrangement, hidden)) in visible.into_iter().zip(surveys) {
        let relations = parts.relations(&sheet.part)?;
        let grid = Grid::read(
            &mut parts,
            &book,
            sheet,
            (&arrangement, &relations),
            &mut totals,
        )?;
        let comments = comments(&mut parts, &relations)?;
        let is_empty = grid.rows.is_empty() && hidden.warnings().is_empty();
        let table = Table {
            place: format!("sheet {}", sheet.name),
            grid,
            arrangement,
            hidden,
            comments,
        };
        if !is_empty && (sheet.name != NOTES_SHEET || table.find(Header::is_complete).is_some()) {
            tables.push(table);
        }
    }
    let sheets: Vec<_> = tables.iter().map(|table| &table.grid.rows[..]).collect();
    let headers = finding::headers_of(&sheets, &batch.choices);
    let is_any_read = headers.iter().any(Option::is_some);
    let is_ours = book.sheets.iter().any(|sheet| sheet.name == NOTES_SHEET);
    for (table, index) in tables.into_iter().zip(headers) {
        batch.within(&table.place.clone(), |batch| {
            table
                .hidden
                .warnings()
                .into_iter()
                .for_each(|text| batch.warning("", text));
            match index {
                Some(index) => table.read(index, is_ours, batch),
                None if !is_any_read => {}
                None => batch.warning(
                    "",
                    "This sheet has no header with the columns id and game, and was passed over. To import it, give it those or save it by itself.",
                ),
            }
        });
    }
    is_any_read.then_some(()).ok_or_else(|| {
        Refusal::Because("No sheet of this workbook has a row of headings, such as id and game. Add one, or start from the template.".into())
    })
}

/// A sheet, read into memory.
struct Table {
    place: String,
    grid: Grid,
    arrangement: Arrangement,
    hidden: Hidden,
    /// The cells that have comments, in words.
    comments: String,
}

impl Table {
    fn find(&self, is_header: fn(&Header) -> bool) -> Option<usize> {
        let mut top = self.grid.rows.iter().take(MAX_ROWS_ABOVE);
        top.position(|row| is_header(&Header::new(row)))
    }

    fn read(mut self, mut index: usize, is_ours: bool, batch: &mut Batch) {
        if let Some((joined, how)) = headings::join(&mut self.grid, &self.arrangement, index) {
            index = joined;
            batch.warning("", how);
        }
        let header = Header::new(&self.grid.rows[index]);
        for (&column, heading) in &self.hidden.columns {
            let meant = Column::recognise(heading);
            if matches!(meant, Column::Field(Field::Id | Field::Game))
                && (0..header.width()).all(|at| header.column(at) != meant)
            {
                let text = format!(
                    "The column {} is hidden, and the records cannot be told apart without it. Unhide it.",
                    excerpt(heading)
                );
                return batch.error(format!("column {}", letter(column)), text);
            }
        }
        headings::doubt_wide_cells(&mut self.grid, &self.arrangement, index);
        if let Some(text) = links::place(&mut self.grid, &header.as_chosen(&batch.choices), index) {
            batch.warning("", text);
        }
        if !self.comments.is_empty() {
            batch.warning(
                "",
                format!(
                    "The comments on {} were passed over. To keep one, put it in a column.",
                    self.comments
                ),
            );
        }
        let rows = &self.grid.rows[index + 1..];
        let widths = (rows.iter().filter(|row| !row.is_blank())).map(|row| row.cells.len());
        let mut body = Body {
            header: &header,
            length: rows.len(),
            width: widths.max().unwrap_or_default(),
            row: &|index| Cow::Borrowed(&rows[index]),
            guard: None,
        };
        // Our own workbook has no guards. One that was saved from our CSV has.
        if !is_ours {
            super::guard::take_off(&mut body, batch);
        }
        // A row that has nothing but formulas without results makes no record to warn of.
        let mut unread = rows
            .iter()
            .filter(|row| row.is_blank() && !row.doubts.is_empty());
        if let Some(first) = unread.next() {
            let text = format!(
                "Rows that hold only formulas with no stored result were passed over: {} in all. Open the workbook in a spreadsheet, and save it again.",
                1 + unread.count()
            );
            batch.warning(&first.place, text);
        }
        super::read(&body, batch);
    }
}

fn comments(parts: &mut Parts, relations: &Relations) -> Result<String, Refusal> {
    let mut cells = Vec::new();
    if let Some(part) = parts::target(relations, "comments").filter(|part| parts.has(part)) {
        parts.walk(part, |node| {
            if let xml::Node::Open("comment", tag) = node
                && cells.len() < 100
            {
                cells.push(tag.text("ref").chars().take(12).collect());
            }
            Ok(())
        })?;
    }
    Ok(listed(cells.into_iter()))
}

fn within(count: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if count <= limit {
        return Ok(());
    }
    Err(Refusal::Because(format!(
        "The workbook is past the limit of {limit} {what}. Split it, or clear stray cells."
    )))
}

fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal::Because(format!(
        "The workbook cannot be read ({error}). Open it in a spreadsheet and save it again as XLSX."
    ))
}
