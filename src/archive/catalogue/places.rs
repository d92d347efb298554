//! What the catalogue knows of where records lie, beyond their own points and regions.

use std::collections::HashSet;

use super::contents::Contents;
use super::{Card, Catalogue, Choice, Facet, Query};
use crate::gazetteer::{Gazetteer, Lands, Whereabouts, areas_meant, country_meant, other_names};
use crate::record::{Point, Record};
use crate::text::fold::{self, Phrase};

/// In the facet `mapped`, the records with no point that are drawn by their region, and those that are not drawn.
const BY_REGION: &str = "region";
pub(super) const NOWHERE: &str = "nowhere";

/// A value of a facet of place, with the folded words of one of its names.
pub type PlaceName = ((Facet, u32), Vec<String>);

/// A record's values in the facets of place.
pub(super) fn texts(facet: Facet, record: &Record, found: &Whereabouts) -> Vec<&'static str> {
    let lands = found.lands.iter();
    match facet {
        Facet::Area => lands.flat_map(Lands::areas).collect(),
        Facet::Country => lands.flat_map(|own| &own.countries).copied().collect(),
        Facet::Province => lands.filter_map(|own| own.province).collect(),
        _ if !record.points.is_empty() => vec!["yes"],
        _ if found.middles.is_empty() => vec!["no", NOWHERE],
        _ => vec!["no", BY_REGION],
    }
}

impl Card {
    /// Where a map draws it.
    pub fn spots(&self) -> &[Point] {
        if self.points.is_empty() {
            &self.middles
        } else {
            &self.points
        }
    }
}

impl Contents {
    /// The ids of the records whose regions another gazetteer places otherwise.
    pub(super) fn moved_by(&self, other: &Gazetteer) -> HashSet<String> {
        if self.gazetteer == *other {
            return HashSet::new();
        }
        let regions = &self.columns[Facet::Region as usize];
        let moves = |name: &str| self.gazetteer.placing(name) != other.placing(name);
        let moved: Vec<bool> = regions.values.iter().map(|own| moves(&own.text)).collect();
        let is_moved = |card: &&Card| {
            let mut own = regions.of(card.position()).iter();
            own.any(|&value| moved[value as usize])
        };
        let cards = self.cards.iter().filter(is_moved);
        cards.map(|card| card.id.to_string()).collect()
    }
}

impl Query {
    /// Of its records, whatever its box, those that a map cannot show.
    pub fn unplaced(&self) -> Self {
        Self {
            bbox: None,
            ..self.only(Facet::Mapped, Some(NOWHERE))
        }
    }

    /// With each area and country under its own name, so that “East Africa” and “Britain” find something.
    pub(super) fn with_areas_named(&self) -> Self {
        let mut query = self.clone();
        for chosen in &self.choices {
            let meant = match chosen {
                (Facet::Area, Choice::Value(name)) => areas_meant(name),
                (Facet::Country, Choice::Value(name)) => Vec::from_iter(country_meant(name)),
                _ => Vec::new(),
            };
            if !meant.is_empty() {
                query.choices.remove(chosen);
            }
            let choice = |place: &str| (chosen.0, Choice::Value(place.to_owned()));
            query.choices.extend(meant.into_iter().map(choice));
        }
        query
    }
}

impl Catalogue {
    pub fn gazetteer(&self) -> &Gazetteer {
        &self.contents.gazetteer
    }

    /// For each term of a search, the places whose name it is or helps to spell. The whole name must have been
    /// typed, or “central” would find the Central African Republic.
    pub(super) fn places_named(&self, terms: &[Vec<Phrase>]) -> Vec<Vec<(Facet, u32)>> {
        // Each place that is named, with the terms that name it.
        let mut named = Vec::new();
        for (place, words) in self.place_names() {
            for first in 0..terms.len() {
                let count = spelt_by(words, &terms[first..]);
                named.extend(count.map(|count| (*place, first..first + count)));
            }
        }
        let mut places = vec![Vec::new(); terms.len()];
        for (place, own) in &named {
            // “New Mexico” does not ask for Mexico.
            let mut longer = named.iter().filter(|(_, other)| other.len() > own.len());
            if !longer.any(|(_, other)| other.contains(&own.start)) {
                places[own.clone()]
                    .iter_mut()
                    .for_each(|all| all.push(*place));
            }
        }
        places
    }

    pub fn place_names(&self) -> &[PlaceName] {
        self.place_names.get_or_init(|| self.all_place_names())
    }

    fn all_place_names(&self) -> Vec<PlaceName> {
        let mut all = Vec::new();
        for facet in [Facet::Area, Facet::Country, Facet::Province] {
            for (value, place) in (0..).zip(self.values(facet)) {
                let own = place.text.split(", ").next().unwrap_or_default();
                for name in own
                    .split(" or ")
                    .chain(other_names(&place.text).map(|name| name as &str))
                {
                    let words = fold::key(name).split(' ').map(str::to_owned).collect();
                    all.push(((facet, value), words));
                }
            }
        }
        all
    }

    /// Marks the cards that lie in any of these places.
    pub(super) fn mark_lying_in(&self, places: &[(Facet, u32)], marks: &mut [bool]) {
        for (facet, value) in places {
            let column = self.column(*facet);
            for (card, mark) in marks.iter_mut().enumerate() {
                *mark |= column.of(card).contains(value);
            }
        }
    }
}

/// How many of the first terms spell these words.
fn spelt_by(words: &[String], terms: &[Vec<Phrase>]) -> Option<usize> {
    if words.is_empty() {
        return Some(0);
    }
    let (forms, later) = terms.split_first()?;
    forms.iter().find_map(|form| {
        let (start, rest) = words.split_at_checked(form.words.len())?;
        (form.words == start).then(|| Some(1 + spelt_by(rest, later)?))?
    })
}
