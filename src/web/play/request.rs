//! Answers `/play/{id}`, as a page, as data, as a diagram or with the ruleset's file.

use std::sync::Arc;

use actix_web::http::{StatusCode, header};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::data::PlayData;
use super::figure::Board;
use super::page::{Page, View};
use crate::archive::{self, Archive, Dossier};
use crate::game::AnyGame;
use crate::play::PlaySession;
use crate::play::address::{Link, parsed};
use crate::play::set_up::SetUp;
use crate::ruleset::Ruleset;
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, download, parameters, picture};

/// What a request asks beyond the game in its address.
struct Wishes {
    /// `move`: play this.
    play: Option<String>,
    /// `go`, any move, or a change of rules: let the computer take its turn.
    go: bool,
    /// `wait`: stop after each move, so that a script can show them one by one.
    wait: bool,
    /// `keep` or `switch`: the rules have changed, so keep as many moves as are still legal.
    keep: bool,
    view: View,
}

/// Where a ruleset is played that the archive does not hold. Each `path` is a route's, without a query.
pub enum Unstored {
    Draft {
        path: String,
    },
    /// Work in progress in the editor, to which `back` leads.
    Trial {
        path: String,
        back: String,
    },
}

enum Answer {
    Page(String, StatusCode),
    Json(Vec<u8>),
    Svg(String),
    Moved(String),
}

pub fn find_ruleset(
    archive: &Archive,
    id: &str,
    revision: Option<&str>,
) -> Result<Arc<Ruleset>, Failure> {
    if revision.is_none() {
        archive.ruleset_must_stand(id)?;
    }
    if let Some(ruleset) = archive.ruleset(id, revision)? {
        return Ok(ruleset);
    }
    Err(match (revision, archive.ruleset(id, None)?) {
        (Some(revision), Some(_)) => Failure::not_found(format!(
            "This archive does not hold revision {revision} of the ruleset {id}."
        ))
        .onward("Play its current revision", address::play(id)),
        _ => Failure::not_found(format!(
            "There is no ruleset for {id}, so it cannot be played."
        ))
        .onward("See what can be played", "/play"),
    })
}

pub fn build(ruleset: &Ruleset, link: &Link) -> Result<AnyGame, Failure> {
    ruleset.game(&link.variant).map_err(|error| {
        let plain = Link::start(ruleset, link.variant.reading.into()).played_at(link.path());
        Failure::bad_request(format!("These rules do not make a game together: {error}."))
            .onward("Play without switched rules", plain.href())
    })
}

pub async fn answer(site: Data<Site>, named: Named, frame: Frame, request: HttpRequest) -> Reply {
    parameters::replay(&request);
    let revision = address::parameter(&request, "revision");
    let ruleset = find_ruleset(&site.archive, &named.name, revision.as_deref())?;
    reply(&site, ruleset, None, named, frame, &request).await
}

/// The play page of a ruleset that is not stored. If it has changed under a game, the moves that are still legal are kept.
pub async fn unstored(
    site: &Data<Site>,
    ruleset: Arc<Ruleset>,
    place: Unstored,
    suffix: Option<&'static str>,
    frame: Frame,
    request: &HttpRequest,
) -> Reply {
    parameters::replay(request);
    let name = ruleset.id().to_owned();
    reply(
        site,
        ruleset,
        Some(place),
        Named { name, suffix },
        frame,
        request,
    )
    .await
}

async fn reply(
    site: &Site,
    ruleset: Arc<Ruleset>,
    unstored: Option<Unstored>,
    named: Named,
    frame: Frame,
    request: &HttpRequest,
) -> Reply {
    let parameter = |name| address::parameter(request, name);
    let has_changed = parameter("revision").is_some_and(|own| own != ruleset.revision());
    let keep =
        parameter("keep").or(parameter("switch")).is_some() || has_changed && unstored.is_some();
    let attachment = |extension| download::disposition(&format!("{}.{extension}", named.name));
    match named.suffix {
        None | Some("json" | "svg") => {}
        Some("toml") => {
            let mut reply = HttpResponse::Ok();
            return Ok(reply
                .content_type("application/toml; charset=utf-8")
                .insert_header(attachment("toml"))
                .body(ruleset.text().to_owned()));
        }
        Some(_) => return Err(named.no_such_format()),
    }
    let query = parameters::reading(request, &["stage", "dropped"]);
    let mut link = Link::read(query, &ruleset).map_err(Failure::bad_request)?;
    if let Some(Unstored::Draft { path } | Unstored::Trial { path, .. }) = &unstored {
        link = link.played_at(path);
    }
    if named.suffix.is_none()
        && link.moves.is_empty()
        && parameter("seed").is_none()
        && parameter("move").is_none()
    {
        link.seed = (getrandom::u32().map_err(Failure::internal)? % 1_000_000).into();
    }
    let wishes = Wishes {
        go: parameter("go").or(parameter("move")).is_some() || keep,
        play: parameter("move"),
        wait: parameter("wait").is_some(),
        keep,
        view: View {
            unstored,
            from: parameter("from"),
            to: parameter("to"),
            divergence: parameter("parting"),
            stage: parsed(query, "stage", "a whole number").map_err(Failure::bad_request)?,
            dropped: parsed(query, "dropped", "a number of moves").map_err(Failure::bad_request)?,
        },
    };
    let thinks = link.human.is_some() && wishes.go && !(wishes.wait && wishes.play.is_some());
    let (archive, suffix) = (Arc::clone(&site.archive), named.suffix);
    let workers = if thinks {
        &site.thinkers
    } else {
        &site.readers
    };
    Ok(
        match workers
            .run(move || work(&archive, &ruleset, link, &wishes, suffix, frame))
            .await?
        {
            Answer::Page(page, status) => HttpResponse::build(status)
                .content_type(header::ContentType::html())
                .body(page),
            Answer::Json(data) => HttpResponse::Ok()
                .content_type(header::ContentType::json())
                .body(data),
            Answer::Svg(picture) => HttpResponse::Ok()
                .content_type("image/svg+xml")
                .insert_header(attachment("svg"))
                .body(picture),
            Answer::Moved(address) => see_other(&address),
        },
    )
}

fn work(
    archive: &Archive,
    ruleset: &Ruleset,
    link: Link,
    wishes: &Wishes,
    suffix: Option<&str>,
    frame: Frame,
) -> Result<Answer, Failure> {
    let (game, asked) = (build(ruleset, &link)?, link.moves.len());
    let link = if wishes.keep {
        link.seated(&game)
    } else {
        link
    };
    let mut session = PlaySession::resume(ruleset, &game, link).map_err(Failure::bad_request)?;
    let mut dropped = asked - session.link.moves.len();
    if wishes.keep {
        session.refusal = None;
    }
    if let Some(token) = wishes.play.as_deref().filter(|_| session.refusal.is_none()) {
        dropped = asked - session.link.played().len();
        session.play(token);
    }
    // Someone who is looking back keeps the later moves.
    let looks_back = suffix.is_none() && session.link.at.is_some();
    if wishes.go
        && !looks_back
        && session.refusal.is_none()
        && !(wishes.wait && wishes.play.is_some())
    {
        session.let_computer_play(wishes.wait);
    }
    match (suffix, &session.refusal) {
        (Some(_), Some(refusal)) => return Err(Failure::bad_request(&refusal.text)),
        (Some("svg"), None) => {
            let figure = Board::of(SetUp::of(&session)).figure(archive, &frame, false)?;
            return Ok(Answer::Svg(picture::file(&figure)?));
        }
        (None, None) if wishes.go => {
            let notice = if dropped > 0 {
                format!("&dropped={dropped}")
            } else {
                String::new()
            };
            return Ok(Answer::Moved(session.link.href() + &notice));
        }
        _ => {}
    }
    let dossier = dossier(archive, ruleset)?;
    let texts = dossier.as_deref().and_then(Dossier::texts);
    let trace = archive.trace(ruleset)?;
    if suffix.is_some() {
        return serde_json::to_vec(&PlayData::of(&session, texts).traced(ruleset, &trace))
            .map(Answer::Json)
            .map_err(Failure::internal);
    }
    let superseded = archive
        .ruleset(ruleset.id(), None)?
        .filter(|_| wishes.view.unstored.is_none())
        .is_some_and(|current| current.revision() != ruleset.revision());
    let page = Page::new(
        frame,
        &session,
        dossier.as_deref(),
        &wishes.view,
        superseded,
    )?;
    let page = page.traced(&trace).with_fate(
        archive
            .ruleset_fate(ruleset)?
            .filter(|_| wishes.view.unstored.is_none()),
    );
    Ok(Answer::Page(
        page.render()?,
        if session.refusal.is_some() && !session.is_declined {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::OK
        },
    ))
}

/// Replays the game in a request's address, for something that is made from it.
pub async fn with_session<T: Send + 'static>(
    site: &Site,
    named: &Named,
    request: &HttpRequest,
    make: impl FnOnce(&Archive, &PlaySession) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let revision = address::parameter(request, "revision");
    let ruleset = find_ruleset(&site.archive, &named.name, revision.as_deref())?;
    let link = Link::read(parameters::replay(request), &ruleset).map_err(Failure::bad_request)?;
    let archive = Arc::clone(&site.archive);
    let replay = move || {
        let game = build(&ruleset, &link)?;
        let session = PlaySession::resume(&ruleset, &game, link).map_err(Failure::bad_request)?;
        match &session.refusal {
            Some(refusal) => Err(Failure::bad_request(&refusal.text)),
            None => make(&archive, &session),
        }
    };
    site.readers.run(replay).await
}

/// A ruleset is played just as well when its record is missing or withdrawn.
pub fn dossier(archive: &Archive, ruleset: &Ruleset) -> Result<Option<Arc<Dossier>>, Failure> {
    match ruleset
        .evidence()
        .map(|id| archive.recent_dossier(&archive.present()?.0, id))
        .transpose()
    {
        Err(archive::Error::NotFound(_) | archive::Error::Gone { .. }) => Ok(None),
        found => Ok(found?),
    }
}
