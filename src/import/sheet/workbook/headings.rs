//! Headers of two rows, in which one merged heading stands over several others.

use itertools::Itertools;

use super::grid::{Grid, cell_of, text_of};
use super::scan::{Area, Arrangement};
use crate::import::excerpt;
use crate::import::sheet::header::letter;
use crate::record::Field;
use crate::record::column::Column;

/// Makes one row of the header at `index` and its other half, if it has one.
/// Gives the index of that row, and a warning that says how it was read.
pub fn join(grid: &mut Grid, arrangement: &Arrangement, index: usize) -> Option<(usize, String)> {
    let lower = if has_row_below(grid, arrangement, index) {
        index + 1
    } else {
        has_row_above(grid, arrangement, index).then_some(index)?
    };
    let width = grid.rows[lower - 1..=lower]
        .iter()
        .map(|row| row.cells.len())
        .max()?;
    let groups = arrangement
        .merged
        .iter()
        .filter(|area| grid.covered(area).contains(&(lower - 1)))
        .collect_vec();
    let mut joined = Vec::new();
    for column in 0..width {
        let group = groups.iter().find(|area| area.columns.contains(&column));
        let above = text_of(
            &grid.rows[lower - 1],
            group.map_or(column, |area| *area.columns.start()),
        );
        let own = text_of(&grid.rows[lower], column);
        let heading = match (above, own) {
            (_, "") => text_of(&grid.rows[lower - 1], column).to_owned(),
            _ if above.is_empty() || above == own => continue,
            // The header was whole without the row above, which only helps where a heading says too little.
            _ if lower == index && !is_known(&format!("{above} {own}")) => continue,
            _ => heading(above, own),
        };
        if !own.is_empty() && heading != own {
            joined.push(format!("{} as {}", letter(column), excerpt(&heading)));
        }
        *cell_of(&mut grid.rows[lower], column) = heading;
    }
    let (first, second) = (grid.numbers[lower - 1], grid.numbers[lower]);
    let how = if joined.is_empty() {
        String::new()
    } else {
        format!(
            ", with column {}",
            super::survey::listed(joined.into_iter())
        )
    };
    Some((
        lower,
        format!("Rows {first} and {second} were read as one header{how}."),
    ))
}

fn heading(above: &str, own: &str) -> String {
    let both = format!("{above} {own}");
    // Under “Source” or “Acquisition”, a year is not the record's date.
    let stands_alone = match Column::recognise(own) {
        Column::Field(Field::Date) | Column::Start | Column::End => {
            Column::recognise(above) == Column::Field(Field::Date)
        }
        _ => is_known(own),
    };
    if stands_alone && !is_known(&both) {
        own.to_owned()
    } else {
        both
    }
}

fn is_known(heading: &str) -> bool {
    !matches!(Column::recognise(heading), Column::Field(Field::Extra(_)))
}

fn is_wide(area: &Area) -> bool {
    area.columns.start() < area.columns.end()
}

/// A heading is merged down into the next row, or that row names no record and has words under a wide heading.
fn has_row_below(grid: &Grid, arrangement: &Arrangement, index: usize) -> bool {
    let (header, Some(next)) = (&grid.rows[index], grid.rows.get(index + 1)) else {
        return false;
    };
    let mut identity = header
        .cells
        .iter()
        .positions(|heading| {
            matches!(
                Column::recognise(heading),
                Column::Field(Field::Id | Field::Game)
            )
        })
        .peekable();
    let names_no_record =
        identity.peek().is_some() && identity.all(|column| text_of(next, column).is_empty());
    arrangement.merged.iter().any(|area| {
        let rows = grid.covered(area);
        let is_heading =
            rows.contains(&index) && !text_of(header, *area.columns.start()).is_empty();
        let has_words_below = text_of(next, *area.columns.start()).contains(char::is_alphabetic);
        is_heading
            && (rows.contains(&(index + 1))
                || (is_wide(area) && names_no_record && has_words_below))
    })
}

/// The row above has a wide heading that makes sense of one below it, as “Date” does of “from”.
fn has_row_above(grid: &Grid, arrangement: &Arrangement, index: usize) -> bool {
    let Some(upper) = index.checked_sub(1) else {
        return false;
    };
    let header = &grid.rows[index];
    let mut groups = arrangement
        .merged
        .iter()
        .filter(|area| is_wide(area) && grid.covered(area) == (upper..index));
    groups.any(|area| {
        let above = text_of(&grid.rows[upper], *area.columns.start());
        let mut below = area
            .columns
            .clone()
            .take_while(|&column| column < header.cells.len())
            .map(|column| text_of(header, column));
        below.any(|own| !own.is_empty() && !is_known(own) && is_known(&format!("{above} {own}")))
    })
}

/// A value that is merged across the columns of several fields can be read under only one.
pub fn doubt_wide_cells(grid: &mut Grid, arrangement: &Arrangement, header: usize) {
    for area in arrangement.merged.iter().filter(|area| is_wide(area)) {
        let (first, headings) = (*area.columns.start(), &grid.rows[header]);
        let mut others =
            (first + 1..=*area.columns.end()).take_while(|&column| column < headings.cells.len());
        let Some(other) = others.find(|&column| !text_of(headings, column).is_empty()) else {
            continue;
        };
        let [own, other] = [first, other].map(|column| excerpt(text_of(headings, column)));
        for index in grid.covered(area).filter(|&index| index > header) {
            let row = &mut grid.rows[index];
            if !text_of(row, first).is_empty() {
                let text = excerpt(text_of(row, first));
                row.doubts.push((first, format!("{text} is merged across the columns {own} and {other}, and was read under the first alone. Unmerge it.")));
            }
        }
    }
}
