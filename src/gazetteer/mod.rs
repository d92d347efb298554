//! Says in which of today's countries a point lies, and roughly where a region's name belongs.
//!
//! Nothing of this is stored in a record. The data is in the folder `gazetteer/`.

mod areas;
mod countries;
mod derived;
mod lands;
mod names;
mod outlines;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use areas::{areas_meant, continent_of};
pub use countries::COUNTRIES;
pub use derived::{Basis, Derived};
pub use lands::Lands;
pub use names::look_up;
pub use outlines::locate;

use crate::record::{Point, Record};
/// The same for all spellings of a name that differ only in case, accents, spaces and punctuation.
pub use crate::text::fold::squashed as key;

/// Where a curator has put a name: at a point, or where a known name lies. With neither, it is not placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub point: Option<Point>,
    pub like: Option<String>,
    pub change: i32,
}

/// The bundled names, and the curators' placings, which overrule them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Gazetteer(BTreeMap<String, Placing>);

/// Where a record lies: by its points, or by its regions if it has none.
#[derive(Default)]
pub struct Whereabouts {
    pub lands: Vec<Lands>,
    /// Of its regions. These are no findspots.
    pub middles: Vec<Point>,
}

impl Gazetteer {
    /// The last placing of a name counts.
    pub fn with(placings: Vec<(String, Placing)>) -> Self {
        let mut gazetteer = Self::default();
        for (name, placing) in placings {
            gazetteer.0.insert(key(&name), placing);
        }
        gazetteer
    }

    pub fn placing(&self, name: &str) -> Option<&Placing> {
        self.0.get(&key(name))
    }

    pub fn place(&self, name: &str) -> Option<Derived> {
        let Some(placing) = self.placing(name) else {
            return look_up(name);
        };
        let (lands, middle) = match &placing.like {
            Some(known) => look_up(known).map(|known| (known.lands, known.middle))?,
            None => (locate(placing.point?).unwrap_or_default(), placing.point),
        };
        Some(Derived {
            lands,
            middle,
            basis: Basis::Curator(placing.change),
        })
    }

    pub fn whereabouts(&self, record: &Record) -> Whereabouts {
        let mut found = Whereabouts::default();
        if record.points.is_empty() {
            for derived in record.regions.iter().filter_map(|name| self.place(name)) {
                found.lands.push(derived.lands);
                let new = derived.middle.filter(|own| !found.middles.contains(own));
                found.middles.extend(new);
            }
        }
        let located = record.points.iter().copied().dedup().filter_map(locate);
        found.lands.extend(located);
        found
    }
}

/// The other names that take in the whole of an area or a country.
pub fn other_names(place: &str) -> impl Iterator<Item = &'static str> {
    let all = areas::OTHER_NAMES.into_iter().chain(countries::OTHER_NAMES);
    all.filter(move |(_, places)| places.split(';').any(|own| own == place))
        .map(|(name, _)| name)
}

/// The country that goes by another name, however that is spelt.
pub fn country_meant(name: &str) -> Option<&'static str> {
    let mut all = countries::OTHER_NAMES.into_iter();
    all.find(|(own, _)| key(own) == key(name)).map(|own| own.1)
}

/// The rows of a bundled table, without its comments.
fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|row| !row.starts_with('#'))
}

/// Reads `12.3,76.6`.
fn point(text: &str) -> Option<Point> {
    let (lat, lon) = text.split_once(',')?;
    Some(Point {
        lat: lat.parse().ok()?,
        lon: lon.parse().ok()?,
    })
}
