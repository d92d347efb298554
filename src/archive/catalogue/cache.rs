//! The catalogues last asked for: of the present, and of one earlier state.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::contents::Contents;
use super::{Catalogue, saved};
use crate::archive::{Archive, Error, Result, State};
use crate::store;

/// Each lock is held while its catalogue is moved, so that a crowd of requests moves it once.
#[derive(Default)]
pub struct Cache {
    present: RwLock<Option<Arc<Catalogue>>>,
    /// With the latest change when it was made, since a suppression reaches back into earlier states.
    earlier: Mutex<Option<(i32, Arc<Catalogue>)>>,
}

impl Archive {
    /// The present catalogue. It follows every change, by this program or another.
    pub fn catalogue(&self) -> Result<Arc<Catalogue>> {
        if let Some(ready) = self.ready_catalogue(&self.present()?.0) {
            return Ok(ready);
        }
        let present = &self.catalogues.present;
        let mut slot = present.write().unwrap_or_else(PoisonError::into_inner);
        self.read(|db| {
            let latest = store::changes::latest(db)?;
            let saved = store::catalogue::change(db)?.unwrap_or_default();
            let nearest = match still_true(db, slot.take())?.filter(|held| held.change.id >= saved)
            {
                Some(held) if held.change.id == latest.id => {
                    return Ok(Arc::clone(slot.insert(held)));
                }
                Some(held) => contents_of(held),
                None => saved::load(db)?.unwrap_or_default(),
            };
            let contents = nearest.moved_to(self, db, latest.id)?;
            let catalogue = Arc::new(Catalogue::new(db, latest, contents)?);
            Ok(Arc::clone(slot.insert(catalogue)))
        })
    }

    pub(super) fn holds_catalogue(&self) -> bool {
        !matches!(self.catalogues.present.try_read().as_deref(), Ok(None))
    }

    /// The present catalogue, if it is of this state and can be had without waiting.
    pub(super) fn ready_catalogue(&self, state: &State) -> Option<Arc<Catalogue>> {
        let held = self.catalogues.present.try_read().ok()?.clone();
        held.filter(|held| held.check.as_ref() == Some(&state.check))
    }

    pub(super) fn catalogue_as_of(&self, as_of: Option<i32>) -> Result<Arc<Catalogue>> {
        let present = self.catalogue()?;
        let Some(number) = as_of.filter(|&number| number != present.change.id) else {
            return Ok(present);
        };
        let earlier = &self.catalogues.earlier;
        let mut slot = earlier.lock().unwrap_or_else(PoisonError::into_inner);
        self.read(|db| {
            let change =
                store::changes::find(db, number)?.ok_or_else(|| Error::no_change(number))?;
            let now = present.change.id;
            let held = slot
                .take()
                .filter(|(made, _)| *made == now)
                .map(|(_, held)| held);
            if let Some(held) = still_true(db, held)?.filter(|held| held.change.id == number) {
                return Ok(Arc::clone(&slot.insert((now, held)).1));
            }
            let nearest = still_true(db, Some(present))?.map(contents_of);
            let contents = nearest.unwrap_or_default().moved_to(self, db, number)?;
            let catalogue = Arc::new(Catalogue::new(db, change, contents)?);
            Ok(Arc::clone(&slot.insert((now, catalogue)).1))
        })
    }
}

/// Drops a catalogue that was made from a file which another has since replaced.
fn still_true(db: &mut store::Db, held: Option<Arc<Catalogue>>) -> Result<Option<Arc<Catalogue>>> {
    let Some(held) = held else { return Ok(None) };
    Ok((store::seals::check(db, held.change.id)? == held.check).then_some(held))
}

/// A copy is made only if something still reads the catalogue.
fn contents_of(catalogue: Arc<Catalogue>) -> Contents {
    Arc::try_unwrap(catalogue).map_or_else(|shared| shared.contents.clone(), |own| own.contents)
}
