//! CSV and TSV, with any separator.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;

use super::body::Body;
use super::finding::{Certainty, header_among};
use super::header::Header;
use super::quoting::{Rows, Split};
use super::{MAX_ROWS_ABOVE, Row};
use crate::import::batch::MAX_RECORDS;
use crate::import::message::excerpt;
use crate::import::{Batch, Choices, opening};

const SEPARATORS: [char; 9] = [',', ';', '\t', '|', ':', '^', '~', '\u{1f}', '，'];

/// Prose has the other separators too often for a row's shape to tell.
const USUAL_SEPARATORS: usize = 4;

/// A separator, the header under it, and the number of rows down to that header.
type Start = (char, Header, usize);

pub fn recognise(text: &str) -> bool {
    complete_header(text).is_some()
}

/// Whether the text is a sheet with headings of its own.
pub fn resembles(text: &str) -> bool {
    any_header(text, &Choices::default()).is_some()
}

fn stated_separator(text: &str) -> Option<char> {
    let stated = text.strip_prefix("sep=")?.chars().next();
    stated.filter(|stated| !"\" \n".contains(*stated))
}

/// The surest header under any separator, and of those the widest.
fn any_header(text: &str, choices: &Choices) -> Option<Start> {
    let stated = stated_separator(text);
    let header_by = |separator| {
        let rows = Rows::new(opening(text), separator).take(2 * MAX_ROWS_ABOVE);
        let skipped = usize::from(stated.is_some());
        let rows = rows.skip(skipped).map(row).collect_vec();
        let (index, certainty) = header_among(&rows, choices)?;
        let is_usual =
            stated == Some(separator) || SEPARATORS[..USUAL_SEPARATORS].contains(&separator);
        (is_usual || certainty > Certainty::Shaped).then(|| {
            (
                certainty,
                (separator, Header::new(&rows[index]), skipped + index + 1),
            )
        })
    };
    let found = stated.into_iter().chain(SEPARATORS).filter_map(header_by);
    let best =
        found.min_by_key(|(certainty, (_, header, _))| Reverse((*certainty, header.named_width())));
    best.map(|(_, start)| start)
}

/// The earliest header that has an id and a game, under any separator.
fn complete_header(text: &str) -> Option<Start> {
    let (opening, stated) = (opening(text), stated_separator(text));
    let header_by = |separator| {
        let rows = Rows::new(opening, separator)
            .take(MAX_ROWS_ABOVE)
            .enumerate()
            .filter(|(_, split)| split.cells.len() > 1);
        let mut headers =
            rows.map(|(index, split)| (split.line, separator, Header::new(&row(split)), index + 1));
        headers.find(|(_, _, header, _)| header.is_complete())
    };
    let mut found = None;
    for separator in stated.into_iter().chain(SEPARATORS) {
        found = found
            .into_iter()
            .chain(header_by(separator))
            .min_by_key(|(line, ..)| *line);
        if matches!(found, Some((1, ..))) {
            break;
        }
    }
    found.map(|(_, separator, header, rows)| (separator, header, rows))
}

pub(super) fn start(text: &str, choices: &Choices) -> Option<Start> {
    complete_header(text).or_else(|| any_header(text, choices))
}

pub fn read(text: &str, batch: &mut Batch) {
    let Some((separator, header, skip)) = start(text, &batch.choices) else {
        return;
    };
    batch.format = if separator == '\t' { "TSV" } else { "CSV" };
    let (mut rows, mut cells_before) = (Vec::new(), None);
    for split in Rows::new(text, separator).skip(skip) {
        let (unclosed, line, text) = (split.unclosed, split.line, split.text);
        let mut row = row(split);
        if let Some((line, cell)) = unclosed {
            row.place = format!("line {line}");
            let text = format!(
                "The quotation mark that opens {} is not closed at the end of its cell, so it is not clear where the record ends. Close it, and double each mark inside the cell.",
                excerpt(cell)
            );
            batch.error(header.locate(&row, row.cells.len()), text);
        } else if !row.is_blank() && fits(&header, &row, cells_before, text, separator, batch) {
            cells_before = Some(row.cells.len().min(header.width()));
            rows.push((line, text));
        }
        if super::has_too_many_cells(&header, rows.len()) {
            break;
        }
        if rows.len() > MAX_RECORDS || batch.is_full() {
            return batch.refuse_as_too_large();
        }
    }
    let split_again = |index: usize| {
        let (line, text) = rows[index];
        let split = Rows::new(text, separator).next();
        let mut row = split.map_or_else(Row::default, |split| row(Split { line, ..split }));
        row.cells.truncate(header.width());
        Cow::Owned(row)
    };
    let mut body = Body {
        header: &header,
        length: rows.len(),
        width: header.width(),
        row: &split_again,
        guard: None,
    };
    super::guard::take_off(&mut body, batch);
    super::read(&body, batch);
}

fn row(split: Split) -> Row {
    Row {
        place: format!("line {}", split.line),
        cells: split.cells,
        quoted: split.quoted,
        ..Row::default()
    }
}

/// Whether the row's cells can be matched with the header's columns.
fn fits(
    header: &Header,
    row: &Row,
    cells_before: Option<usize>,
    text: &str,
    separator: char,
    batch: &mut Batch,
) -> bool {
    let (cells, columns) = (row.cells.len(), header.named_width());
    let surplus = row
        .cells
        .iter()
        .skip(header.width())
        .find_position(|cell| !cell.trim().is_empty());
    if let Some((offset, cell)) = surplus {
        let text = format!(
            "{} lies past the last column: the row has {cells} cells and the header {columns}. Put quotation marks around any cell that holds a {separator:?}, or add a heading.",
            excerpt(cell)
        );
        batch.error(header.locate(row, header.width() + offset), text);
        return false;
    }
    // Some programs leave the last cell out of every row.
    let is_usual = cells_before == Some(cells);
    if cells < columns && !is_usual && !text.ends_with('\n') {
        batch.error(&row.place, format!("The file ends in the row {}, after {cells} of {columns} cells. It seems cut off: save it again, or complete the row.", excerpt(text)));
        return false;
    }
    if cells < columns && cells > 1 {
        batch.warning(&row.place, format!("The row {} has {cells} cells and the header {columns}. The last columns were taken as empty: check that no cell is missing before them.", excerpt(text)));
    }
    let lines = text.trim_end().lines();
    if columns > 2
        && lines.clone().nth(1).is_some()
        && lines
            .clone()
            .all(|line| line.split(separator).count() == cells)
    {
        batch.warning(&row.place, format!("The row {} runs over several lines that each look like a row. If they are, remove the quotation marks that join them.", excerpt(text)));
    }
    true
}
