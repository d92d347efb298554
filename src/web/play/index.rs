//! The list of what can be played.

use std::collections::HashMap;
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::archive::catalogue::{Catalogue, Facet, Value};
use crate::archive::{self, Archive, RulesetListing};
use crate::game::{FAMILIES, Family};
use crate::play::diagram::Diagram;
use crate::record::{Record, Source};
use crate::rule::capitalised;
use crate::ruleset::{Ruleset, Variant, Verdict};
use crate::web::finder::{NameSearch, Pager};
use crate::web::reconstructions::Summary;
use crate::web::{Failure, Frame, Reply, Site, address, json};

/// Each has its board drawn.
const PER_PAGE: usize = 15;

#[derive(Serialize, ToSchema)]
pub struct PlayableRuleset {
    id: String,
    revision: String,
    game: String,
    family: String,
    evidence: Option<String>,
    /// Null for any other ruleset.
    reconstruction: Option<Summary>,
    /// On how many rules description and quotation disagree.
    differing_rules: usize,
    /// How many rules of the texts the engine cannot play.
    unplayed_rules: usize,
}

#[derive(Template)]
#[template(path = "play/index.html")]
struct Page {
    frame: Frame,
    search: NameSearch,
    found: usize,
    shelves: Vec<Shelf>,
    pager: Pager,
}

struct Shelf {
    /// None for the reconstructions.
    family: Option<&'static Family>,
    /// On all pages.
    total: usize,
    /// The address of the page on which it begins.
    beginning: String,
    cards: Vec<Card>,
}

struct Card {
    ruleset: PlayableRuleset,
    diagram: Option<Diagram>,
    /// Its record's place and source.
    origin: Vec<String>,
    /// A rule in which it differs from others of the same name.
    distinction: Option<String>,
}

impl PlayableRuleset {
    fn of(archive: &Archive, ruleset: &Ruleset) -> Result<PlayableRuleset, Failure> {
        Ok(PlayableRuleset {
            reconstruction: Summary::of(ruleset, &archive.trace(ruleset)?),
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            game: ruleset.game_name().to_owned(),
            family: ruleset.family_name().to_owned(),
            evidence: ruleset.evidence().map(str::to_owned),
            differing_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.verdict() == Verdict::Differs)
                .count(),
            unplayed_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.rule.is_none())
                .count(),
        })
    }
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = site.archive.clone();
    if address::suffix(request.path()).is_some() {
        let list = move || -> Result<Vec<_>, Failure> {
            let rulesets = archive.playable_rulesets()?;
            (rulesets
                .iter()
                .map(|own| PlayableRuleset::of(&archive, own)))
            .collect()
        };
        return json(&site.readers.run(list).await?);
    }
    let search = NameSearch::of(&request)?;
    let render = move || Ok(Page::of(&archive, frame, search)?.render()?);
    site.readers.page(render).await
}

/// What the search finds, by family and with the reconstructions last. Only these may have to be parsed for it.
fn found(archive: &Archive, search: &NameSearch) -> Result<Vec<Vec<RulesetListing>>, Failure> {
    let headings: HashMap<_, _> = archive.reconstruction_headings()?.into_iter().collect();
    let catalogue = (search.words.is_some().then(|| archive.catalogue())).transpose()?;
    let mut shelves = vec![Vec::new(); FAMILIES.len() + 1];
    for listing in archive.checked_rulesets()? {
        let heading = headings.get(&listing.id);
        let mut names = (catalogue.as_ref()).map_or_else(String::new, |own| names(own, &listing));
        names.extend(heading.map(|_| " reconstructions"));
        let mut is_found = search.finds(&names);
        if !is_found && heading.is_some_and(|own| search.finds(&format!("{names} {own}"))) {
            // Those words may be suppressed.
            let shown = archive.readable_rulesets(std::slice::from_ref(&listing))?;
            let shown = shown.iter().flat_map(|own| [own.title(), own.author()]);
            is_found = search.finds(&format!("{names} {}", shown.flatten().join(" ")));
        }
        let shelf = match heading {
            Some(_) => Some(FAMILIES.len()),
            None => FAMILIES.iter().position(|own| own.name == listing.family),
        };
        if let Some(shelf) = shelf.filter(|_| is_found) {
            shelves[shelf].push(listing);
        }
    }
    Ok(shelves)
}

/// The names, places and sources of a ruleset's game.
fn names(catalogue: &Catalogue, listing: &RulesetListing) -> String {
    let mut names = vec![&*listing.game, &*listing.id, &*listing.family];
    if let Some(card) = (listing.evidence.as_ref()).and_then(|id| catalogue.card(id)) {
        names.push(card.game_aliases());
        for facet in [Facet::Region, Facet::Country, Facet::Area, Facet::Source] {
            names.extend(catalogue.values_of(card, facet).map(Value::short));
        }
    }
    names.join(" ")
}

fn record(archive: &Archive, ruleset: &Ruleset) -> Result<Option<Record>, Failure> {
    match ruleset.evidence().map(|id| archive.record(id)).transpose() {
        Err(archive::Error::NotFound(_) | archive::Error::Gone { .. }) => Ok(None),
        found => Ok(found?.map(|revision| revision.record)),
    }
}

fn origin(record: &Record) -> Vec<String> {
    let source = record.sources.first().map(Source::short);
    record
        .regions
        .first()
        .cloned()
        .into_iter()
        .chain(source)
        .collect()
}

/// The shortest of its rules that no namesake beside it has.
fn distinction(ruleset: &Ruleset, all: &[Arc<Ruleset>]) -> Option<String> {
    let is_namesake = |other: &&Arc<Ruleset>| {
        other.game_name() == ruleset.game_name() && other.id() != ruleset.id()
    };
    let namesakes = all.iter().filter(is_namesake).collect_vec();
    namesakes.first()?;
    let says = |ruleset: &Ruleset, name: &str| {
        let entry = ruleset.entry(name)?;
        let ruling = entry
            .ruling(&Variant::default())
            .filter(|_| entry.described.is_some())?;
        Some(ruleset.says(name, &ruling.value))
    };
    let own = ruleset.entries().iter().filter_map(|entry| {
        let own = says(ruleset, &entry.name)?;
        let theirs = namesakes
            .iter()
            .map(|other| says(other, &entry.name))
            .collect_vec();
        let is_shared = theirs.iter().flatten().contains(&own);
        (!is_shared).then(|| (theirs.contains(&None), own))
    });
    own.min_by_key(|(is_unopposed, says)| (*is_unopposed, says.len()))
        .map(|(_, says)| says)
}

impl Page {
    fn of(archive: &Archive, frame: Frame, search: NameSearch) -> Result<Self, Failure> {
        let by_shelf = found(archive, &search)?;
        let all = by_shelf.concat();
        let pager = search.pager("/play", all.len(), PER_PAGE)?;
        let shown = archive.readable_rulesets(pager.cut(&all))?;
        let mut rulesets = shown.clone();
        rulesets.retain(|own| !own.is_reconstruction());
        let (mut shelves, mut before) = (Vec::new(), 0);
        let families = FAMILIES.iter().copied().map(Some).chain([None]);
        for (family, listings) in families.zip(&by_shelf).filter(|(_, own)| !own.is_empty()) {
            let mut cards = Vec::new();
            for ruleset in &shown {
                if listings.iter().any(|own| own.id == ruleset.id()) {
                    let record = record(archive, ruleset)?;
                    cards.push(Card {
                        ruleset: PlayableRuleset::of(archive, ruleset)?,
                        diagram: (!frame.is_lean)
                            .then(|| Diagram::thumbnail(ruleset))
                            .flatten(),
                        origin: record.as_ref().map(origin).unwrap_or_default(),
                        distinction: distinction(ruleset, &rulesets),
                    });
                }
            }
            shelves.push(Shelf {
                family,
                total: listings.len(),
                beginning: pager.address_of(before),
                cards,
            });
            before += listings.len();
        }
        Ok(Self {
            frame,
            search,
            found: all.len(),
            shelves,
            pager,
        })
    }

    fn title(family: &Family) -> String {
        format!("{} games", capitalised(family.name))
    }

    /// The rest of a family's summary is for the authors of rulesets.
    fn summary(family: &Family) -> &'static str {
        family
            .summary
            .split_inclusive(". ")
            .next()
            .unwrap_or_default()
    }
}
