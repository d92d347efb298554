//! The letters that mark the equal cells of a column, some of which a scholar may have overruled.

use itertools::Itertools;

use crate::compare::across_sources::letter;

#[derive(Clone, Copy)]
pub enum Saying<'a> {
    Nothing,
    /// A value from the texts, and the letter that it shares with others. The same words may stand for unlike values.
    Read(&'a str, Option<&'a str>),
    Typed(&'a str),
}

pub fn of(cells: &[Saying]) -> Vec<Option<String>> {
    // A group is known by the first of its rows.
    let first = |is_like: &dyn Fn(&Saying) -> bool| cells.iter().position(is_like);
    let of_read = |row: usize| match cells[row] {
        Saying::Read(_, shared @ Some(_)) => {
            first(&|other| matches!(other, Saying::Read(_, own) if *own == shared))
        }
        _ => Some(row),
    };
    let group = |row: usize| match cells[row] {
        Saying::Nothing => None,
        Saying::Read(..) => of_read(row),
        Saying::Typed(text) => {
            let is_same = |own: &str| own.eq_ignore_ascii_case(text);
            let read = (cells.iter())
                .positions(|other| matches!(other, Saying::Read(own, _) if is_same(own)));
            read.map(of_read).all_equal_value().unwrap_or_else(|_| {
                first(&|other| matches!(other, Saying::Typed(own) if is_same(own)))
            })
        }
    };
    let groups = (0..cells.len()).map(group).collect_vec();
    let mut shared = Vec::new();
    for (row, own) in groups.iter().enumerate() {
        if own.is_some() && groups[row + 1..].contains(own) && !shared.contains(own) {
            shared.push(*own);
        }
    }
    let lettered = |own| shared.iter().position(|other| other == own).map(letter);
    groups.iter().map(lettered).collect()
}
