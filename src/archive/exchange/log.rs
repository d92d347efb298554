//! Tells an archive's own changes from those that bundles brought, and names each.

use std::collections::{HashMap, HashSet};

use crate::archive::{Error, Result};
use crate::store::undoings::{self, Link};
use crate::store::{Db, arrivals, seals};

pub struct Log {
    pub as_of: i32,
    /// The undoings of whole changes.
    pub links: Vec<Link>,
    /// The names of the changes that bundles brought.
    brought: HashMap<i32, String>,
    /// The imports of bundles, and their undoings. These are no one's work, and never travel.
    imports: HashSet<i32>,
}

impl Log {
    pub fn read(db: &mut Db, as_of: i32) -> Result<Self> {
        let (mut brought, mut imports) = (HashMap::new(), HashSet::new());
        for (import, change, name) in arrivals::logged(db)? {
            imports.insert(import);
            brought.extend(change.map(|change| (change, name)));
        }
        let mut links = undoings::links(db, "")?;
        links.retain(|(change, _)| *change <= as_of);
        for (change, undone) in &links {
            if imports.contains(undone) {
                imports.insert(*change);
            }
        }
        Ok(Self {
            as_of,
            links,
            brought,
            imports,
        })
    }

    pub fn is_own(&self, change: i32) -> bool {
        !self.brought.contains_key(&change) && !self.imports.contains(&change)
    }

    pub fn name(&self, db: &mut Db, change: i32) -> Result<String> {
        match self.brought.get(&change) {
            Some(name) => Ok(name.clone()),
            None => Ok(seals::name(db, change)?),
        }
    }
}

/// A later bundle brings only what was new then, so what an earlier one brought cannot be taken from under it.
pub fn refuse_if_built_on(db: &mut Db, import: i32) -> Result<()> {
    let (all, undone) = (arrivals::subjects(db)?, undoings::undone(db, i32::MAX)?);
    let own = all.iter().filter(|(_, change, _)| *change == import);
    let own: HashSet<&String> = own.map(|(subject, ..)| subject).collect();
    let later = all.iter().filter(|(subject, change, _)| {
        *change > import && !undone.contains_key(change) && own.contains(subject)
    });
    match later.map(|(_, change, _)| change).max() {
        Some(later) => Err(Error::Invalid(format!(
            "Change {later} imported a later bundle with more of the same work. Undo that one first, or undo single changes of this one."
        ))),
        None => Ok(()),
    }
}
