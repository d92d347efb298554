//! What people have said that columns mean.

use std::collections::HashMap;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{ColumnReading, Layout};
use crate::import::likeness::heading_likeness;
use crate::import::message::excerpt;
use crate::record::column::Column;
use crate::record::heading_key;

/// Headings with their meanings.
pub type Mapping = Vec<(String, Column)>;

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// For every sheet that has one of these headings.
    pub asked: Mapping,
    /// For every sheet that has no column for the game.
    pub game: Option<String>,
    /// From earlier imports, by a layout's key. A game is never remembered: the next sheet may be of another.
    pub remembered: HashMap<String, Mapping>,
    /// A mapping and a game from a preview, by a layout's key.
    pub picked: HashMap<String, (Mapping, Option<String>)>,
}

pub(super) fn key(readings: &[ColumnReading]) -> String {
    let named = readings.iter().filter(|own| !own.heading.is_empty());
    let headings = named
        .map(|own| heading_likeness(&own.heading))
        .sorted()
        .join("\n");
    hex::encode(&Sha256::digest(headings)[..16])
}

/// The column that a person means: as it is spelt, or else in any case and spacing.
fn find(readings: &[ColumnReading], title: &str) -> Option<usize> {
    let folds: [fn(&str) -> String; 3] = [str::to_owned, heading_likeness, heading_key];
    folds.into_iter().find_map(|fold| {
        let wanted = Some(fold(title)).filter(|wanted| !wanted.is_empty())?;
        readings.iter().position(|own| fold(&own.title) == wanted)
    })
}

impl Choices {
    /// Whether these are headings that someone has spoken of.
    pub(in crate::import) fn speak_of(&self, readings: &[ColumnReading]) -> bool {
        let key = key(readings);
        self.picked.contains_key(&key)
            || self.remembered.contains_key(&key)
            || (self.asked.iter()).any(|(title, _)| {
                find(readings, title).is_some_and(|at| !readings[at].heading.is_empty())
            })
    }

    pub(super) fn apply(&self, layout: &mut Layout) {
        let located = |mapping: Option<&Mapping>| -> Vec<(usize, Column)> {
            let locate = |(title, column): &(String, Column)| {
                Some((find(&layout.readings, title)?, column.clone()))
            };
            mapping.into_iter().flatten().filter_map(locate).collect()
        };
        let (chosen, game) = if let Some((mapping, game)) = self.picked.get(&layout.key) {
            (located(Some(mapping)), game)
        } else {
            let asked = located(Some(&self.asked));
            let mut chosen = located(self.remembered.get(&layout.key));
            chosen.retain(|(index, column)| {
                (asked.iter())
                    .all(|(at, new)| at != index && (new != column || !column.is_of_record()))
            });
            layout.is_remembered = !chosen.is_empty();
            chosen.extend(asked);
            (chosen, &self.game)
        };
        // A column that is chosen for a field takes it from those that only their headings spoke for.
        for reading in &mut layout.readings {
            let claim = reading.outranked.as_ref().unwrap_or(&reading.column);
            if claim.is_of_record() && chosen.iter().any(|(_, column)| column == claim) {
                reading.read_as(&Column::OWN);
            }
        }
        for (index, column) in &chosen {
            layout.readings[*index].read_as(column);
        }
        let first = chosen.iter().map(|(index, _)| *index);
        layout.order = first.chain(0..layout.readings.len()).unique().collect();
        let titled =
            |(index, column): (usize, Column)| (layout.readings[index].title.clone(), column);
        layout.mapping = chosen.into_iter().map(titled).collect();
        layout.game = game.clone().filter(|_| layout.lacks_game());
    }

    /// Takes the lists of a preview, where `meaning` gives what each now says. Returns whether anything was changed.
    pub fn pick(
        &mut self,
        layout: &Layout,
        meaning: impl Fn(usize) -> Option<Column>,
        game: Option<String>,
    ) -> bool {
        let listed = layout
            .shown()
            .filter_map(|(index, own)| Some((own, meaning(index)?)))
            .collect_vec();
        let is_changed = |(own, column): &&(&ColumnReading, Column)| {
            own.is_twin || own.column.name() != column.name()
        };
        let changed = listed.iter().filter(is_changed).collect_vec();
        // What the lists show side by side is joined, and does not displace one another.
        let picked = listed.iter().filter(|entry| {
            is_changed(entry)
                || entry.1.is_of_record() && changed.iter().any(|(_, column)| *column == entry.1)
        });
        let picked = picked
            .map(|(own, column)| (own.title.clone(), column.clone()))
            .collect_vec();
        let mut mapping = layout.mapping.clone();
        mapping.retain(|(title, _)| picked.iter().all(|(other, _)| other != title));
        mapping.extend(picked);
        let differs = !changed.is_empty() || (layout.lacks_game() && game != layout.game);
        if differs {
            self.picked.insert(layout.key.clone(), (mapping, game));
        }
        differs
    }

    /// What was asked for, and fits none of the sheets.
    pub fn unmet(&self, layouts: &[&Layout]) -> Vec<String> {
        let open = layouts
            .iter()
            .filter(|own| !own.is_export)
            .unique_by(|own| &own.key)
            .collect_vec();
        let instead = if open.is_empty() {
            "Only sheets and JSON have columns to choose, and an export of Ludarium is read as it is.".to_owned()
        } else {
            format!(
                "The headings are {}.",
                open.iter().map(|own| own.titles()).join("; ")
            )
        };
        let mut faults = Vec::new();
        for (title, _) in &self.asked {
            if open.iter().all(|own| find(&own.readings, title).is_none()) {
                faults.push(format!("No column is headed {}. {instead}", excerpt(title)));
            }
        }
        for title in self
            .asked
            .iter()
            .map(|(title, _)| title)
            .duplicates_by(|title| title.trim())
        {
            faults.push(format!(
                "The column {} is named twice. Give it one meaning.",
                excerpt(title)
            ));
        }
        if self.game.is_some() && open.iter().all(|own| own.game.is_none()) {
            faults.push("--game is for a sheet that has no column for the game, and there is no such sheet here. To set a column aside, add --column \"HEADING=own\".".to_owned());
        }
        faults
    }
}
