//! The index of games, and each game's page.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::joined;
use super::likeness::SimilarGame;
use crate::archive::catalogue::{Facet, Matches, Query, Sort, Value};
use crate::archive::{Archive, RulesetListing};
use crate::compare::across_sources::AcrossSources;
use crate::export::{Format, comparison};
use crate::web::address::{self, Named};
use crate::web::comparisons::across_sources::{RecordClaims, Table};
use crate::web::finder::{NameSearch, Pager, Rows};
use crate::web::frame::see_other;
use crate::web::reconstructions::SideBySide;
use crate::web::{Failure, Frame, Reply, Site, download, json};

#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = GameSummary)]
pub struct Summary {
    name: String,
    slug: String,
    records: usize,
    playable: bool,
    #[serde(skip)]
    years: Option<(i32, i32)>,
}

#[derive(Template)]
#[template(path = "browse/games.html")]
struct Index<'a> {
    frame: Frame,
    total: usize,
    search: NameSearch,
    found: usize,
    games: &'a [Summary],
    pager: Pager,
}

const GAMES_PER_PAGE: usize = 500;

pub async fn index(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = Arc::clone(&site.archive);
    if address::suffix(request.path()).is_some() {
        return json(&site.readers.run(move || summaries(&archive)).await?);
    }
    let search = NameSearch::of(&request)?;
    let render = move || {
        let mut games = summaries(&archive)?;
        let total = games.len();
        games.retain(|game| search.finds(&game.name));
        let pager = search.pager("/games", games.len(), GAMES_PER_PAGE)?;
        let page = Index {
            frame,
            total,
            search,
            found: games.len(),
            games: pager.cut(&games),
            pager,
        };
        Ok(page.render()?)
    };
    site.readers.page(render).await
}

fn summaries(archive: &Archive) -> Result<Vec<Summary>, Failure> {
    let (catalogue, rulesets) = (archive.catalogue()?, archive.checked_rulesets()?);
    let mut years: HashMap<&str, (i32, i32)> = HashMap::new();
    for card in catalogue.cards() {
        for (game, (start, end)) in catalogue.values_of(card, Facet::Game).zip(card.years) {
            let span = years.entry(&game.key).or_insert((start, end));
            *span = (span.0.min(start), span.1.max(end));
        }
    }
    let playable: HashSet<&str> = rulesets.iter().map(|own| own.game.as_str()).collect();
    let summary = |game: &Value| Summary {
        name: game.text.clone(),
        slug: game.key.clone(),
        records: game.records,
        playable: playable.contains(game.text.as_str()),
        years: years.get(game.key.as_str()).copied(),
    };
    Ok(catalogue.values(Facet::Game).iter().map(summary).collect())
}

/// A game is whatever its records say of it.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Game {
    name: String,
    slug: String,
    /// Other spellings that a curator has joined to it.
    spellings: Vec<String>,
    aliases: Vec<String>,
    descriptions: Vec<String>,
    /// The ids of its records, earliest first.
    records: Vec<String>,
    /// Without its reconstructions.
    rulesets: Vec<RulesetListing>,
    /// The ids of its reconstructions, which `reconstructions.json` below this address sets side by side.
    reconstructions: Vec<String>,
    /// What its records say of the rules, earliest first.
    accounts: Vec<RecordClaims>,
    /// The families that its records show.
    families: Vec<String>,
    /// The games most like it, by the rules that their records state.
    similar: Vec<SimilarGame>,
    #[serde(skip)]
    table: AcrossSources,
    #[serde(skip)]
    rivals: SideBySide,
}

impl Game {
    /// Several times what any real game has. Its data has the accounts of no more.
    const RECORDS_READ: usize = 1000;
    /// How many a page takes the game's other names and descriptions from.
    const RECORDS_SKIMMED: usize = 150;

    /// A page, which skips some records, has the accounts of only those that it lists.
    fn of(
        archive: &Archive,
        matches: &Matches,
        name: String,
        slug: String,
        skipped: Option<usize>,
        is_lean: bool,
    ) -> Result<Self, Failure> {
        let records: Vec<String> = matches.cards().map(|card| card.id.to_string()).collect();
        let load = |skipped, most| {
            archive.revisions(&matches.rows().skip(skipped).take(most).collect_vec())
        };
        let read = load(
            0,
            skipped.map_or(Self::RECORDS_READ, |_| Self::RECORDS_SKIMMED),
        )?;
        let listed = (skipped.map(|skipped| load(skipped, Rows::PER_PAGE))).transpose()?;
        let own: HashSet<&String> = records.iter().collect();
        let mut rulesets = archive.rulesets()?;
        // A ruleset goes with its record, whose game may have been parted from the one that it names.
        rulesets.retain(|listing| {
            let id = listing.evidence.as_ref();
            let is_held = |id: &String| matches.catalogue.card(id).is_some();
            id.is_some_and(|id| own.contains(id))
                || listing.game == name && !id.is_some_and(is_held)
        });
        let mut rulesets = archive.without_drafts(rulesets)?;
        let rivals = SideBySide::of(archive, &matches.catalogue, &slug)?;
        let reconstructions =
            (rivals.reconstructions.iter().map(|own| own.id.clone())).collect_vec();
        rulesets.retain(|listing| !reconstructions.contains(&listing.id));
        // The table of one record only repeats its comparison.
        let is_repeat = is_lean && read.len() == 1;
        let tabled = listed.as_deref().unwrap_or(&read);
        let table = archive.across_sources(if is_repeat { &[] } else { tabled }, i32::MAX)?;
        let catalogue = &matches.catalogue;
        let families = (matches.cards()).flat_map(|card| catalogue.values_of(card, Facet::Family));
        Ok(Self {
            families: families.map(|own| &own.key).unique().cloned().collect(),
            spellings: joined::spellings(catalogue, Facet::Game, &slug),
            similar: SimilarGame::all(catalogue, &slug),
            name,
            slug,
            aliases: read
                .iter()
                .flat_map(|revision| &revision.record.game_aliases)
                .unique()
                .cloned()
                .collect(),
            descriptions: read
                .iter()
                .flat_map(|revision| &revision.record.game_description)
                .unique()
                .cloned()
                .collect(),
            records,
            rulesets,
            reconstructions,
            rivals,
            accounts: RecordClaims::all(&table),
            table,
        })
    }
}

#[derive(Template)]
#[template(path = "browse/game.html")]
struct Page<'a> {
    frame: Frame,
    game: Game,
    matches: &'a Matches,
    rows: Rows,
    is_first: bool,
}

impl Page<'_> {
    fn accounts(&self) -> Table<'_> {
        Table {
            table: &self.game.table,
            catalogue: &self.matches.catalogue,
            game: address::game(&self.game.name),
            total: self.matches.total(),
            most_in_file: Game::RECORDS_READ,
        }
    }
}

async fn earliest_first(site: &Site, named: &Named) -> Result<Matches, Failure> {
    let query = Query {
        sort: Sort::Earliest,
        ..Query::of(Facet::Game, &named.name)
    };
    let archive = Arc::clone(&site.archive);
    site.readers.run(move || Ok(archive.select(&query)?)).await
}

/// The table across sources as a file.
pub async fn across_sources(site: Data<Site>, named: Named) -> Reply {
    let format = download::format(named.suffix.unwrap_or_default())?;
    if !matches!(format, Format::Csv | Format::SpreadsheetCsv) {
        return Err(named.no_such_format());
    }
    let (archive, matches) = (
        Arc::clone(&site.archive),
        earliest_first(&site, &named).await?,
    );
    if matches.total() == 0 {
        return by_another_spelling(&matches, &named);
    }
    let rows = matches.rows().take(Game::RECORDS_READ).collect_vec();
    let read = move || Ok(archive.across_sources(&archive.revisions(&rows)?, i32::MAX)?);
    let table = site.readers.run(read).await?;
    let name = format!("{}-across-sources.{}", named.name, format.extension());
    let write = move |_: &_, out: &mut (dyn std::io::Write + Send)| {
        comparison::write_across_sources(format, &table, out)
    };
    download::stream(&site, format.content_type(), &name, write).await
}

pub async fn page(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let page = address::ordinal(&request, "page")?;
    let matches = earliest_first(&site, &named).await?;
    let Some(value) = matches.catalogue.value(Facet::Game, &named.name) else {
        if let Some(moved) = joined::redirect(&matches.catalogue, Facet::Game, &named) {
            return Ok(moved);
        }
        let former = super::former::game(&site, frame, &named).await?;
        return former.unwrap_or_else(|| by_another_spelling(&matches, &named));
    };
    if let Some(suffix) = named.suffix.filter(|&suffix| suffix != "json") {
        let format = download::format(suffix)?;
        return download::records(&site, matches.query, format, &named.name).await;
    }
    let (archive, name, slug) = (
        Arc::clone(&site.archive),
        value.text.clone(),
        value.key.clone(),
    );
    let is_lean = site.is_lean();
    let skipped =
        (named.suffix.is_none()).then(|| (page.unwrap_or(1) as usize - 1) * Rows::PER_PAGE);
    let read = move || {
        Ok((
            Game::of(&archive, &matches, name, slug, skipped, is_lean)?,
            matches,
        ))
    };
    let (game, matches) = site.readers.run(read).await?;
    if named.suffix.is_some() {
        return json(&game);
    }
    let archive = Arc::clone(&site.archive);
    let render = move || {
        let rows = Rows::load(&archive, &frame, &matches, page, address::game(&game.name))?;
        Ok(Page {
            frame,
            game,
            matches: &matches,
            rows,
            is_first: page.is_none_or(|page| page == 1),
        }
        .render()?)
    };
    site.readers.page(render).await
}

/// Someone who guesses an address leaves out accents and the hash. It leads on if only one game fits.
fn by_another_spelling(matches: &Matches, named: &Named) -> Reply {
    let games = matches
        .cards()
        .flat_map(|card| matches.catalogue.values_of(card, Facet::Game));
    match games.map(|game| &game.key).all_equal_value() {
        Ok(slug) => Ok(see_other(
            &named
                .suffix
                .iter()
                .fold(format!("/games/{slug}"), |path, suffix| {
                    format!("{path}.{suffix}")
                }),
        )),
        Err(_) => Err(Failure::not_found(format!(
            "The archive has no game at the address “{}”.",
            named.name
        ))
        .onward("See all games", "/games")),
    }
}
