//! The lines of a timeline: one for each record, or one for each game or country where records are many.

use std::cmp::Reverse;

use itertools::Itertools;

use super::axis::{Axis, in_words};
use crate::archive::catalogue::{Card, Facet, Matches, Query};
use crate::archive::{Archive, Result};
use crate::web::atlas::colouring::{Colouring, Series};
use crate::web::atlas::symbol::Symbol;
use crate::web::atlas::{Mention, rounded, whereabouts};

const MOST_RECORDS: usize = 60;
/// The records of one game cannot be parted by game, so more of them get a lane each.
const MOST_RECORDS_OF_ONE_GAME: usize = 300;
/// As many as one page holds.
const MOST_PRINTED: usize = 45;
const MOST_GROUPS: usize = 24;
/// A shared lane is drawn in this many stretches, however many records it has.
const STRETCHES: usize = 300;
/// In hundredths of the axis, so that one day among five thousand years can still be seen.
const LEAST_WIDTH: f64 = 0.6;
const LONGEST_LABEL: usize = 44;

pub struct Lane {
    pub label: String,
    /// Stands after the label, in quieter type.
    pub detail: String,
    /// Stands at the far end.
    pub dates: String,
    pub address: Option<String>,
    pub bars: Vec<Bar>,
    /// Gives the bars their colour, and stands before the label unless it is plain.
    pub symbol: Symbol,
}

pub struct Bar {
    pub left: f64,
    pub width: f64,
    pub opacity: f64,
}

impl Lane {
    /// `cards` are the selection's records that have a date.
    pub fn all(
        archive: &Archive,
        matches: &Matches,
        cards: &[&Card],
        axis: &Axis,
        colouring: &Colouring,
        is_printed: bool,
    ) -> Result<Vec<Self>> {
        let game = |card: &&Card| {
            matches
                .catalogue
                .values_of(card, Facet::Game)
                .next()
                .map(|game| game.key.as_str())
        };
        let place = |card: &&Card| whereabouts(&matches.catalogue, card).join("; ");
        let is_one_game = cards.iter().map(game).all_equal();
        let most = match (is_printed, is_one_game) {
            (true, _) => MOST_PRINTED - 2 * colouring.series.len(),
            (false, true) => MOST_RECORDS_OF_ONE_GAME,
            (false, false) => MOST_RECORDS,
        };
        // In print no line leads further, so games are no way to part what they leave in one heap.
        let is_heap = || is_one_game || cards.iter().map(game).unique().count() > MOST_GROUPS + 1;
        if cards.len() > most && is_printed && is_heap() {
            // The catalogue has the country of most, which would take long to find again for a crowd.
            let place = |card: &&Card| match (matches.catalogue.values_of(card, Facet::Country))
                .exactly_one()
            {
                Ok(country) if card.points.len() == 1 => country.text.clone(),
                _ => place(card),
            };
            let places = cards.iter().copied().into_group_map_by(place);
            let named = |(name, cards): (String, _)| {
                let name = Some(name).filter(|name| !name.is_empty());
                (name.unwrap_or_else(|| "No place".to_owned()), None, cards)
            };
            let groups = places.into_iter().map(named).collect();
            return Ok(Self::of_groups(groups, "places", axis));
        } else if cards.len() > most {
            let games = cards.iter().copied().into_group_map_by(game);
            let named = |(key, cards): (Option<&str>, _)| {
                let game = matches.catalogue.value(Facet::Game, key?)?;
                let narrowed: Query = matches.query.only(Facet::Game, Some(&game.key));
                Some((game.text.clone(), Some(narrowed.at("/timeline")), cards))
            };
            let groups = games.into_iter().filter_map(named).collect();
            return Ok(Self::of_groups(groups, "games", axis));
        }
        let detail = |card: &&Card| {
            // In print a symbol says enough, unless the record has more values than its one symbol shows.
            let is_plain = is_printed && colouring.kinds(card).count() < 2;
            let values = Some(colouring.words(card)).filter(|_| !is_plain);
            let own = if is_printed {
                place(card)
            } else {
                card.id.to_string()
            };
            let parts = [own, values.unwrap_or_default()].into_iter();
            shortened(parts.filter(|own| !own.is_empty()).join(" · "))
        };
        let cards = cards.iter().sorted_by_key(|card| card.years).collect_vec();
        // A card knows only years, and would show “from 1850” as “1850”.
        let revisions = archive.revisions(&cards.iter().map(|card| card.row).collect_vec())?;
        let lanes = cards.iter().zip(revisions).map(|(card, revision)| Self {
            dates: revision
                .record
                .date
                .map(|date| date.to_string())
                .unwrap_or_default(),
            symbol: Symbol::new(colouring.kinds(card).next().unwrap_or_default(), false, 1),
            detail: detail(card),
            ..Self::of_record(
                Mention::of(&matches.catalogue, card, matches.query.as_of),
                card.years,
                axis,
            )
        });
        Ok(lanes.collect())
    }

    /// For one value of a rule, if any of its records has a date.
    pub(in crate::web::atlas) fn of_series(series: &Series, axis: &Axis) -> Option<Self> {
        let dated = series.cards.iter().filter(|card| card.years.is_some());
        let cards = dated.copied().collect_vec();
        (!cards.is_empty()).then(|| Self {
            symbol: series.symbol,
            address: series.query.as_ref().map(|query| query.at("/timeline")),
            ..Self::shared(series.label.to_owned(), &cards, axis)
        })
    }

    pub(in crate::web::atlas) fn of_record(
        mention: Mention,
        years: Option<(i32, i32)>,
        axis: &Axis,
    ) -> Self {
        let bar = |(first, last): (i32, i32)| {
            Bar::between(axis.percent(first), axis.percent(last + 1), 1.0)
        };
        Self {
            label: shortened(mention.game),
            detail: shortened(mention.id),
            dates: String::new(),
            address: Some(mention.address),
            bars: years.into_iter().map(bar).collect(),
            symbol: Symbol::new(Symbol::PLAIN, false, 1),
        }
    }

    /// The groups with the most records, earliest first, and then all others together. Each has its label and address.
    fn of_groups(
        mut groups: Vec<(String, Option<String>, Vec<&Card>)>,
        noun: &str,
        axis: &Axis,
    ) -> Vec<Self> {
        groups.sort_by_cached_key(|(label, address, cards)| {
            (Reverse(cards.len()), address.clone(), label.clone())
        });
        let others = groups.split_off(if groups.len() > MOST_GROUPS + 1 {
            MOST_GROUPS
        } else {
            groups.len()
        });
        groups.sort_by_cached_key(|(.., cards)| span(cards));
        if !others.is_empty() {
            let label = format!("{} other {noun}", others.len());
            let cards = others.into_iter().flat_map(|(.., cards)| cards);
            groups.push((label, None, cards.collect()));
        }
        let lane = |(label, address, cards): (String, _, Vec<&Card>)| Self {
            address,
            ..Self::shared(label, &cards, axis)
        };
        groups.into_iter().map(lane).collect()
    }

    /// Darker where more of the records overlap.
    fn shared(label: String, cards: &[&Card], axis: &Axis) -> Self {
        let stretch = |percent: f64| percent / 100.0 * STRETCHES as f64;
        let mut depths = [0_u32; STRETCHES];
        for (first, last) in cards.iter().filter_map(|card| card.years) {
            let start = (stretch(axis.percent(first)) as usize).min(STRETCHES - 1);
            let end = (stretch(axis.percent(last + 1)).ceil() as usize).clamp(start + 1, STRETCHES);
            depths[start..end].iter_mut().for_each(|depth| *depth += 1);
        }
        let opacity = |depth: u32| {
            depth
                .checked_ilog(3)
                .map(|shade| [0.45, 0.65, 0.82, 1.0][shade.min(3) as usize])
        };
        let (mut bars, mut start) = (Vec::new(), 0);
        for (length, opacity) in depths.into_iter().map(opacity).dedup_with_count() {
            let [left, right] =
                [start, start + length].map(|edge| edge as f64 * 100.0 / STRETCHES as f64);
            bars.extend(opacity.map(|opacity| Bar::between(left, right, opacity)));
            start += length;
        }
        let detail = format!(
            "{} record{}",
            cards.len(),
            if cards.len() == 1 { "" } else { "s" }
        );
        Self {
            label: shortened(label),
            detail,
            dates: span(cards).map(in_words).unwrap_or_default(),
            address: None,
            bars,
            symbol: Symbol::new(Symbol::PLAIN, false, 1),
        }
    }
}

impl Bar {
    fn between(left: f64, right: f64, opacity: f64) -> Self {
        let width = (right - left).max(LEAST_WIDTH);
        Self {
            left: rounded(left.min(100.0 - width)),
            width: rounded(width),
            opacity,
        }
    }
}

/// The first and last year of them all.
pub fn span(cards: &[&Card]) -> Option<(i32, i32)> {
    cards
        .iter()
        .filter_map(|card| card.years)
        .flat_map(|(first, last)| [first, last])
        .minmax()
        .into_option()
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_LABEL) {
        text.replace_range(end.., "…");
    }
    text
}
