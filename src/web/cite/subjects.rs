//! The things that can be cited, each pinned to an address that never shifts.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;

use super::head::record_item;
use super::page::Page;
use super::{Head, holder};
use crate::archive::Error;
use crate::archive::catalogue::{join_check, split_check};
use crate::export::cite::Item;
use crate::play::PlaySession;
use crate::play::address::Link;
use crate::record::Author;
use crate::ruleset::Ruleset;
use crate::web::address::{self, Named};
use crate::web::play::{build, find_ruleset};
use crate::web::{Failure, Frame, Reply, Site, parameters};

pub async fn record(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let asked = address::parameter(&request, "revision").map(|given| {
        split_check(&given).ok_or_else(|| {
            Failure::bad_request(format!(
                "The parameter revision cannot be “{given}”: give a whole number from 1."
            ))
        })
    });
    let asked = asked.transpose()?;
    if let Some((number, check)) = &asked {
        (site.archive).confirm_revision(&named.name, *number, check.as_deref())?;
    }
    let dossier = (site.archive).dossier(&named.name, asked.map(|(number, _)| number))?;
    let revision = &dossier.revision;
    let (item, head) = (
        record_item(&frame, &dossier),
        Head::record(&frame, &dossier),
    );
    let promise = format!(
        "It will always show revision {} of the record, even if the record is later corrected or withdrawn. The year in the citation is the one in which that revision entered this archive.",
        revision.number
    );
    let mut page = Page::new(frame, item, "record", promise);
    (page.head, page.dossier) = (head, Some(&dossier));
    page.pinned = format!(
        "?revision={}",
        join_check(revision.number, dossier.check.as_deref())
    );
    page.reply(&request)
}

pub async fn source(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let source = site
        .read(move |archive| match archive.source(&named.name) {
            Ok((source, _)) => Ok(source),
            Err(missing @ Error::NotFound(_)) => {
                Ok(archive.former_source(&named.name)?.ok_or(missing)?.named)
            }
            Err(error) => Err(error.into()),
        })
        .await?;
    let promise = "It lists the records that cite this source, or the revisions that did. The citations below are of the work itself. Their parts were told apart by a program: check them against the text as given.";
    let mut page = Page::new(frame, Item::source(&source), "source", promise.to_owned());
    page.permanent = address::source(&source);
    page.reply(&request)
}

/// A replay, or the ruleset itself if the address has no moves.
pub async fn play(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let ruleset = find_ruleset(
        &site.archive,
        &named.name,
        address::parameter(&request, "revision").as_deref(),
    )?;
    let link = Link::read(parameters::replay(&request), &ruleset).map_err(Failure::bad_request)?;
    let rules = Arc::clone(&ruleset);
    let link = site.readers.run(move || replayed(&rules, link)).await?;
    let (noun, title, promise) = if !link.moves.is_empty() {
        (
            "replay",
            "A game of",
            "It holds the ruleset's revision, the reading, the seed and every move, so it replays this very game.",
        )
    } else {
        (
            "ruleset",
            "Ruleset for",
            "It will always give this revision of the ruleset, even if the ruleset is later changed.",
        )
    };
    let (game, rules) = (ruleset.game_name(), link.rules_in_words(&ruleset));
    let title = match ruleset.title().filter(|_| ruleset.is_reconstruction()) {
        Some(own) if link.moves.is_empty() => format!("{own}: {game} ({}), {rules}", ruleset.id()),
        _ => format!("{title} {game} ({}), {rules}", ruleset.id()),
    };
    let (title, path) = match link.moves[..] {
        [] => (title, link.of_rules()),
        _ => (
            format!("{title}, {}", link.place_in_words()),
            link.permanent(""),
        ),
    };
    let mut item = Item::entry(
        &holder(&frame),
        title,
        format!("ruleset revision {}", ruleset.revision()),
        &path,
        None,
    );
    item.note = ruleset.labelled().map(str::to_owned);
    // A replay is the work of whoever played it.
    if ruleset.is_reconstruction() && link.moves.is_empty() {
        item.parts
            .authors
            .extend(ruleset.author().map(Author::whole));
    }
    Page::new(frame, item, noun, promise.to_owned()).reply(&request)
}

/// A game that cannot be replayed must not be cited.
fn replayed(ruleset: &Ruleset, link: Link) -> Result<Link, Failure> {
    let game = build(ruleset, &link)?;
    let session = PlaySession::resume(ruleset, &game, link).map_err(Failure::bad_request)?;
    session.refusal.map_or(Ok(session.link), |refusal| {
        Err(Failure::bad_request(refusal.text))
    })
}

pub async fn dataset(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let query = parameters::query(&request)?;
    let export = site
        .read(move |archive| Ok(archive.prepare_export(&query)?))
        .await?;
    let (count, change) = (export.rows().len(), export.dataset.change);
    let records = if count == 1 { "record" } else { "records" };
    let promise = format!(
        "It will always give the same {count} {records}, as of change {change}, whatever is added or corrected later, and however a later version searches."
    );
    let item = Item::dataset(&export.dataset);
    let head = Head::dataset(&item);
    let mut page = Page::new(frame, item, "dataset", promise);
    page.head = head;
    page.reply(&request)
}
