//! Where a record lies, in words that keep its own place apart from what was derived.

use askama::Template;
use itertools::Itertools;

use crate::archive::catalogue::Facet;
use crate::gazetteer::{Derived, Gazetteer, Lands, key, locate};
use crate::record::Record;
use crate::web::address;

const MOST_POINTS: usize = 50;

/// As a template, it is a row of the record's facts.
#[derive(Template)]
#[template(path = "atlas/situation.html")]
pub struct Situation {
    of_points: Vec<Lands>,
    /// Only if it has no point.
    of_regions: Vec<(String, Derived)>,
}

impl askama::filters::HtmlSafe for Situation {}

impl Situation {
    pub fn of(gazetteer: &Gazetteer, record: &Record) -> Self {
        let points = record.points.iter().copied().take(MOST_POINTS);
        let regions = record.regions.iter().filter(|_| record.points.is_empty());
        Self {
            of_points: points.filter_map(locate).unique().collect(),
            of_regions: regions
                .filter_map(|name| Some((name.clone(), gazetteer.place(name)?)))
                .collect(),
        }
    }

    /// For a table: the place, and a remark in quieter type.
    pub fn in_brief(&self, record: &Record) -> (String, String) {
        let lands = self.of_points.iter().join("; ");
        let points = match record.points.as_slice() {
            [] => String::new(),
            [point] => point.to_string(),
            [point, more @ ..] => format!("{point} and {} more", more.len()),
        };
        match (record.regions.join("; "), points) {
            (regions, points) if regions.is_empty() && points.is_empty() => {
                (record.location.clone().unwrap_or_default(), points)
            }
            (regions, points) if regions.is_empty() && lands.is_empty() => (points, lands),
            (regions, points) if regions.is_empty() => (lands, points),
            (regions, points) if !points.is_empty() => (regions, lands),
            (regions, _) => {
                let derived = self.of_regions.iter().map(|(_, own)| own.lands.to_string());
                let derived = derived.unique().join("; ");
                let is_news = !derived.is_empty() && key(&derived) != key(&regions);
                let remark = is_news.then(|| format!("{derived}, by its name"));
                (regions, remark.unwrap_or_default())
            }
        }
    }
}
