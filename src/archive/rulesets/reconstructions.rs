//! Finds the reconstructions that a page needs, without parsing the others.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use toml::{Table, Value};

use super::readable;
use crate::archive::{Archive, Result, RulesetListing, State};
use crate::ruleset::Ruleset;
use crate::store::{self, seals};

/// Those of one state of the archive, since every record's page asks for them.
#[derive(Default)]
pub struct Reconstructions(Mutex<Option<(State, Arc<[Listed]>)>>);

struct Listed {
    listing: RulesetListing,
    outline: Arc<Outline>,
    /// `None` within if this program cannot read it.
    shown: OnceLock<Option<Arc<Ruleset>>>,
}

/// Taken from the file as it is stored, so nothing in it is masked or may be shown.
struct Outline {
    /// Its title and author.
    heading: String,
    records: Vec<String>,
}

impl Outline {
    fn of(text: &str) -> Option<Self> {
        let file = Value::Table(text.parse::<Table>().ok()?);
        file.get("reconstruction")?.as_bool().filter(|&is| is)?;
        let said = |key: &str| file.get(key).and_then(Value::as_str).unwrap_or_default();
        let (mut records, mut unread) = (Vec::new(), vec![&file]);
        while let Some(part) = unread.pop() {
            let record = part.get("record").and_then(Value::as_str);
            records.extend(record.map(|id| id.trim().to_owned()));
            unread.extend(part.as_table().into_iter().flat_map(Table::values));
            unread.extend(part.as_array().into_iter().flatten());
        }
        Some(Self {
            heading: format!("{} {}", said("title"), said("author")),
            records,
        })
    }
}

impl Archive {
    /// The id of each, with its unmasked title and author.
    pub fn reconstruction_headings(&self) -> Result<Vec<(String, String)>> {
        let all = self.listed_reconstructions(&self.read(|db| Ok(seals::latest(db)?))?)?;
        let heading = |own: &Listed| (own.listing.id.clone(), own.outline.heading.clone());
        Ok(all.iter().map(heading).collect())
    }

    /// Those of the games with such a name.
    pub fn reconstructions_of(&self, is_meant: &dyn Fn(&str) -> bool) -> Result<Vec<Arc<Ruleset>>> {
        let mut listings = self.read(|db| Ok(store::rulesets::current(db, i32::MAX)?))?;
        listings.retain(|own| own.evidence.is_none() && is_meant(&own.game));
        let mut all = self.readable_rulesets(&listings)?;
        all.retain(|own| own.is_reconstruction());
        Ok(all)
    }

    /// Those that name a record. `state` is the present one.
    pub fn reconstructions_naming(&self, state: &State, id: &str) -> Result<Vec<Arc<Ruleset>>> {
        let (all, mut found) = (self.listed_reconstructions(state)?, Vec::new());
        let names_it = |own: &&Listed| own.outline.records.iter().any(|own| own == id);
        for own in all.iter().filter(names_it) {
            if own.shown.get().is_none() {
                let shown = self.read(|db| readable(self.parsed(db, &own.listing)))?;
                own.shown.get_or_init(|| shown);
            }
            found.extend(own.shown.get().cloned().flatten());
        }
        Ok(found)
    }

    /// In the order of their games' names.
    fn listed_reconstructions(&self, state: &State) -> Result<Arc<[Listed]>> {
        let held = || (self.reconstructions.0.lock()).unwrap_or_else(PoisonError::into_inner);
        let earlier = match &*held() {
            Some((own, all)) if own == state => return Ok(Arc::clone(all)),
            other => other.as_ref().map(|(_, all)| Arc::clone(all)),
        };
        let mut all = Vec::new();
        self.read(|db| {
            let current = store::rulesets::current(db, i32::MAX)?.into_iter();
            for listing in current.filter(|own| own.evidence.is_none()) {
                let mut known = earlier.iter().flat_map(|all| all.iter());
                let outline = match known.find(|own| own.listing.revision == listing.revision) {
                    Some(own) => Some(Arc::clone(&own.outline)),
                    None => Outline::of(&store::rulesets::text(db, &listing)?).map(Arc::new),
                };
                all.extend(outline.map(|outline| Listed {
                    listing,
                    outline,
                    shown: OnceLock::new(),
                }));
            }
            Ok(())
        })?;
        let all: Arc<[Listed]> = all.into();
        *held() = Some((state.clone(), Arc::clone(&all)));
        Ok(all)
    }
}
