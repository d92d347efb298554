//! XLSX workbooks. Every sheet that has a header is read.

use std::io::{self, Cursor, Read, Seek};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};

use super::header::Header;
use super::{MAX_COLUMNS, MAX_ROWS_ABOVE, Row};
use crate::import::batch::MAX_RECORDS;
use crate::import::{Batch, MAX_FILE_BYTES};
use crate::record::column::{CONTINUED, NOTES_SHEET};

type Workbook<'a> = Xlsx<Metered<'a>>;

/// A file that may be read only a few times over. Any number of sheets can name the same part of a workbook.
struct Metered<'a> {
    file: Cursor<&'a [u8]>,
    left: usize,
}

impl Read for Metered<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(into)?;
        self.left = (self.left.checked_sub(read))
            .ok_or_else(|| io::Error::other("its sheets repeat one another"))?;
        Ok(read)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

pub fn read(bytes: &[u8], batch: &mut Batch) {
    batch.format = "XLSX";
    let (file, left) = (Cursor::new(bytes), 8 * bytes.len() + 16 * 1024);
    let mut workbook = match Xlsx::new(Metered { file, left }) {
        Ok(workbook) => workbook,
        Err(error) => return batch.error("", damaged(error)),
    };
    let sheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let (mut room, mut any_read, mut passed_over) = (MAX_FILE_BYTES, false, Vec::new());
    // Our own workbook has no guards. One that was saved from our CSV has.
    let is_ours = names.iter().any(|name| name == NOTES_SHEET);
    for name in names {
        let place = format!("sheet {name}");
        let mut rows = match rows(&mut workbook, &name, &mut room) {
            Ok(rows) => rows,
            Err(fault) => return batch.error(place, fault),
        };
        let headers = || {
            rows.iter()
                .take(MAX_ROWS_ABOVE)
                .map(Header::new)
                .enumerate()
        };
        if let Some((index, header)) = headers().find(|(_, header)| header.is_complete()) {
            any_read = true;
            batch.within(&place, |batch| {
                let mut rows = rows.split_off(index + 1);
                if !is_ours {
                    super::guard::take_off(&header, &mut rows, batch);
                }
                super::read(&header, rows, batch);
            });
        } else if !rows.is_empty() && name != NOTES_SHEET {
            passed_over.push((
                place,
                headers().map(|(_, header)| header).find(Header::is_likely),
            ));
        }
    }
    if !any_read && passed_over.iter().all(|(_, header)| header.is_none()) {
        return batch.error("", "No sheet of this workbook has a header with the columns id and game. Add them, or start from the template.");
    }
    for (place, header) in passed_over {
        match header {
            Some(header) if !any_read => {
                batch.within(&place, |batch| super::read(&header, Vec::new(), batch));
            }
            _ => batch.warning(
                place,
                "This sheet has no header with the columns id and game, and was passed over.",
            ),
        }
    }
}

/// The rows that hold something. Cells are read one by one, since a stray cell far away would make a grid huge.
fn rows(workbook: &mut Workbook, name: &str, room: &mut u64) -> Result<Vec<Row>, String> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut rows, mut current) = (Vec::<Row>::new(), None);
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let ((number, column), text) = (cell.get_position(), text(cell.get_value()));
        let column = column as usize;
        if text.is_empty() {
            continue;
        }
        if current.replace(number) != Some(number)
            && !(column == 0 && text == CONTINUED && rows.len() > 1)
        {
            rows.push(Row {
                place: format!("row {}", u64::from(number) + 1),
                ..Row::default()
            });
        } else if column == 0 {
            continue;
        }
        let too_large = || {
            format!(
                "The workbook is past the limit of {MAX_RECORDS} rows, {MAX_COLUMNS} columns or 256 MiB of text. Split it, or clear stray cells."
            )
        };
        let within_limits = rows.len() <= MAX_RECORDS + MAX_ROWS_ABOVE && column < MAX_COLUMNS;
        let cells = &mut rows
            .last_mut()
            .filter(|_| within_limits)
            .ok_or_else(too_large)?
            .cells;
        let added = (column + 1).saturating_sub(cells.len());
        *room = room
            .checked_sub((text.len() + added * size_of::<String>()) as u64)
            .ok_or_else(too_large)?;
        cells.resize(cells.len() + added, String::new());
        cells[column].push_str(&text);
    }
    Ok(rows)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::DateTimeIso(text) => text
            .trim_end_matches('Z')
            .trim_end_matches("T00:00:00")
            .to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(date) => date_text(date),
    }
}

fn date_text(date: &ExcelDateTime) -> String {
    /// The day numbers from 1900 to 9999.
    const DAYS: std::ops::Range<f64> = 1.0..2_958_466.0;
    if date.is_duration() || !DAYS.contains(&date.as_f64()) {
        return date.as_f64().to_string();
    }
    match date.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn damaged(error: calamine::XlsxError) -> String {
    format!(
        "The workbook cannot be read ({error}). Open it in a spreadsheet and save it again as XLSX."
    )
}
