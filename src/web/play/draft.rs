//! Answers `/draft/{id}`: a record's draft, played without being stored.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use super::request::{Unstored, unstored};
use crate::archive::Dossier;
use crate::claim::Claim;
use crate::compare::suggested_claims;
use crate::game::FAMILIES;
use crate::ruleset::{Coverage, Entry, Ruleset, Text, Texts};
use crate::web::address::{self, Named};
use crate::web::{Failure, Frame, Reply, Site, download, html, parameters};

/// For a record from which no draft can be made.
#[derive(Template)]
#[template(path = "play/no_draft.html")]
struct NoDraft {
    frame: Frame,
    dossier: Dossier,
    claims: Vec<Claim>,
}

/// What stands above the board of a draft, stored or not.
pub struct Caveats<'a> {
    /// The rules that it gives an assumed value.
    pub assumed: Vec<&'a Entry>,
    /// That of the text which it rests on most comes first.
    pub coverage: Vec<Coverage<'a>>,
}

impl<'a> Caveats<'a> {
    pub fn of(ruleset: &'a Ruleset, texts: Option<Texts<'a>>) -> Option<Self> {
        let entries = ruleset.is_draft().then(|| ruleset.entries())?;
        let is_unread = |text| entries.iter().all(|own| own.statement(text).is_none());
        let read = Text::BOTH.into_iter().sorted_by_key(|&own| is_unread(own));
        let coverage = texts.into_iter().cartesian_product(read.collect_vec());
        let coverage = coverage
            .filter(|(texts, text)| texts.only().is_none_or(|only| only == *text))
            .map(|(texts, text)| Coverage::of_draft(ruleset, texts, text));
        let is_assumed = |entry: &&Entry| entry.is_written() && entry.assumed.is_some();
        Some(Caveats {
            assumed: entries.iter().filter(is_assumed).collect(),
            coverage: coverage.collect(),
        })
    }
}

pub async fn answer(site: Data<Site>, named: Named, frame: Frame, request: HttpRequest) -> Reply {
    let family = request.match_info().get("family");
    let family = family.and_then(|own| own.split('.').next().map(str::to_owned));
    let path = match &family {
        Some(family) => format!(
            "{}/{}",
            address::draft(&named.name),
            address::segment(family)
        ),
        None => address::draft(&named.name),
    };
    let (archive, id, asked) = (site.archive.clone(), named.name.clone(), family.clone());
    let make = move || Ok::<_, Failure>(archive.draft(&id, asked.as_deref())?);
    match (site.readers.run(make).await?, named.suffix) {
        (Some(draft), Some("toml")) => download::file(
            "application/toml; charset=utf-8",
            &format!("{}.toml", named.name),
            draft.file().into(),
        ),
        (Some(draft), suffix) => {
            let (ruleset, place) = (Arc::clone(&draft.ruleset), Unstored::Draft { path });
            unstored(&site, ruleset, place, suffix, frame, &request).await
        }
        (None, Some(_)) => Err(Failure::not_found(format!(
            "The program cannot tell the family of games of {}, so it has made no draft.",
            named.name
        ))),
        (None, None) => {
            // The record may have lost its rules while a game was under way.
            parameters::replay(&request);
            let dossier = site.archive.dossier(&named.name, None)?;
            html(&NoDraft {
                claims: suggested_claims(&dossier.revision.record, None).standing,
                frame,
                dossier,
            })
        }
    }
}
