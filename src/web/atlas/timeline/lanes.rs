//! The lines of a timeline: one for each record, or one for each game where records are many.

use std::cmp::Reverse;

use itertools::Itertools;

use super::axis::{Axis, in_words};
use crate::archive::catalogue::{Card, Facet, Query, Selection};
use crate::archive::{Archive, Result};
use crate::web::atlas::colouring::{Colouring, Series};
use crate::web::atlas::symbol::Symbol;
use crate::web::atlas::{Mention, rounded};

const MOST_RECORDS: usize = 60;
/// The records of one game cannot be parted by game, so more of them get a lane each.
const MOST_RECORDS_OF_ONE_GAME: usize = 300;
const MOST_GAMES: usize = 24;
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
        selection: &Selection,
        cards: &[&Card],
        axis: &Axis,
        colouring: &Colouring,
    ) -> Result<Vec<Self>> {
        let game = |card: &&Card| {
            selection
                .catalogue
                .values_of(card, Facet::Game)
                .next()
                .map(|game| game.key.as_str())
        };
        if cards.len() > MOST_RECORDS
            && !(cards.len() <= MOST_RECORDS_OF_ONE_GAME && cards.iter().map(game).all_equal())
        {
            return Ok(Self::of_games(
                selection,
                cards.iter().copied().into_group_map_by(game).into_iter(),
                axis,
            ));
        }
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
            detail: shortened(itertools::join(
                [&*card.id, &colouring.words(card)]
                    .into_iter()
                    .filter(|own| !own.is_empty()),
                " · ",
            )),
            ..Self::of_record(
                Mention::of(&selection.catalogue, card, selection.query.as_of),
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

    /// The games with the most records, earliest first, and then all others together.
    fn of_games<'a>(
        selection: &Selection,
        games: impl Iterator<Item = (Option<&'a str>, Vec<&'a Card>)>,
        axis: &Axis,
    ) -> Vec<Self> {
        let mut games = games
            .sorted_by_key(|(key, cards)| (Reverse(cards.len()), *key))
            .collect_vec();
        let others = games.split_off(if games.len() > MOST_GAMES + 1 {
            MOST_GAMES
        } else {
            games.len()
        });
        games.sort_by_cached_key(|(_, cards)| span(cards));
        let of_game = |(key, cards): &(Option<&str>, Vec<&Card>)| {
            let game = selection.catalogue.value(Facet::Game, (*key)?)?;
            let narrowed: Query = selection.query.only(Facet::Game, Some(&game.key));
            Some(Self {
                address: Some(narrowed.at("/timeline")),
                ..Self::shared(game.text.clone(), cards, axis)
            })
        };
        let mut lanes = games.iter().filter_map(of_game).collect_vec();
        if !others.is_empty() {
            let cards = others
                .iter()
                .flat_map(|(_, cards)| cards)
                .copied()
                .collect_vec();
            lanes.push(Self::shared(
                format!("{} other games", others.len()),
                &cards,
                axis,
            ));
        }
        lanes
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
