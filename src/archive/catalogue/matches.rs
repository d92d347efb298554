//! The records that answer a query, and the counts for its facets.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use strum::VariantArray;

use super::approximate::Approximated;
use super::{Card, Catalogue, Choice, Dates, Facet, Query, Sort, Value};
use crate::archive::selections::Selection;
use crate::archive::{Archive, Result};
use crate::claim::key;
use crate::text::fold::{Phrase, Search};

/// In a card's refusals, the bit for anything but a facet. Each facet has the bit of its position.
const OUTSIDE: u32 = 1 << 31;
const OUTSIDE_BOX: u32 = 1 << 30;
const UNDATED: u32 = 1 << 29;

pub struct Matches {
    pub catalogue: Arc<Catalogue>,
    /// As asked, but with each choice that names a value given by that value's key.
    pub query: Query,
    pub phrases: Vec<Phrase>,
    /// The selection that the query names, as far as its asker may see it.
    pub saved: Option<Selection>,
    pub(super) approximated: Approximated,
    /// Card positions, in the query's order.
    positions: Vec<u32>,
    /// For each card, what in the query rules it out.
    refusals: Vec<u32>,
    /// The cards that one facet alone rules out, which count in that facet.
    near_misses: Vec<u32>,
    /// The choices in the facet `rule`, a group for each rule.
    rules: Vec<Group>,
}

/// Choices that widen one another.
struct Group {
    /// The rule that they are values of. It is empty in other facets.
    rule: String,
    /// For each value of the facet, whether it is among them.
    chosen: Vec<bool>,
}

impl Group {
    fn admits(&self, values: &[u32]) -> bool {
        values.iter().any(|&value| self.chosen[value as usize])
    }
}

/// How many records each choice in a facet has, given the rest of the query.
pub struct Tally<'a> {
    /// In the facet's own order, and without values that have none, unless they are chosen.
    pub values: Vec<(&'a Value, usize)>,
    pub not_recorded: usize,
}

impl Archive {
    pub fn select(&self, query: &Query) -> Result<Matches> {
        if let Some(change) = query.as_of {
            self.confirm_change(change, query.check.as_deref())?;
        }
        let catalogue = self.catalogue_as_of(query.as_of)?;
        let saved = (query.selection.as_ref())
            .map(|own| self.selection(&own.name, own.may_be_private))
            .transpose()?;
        let approximated = Approximated::of(&catalogue, saved.as_ref());
        let search = Search::parse(&query.text);
        let members = query.member_rows()?;
        // A cited list is its members, whatever its conditions would find today.
        let is_cited = query.is_as_cited();
        let (mut found, mut named) = (None, None);
        if !query.text.is_empty() {
            self.read(|db| {
                if !is_cited {
                    found = Some(catalogue.answering(db, &search)?);
                }
                if query.sort == Sort::Relevance && !search.wanted.is_empty() {
                    named = Some(catalogue.named(db, &search)?);
                }
                Ok(())
            })?;
        }

        let passes = |card: &Card| {
            found.as_ref().is_none_or(|found| found[card.position()])
                && members.as_ref().is_none_or(|rows| rows.contain(card.row))
                && (saved.as_ref()).is_none_or(|own| own.members.contains_key(&*card.id))
                && !approximated.rules_out(card, query)
                && (is_cited || is_within(card, query))
        };
        let mut refusals: Vec<u32> = (catalogue.cards().iter())
            .map(|card| if passes(card) { 0 } else { OUTSIDE })
            .collect();
        if let Some(bbox) = query.bbox.filter(|_| !is_cited) {
            for (card, refusal) in catalogue.cards().iter().zip(&mut refusals) {
                if !approximated
                    .shown(card)
                    .spots()
                    .iter()
                    .any(|spot| bbox.contains(spot))
                {
                    *refusal |= OUTSIDE_BOX;
                }
            }
        }
        if query.from.or(query.to).is_some() && !is_cited {
            for (card, refusal) in catalogue.cards().iter().zip(&mut refusals) {
                *refusal |= if card.years.is_none() { UNDATED } else { 0 };
            }
        }
        let mut query = query.with_areas_named();
        let mut rules = Vec::new();
        for &facet in Facet::VARIANTS.iter().filter(|_| !is_cited) {
            let groups = catalogue.apply_choices(facet, &mut query, &mut refusals);
            if facet == Facet::Rule {
                rules = groups;
            }
        }
        let mut positions: Vec<u32> = catalogue
            .order(query.sort)
            .iter()
            .copied()
            .filter(|&at| refusals[at as usize] == 0)
            .collect();
        if let Some(named) = named {
            positions.sort_by_key(|&at| !named[at as usize]);
        }
        let is_near = |&refusal: &u32| refusal.is_power_of_two() && refusal < UNDATED;
        let near_misses = refusals.iter().positions(is_near).map(|at| at as u32);
        Ok(Matches {
            near_misses: near_misses.collect(),
            catalogue,
            query,
            saved,
            approximated,
            phrases: search.wanted.concat(),
            positions,
            refusals,
            rules,
        })
    }
}

fn is_within(card: &Card, query: &Query) -> bool {
    (query.ids.is_empty() || query.ids.contains(&*card.id)) && is_within_years(card, query)
}

/// A card with no date is refused apart, so that such cards can be counted.
fn is_within_years(card: &Card, query: &Query) -> bool {
    let Some((start, end)) = card.years else {
        return true;
    };
    // A date that is open at one end cannot be known to stay within a bound at that end.
    let (early, late) = match query.dates {
        Dates::Overlapping => (Some(end), Some(start)),
        Dates::Within => (
            card.has_ends[0].then_some(start),
            card.has_ends[1].then_some(end),
        ),
    };
    query
        .from
        .is_none_or(|from| early.is_some_and(|year| year >= from.0))
        && query
            .to
            .is_none_or(|to| late.is_some_and(|year| year <= to.0))
}

impl Catalogue {
    fn apply_choices(&self, facet: Facet, query: &mut Query, refusals: &mut [u32]) -> Vec<Group> {
        let choices: Vec<Choice> = query
            .choices
            .iter()
            .filter(|(own, _)| *own == facet)
            .map(|(_, choice)| choice.clone())
            .collect();
        if choices.is_empty() {
            return Vec::new();
        }
        let column = self.column(facet);
        let mut groups = BTreeMap::<String, Vec<bool>>::new();
        let not_recorded = choices.contains(&Choice::NotRecorded);
        for choice in &choices {
            let Choice::Value(text) = choice else {
                continue;
            };
            let meant = column.meant_by(text);
            let key = meant.first().map_or(text, |&at| &column.values[at].key);
            let rule = if facet == Facet::Rule {
                key::split(key).0
            } else {
                ""
            };
            let chosen =
                (groups.entry(rule.to_owned())).or_insert_with(|| vec![false; column.values.len()]);
            if !meant.is_empty() {
                query.choices.remove(&(facet, choice.clone()));
            } else if rule == text.as_str() {
                // A rule's name alone asks for any of its values.
                let values = chosen.iter_mut().zip(&column.values);
                values.for_each(|(chosen, value)| *chosen |= value.rule() == rule);
            }
            for &value in &meant {
                chosen[value] = true;
                query
                    .choices
                    .insert((facet, Choice::Value(column.values[value].key.clone())));
            }
        }
        let groups = groups
            .into_iter()
            .map(|(rule, chosen)| Group { rule, chosen });
        let groups: Vec<Group> = groups.collect();
        for (card, refusal) in refusals.iter_mut().enumerate() {
            let passes = match column.of(card) {
                [] => not_recorded,
                values => !groups.is_empty() && groups.iter().all(|own| own.admits(values)),
            };
            *refusal |= u32::from(!passes) << facet as u32;
        }
        groups
    }
}

impl Matches {
    /// A member of a selection that gives it an approximate place lies there.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &Card> + Clone {
        self.positions.iter().map(|&at| {
            self.approximated
                .shown(&self.catalogue.cards()[at as usize])
        })
    }

    /// The row ids of the matches' revisions, for `Archive::revisions`.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = i32> {
        self.cards().map(|card| card.row)
    }

    pub fn total(&self) -> usize {
        self.positions.len()
    }

    /// How many records answer all of the query but its box, and have no place that a box could hold.
    pub fn beyond_any_box(&self) -> usize {
        let cards = self.catalogue.cards().iter().zip(&self.refusals);
        cards
            .filter(|&(card, &refusal)| {
                refusal == OUTSIDE_BOX && self.approximated.shown(card).spots().is_empty()
            })
            .count()
    }

    /// How many records answer all of the query but its years, and have no date.
    pub fn beyond_any_years(&self) -> usize {
        self.refusals.iter().filter(|&&own| own == UNDATED).count()
    }

    /// The values of a facet that the matches have, each with how many have it.
    pub fn counts(&self, facet: Facet) -> Vec<(&Value, usize)> {
        let column = self.catalogue.column(facet);
        let mut counts = vec![0; column.values.len()];
        for &card in &self.positions {
            (column.of(card as usize).iter()).for_each(|&value| counts[value as usize] += 1);
        }
        let counted = column.values.iter().zip(counts);
        counted.filter(|&(_, count)| count > 0).collect()
    }

    /// A facet's own choices are set aside, so that its counts say what choosing another would add.
    pub fn tally(&self, facet: Facet) -> Tally<'_> {
        let column = self.catalogue.column(facet);
        let (counts, not_recorded) = if self.total() == self.refusals.len() {
            let counts = column.values.iter().map(|value| value.records);
            (counts.collect(), column.cards_with_none())
        } else {
            self.count_beside_own_choices(facet)
        };
        let chosen = (self.query.choices.iter())
            .filter_map(|(own, choice)| match choice {
                Choice::Value(key) if *own == facet => Some(key),
                _ => None,
            })
            .collect_vec();
        Tally {
            values: column
                .values
                .iter()
                .zip(counts)
                .filter(|&(value, count)| count > 0 || chosen.contains(&&value.key))
                .collect(),
            not_recorded,
        }
    }

    /// For each value, and for the lack of any.
    fn count_beside_own_choices(&self, facet: Facet) -> (Vec<usize>, usize) {
        let column = self.catalogue.column(facet);
        let (mut counts, mut not_recorded) = (vec![0; column.values.len()], 0);
        for &card in &self.positions {
            let values = column.of(card as usize);
            not_recorded += usize::from(values.is_empty());
            values.iter().for_each(|&value| counts[value as usize] += 1);
        }
        let is_own = |&&card: &&u32| self.refusals[card as usize] == 1 << facet as u32;
        for &card in self.near_misses.iter().filter(is_own) {
            let values = column.of(card as usize);
            not_recorded += usize::from(values.is_empty());
            let unmet =
                (self.rules.iter()).filter(|own| facet == Facet::Rule && !own.admits(values));
            // Only the choices of a value's own rule are set aside.
            let Ok(unmet) = unmet.at_most_one() else {
                continue;
            };
            for &value in values {
                let is_of = |own: &Group| column.values[value as usize].rule() == own.rule;
                counts[value as usize] += usize::from(unmet.is_none_or(is_of));
            }
        }
        (counts, not_recorded)
    }
}
