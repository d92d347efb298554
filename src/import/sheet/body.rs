//! The rows under a header. They are gone through several times, and a CSV's are split afresh each time, so as not to be held.

use std::borrow::Cow;

use super::Row;
use super::header::Header;
use crate::record::guard::Guard;

pub struct Body<'a> {
    pub header: &'a Header,
    pub length: usize,
    /// Of the widest row. In a workbook a cell may lie past the last heading.
    pub width: usize,
    pub row: &'a dyn Fn(usize) -> Cow<'a, Row>,
    /// What to take off the cells.
    pub guard: Option<Guard>,
}

impl<'a> Body<'a> {
    /// Without blank rows, and those that repeat the header.
    pub fn rows(&self) -> impl Iterator<Item = Cow<'a, Row>> {
        (0..self.length)
            .map(|index| self.unguarded((self.row)(index)))
            .filter(|row| !row.is_blank() && !self.header.is_repeated_by(row))
    }

    fn unguarded(&self, mut row: Cow<'a, Row>) -> Cow<'a, Row> {
        for index in 0..row.cells.len() {
            if (self.guard).is_some_and(|guard| guard.behind(&row.cells[index]).is_some()) {
                row.to_mut().cells[index].remove(0);
            }
        }
        row
    }
}
