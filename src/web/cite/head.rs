//! The part of a page's `<head>` that reference managers and search engines read.

use askama::Template;
use serde_json::{Value, json};

use super::holder;
use crate::archive::Dossier;
use crate::export::Dataset;
use crate::export::cite::Item;
use crate::record::Source;
use crate::web::{Frame, address};

#[derive(Template)]
#[template(path = "cite/head.html")]
pub struct Head {
    tags: Vec<(&'static str, String)>,
    json_ld: String,
    /// The path to cite. A static edition follows this link, and so has a page at every cited address.
    cite_as: Option<String>,
}

impl Head {
    /// As HTML, which the dossier keeps. `frame` must have the dossier's settings.
    pub fn kept<'a>(frame: &Frame, dossier: &'a Dossier) -> askama::Result<&'a str> {
        if let Some(head) = dossier.head.get() {
            return Ok(head);
        }
        let head = Self::record(frame, dossier).render()?;
        Ok(dossier.head.get_or_init(|| head))
    }

    pub fn record(frame: &Frame, dossier: &Dossier) -> Self {
        let record = &dossier.revision.record;
        let regions = record
            .regions
            .iter()
            .map(|name| json!({"@type": "Place", "name": name}));
        let points = record.points.iter().map(|point| json!({"@type": "Place", "geo": {"@type": "GeoCoordinates", "latitude": point.lat, "longitude": point.lon}}));
        let facts = [
            ("identifier", json!(record.id)),
            ("about", json!({"@type": "Game", "name": record.game})),
            ("spatialCoverage", regions.chain(points).collect()),
            (
                "citation",
                record
                    .sources
                    .iter()
                    .map(|source| source.text.as_str())
                    .collect(),
            ),
        ];
        let item = record_item(frame, dossier);
        Self {
            cite_as: item.url.as_ref().and(item.path.clone()),
            ..Self::of(&item, facts)
        }
    }

    pub fn source(source: &Source) -> Self {
        Self::of(&Item::source(source), [])
    }

    /// For the home page. It names no change, since that page shows the archive as it is now.
    pub fn archive(frame: &Frame) -> Self {
        let about = Dataset {
            address: "/".to_owned(),
            ..holder(frame)
        };
        Self::dataset(&Item {
            version: None,
            ..Item::dataset(&about)
        })
    }

    pub(super) fn dataset(item: &Item) -> Self {
        Self::of(
            item,
            [(
                "description",
                json!(
                    "Evidence for traditional games: each record's description, quotation, sources, place and date."
                ),
            )],
        )
    }

    pub(super) fn of(item: &Item, facts: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        Self {
            tags: item.meta_tags(),
            json_ld: item.json_ld(facts),
            cite_as: None,
        }
    }
}

pub fn record_item(frame: &Frame, dossier: &Dossier) -> Item {
    let revision = &dossier.revision;
    let path = address::revision(&revision.record.id, revision.number);
    let item = Item::record(
        &Dataset {
            check: dossier.check.clone(),
            ..holder(frame)
        },
        &revision.record,
        revision.number.into(),
        &path,
        &revision.change.at,
    );
    // Its first makers must not be held to words that were changed here.
    let note = (!dossier.corrections.is_empty())
        .then(|| "With corrections made in this archive".to_owned());
    Item { note, ..item }
}
