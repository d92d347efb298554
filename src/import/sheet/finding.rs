//! Finds the header among a sheet's first rows, even if none of its headings is known.

use itertools::Itertools;

use super::header::Header;
use super::{MAX_ROWS_ABOVE, Row};
use crate::import::Choices;
use crate::record::Field;
use crate::record::column::Column;

/// How sure it is that a row is a header.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is the first row of words that is as wide as the table.
    Shaped,
    /// It has two headings that are known.
    Likely,
    /// It has an id and a game, or a person has said what it means.
    Sure,
}

/// The header's row in each of a workbook's sheets that holds records. The others hold notes, or lists to look things up in.
pub fn headers_of(sheets: &[&[Row]], choices: &Choices) -> Vec<Option<usize>> {
    let found = sheets.iter().map(|rows| {
        let (index, certainty) = header_among(rows, choices)?;
        Some((index, certainty, Header::new(&rows[index]), rows.len()))
    });
    let found = found.collect_vec();
    let is_any_complete = found
        .iter()
        .flatten()
        .any(|(_, _, header, _)| header.is_complete());
    let counts = |certainty: Certainty, header: &Header| {
        certainty == Certainty::Sure
            || (!is_any_complete && header.index_of(&Column::Field(Field::Game)).is_some())
    };
    let is_any_counted = found
        .iter()
        .flatten()
        .any(|(_, certainty, header, _)| counts(*certainty, header));
    let longest = found
        .iter()
        .flatten()
        .max_by_key(|(.., length)| *length)
        .filter(|_| !is_any_counted);
    let titles = |header: &Header| {
        (0..header.width())
            .map(|index| header.title(index))
            .collect_vec()
    };
    let chosen = found.iter().map(|found| {
        let (index, certainty, header, _) = found.as_ref()?;
        let is_like_longest =
            longest.is_some_and(|(_, _, other, _)| titles(other) == titles(header));
        (counts(*certainty, header) || is_like_longest).then_some(*index)
    });
    chosen.collect()
}

pub fn header_among(rows: &[Row], choices: &Choices) -> Option<(usize, Certainty)> {
    let rows = &rows[..rows.len().min(2 * MAX_ROWS_ABOVE)];
    let headers = || rows.iter().take(MAX_ROWS_ABOVE).map(Header::new);
    if let Some(index) = headers().position(|header| header.is_complete()) {
        return Some((index, Certainty::Sure));
    }
    let headers = headers().collect_vec();
    let is_named =
        |header: &Header| header.named_width() > 1 && choices.speak_of(header.readings());
    let widths = rows
        .iter()
        .map(width)
        .filter(|&width| width > 0)
        .sorted()
        .collect_vec();
    let usual = *widths.get(widths.len() * 3 / 4)?;
    let is_wide = |row: &Row| {
        let filled = row
            .cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count();
        let margin = row
            .cells
            .iter()
            .take_while(|cell| cell.trim().is_empty())
            .count();
        filled > 1 && width(row) >= usual && 2 * filled > width(row) - margin
    };
    let wide = rows.iter().take(MAX_ROWS_ABOVE).position(is_wide);
    let first = |test: &dyn Fn(&Header) -> bool| {
        wide.filter(|&index| test(&headers[index]))
            .or_else(|| headers.iter().position(test))
    };
    if let Some(index) = first(&is_named) {
        return Some((index, Certainty::Sure));
    }
    match wide {
        Some(index)
            if !headers[index].is_likely() && heads_a_table(&rows[index], &rows[index + 1..]) =>
        {
            Some((index, Certainty::Shaped))
        }
        _ => first(&Header::is_likely).map(|index| (index, Certainty::Likely)),
    }
}

fn width(row: &Row) -> usize {
    let last = row.cells.iter().rposition(|cell| !cell.trim().is_empty());
    last.map_or(0, |last| last + 1)
}

/// A row with a number in it is more likely the first record of a sheet that has no header.
fn heads_a_table(row: &Row, below: &[Row]) -> bool {
    const LONGEST_HEADING: usize = 300;
    let is_heading = |cell: &String| {
        cell.len() <= LONGEST_HEADING && !cell.trim().parse::<f64>().is_ok_and(f64::is_finite)
    };
    let below = below.iter().filter(|row| !row.is_blank()).collect_vec();
    let fitting = below
        .iter()
        .filter(|own| own.cells.len() > 1 && width(own) <= row.cells.len());
    row.cells.iter().all(is_heading) && 2 * fitting.count() > below.len()
}
