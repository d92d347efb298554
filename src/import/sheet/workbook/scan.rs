//! Goes through a sheet's cells as they are stored, and notes how they are laid out.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::parts::Parts;
use super::xml::{self, Node, RichText, Tag};
use super::{damaged, within};
use crate::import::Refusal;

/// Excel's own limit.
const COLUMNS: usize = 16_384;
const MAX_AREAS: usize = 1_000_000;

#[derive(Default)]
pub struct Stored {
    /// As the spreadsheet numbers it, from 1.
    pub row: usize,
    /// From 0.
    pub column: usize,
    pub row_is_hidden: bool,
    pub column_is_hidden: bool,
    pub style: usize,
    pub kind: String,
    pub value: String,
    pub has_value: bool,
    pub formula: Option<String>,
}

pub struct Area {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

impl Area {
    /// From `B2:C5`, or `B2` alone.
    fn parse(name: &str) -> Option<Self> {
        let (first, last) = name.split_once(':').unwrap_or((name, name));
        let (first, last) = (position(first)?, position(last)?);
        (first.0 <= last.0 && first.1 <= last.1).then_some(Self {
            rows: first.0..=last.0,
            columns: first.1..=last.1,
        })
    }

    pub fn corner(&self) -> (usize, usize) {
        (*self.rows.start(), *self.columns.start())
    }
}

#[derive(Default)]
pub struct Arrangement {
    hidden_columns: Vec<bool>,
    pub merged: Vec<Area>,
    /// Each with the id of its relationship, and the place within the page that it leads to.
    pub links: Vec<(Area, String, String)>,
}

impl Arrangement {
    pub fn hides(&self, column: usize) -> bool {
        self.hidden_columns.get(column) == Some(&true)
    }

    fn note(&mut self, name: &str, tag: Tag) -> Result<(), Refusal> {
        let area = || Area::parse(&tag.get("ref")?);
        match name {
            "col" if is_hidden(tag, "width") => {
                let [first, last] =
                    ["min", "max"].map(|end| tag.number(end).unwrap_or(1).clamp(1, COLUMNS));
                self.hidden_columns.resize(COLUMNS, false);
                self.hidden_columns[first - 1..last.max(first)].fill(true);
            }
            "mergeCell" => self.merged.extend(area()),
            // One without a relationship leads to another cell.
            "hyperlink" => self.links.extend(
                area()
                    .zip(tag.get("id"))
                    .map(|(area, id)| (area, id.into(), tag.text("location"))),
            ),
            _ => {}
        }
        within(
            self.merged.len() + self.links.len(),
            MAX_AREAS,
            "merged areas and links",
        )
    }
}

pub fn scan(
    parts: &mut Parts,
    part: &str,
    mut visit: impl FnMut(&Stored) -> Result<(), Refusal>,
) -> Result<Arrangement, Refusal> {
    let (mut arrangement, mut cell, mut inline) = (
        Arrangement::default(),
        Stored::default(),
        RichText::default(),
    );
    let (mut next_column, mut in_cell, mut inside) = (0, false, "");
    // A formula that was filled down is written only in its first cell. Only those that make links are wanted again.
    let (mut shared_links, mut shared) = (HashMap::<u32, String>::new(), None);
    parts.walk(part, |node| {
        match node {
            Node::Open("row", tag) => {
                cell.row = tag
                    .number::<u32>("r")
                    .map_or(cell.row + 1, |row| row as usize);
                (cell.row_is_hidden, next_column) = (is_hidden(tag, "ht"), 0);
            }
            Node::Open("c", tag) => {
                (cell.row, cell.column) = match tag.get("r") {
                    Some(name) => {
                        position(&name).ok_or_else(|| damaged("a cell's position is garbled"))?
                    }
                    None => (cell.row, next_column),
                };
                (next_column, in_cell) = (cell.column + 1, true);
                cell.column_is_hidden = arrangement.hides(cell.column);
                cell.style = tag.number("s").unwrap_or(0);
                cell.kind.clear();
                cell.kind.push_str(&tag.get("t").unwrap_or_default());
                cell.value.clear();
                (cell.has_value, cell.formula) = (false, None);
            }
            Node::Close("c") => {
                in_cell = false;
                inline.finish_into(&mut cell.value);
                if !cell.value.is_empty() || cell.formula.is_some() {
                    visit(&cell)?;
                }
            }
            Node::Open(name, tag) if !in_cell => arrangement.note(name, tag)?,
            Node::Open("v", _) => (inside, cell.has_value) = ("v", true),
            Node::Open("f", tag) => {
                (inside, shared, cell.formula) = ("f", tag.number("si"), Some(String::new()));
            }
            Node::Text(text) if inside == "v" => xml::append(&mut cell.value, text)?,
            Node::Text(text) if inside == "f" => {
                xml::append(cell.formula.get_or_insert_default(), text)?;
            }
            Node::Close("v") => inside = "",
            Node::Close("f") => {
                inside = "";
                match (shared.take(), &cell.formula) {
                    (Some(group), Some(own)) if own.is_empty() => {
                        cell.formula = Some(shared_links.get(&group).cloned().unwrap_or_default());
                    }
                    (Some(group), Some(own)) if own.contains("HYPERLINK") && own.len() < 8192 => {
                        drop(shared_links.insert(group, own.clone()));
                    }
                    _ => {}
                }
            }
            _ if in_cell => inline.visit(&node)?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(arrangement)
}

/// Dragging a row or a column down to nothing hides it too.
fn is_hidden(tag: Tag, size: &str) -> bool {
    tag.is("hidden") || tag.number::<f64>(size) == Some(0.0)
}

/// The row and the column of `B12`.
fn position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) =
        name.split_at(name.bytes().position(|byte| !byte.is_ascii_alphabetic())?);
    let column = (letters.bytes().take(4)).fold(0, |column, letter| {
        26 * column + usize::from(letter.to_ascii_uppercase() - b'A') + 1
    });
    let row: u32 = digits.parse().ok()?;
    (1..=COLUMNS)
        .contains(&column)
        .then(|| (row as usize, column - 1))
}
