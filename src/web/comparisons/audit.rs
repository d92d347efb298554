//! The findings across the archive, as a page and as files.

use std::io;
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::{Data, Path};
use askama::Template;
use strum::VariantArray;

use super::card::Card;
use super::queue::{PER_PAGE, Place, row_id};
use crate::archive::catalogue::Facet;
use crate::archive::comparisons::{Audit, AuditQuery, SUGGESTIONS_ONLY};
use crate::compare::{FindingKind, Origin, Review, Standing, Status};
use crate::export::comparison::{AuditLine, write_audit};
use crate::web::edit::Curator;
use crate::web::finder::Pager;
use crate::web::{Failure, Frame, Reply, Site, address, download};

/// Past this, a name is quicker typed than found in a list.
const MOST_GAMES_OFFERED: usize = 2000;

#[derive(Template)]
#[template(path = "comparisons/audit.html")]
struct Page<'a> {
    frame: Frame,
    audit: &'a Audit,
    lines: Vec<AuditLine>,
    pager: Pager,
    stored: Option<Stored>,
}

/// The review that the curator has just given.
struct Stored {
    record: String,
    review: Review,
    /// The row that it is told above, counted from 1.
    row: usize,
}

impl Page<'_> {
    /// A review would not show in an earlier state, or in a list that leaves reviews out.
    fn is_reviewable(&self) -> bool {
        let query = &self.audit.query;
        query.records.as_of.is_none() && !query.suggestions_only
    }

    fn curator(&self) -> Option<&Curator> {
        self.frame.curator.as_ref().filter(|_| self.is_reviewable())
    }

    fn place(&self, row: usize) -> Option<Place> {
        let audit = self.audit.query.at("/audit");
        Some(Place { audit, row })
    }

    /// Each line with its number.
    fn rows(&self) -> impl Iterator<Item = (usize, &AuditLine, Card<'_>)> {
        (self.pager.skipped() + 1..)
            .zip(&self.lines)
            .map(|(row, line)| {
                let card = Card {
                    record: &line.id,
                    finding: &line.finding,
                    curator: self.curator(),
                    place: self.place(row),
                };
                (row, line, card)
            })
    }

    fn stored_above(&self, row: &usize) -> Option<&Stored> {
        self.stored.as_ref().filter(|own| own.row == *row)
    }

    fn link(&self, AuditLine { id, finding, .. }: &AuditLine) -> String {
        // One record alone shows no copy.
        let is_alone = self.audit.query.suggestions_only && finding.kind != FindingKind::Copied;
        let parameters = if is_alone {
            format!("?{SUGGESTIONS_ONLY}=yes")
        } else {
            String::new()
        };
        format!("{}{parameters}#{}", address::comparison(id), finding.key())
    }

    /// The words, address and count of each standing that has findings, and whether it is the one chosen.
    fn standings(&self) -> Vec<(&'static str, String, usize, bool)> {
        let Audit {
            query, standings, ..
        } = self.audit;
        let tabs: [(_, &[Standing]); 5] = [
            ("All", &[]),
            ("To review", &[Standing::Unreviewed]),
            ("Confirmed", &[Standing::Confirmed]),
            ("Disputed", &[Standing::Disputed]),
            ("Dismissed", &[Standing::Dismissed]),
        ];
        let tab = |(words, own): (&'static str, &[Standing])| {
            let narrowed = AuditQuery {
                standings: own.to_vec(),
                ..query.clone()
            };
            let admitted = standings
                .iter()
                .filter(|(own, _)| narrowed.admits_standing(**own));
            let (count, is_chosen) = (
                admitted.map(|(_, count)| count).sum(),
                query.standings == own,
            );
            (count > 0 || is_chosen).then(|| (words, narrowed.at("/audit"), count, is_chosen))
        };
        tabs.into_iter().filter_map(tab).collect()
    }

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
        let mut parameters = self.audit.query.parameters();
        parameters.retain(|(name, _)| !["game", "origin", SUGGESTIONS_ONLY].contains(name));
        parameters
    }
}

async fn select(site: &Site, request: &HttpRequest) -> Result<Audit, Failure> {
    let mut query = AuditQuery::parse(crate::web::parameters::reading(
        request,
        &AuditQuery::names(),
    ))?;
    query.records = crate::web::parameters::as_asked_by(request, query.records);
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
    let reviewed = address::parameter(&request, "reviewed").filter(|_| frame.curator.is_some());
    let row = address::ordinal(&request, "row")?.unwrap_or(1) as usize;
    let render = move || {
        let stored = reviewed.and_then(|record| {
            let review = archive.edition(&record).ok()?.comparison.reviews.pop()?;
            (review.status == Status::Current).then_some(Stored {
                record,
                review,
                row,
            })
        });
        let lines = archive
            .audit_lines(&audit, pager.skipped()..pager.skipped() + PER_PAGE)
            .collect::<Result<_, _>>()?;
        Ok(Page {
            frame,
            audit: &audit,
            lines,
            pager,
            stored,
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
