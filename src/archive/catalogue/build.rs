//! Reads the catalogue from the archive.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use strum::VariantArray;

use super::column::Gatherer;
use super::years::PERIODS;
use super::{Card, Catalogue, Facet};
use crate::archive::comparisons::Ledger;
use crate::archive::{Archive, Change, Result};
use crate::store::revisions::{self, List};
use crate::store::{Db, rulesets};
use crate::text::fold;

pub fn catalogue(archive: &Archive, db: &mut Db, change: Change) -> Result<Catalogue> {
    let playable: HashSet<String> = rulesets::current(db, change.id)?
        .into_iter()
        .filter_map(|listing| listing.evidence)
        .collect();
    let mut gatherers: Vec<Gatherer> = Facet::VARIANTS
        .iter()
        .map(|_| Gatherer::default())
        .collect();
    let mut add = |facet: Facet, card: usize, text: &str| gatherers[facet as usize].add(card, text);
    let yes_or_no = |yes| if yes { "yes" } else { "no" };

    let mut cards = Vec::new();
    revisions::heads(db, change.id, |head| {
        if head.withdrawn {
            return;
        }
        let (position, years) = (cards.len(), head.years());
        add(Facet::Game, position, &head.game);
        add(
            Facet::Playable,
            position,
            yes_or_no(playable.contains(&head.record)),
        );
        head.kind
            .iter()
            .for_each(|kind| add(Facet::Type, position, kind));
        head.confidence_text
            .iter()
            .for_each(|text| add(Facet::Confidence, position, text));
        for (name, first, last) in PERIODS {
            if years.is_some_and(|(start, end)| start <= last && first <= end) {
                add(Facet::Period, position, name);
            }
        }
        cards.push(Card {
            row: head.id,
            id: head.record.into(),
            years,
            points: Vec::new(),
            position,
        });
    })?;

    let mut card_of_row: HashMap<i32, usize> =
        cards.iter().map(|card| (card.row, card.position)).collect();
    revisions::each_term(db, |row, list, term| {
        if let Some((&card, facet)) = card_of_row.get(&row).zip(facet_of(list)) {
            add(facet, card, &term);
        }
    })?;
    revisions::each_source(db, |row, text| {
        if let Some(&card) = card_of_row.get(&row) {
            add(Facet::Source, card, &text);
        }
    })?;
    revisions::each_point(db, |row, point| {
        if let Some(&card) = card_of_row.get(&row) {
            // Nearly every record has one point, and a vector would make room for four.
            cards[card].points.reserve_exact(1);
            cards[card].points.push(point);
        }
    })?;

    for card in &cards {
        add(
            Facet::Mapped,
            card.position,
            yes_or_no(!card.points.is_empty()),
        );
    }

    cards.sort_by_cached_key(|card| (natural_key(&card.id), card.id.clone()));
    let findings = Ledger::of(archive, db, &cards, change.id)?;
    for (card, has_any) in cards.iter().zip(findings.marks(cards.len())) {
        add(Facet::Findings, card.position, yes_or_no(has_any));
    }
    let mut moved = vec![0; cards.len()];
    for (position, card) in cards.iter_mut().enumerate() {
        moved[card.position] = position as u32;
        card.position = position;
        card_of_row.insert(card.row, position);
    }
    let columns = gatherers
        .into_iter()
        .zip(Facet::VARIANTS)
        .map(|(gatherer, &facet)| gatherer.finish(facet, &moved));
    Ok(Catalogue {
        change,
        columns: columns.collect(),
        cards,
        card_of_row,
        findings,
        orders: Default::default(),
        neighbours: Default::default(),
    })
}

fn facet_of(list: List) -> Option<Facet> {
    match list {
        List::Regions => Some(Facet::Region),
        List::Ages => Some(Facet::Age),
        List::Genders => Some(Facet::Gender),
        List::SocialStatus => Some(Facet::Status),
        List::Spaces => Some(Facet::Space),
        List::Uncertainty | List::GameAliases => None,
    }
}

/// Sorts without regard to case or accents, and puts 9 before 10.
pub fn natural_key(text: &str) -> String {
    let mut key = String::new();
    for (digits, run) in &fold::key(text).chars().chunk_by(char::is_ascii_digit) {
        let run: String = run.collect();
        if digits {
            key.push_str(&format!("{:03}", run.len()));
        }
        key.push_str(&run);
    }
    key
}
