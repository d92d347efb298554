//! The cards that a search's words find.

use itertools::Itertools;

use super::{Catalogue, Facet, Value};
use crate::archive::Result;
use crate::store::{Db, search};
use crate::text::fold::{Phrase, Search, hits};

/// The index holds every revision, so it may be read in a later state than the catalogue's.
impl Catalogue {
    /// For each card, whether it answers the search. One of nothing but punctuation finds none.
    pub(super) fn answering(&self, db: &mut Db, search: &Search) -> Result<Vec<bool>> {
        let mut found = vec![!search.is_empty(); self.cards().len()];
        let wanted = search.wanted.iter().map(|phrases| (phrases, true));
        let mut places = self.places_named(&search.wanted);
        places.extend(self.places_named(std::slice::from_ref(&search.unwanted)));
        for ((phrases, is_wanted), places) in wanted.chain([(&search.unwanted, false)]).zip(places)
        {
            if !phrases.is_empty() && found.contains(&true) {
                let mut having = self.having(db, phrases)?;
                self.mark_lying_in(&places, &mut having);
                let both = found.iter_mut().zip(having);
                both.for_each(|(found, has)| *found &= has == is_wanted);
            }
        }
        Ok(found)
    }

    /// For each card, whether its id or its game's names answer the search, or it lies in the one place that this names.
    pub(super) fn named(&self, db: &mut Db, search: &Search) -> Result<Vec<bool>> {
        let mut named = self.mark(&search::in_names(db, &search.wanted)?);
        if let Ok(places) = self.places_named(&search.wanted).iter().all_equal_value() {
            self.mark_lying_in(places, &mut named);
        }
        Ok(named)
    }

    /// For each card, whether it has any of the phrases.
    fn having(&self, db: &mut Db, phrases: &[Phrase]) -> Result<Vec<bool>> {
        let mut having = self.mark(&search::anywhere(db, phrases)?);
        // Any spelling of a game finds the records that have another.
        let (games, spellings) = (self.column(Facet::Game), self.spellings(Facet::Game));
        let is_hit = |value: &Value| !hits(&value.text, phrases).is_empty();
        let meant: Vec<usize> = (spellings.iter())
            .filter(|own| is_hit(&own.value) || is_hit(&own.name))
            .flat_map(|own| games.meant_by(&own.name.key))
            .collect();
        for (card, has) in having.iter_mut().enumerate().filter(|_| !meant.is_empty()) {
            *has |= games
                .of(card)
                .iter()
                .any(|&at| meant.contains(&(at as usize)));
        }
        Ok(having)
    }

    /// For each card, whether its revision is among these, which are in rising order.
    fn mark(&self, rows: &[i32]) -> Vec<bool> {
        let (mut marked, mut rest) = (vec![false; self.cards().len()], rows.iter().peekable());
        for (row, position) in self.by_row() {
            while rest.next_if(|&own| own < row).is_some() {}
            marked[*position as usize] = rest.peek() == Some(&row);
        }
        marked
    }
}
