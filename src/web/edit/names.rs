//! The forms that join two spellings and part two games.

use actix_web::HttpRequest;
use actix_web::web::{Data, Path};
use askama::Template;
use itertools::Itertools;

use super::{Curator, Submission};
use crate::archive::catalogue::{Facet, Query, Sort, Spelling, Value};
use crate::archive::names::{self, KINDS, lookalikes};
use crate::gazetteer::Gazetteer;
use crate::record::{Record, one_line};
use crate::web::address::{self, Named};
use crate::web::atlas::Situation;
use crate::web::finder::Pager;
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site};

/// Of names to choose from.
const MOST_OFFERED: usize = 1000;
const RECORDS_PER_PAGE: usize = 500;

#[derive(Template)]
#[template(path = "edit/names.html")]
struct List<'a> {
    frame: Frame,
    kinds: [Kind<'a>; 2],
}

/// Games or sources, with the pairs that look alike and the spellings that were joined.
type Kind<'a> = (Facet, Vec<[&'a Value; 2]>, &'a [Spelling]);

pub async fn list(site: Data<Site>, frame: Frame, _: Curator) -> Reply {
    site.page(move |archive| {
        let catalogue = &*archive.catalogue()?;
        let kinds =
            KINDS.map(|kind| (kind, lookalikes(catalogue, kind), catalogue.spellings(kind)));
        Ok(List { frame, kinds }.render()?)
    })
    .await
}

#[derive(Template)]
#[template(path = "edit/join.html")]
struct Join<'a> {
    frame: Frame,
    noun: &'static str,
    spelling: &'a str,
    name: &'a str,
    offered: &'a [Value],
    /// The same form with the two the other way round, if both were given.
    swapped: Option<String>,
}

pub async fn join_form(
    site: Data<Site>,
    frame: Frame,
    _: Curator,
    kind: Path<String>,
    request: HttpRequest,
) -> Reply {
    let given = ["spelling", "name"].map(|name| address::parameter(&request, name));
    let kind = names::kind(&kind)?;
    site.page(move |archive| {
        let catalogue = archive.catalogue()?;
        let [spelling, name] = given.map(|key| catalogue.value(kind, &key?));
        let swapped = spelling.zip(name).map(|(spelling, name)| {
            let mut address = form_urlencoded::Serializer::for_suffix("?".to_owned(), 1);
            address.extend_pairs([("spelling", &name.key), ("name", &spelling.key)]);
            address.finish()
        });
        let [spelling, name] = [spelling, name].map(|own| own.map_or("", |own| &own.text));
        let offered = Some(catalogue.values(kind)).filter(|all| all.len() <= MOST_OFFERED);
        let page = Join {
            frame,
            noun: kind.name(),
            spelling,
            name,
            offered: offered.unwrap_or_default(),
            swapped,
        };
        Ok(page.render()?)
    })
    .await
}

pub async fn join(site: Data<Site>, kind: Path<String>, form: Submission) -> Reply {
    let (kind, signature) = (names::kind(&kind)?, form.signature()?);
    let (_, name) = site
        .write(move |archive| {
            archive.join(kind, [form.text("spelling"), form.text("name")], &signature)
        })
        .await??;
    Ok(see_other(&format!("/{}s/{}", kind.name(), name.key)))
}

#[derive(Template)]
#[template(path = "edit/part.html")]
struct Part<'a> {
    frame: Frame,
    game: &'a Value,
    gazetteer: &'a Gazetteer,
    /// Those that say the same of the game stand together.
    groups: Vec<Vec<Record>>,
    pager: Pager,
}

pub async fn part_form(
    site: Data<Site>,
    frame: Frame,
    _: Curator,
    named: Named,
    request: HttpRequest,
) -> Reply {
    let page = address::ordinal(&request, "page")?;
    site.page(move |archive| {
        let matches = archive.select(&Query {
            sort: Sort::Earliest,
            ..Query::of(Facet::Game, &named.name)
        })?;
        let game = (matches.catalogue.value(Facet::Game, &named.name))
            .ok_or_else(|| Failure::not_found("The archive has no game at this address."))?;
        let first = format!("/edit/games/{}/part", game.key);
        let pager = Pager::new(matches.total(), RECORDS_PER_PAGE, page, first)?;
        let revisions = archive.revisions(pager.cut(&matches.rows().collect_vec()))?;
        let mut records = revisions.into_iter().map(|own| own.record).collect_vec();
        records.sort_by(|one, other| one.game_description.cmp(&other.game_description));
        let groups = records.chunk_by(|one, other| one.game_description == other.game_description);
        let groups = groups.map(<[Record]>::to_vec).collect();
        Ok(Part {
            frame,
            gazetteer: matches.catalogue.gazetteer(),
            game,
            groups,
            pager,
        }
        .render()?)
    })
    .await
}

pub async fn part(site: Data<Site>, form: Submission) -> Reply {
    let (signature, name) = (form.signature()?, one_line(form.text("name")));
    let (ids, page) = (
        form.all("id").map(str::to_owned).collect_vec(),
        address::game(&name),
    );
    site.write(move |archive| archive.part(&ids, &name, &signature))
        .await??;
    Ok(see_other(&page))
}
