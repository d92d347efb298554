//! Remembers what columns were said to mean, for the next sheet with the same headings.

use itertools::Itertools;

use super::Delivery;
use crate::archive::{Archive, Result};
use crate::import::Choices;
use crate::record::column::Column;
use crate::store::{Db, mappings};

impl Archive {
    /// The choices of earlier imports, and no new ones.
    pub fn remembered_choices(&self) -> Result<Choices> {
        let meant = |(title, name): (String, String)| Some((title, name.parse::<Column>().ok()?));
        let stored = self.read(|db| Ok(mappings::all(db)?))?.into_iter();
        Ok(Choices {
            remembered: stored
                .map(|(key, meanings)| (key, meanings.into_iter().filter_map(meant).collect()))
                .collect(),
            ..Choices::default()
        })
    }
}

pub(super) fn remember(db: &mut Db, delivery: &Delivery, change: i32) -> Result<()> {
    for layout in delivery
        .layouts()
        .filter(|own| !own.mapping.is_empty())
        .unique_by(|own| &own.key)
    {
        if delivery.choices().remembered.get(&layout.key) != Some(&layout.mapping) {
            let named =
                |(title, column): &(String, Column)| (title.clone(), column.name().to_owned());
            mappings::append(
                db,
                change,
                &layout.key,
                &layout.mapping.iter().map(named).collect(),
            )?;
        }
    }
    Ok(())
}
