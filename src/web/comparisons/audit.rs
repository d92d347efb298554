//! The findings across the archive, as a page and as files.

use std::io;
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::{Data, Path};
use askama::Template;
use strum::VariantArray;

use crate::archive::catalogue::{Facet, Query};
use crate::archive::comparisons::{Audit, AuditQuery};
use crate::compare::{FindingKind, Origin, Standing};
use crate::export::comparison::{AuditLine, write_audit};
use crate::web::finder::Pager;
use crate::web::{Failure, Frame, Reply, Site, address, download};

const PER_PAGE: usize = 40;
/// Past this, a name is quicker typed than found in a list.
const MOST_GAMES_OFFERED: usize = 2000;

#[derive(Template)]
#[template(path = "comparisons/audit.html")]
struct Page<'a> {
    frame: Frame,
    audit: &'a Audit,
    lines: Vec<AuditLine>,
    pager: Pager,
}

impl Page<'_> {
    /// The present address, with this kind alone or with all.
    fn of_kind(&self, kind: Option<FindingKind>) -> String {
        AuditQuery {
            kinds: kind.into_iter().collect(),
            ..self.audit.query.clone()
        }
        .at("/audit")
    }

    fn kinds(&self) -> Vec<(FindingKind, usize)> {
        let counted = FindingKind::VARIANTS
            .iter()
            .map(|kind| (*kind, self.audit.kinds.get(kind).copied().unwrap_or(0)));
        counted
            .filter(|(kind, count)| *count > 0 || self.audit.query.kinds.contains(kind))
            .collect()
    }

    fn chosen_game(&self) -> String {
        let mut parameters = self.audit.query.records.parameters().into_iter();
        let game = parameters.find(|(name, _)| *name == "game");
        game.map(|(_, key)| key).unwrap_or_default()
    }

    /// The parameters that the form has no control for, and must carry along.
    fn carried(&self) -> Vec<(&'static str, String)> {
        let kinds = self
            .audit
            .query
            .kinds
            .iter()
            .map(|kind| ("kind", kind.to_string()));
        self.audit
            .query
            .records
            .parameters()
            .into_iter()
            .filter(|(name, _)| *name != "game")
            .chain(kinds)
            .collect()
    }
}

async fn select(site: &Site, request: &HttpRequest) -> Result<Audit, Failure> {
    let mut query = AuditQuery::default();
    let names = [&Query::names()[..], &["kind", "origin", "standing"]].concat();
    form_urlencoded::parse(crate::web::parameters::reading(request, &names).as_bytes())
        .try_for_each(|(name, value)| query.set(&name, &value))?;
    let archive = Arc::clone(&site.archive);
    site.readers.run(move || Ok(archive.audit(query)?)).await
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let (audit, archive) = (select(&site, &request).await?, Arc::clone(&site.archive));
    let pager = Pager::new(
        audit.total(),
        PER_PAGE,
        address::ordinal(&request, "page")?,
        audit.query.at("/audit"),
    )?;
    let render = move || {
        let lines = archive
            .audit_lines(&audit, pager.skipped()..pager.skipped() + PER_PAGE)
            .collect::<Result<_, _>>()?;
        Ok(Page {
            frame,
            audit: &audit,
            lines,
            pager,
        }
        .render()?)
    };
    site.readers.page(render).await
}

pub async fn file(site: Data<Site>, suffix: Path<String>, request: HttpRequest) -> Reply {
    let (format, audit) = (super::format(&suffix)?, select(&site, &request).await?);
    download::stream(
        &site,
        format.content_type(),
        &format!("audit.{}", format.extension()),
        move |archive, out| {
            write_audit(
                format,
                archive
                    .audit_lines(&audit, 0..audit.total())
                    .map(|line| line.map_err(io::Error::other)),
                out,
            )
        },
    )
    .await
}
