//! For a record's page: a small map with the nearest evidence, and a small timeline with contemporary evidence.

use askama::Template;
use itertools::Itertools;

use super::Mention;
use super::map::{Map, Mark, View, extent};
use super::symbol::Symbol;
use super::timeline::{Axis, Lane, Timeline};
use crate::archive::Dossier;
use crate::archive::catalogue::{Catalogue, Query, Year};
use crate::record::Record;

const NEIGHBOURS: usize = 5;
const MOST_POINTS: usize = 50;

/// Its page must link `/static/atlas.css`.
#[derive(Template)]
#[template(path = "atlas/surroundings.html")]
pub struct Surroundings {
    place: Option<InPlace>,
    time: Option<InTime>,
}

struct InPlace {
    map: Map,
    /// Each with its distance from the record's first point, in words.
    nearest: Vec<(Mention, String)>,
    has_more_points: bool,
    is_derived: bool,
    address: String,
}

struct InTime {
    timeline: Timeline,
    address: String,
}

impl Surroundings {
    /// As HTML. Drawing them takes a quarter of a page's time, so the dossier keeps them.
    pub fn drawn<'a>(catalogue: &Catalogue, dossier: &'a Dossier) -> askama::Result<&'a str> {
        if let Some(drawn) = dossier.surroundings.get() {
            return Ok(drawn);
        }
        let record = &dossier.revision.record;
        let surroundings = Self {
            place: InPlace::of(catalogue, record),
            time: InTime::of(catalogue, record),
        };
        let drawn = surroundings.render()?;
        Ok(dossier.surroundings.get_or_init(|| drawn))
    }
}

impl InPlace {
    fn of(catalogue: &Catalogue, record: &Record) -> Option<Self> {
        let is_derived = record.points.is_empty();
        let spots = if is_derived {
            &catalogue.gazetteer().whereabouts(record).middles
        } else {
            &record.points
        };
        // A distance from the middle of a region would mean nothing.
        let others = (record.points.first().into_iter())
            .flat_map(|&point| catalogue.nearest(point))
            .filter(|near| *near.card.id != record.id);
        let nearest = others
            .unique_by(|near| near.card.row)
            .take(NEIGHBOURS)
            .collect_vec();
        let own = spots.iter().copied().take(MOST_POINTS);
        let view = View::around(
            &extent(own.clone().chain(nearest.iter().map(|near| near.point)))?,
            Map::SMALL,
        );
        let mark = |point, kind, radius| {
            let symbol = Symbol {
                radius,
                ..Symbol::new(kind, is_derived, 1)
            };
            Mark::at(view.pixel(point), &[symbol])
        };
        let marks = (nearest
            .iter()
            .map(|near| mark(near.point, Symbol::SILENT, 3.5)))
        .chain(own.map(|point| mark(point, Symbol::PLAIN, 6.5)))
        .collect();
        Some(Self {
            map: Map::small(view, marks),
            nearest: nearest
                .iter()
                .map(|near| {
                    (
                        Mention::of(catalogue, near.card, None),
                        distance(near.kilometres),
                    )
                })
                .collect(),
            is_derived,
            has_more_points: record.points.len() > 1,
            address: Query {
                bbox: Some(view.area()),
                ..Query::default()
            }
            .at("/map"),
        })
    }
}

fn distance(kilometres: f64) -> String {
    match kilometres {
        0.0 => "same point".to_owned(),
        ..1.0 => "under 1 km".to_owned(),
        _ => format!("{} km", kilometres.round()),
    }
}

impl InTime {
    fn of(catalogue: &Catalogue, record: &Record) -> Option<Self> {
        let years @ (first, last) = record.date.as_ref()?.years()?;
        let others = catalogue
            .contemporaries(years)
            .filter(|card| *card.id != record.id)
            .take(NEIGHBOURS)
            .collect_vec();
        let (earliest, latest) = super::timeline::span(&others).unwrap_or(years);
        let (earliest, latest) = (earliest.min(first), latest.max(last));
        let margin = (latest - earliest) / 4;
        let axis = Axis::over((earliest - margin, latest + margin), 10);
        let own = Mention {
            game: "This record".to_owned(),
            id: String::new(),
            address: String::new(),
        };
        let own = Lane {
            address: None,
            ..Lane::of_record(own, Some(years), &axis)
        };
        let lanes = others
            .iter()
            .map(|card| Lane::of_record(Mention::of(catalogue, card, None), card.years, &axis));
        Some(Self {
            timeline: Timeline::lanes_only(axis, std::iter::once(own).chain(lanes).collect()),
            address: Query {
                from: Some(Year(first)),
                to: Some(Year(last)),
                ..Query::default()
            }
            .at("/timeline"),
        })
    }
}
