//! The addresses behind cells that are links.

use std::collections::BTreeSet;

use super::grid::{Grid, cell_of, text_of};
use super::survey::listed;
use crate::import::excerpt;
use crate::import::sheet::header::{Header, letter};
use crate::record::column::Column;
use crate::record::{Field, Record};

/// Puts each address below the header where it belongs, and gives a warning for those that belong nowhere.
pub fn place(grid: &mut Grid, header: &Header, header_index: usize) -> Option<String> {
    let links_column =
        (0..header.width()).find(|&at| header.column(at) == Column::Field(Field::SourceUrls));
    let mut passed_over = BTreeSet::new();
    let mut links = Vec::from_iter(std::mem::take(&mut grid.links));
    // A link in the column of links comes before one on the source.
    links.sort_by_key(|((_, column), _)| Some(*column) != links_column);
    for ((index, column), address) in links
        .into_iter()
        .filter(|((index, _), _)| *index > header_index)
    {
        let row = &mut grid.rows[index];
        let text = text_of(row, column).to_owned();
        let shows_address = !address.is_empty()
            && text.contains(address.trim_start_matches("mailto:").trim_end_matches('/'));
        let field = match header.column(column) {
            Column::Field(field) => Some(field),
            _ => None,
        };
        match field {
            _ if text.is_empty() || address.starts_with('#') => {}
            Some(Field::Source) if is_web(&address) => {
                let given = links_column.map_or("", |at| text_of(row, at));
                if given.is_empty() && is_one_source(&text) {
                    row.source_link = Some(address);
                } else if !given.contains(address.trim_end_matches('/')) && !shows_address {
                    let doubt = format!(
                        "the source's cell leads to {}, which was passed over: the cell has several sources, or the row gives another link.",
                        excerpt(&address)
                    );
                    row.doubts.push((column, doubt));
                }
            }
            _ if shows_address || (address.is_empty() && is_web(&text)) => {}
            Some(Field::SourceUrls) if is_web(&address) && is_web(&text) => {
                let doubt = format!(
                    "the link {} was kept, but its cell leads to {}. Make them agree.",
                    excerpt(&text),
                    excerpt(&address)
                );
                row.doubts.push((column, doubt));
            }
            Some(Field::SourceUrls) if is_web(&address) => *cell_of(row, column) = address,
            Some(Field::Extra(_)) if is_web(&address) => {
                *cell_of(row, column) = format!("{text} ({address})");
            }
            _ => drop(passed_over.insert((grid.numbers[index], column))),
        }
    }
    let cells = listed(
        passed_over
            .into_iter()
            .map(|(row, column)| format!("{}{row}", letter(column))),
    );
    (!cells.is_empty()).then(|| {
        format!("The links behind {cells} were passed over, and the cells' text was kept. Only a web address that is written out is read, behind a source, a source link or a column of your own.")
    })
}

/// A link to a file would give away the folders of its maker's computer.
fn is_web(address: &str) -> bool {
    let scheme = address
        .split_once("://")
        .map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

fn is_one_source(text: &str) -> bool {
    Record::from_fields(&[(Field::Source, text.to_owned())].into())
        .sources
        .len()
        == 1
}
