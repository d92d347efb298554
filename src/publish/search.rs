//! The list of a published site: all records on one page, which a script narrows and orders.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::HttpResponse;
use actix_web::web::{Data, ServiceConfig};
use askama::Template;
use itertools::Itertools;
use serde_json::{Value, json};
use strum::VariantArray;

use super::scope::SEARCH;
use crate::archive::catalogue::{Card, Catalogue, Facet, Query, Sort};
use crate::archive::{Archive, Document};
use crate::export::Dataset;
use crate::export::cite::Item;
use crate::record::Record;
use crate::text::fold;
use crate::web::route::get;
use crate::web::{Failure, Frame, Reply, Site, address, html};

/// In a citation, the script puts a search's conditions and its parameters in the place of these.
const BLANKS: [&str; 2] = ["\u{E000}", "\u{E001}"];

pub fn routes(config: &mut ServiceConfig) {
    config
        .route(SEARCH, get(page))
        .route("/static/search-index.js", get(index));
}

/// Each card with what is kept of its record, in the order of ids.
fn each<T>(
    archive: &Archive,
    catalogue: &Catalogue,
    mut keep: impl FnMut(&Card, Record) -> T,
) -> Result<Vec<T>, Failure> {
    let rows = catalogue.cards().iter().map(|card| card.row).collect_vec();
    let revisions = archive.each_revision(&rows).zip(catalogue.cards());
    revisions
        .map(|(revision, card)| Ok(keep(card, revision?.record)))
        .collect()
}

#[derive(Template)]
#[template(path = "publish/search.html")]
struct Page<'a> {
    frame: Frame,
    records: Vec<Record>,
    catalogue: &'a Catalogue,
    everything: Query,
}

async fn page(site: Data<Site>, frame: Frame) -> Reply {
    let without_prose = |_: &Card, record| Record {
        rules: None,
        content: None,
        game_description: None,
        ..record
    };
    let catalogue = site.archive.catalogue()?;
    html(&Page {
        frame,
        records: each(&site.archive, &catalogue, without_prose)?,
        catalogue: &catalogue,
        everything: Query::default(),
    })
}

/// A script, since a page that is read from disk can fetch nothing else. `publish-search.js` says what it holds.
async fn index(site: Data<Site>) -> Reply {
    let (archive, catalogue) = (&site.archive, site.archive.catalogue()?);
    // Findings are not known to a copy without quotations, and no published page links to them.
    let facets = Facet::VARIANTS.iter().copied();
    let facets = facets
        .filter(|&facet| facet != Facet::Findings)
        .collect_vec();
    let positions = facets.iter().map(|&facet| {
        let keys = catalogue.values(facet).iter().map(|value| &*value.key);
        keys.zip(0..).collect::<BTreeMap<&str, usize>>()
    });
    let positions = positions.collect_vec();

    let (mut shared, mut words) = (BTreeMap::<String, usize>::new(), BTreeSet::<String>::new());
    let mut note = |text: &str| {
        for word in text.split(' ') {
            if !words.contains(word) {
                words.insert(word.to_owned());
            }
        }
    };
    let records = each(archive, &catalogue, |card, mut record| {
        let of_game = of_game(&catalogue, card, record.game_description.take());
        let Document { names, texts } = Document::of(&record);
        [&names, &texts, &of_game]
            .into_iter()
            .for_each(|text| note(text));
        let next = shared.len();
        let values = facets.iter().zip(&positions).map(|(&facet, positions)| {
            let values = catalogue.values_of(card, facet);
            values
                .filter_map(|value| positions.get(&*value.key))
                .collect_vec()
        });
        json!({
            "id": record.id,
            "names": names,
            "texts": texts,
            "shared": *shared.entry(of_game).or_insert(next),
            "years": card.years,
            "ends": record.date.map(|date| [date.start.is_some(), date.end.is_some()]),
            "points": card.spots().iter().map(|spot| [spot.lat, spot.lon]).collect_vec(),
            "values": values.collect_vec(),
        })
    })?;
    let places = catalogue.place_names().iter();
    let places = places.map(|(place, words)| (*place, words.join(" ")));
    let places: BTreeMap<_, Vec<String>> =
        places.fold(BTreeMap::new(), |mut all, (place, name)| {
            note(&name);
            all.entry(place).or_default().push(name);
            all
        });
    let facet = |&facet: &Facet| {
        let values = (0..).zip(catalogue.values(facet)).map(|(at, value)| {
            let names = places.get(&(facet, at)).map_or(&[][..], Vec::as_slice);
            json!([value.key, value.label, names])
        });
        json!({"name": facet.name(), "label": facet.label(), "values": values.collect_vec()})
    };
    let facets = facets.iter().map(facet).collect_vec();
    let unpaired = words
        .iter()
        .flat_map(|word| fold::false_numbers(word).map(move |form| format!("{form} {word}")));
    let index = json!({
        "records": records,
        "shared": shared.iter().sorted_by_key(|own| own.1).map(|own| own.0).collect_vec(),
        "facets": facets,
        "orders": orders(archive)?,
        "letters": fold::plain_letters().into_iter().collect::<BTreeMap<_, _>>(),
        "numbers": {
            "regular": fold::REGULAR,
            "endings": fold::ENDINGS,
            "words": fold::WORDS,
            "unpaired": unpaired.collect_vec(),
        },
        "cited": cited(archive)?,
    });
    Ok(HttpResponse::Ok()
        .content_type("text/javascript; charset=utf-8")
        .body(format!("var SEARCH_INDEX = {index};\n")))
}

/// The folded words that all records of a game are likely to have: its description, and its joined spellings.
fn of_game(catalogue: &Catalogue, card: &Card, description: Option<String>) -> String {
    let game = catalogue.values_of(card, Facet::Game).next();
    let spellings = (catalogue.spellings(Facet::Game).iter())
        .filter(|own| game.is_some_and(|game| game.key == own.name.key))
        .flat_map(|own| [&own.value.text, &own.name.text]);
    let texts = description.iter().chain(spellings);
    texts.map(|text| fold::key(text) + " ¶ ").collect()
}

fn orders(archive: &Archive) -> Result<Value, Failure> {
    let mut orders = json!({});
    for &sort in Sort::VARIANTS {
        let matches = archive.select(&Query {
            sort,
            ..Query::default()
        })?;
        orders[sort.to_string()] = matches.cards().map(Card::position).collect();
    }
    Ok(orders)
}

/// The address by which all these records are cited, and a citation of some of them.
fn cited(archive: &Archive) -> Result<Value, Failure> {
    let all = archive.prepare_export(&Query::default())?.dataset;
    let some = Item::dataset(&Dataset {
        conditions: BLANKS[0].to_owned(),
        address: format!("{SEARCH}?{}&as_of={}", BLANKS[1], all.change),
        ..all.clone()
    });
    Ok(json!({"address": all.checked(&all.address), "text": some.text()}))
}
