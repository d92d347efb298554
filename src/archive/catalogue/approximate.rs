//! The members to which a selection gives an approximate place.
//!
//! Each gets a card of its own for that query, with no point and that place as its middle. So whatever draws cards
//! draws it as it draws a region, and what reads records never sees it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::places::NOWHERE;
use super::{Card, Catalogue, Choice, Facet, Matches, Query};
use crate::archive::selections::{Member, Selection, approximate_point, approximate_words};

/// By position, each card with the scholar's words for its place.
pub(super) struct Approximated(BTreeMap<u32, (Card, String)>);

impl Approximated {
    pub fn of(catalogue: &Catalogue, saved: Option<&Selection>) -> Self {
        let moved = |(id, member): (&String, &Member)| {
            let text = &member.place.as_ref()?.text;
            let (point, mut card) = (approximate_point(text)?, catalogue.card(id)?.clone());
            let own = Arc::make_mut(&mut card.particulars);
            (own.points, own.middles) = (Box::default(), [point].into());
            Some((card.position, (card, approximate_words(text, false))))
        };
        let members = saved.into_iter().flat_map(|own| &own.members);
        Self(members.filter_map(moved).collect())
    }

    pub fn shown<'a>(&'a self, card: &'a Card) -> &'a Card {
        self.0.get(&card.position).map_or(card, |(moved, _)| moved)
    }

    /// It is on the map now, so it is not among those that a map cannot show.
    pub fn rules_out(&self, card: &Card, query: &Query) -> bool {
        let mapped = query.choices.iter().filter(|own| own.0 == Facet::Mapped);
        self.0.contains_key(&card.position)
            && mapped.eq([&(Facet::Mapped, Choice::Value(NOWHERE.to_owned()))])
    }
}

impl Matches {
    /// In the words of the scholar who gave it.
    pub fn approximate_place(&self, card: &Card) -> Option<&str> {
        let (_, text) = self.approximated.0.get(&card.position)?;
        Some(text)
    }
}
