//! The way into the editor: from a record, a stored ruleset, a game or a file, or back to unfinished work.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use serde_json::{Value, json};

use super::declarations::FORMS;
use super::{address_of, state};
use crate::archive::{Archive, RulesetListing, Work};
use crate::compare::suggested_claims;
use crate::game::{FAMILIES, Family};
use crate::record::game_slug;
use crate::ruleset::authoring::{as_data, rewritten};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, address};

#[derive(Default, Template)]
#[template(path = "editor/start.html")]
struct Page {
    frame: Frame,
    /// The name of the game, unless the page is about all unfinished work.
    game: String,
    /// The field and value from which new work would begin: a record's id or a game's name.
    origin: Option<(&'static str, String)>,
    /// The family that the record's words show.
    likely: &'static str,
    stored: Vec<RulesetListing>,
    /// Each with its heading, if it may be shown.
    unfinished: Vec<(Work, Option<String>)>,
}

impl Page {
    /// The name, title, summary and picture of each.
    fn families(&self) -> Vec<[String; 4]> {
        let one = |family: &&Family| {
            let own = &FORMS["families"][family.name];
            let text = |key| own[key].as_str().unwrap_or_default().to_owned();
            let board: String =
                form_urlencoded::byte_serialize(own["board"].to_string().as_bytes()).collect();
            let picture = format!("/edit/editor/board.svg?value={board}");
            [family.name.to_owned(), text("title"), text("says"), picture]
        };
        FAMILIES.iter().map(one).collect()
    }
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator, request: HttpRequest) -> Reply {
    let asked = ["record", "ruleset", "game"].map(|name| address::parameter(&request, name));
    let archive = Arc::clone(&site.archive);
    let render = move || {
        let mut page = Page {
            frame,
            ..Page::default()
        };
        match &asked {
            [Some(id), ..] => {
                let record = archive.legible_record(id)?.record;
                page.likely = suggested_claims(&record, None).family.unwrap_or_default();
                page.stored = archive.dossier(id, None)?.rulesets;
                (page.game, page.origin) = (record.game, Some(("record", id.clone())));
            }
            [_, Some(id), _] => {
                page.stored = archive.rulesets()?;
                page.stored.retain(|listing| listing.id == *id);
                page.game = page.stored.first().ok_or_else(no_ruleset)?.game.clone();
            }
            [.., Some(game)] => {
                (page.game, page.origin) = (game.clone(), Some(("game", game.clone())));
            }
            _ => {}
        }
        for (work, is_shown) in archive.all_work()? {
            let file = as_data(&work.text).unwrap_or_default();
            if page.game.is_empty() || (is_shown && file["game"] == *page.game) {
                let named = ["game", "title", "id"].map(|key| file[key].as_str());
                let heading = itertools::join(named.into_iter().flatten(), " · ");
                page.unfinished.push((work, is_shown.then_some(heading)));
            }
        }
        Ok(page.render()?)
    };
    site.readers.page(render).await
}

pub async fn begin(site: Data<Site>, curator: Curator, form: Submission) -> Reply {
    let begun = site.write(move |archive| {
        let (text, base) = first_text(archive, &form, &curator.name)?;
        state::family_of(&as_data(&text).map_err(Failure::bad_request)?)?;
        Ok::<_, Failure>(archive.begin_work(&text, base.as_deref(), &curator.name)?)
    });
    Ok(see_other(&address_of(begun.await??)))
}

fn no_ruleset() -> Failure {
    Failure::not_found("There is no such ruleset.")
}

/// With the stored revision that saving it would follow.
fn first_text(
    archive: &Archive,
    form: &Submission,
    by: &str,
) -> Result<(String, Option<String>), Failure> {
    let given = |name| Some(form.text(name)).filter(|text| !text.is_empty());
    let write = |text: &str, file: &Value| rewritten(text, file).map_err(Failure::bad_request);
    let read = |text: &str| as_data(text).map_err(Failure::bad_request);
    if let Some(upload) = form.files.first() {
        let text = std::str::from_utf8(&upload.bytes)
            .map_err(|_| Failure::bad_request("A ruleset file is plain text, in UTF-8."))?;
        let text = text.trim_start_matches('\u{feff}');
        let file = read(text)?;
        let id = file["id"].as_str().or(file["evidence"].as_str());
        let stored = archive.ruleset(id.unwrap_or_default(), None)?;
        return Ok((text.to_owned(), stored.map(|own| own.revision().to_owned())));
    }
    if let Some(id) = given("change").or(given("copy")) {
        let ruleset = archive.ruleset(id, None)?.ok_or_else(no_ruleset)?;
        if ruleset.is_masked() {
            let cause = "Some of this ruleset’s words are suppressed or withdrawn, so it cannot be edited while they are.";
            return Err(Failure::forbidden(cause));
        }
        if given("change").is_some() {
            let revision = ruleset.revision().to_owned();
            return Ok((ruleset.text().to_owned(), Some(revision)));
        }
        let mut file = read(ruleset.text())?;
        file["id"] = archive.free_ruleset_id(&format!("{id}-copy"))?.into();
        return Ok((write(ruleset.text(), &file)?, None));
    }
    let family =
        given("family").ok_or_else(|| Failure::bad_request("Choose a family of games."))?;
    let file = match (given("record"), given("game")) {
        // Written afresh, since a draft's comments would soon be untrue.
        (Some(id), _) => {
            let mut file = read(&archive.start_ruleset(id, Some(family))?)?;
            let free = archive.free_ruleset_id(file["id"].as_str().unwrap_or(id))?;
            if free != id {
                file["id"] = free.into();
            }
            file
        }
        (_, Some(game)) => json!({
            "id": archive.free_ruleset_id(&format!("{}-reconstruction", game_slug(game)))?,
            "game": game,
            "family": family,
            "reconstruction": true,
            "title": format!("A reconstruction of {game}"),
            "author": by,
        }),
        _ => return Err(Failure::bad_request("Choose a record or a file.")),
    };
    Ok((write("", &file)?, None))
}
