//! One piece of work: its page, its edits, its trial game, and its end.

use std::sync::Arc;

use actix_web::http::{StatusCode, header};
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use askama::Template;
use serde_json::{Value, json};

use super::{address_of, state};
use crate::archive::Saved;
use crate::ruleset::authoring::{as_data, rewritten};
use crate::ruleset::{Ruleset, UNCHECKED};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::play::{Unstored, unstored};
use crate::web::{Failure, Frame, Reply, Site, address, html, json};

#[derive(Template)]
#[template(path = "editor/page.html")]
struct Page<'a> {
    frame: Frame,
    address: String,
    game: &'a str,
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator, id: Path<i32>) -> Reply {
    let work = (site.archive.work(*id))
        .map_err(|error| Failure::from(error).onward("See all unfinished work", "/edit/editor"))?;
    let file = as_data(&work.text).map_err(Failure::bad_request)?;
    html(&Page {
        frame,
        address: address_of(work.id),
        game: file["game"].as_str().unwrap_or_default(),
    })
}

/// With the token, so that a window that was open over a restart can carry on.
pub async fn state(site: Data<Site>, curator: Curator, id: Path<i32>) -> Reply {
    let archive = Arc::clone(&site.archive);
    let read = move || state::of(&archive, &archive.work(*id)?);
    let mut state = site.readers.run(read).await?;
    state["token"] = curator.token.into();
    state["curator"] = curator.name.into();
    json(&state)
}

pub async fn edit(site: Data<Site>, curator: Curator, id: Path<i32>, form: Submission) -> Reply {
    let outcome = site.write(move |archive| {
        let file: Value = serde_json::from_str(form.text("file")).map_err(Failure::bad_request)?;
        state::family_of(&file)?;
        let work = archive.edit_work(*id, form.number("version")?, &file, &curator.name)?;
        state::of(archive, &work)
    });
    to_script(outcome.await?)
}

pub async fn save(site: Data<Site>, id: Path<i32>, form: Submission) -> Reply {
    let outcome = site.write(move |archive| {
        let (work, signature) = (archive.work(*id)?, form.signature()?);
        if work.version != form.number("version")? {
            let cause = "This work was changed in another window. Reload the page, and look at it before you save.";
            return Err(Failure::new(StatusCode::CONFLICT, cause));
        }
        let text = signed(&work.text, form.text("by").trim()).map_err(Failure::bad_request)?;
        match archive.save_ruleset(&text, work.base.as_deref(), &signature)? {
            Saved::Stored { id, .. } | Saved::Unchanged { id } => {
                archive.discard_work(work.id)?;
                Ok(json!({ "address": address::ruleset(&id) }))
            }
            Saved::Refused(_) => Err(Failure::bad_request(
                "Nothing was saved, since the ruleset has faults. Reload the page to see them.",
            )),
        }
    });
    to_script(outcome.await?)
}

/// A draft becomes a person's reading only once they say that they have read a text through.
fn signed(text: &str, by: &str) -> Result<String, String> {
    let mut file = as_data(text)?;
    if file["labelled"] == UNCHECKED {
        if file["examined"] == json!([]) {
            return Err("Tick the texts that you have read through.".to_owned());
        }
        file["labelled"] = format!("Read by {by}, starting from the program’s draft.").into();
    }
    rewritten(text, &file)
}

/// The guard would answer a failure with a form to send again, which a script cannot use.
fn to_script(outcome: Result<Value, Failure>) -> Reply {
    outcome.map_or_else(
        |failure| {
            let refusal = json!({ "error": failure.to_string() });
            Ok(HttpResponse::build(failure.status_code()).json(refusal))
        },
        |answer| json(&answer),
    )
}

pub async fn trial(
    site: Data<Site>,
    frame: Frame,
    _: Curator,
    id: Path<i32>,
    request: HttpRequest,
) -> Reply {
    let (archive, back) = (Arc::clone(&site.archive), address_of(*id));
    let path = format!("{back}/trial");
    let read = move || Ok(Ruleset::parse(&archive.work(*id)?.text));
    let ruleset = site.readers.run(read).await?.map_err(|_| {
        Failure::bad_request("These rules do not make a game yet.")
            .onward("Back to the editor", &back)
    })?;
    let place = Unstored::Trial { path, back };
    unstored(&site, Arc::new(ruleset), place, None, frame, &request).await
}

pub async fn file(site: Data<Site>, _: Curator, id: Path<i32>) -> Reply {
    Ok(HttpResponse::Ok()
        .content_type("application/toml; charset=utf-8")
        .insert_header((header::CONTENT_DISPOSITION, "attachment"))
        .body(site.archive.work(*id)?.text))
}

pub async fn discard(site: Data<Site>, id: Path<i32>, _: Submission) -> Reply {
    site.write(move |archive| archive.discard_work(*id))
        .await??;
    Ok(see_other("/edit/editor"))
}
