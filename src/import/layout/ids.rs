//! Ids for rows that have none. They come from the row's text, so that only the same row gives the same id.

use std::collections::HashMap;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::Layout;
use crate::import::Batch;
use crate::import::cells::Cells;
use crate::import::likeness::heading_likeness;
use crate::record::column::Column;
use crate::record::{Field, heading_key, one_line};

/// How often each id was made in one file.
pub type MadeIds = HashMap<String, usize>;

impl Layout {
    /// Gives a record the game and the id that no column holds. `row` gives each heading with its text.
    pub(in crate::import) fn complete<'a>(
        &self,
        cells: &mut Cells,
        row: impl Iterator<Item = (&'a str, &'a str)>,
        batch: &mut Batch,
    ) {
        if let Some(game) = &self.game {
            cells.set(Column::Field(Field::Game), game.clone());
        }
        if !self.makes_ids() {
            return;
        }
        let mut id = self.id_of(row);
        let times = batch.made_ids.entry(id.clone()).or_default();
        *times += 1;
        if *times > 1 {
            let notice = format!(
                "the row is the same as that of “{id}”. Each is kept as a record: remove one if it is there by mistake."
            );
            cells.notice(Field::Id, notice);
            id = format!("{id}-{times}");
        }
        cells.set(Column::Field(Field::Id), id);
    }

    /// What the columns mean plays no part, so that a sheet can be imported again with another mapping.
    /// Records are found again by these ids: never change how they are made.
    fn id_of<'a>(&self, row: impl Iterator<Item = (&'a str, &'a str)>) -> String {
        let mut cells = Vec::new();
        for (heading, text) in row {
            let text = one_line(text);
            // R, pandas and QGIS number the rows afresh at each saving.
            let counts_rows = || {
                text.bytes().all(|byte| byte.is_ascii_digit())
                    && ["", "unnamed0", "row", "rownumber", "index", "fid"]
                        .contains(&heading_key(heading).as_str())
            };
            if !text.is_empty() && !counts_rows() {
                cells.push(format!("{}\t{}", heading_likeness(heading), text.nfc()));
            }
        }
        let row = cells.iter().sorted().chain(&self.game).join("\n");
        format!("auto-{}", hex::encode(&Sha256::digest(row)[..7]))
    }
}
