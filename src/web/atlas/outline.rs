//! For a game's page: where and when its records are from, in small.

use askama::Template;
use itertools::Itertools;

use super::colouring::Colouring;
use super::map::{Detail, Map, Mark, Places, View};
use super::timeline::{Timeline, span, undated};
use crate::archive::catalogue::{Facet, Matches, Query, Year};

/// Its page must link `/static/atlas.css`.
#[derive(Template)]
#[template(path = "atlas/outline.html")]
pub struct Outline {
    query: Query,
    /// Each with the query for all evidence in the same area, or of the same years.
    map: Option<(Map, Query)>,
    timeline: Option<(Timeline, Query)>,
    unmapped: usize,
    has_derived: bool,
    undated: usize,
}

impl askama::filters::HtmlSafe for Outline {}

impl Outline {
    pub fn of(matches: &Matches) -> Self {
        let places = Places::of(matches, Colouring::plain(matches), Detail::LIGHT);
        let view = View::around(&places.area(), Map::SMALL);
        let nearby = Query {
            bbox: Some(view.area()),
            ..Query::default()
        };
        let contemporary = |(first, last)| Query {
            from: Some(Year(first)),
            to: Some(Year(last)),
            ..Query::default()
        };
        Self {
            query: matches.query.clone(),
            map: (places.mapped() > 0)
                .then(|| (Map::small(view, Mark::clusters(&places, &view)), nearby)),
            timeline: Timeline::columns_only(matches)
                .zip(span(&matches.cards().collect_vec()).map(contemporary)),
            unmapped: places.unmapped,
            has_derived: places.derived > 0,
            undated: undated(matches),
        }
    }
}
