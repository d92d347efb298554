//! The record in one row of a sheet.

use itertools::Itertools;

use super::Row;
use super::body::Body;
use super::header::Header;
use super::missing::Marks;
use crate::import::batch::Found;
use crate::import::cells::Cells;
use crate::import::message::excerpt;
use crate::import::{Batch, Exported, Layout};
use crate::record::column::Column;
use crate::record::{DayOrder, Field};

/// What holds for all the rows of a sheet.
pub struct Reader<'a> {
    header: &'a Header,
    layout: &'a Layout,
    marks: Marks,
    order: Option<DayOrder>,
}

impl<'a> Reader<'a> {
    pub fn new(header: &'a Header, layout: &'a Layout, body: &Body, marks: Marks) -> Self {
        Self {
            header,
            layout,
            marks,
            order: day_order(header, body),
        }
    }

    fn text<'r>(&self, row: &'r Row, index: usize) -> &'r str {
        if self.marks.is_at(row, index) {
            ""
        } else {
            self.header.text(row, index)
        }
    }

    pub fn read(&self, row: &Row, batch: &mut Batch) {
        let header = self.header;
        let mut cells = Cells::new(self.layout.is_export);
        for &index in &self.layout.order {
            self.read_cell(row, index, &mut cells, batch);
        }
        if let Some(link) = &row.source_link {
            cells.set(Column::Field(Field::SourceUrls), link.clone());
        }
        for (index, doubt) in &row.doubts {
            if let Some(field) = header.column(*index).field() {
                cells.warn(field, doubt.clone());
            }
        }
        self.report_marks(row, &mut cells, batch);
        let texts = (0..header.width()).map(|index| (header.heading(index), self.text(row, index)));
        self.layout.complete(&mut cells, texts, batch);
        let provenance = |key: &str| {
            let index = header.position(&format!("provenance_{key}"));
            index.map_or("", |index| self.text(row, index)).to_owned()
        };
        // The original text is shown to everyone, so what is left out is left out of it too.
        let mut original = (self.layout.readings.iter().enumerate())
            .filter(|(index, own)| {
                own.column != Column::Skipped && !header.text(row, *index).trim().is_empty()
            })
            .map(|(index, _)| format!("{}: {}", header.title(index), header.text(row, index)));
        let found = Found {
            exported: Exported::read(provenance),
            place: row.place.clone(),
            original: original.join("\n"),
            ..cells.into_found()
        };
        batch.add(found, |field| {
            let index = header.find(field, row);
            Some(index.map_or_else(|| row.place.clone(), |index| header.locate(row, index)))
        });
    }

    fn read_cell(&self, row: &Row, index: usize, cells: &mut Cells, batch: &mut Batch) {
        let (column, mut text) = (self.header.column(index), self.text(row, index).to_owned());
        if column.is_own() && text.trim().is_empty() && self.header.heading(index).is_empty() {
            return;
        }
        if let Some(settled) = (self.order)
            .filter(|_| holds_dates(&column))
            .map(|order| order.settle(&text))
            .filter(|settled| *settled != text)
        {
            let notice = format!(
                "{} was read as {settled}, since other dates in the sheet show whether the day or the month comes first.",
                excerpt(&text)
            );
            batch.warning(self.header.locate(row, index), notice);
            text = settled;
        }
        if is_spreadsheet_error(&text)
            && let Some(field) = column.field()
        {
            let doubt = format!(
                "{} is a spreadsheet's error, and was kept as text. Mend the cell's formula.",
                excerpt(&text)
            );
            cells.warn(field, doubt);
        }
        cells.has_our_ends |= ["date_start", "date_end"].contains(&self.header.heading(index));
        cells.set(column, text);
    }

    fn report_marks(&self, row: &Row, cells: &mut Cells, batch: &mut Batch) {
        let header = self.header;
        let marked = (0..header.width())
            .filter(|&index| self.marks.is_at(row, index) && header.column(index).field().is_some())
            .collect_vec();
        let mark = |index| excerpt(header.text(row, index));
        if let Some(&index) = marked.first() {
            let notice = format!(
                "{} was taken for a missing value, as R, pandas and databases write one. Where it is meant as text, put it in quotation marks in a CSV.",
                mark(index)
            );
            batch.warning(header.locate(row, index), notice);
        }
        let is_axis =
            |index: &&usize| matches!(header.column(**index), Column::Latitude | Column::Longitude);
        if let Some(&index) = marked.iter().find(is_axis).filter(|_| !header.is_export) {
            let doubt = format!(
                "the {} is given as {}, so there is no point for the map.",
                header.column(index).name(),
                mark(index)
            );
            cells.warn(Field::Location, doubt);
        }
    }
}

fn holds_dates(column: &Column) -> bool {
    matches!(
        column,
        Column::Field(Field::Date) | Column::Start | Column::End
    )
}

/// The order of day and month, if the sheet's dates prove one and only one.
fn day_order(header: &Header, body: &Body) -> Option<DayOrder> {
    let columns = (0..header.width()).filter(|&index| holds_dates(&header.column(index)));
    let columns = columns.collect_vec();
    let mut proved = Vec::new();
    for row in body.rows() {
        let dates = columns.iter().map(|&index| header.text(&row, index));
        proved.extend(dates.flat_map(DayOrder::proved_by));
    }
    proved.into_iter().all_equal_value().ok()
}

fn is_spreadsheet_error(text: &str) -> bool {
    [
        "#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!",
    ]
    .contains(&text)
}
