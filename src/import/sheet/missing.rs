//! What R, pandas and databases write for a value that is missing.

use super::Row;
use super::body::Body;
use crate::record::column::Column;

const MARKS: [&str; 7] = ["NA", "<NA>", "NULL", "null", "NaN", "nan", "\\N"];

pub struct Marks(&'static [&'static str]);

impl Marks {
    /// In an export of ours every text is meant, unless such a program has saved it since.
    pub fn of(body: &Body) -> Self {
        let header = body.header;
        let is_worked_out = |index: &usize| {
            matches!(header.column(*index), Column::Latitude | Column::Start)
                || header.heading(*index) == "provenance_sha256"
        };
        let worked_out = Vec::from_iter((0..header.width()).filter(is_worked_out));
        let has_mark =
            |row: &Row| (worked_out.iter()).any(|&at| MARKS.contains(&header.text(row, at)));
        if !header.is_export || body.rows().any(|row| has_mark(&row)) {
            Self(&MARKS)
        } else if header.quotes_text {
            Self(&MARKS[..1])
        } else {
            Self(&[])
        }
    }

    /// Those programs put a text in quotation marks where it could be taken for a mark.
    pub fn is_at(&self, row: &Row, index: usize) -> bool {
        let is_mark = row
            .cells
            .get(index)
            .is_some_and(|cell| self.0.contains(&cell.trim()));
        is_mark && row.quoted.get(index) != Some(&true)
    }
}
