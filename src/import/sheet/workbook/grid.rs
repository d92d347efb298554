//! A sheet's visible rows, with merged cells and links spread over the rows that they cover.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::book::{Book, Sheet};
use super::cell::{self, Shown};
use super::parts::{Parts, Relations};
use super::scan::{self, Area, Arrangement};
use super::survey::Totals;
use crate::import::Refusal;
use crate::import::sheet::{MAX_COLUMNS, Row};
use crate::record::column::CONTINUED;

#[derive(Default)]
pub struct Grid {
    /// Those that hold something.
    pub rows: Vec<Row>,
    /// The number of each in the spreadsheet.
    pub numbers: Vec<usize>,
    /// Addresses, by the index of the row and of the column.
    pub links: BTreeMap<(usize, usize), String>,
}

impl Grid {
    pub fn read(
        parts: &mut Parts,
        book: &Book,
        sheet: &Sheet,
        (arrangement, relations): (&Arrangement, &Relations),
        totals: &mut Totals,
    ) -> Result<Self, Refusal> {
        let mut grid = Self::default();
        // A merged cell shows what its corner holds, even if that corner is hidden.
        let mut corners: HashMap<_, _> = arrangement
            .merged
            .iter()
            .map(|area| (area.corner(), Shown::default()))
            .collect();
        let mut continued = None;
        scan::scan(parts, &sheet.part, |stored| {
            let shown = cell::show(stored, book)?;
            let is_hidden = stored.row_is_hidden || stored.column_is_hidden;
            if let Some(corner) = corners.get_mut(&(stored.row, stored.column)) {
                totals.add(0, if is_hidden { shown.text.len() } else { 0 })?;
                *corner = Shown {
                    text: shown.text.to_string().into(),
                    doubt: shown.doubt.clone(),
                    link: shown.link.clone(),
                };
            }
            if is_hidden || (shown.text.is_empty() && shown.doubt.is_none()) {
                return Ok(());
            } else if stored.column == 0 && shown.text == CONTINUED && grid.rows.len() > 1 {
                continued = Some(stored.row);
                return Ok(());
            } else if grid.numbers.last() != Some(&stored.row) && continued != Some(stored.row) {
                grid.numbers.push(stored.row);
                grid.rows.push(Row {
                    place: format!("row {}", stored.row),
                    ..Row::default()
                });
            }
            grid.put(grid.rows.len() - 1, stored.column, &shown);
            Ok(())
        })?;
        grid.link(arrangement, relations, totals)?;
        grid.merge(arrangement, &corners, totals)?;
        Ok(grid)
    }

    /// The indexes of the rows that an area covers.
    pub fn covered(&self, area: &Area) -> Range<usize> {
        let start = self
            .numbers
            .partition_point(|number| number < area.rows.start());
        start
            ..self
                .numbers
                .partition_point(|number| number <= area.rows.end())
                .max(start)
    }

    fn put(&mut self, index: usize, column: usize, shown: &Shown) {
        let row = &mut self.rows[index];
        cell_of(row, column).push_str(&shown.text);
        row.doubts
            .extend(shown.doubt.clone().map(|doubt| (column, doubt)));
        self.links
            .extend(shown.link.clone().map(|link| ((index, column), link)));
    }

    fn link(
        &mut self,
        arrangement: &Arrangement,
        relations: &Relations,
        totals: &mut Totals,
    ) -> Result<(), Refusal> {
        let links = arrangement.links.iter().filter_map(|(area, id, place)| {
            let column = area
                .columns
                .clone()
                .find(|&column| !arrangement.hides(column))?;
            Some((area, column, &relations.get(id)?.target, place))
        });
        for (area, _, target, place) in links.clone() {
            totals.add(
                0,
                self.covered(area).len() * (128 + target.len() + place.len()),
            )?;
        }
        for (area, column, target, place) in links {
            let address = if place.is_empty() {
                target.clone()
            } else {
                format!("{target}#{place}")
            };
            self.links.extend(
                self.covered(area)
                    .map(|index| ((index, column), address.clone())),
            );
        }
        Ok(())
    }

    /// Each row gets the value once, in the first of the merged columns.
    fn merge(
        &mut self,
        arrangement: &Arrangement,
        corners: &HashMap<(usize, usize), Shown>,
        totals: &mut Totals,
    ) -> Result<(), Refusal> {
        let merged = arrangement.merged.iter().filter_map(|area| {
            let column = area
                .columns
                .clone()
                .take_while(|&column| column < MAX_COLUMNS)
                .find(|&column| !arrangement.hides(column))?;
            Some((
                area,
                column..MAX_COLUMNS.min(area.columns.end() + 1),
                corners.get(&area.corner())?,
            ))
        });
        for (area, columns, corner) in merged.clone() {
            let rows = self.covered(area);
            let link = self
                .links
                .get(&(rows.start, columns.start))
                .map_or(0, String::len);
            let lacking = |row: &Row| {
                columns
                    .len()
                    .max((columns.start + 1).saturating_sub(row.cells.len()))
            };
            totals.add(
                self.rows[rows.clone()].iter().skip(1).map(lacking).sum(),
                rows.len() * (corner.text.len() + link),
            )?;
        }
        for (area, columns, corner) in merged {
            let rows = self.covered(area);
            let link = self.links.get(&(rows.start, columns.start)).cloned();
            let corner = Shown {
                link,
                ..corner.clone()
            };
            for index in rows {
                // LibreOffice can keep what the covered cells held, out of sight.
                let row = &mut self.rows[index];
                row.cells
                    .iter_mut()
                    .take(columns.end)
                    .skip(columns.start)
                    .for_each(String::clear);
                row.doubts.retain(|(column, _)| !columns.contains(column));
                self.put(index, columns.start, &corner);
            }
        }
        Ok(())
    }
}

pub fn cell_of(row: &mut Row, column: usize) -> &mut String {
    if row.cells.len() <= column {
        row.cells.resize(column + 1, String::new());
    }
    &mut row.cells[column]
}

pub fn text_of(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", |text| text.trim())
}
