//! A record's page, now or at one of its revisions.

use std::sync::Arc;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use crate::archive::catalogue::{Card, Catalogue, Facet, Query, Value, split_check};
use crate::archive::{Dossier, Figure, Original, Revision};
use crate::compare::unlisted_works;
use crate::export::Entry;
use crate::record::{Field, Record, Source, Warning};
use crate::web::address::{self, Named};
use crate::web::atlas::{Situation, Surroundings};
use crate::web::reconstructions::Resting;
use crate::web::selections::Picker;
use crate::web::{Failure, Frame, Reply, Site, download, html, json, middleware};

#[derive(Template)]
#[template(path = "browse/record.html")]
struct Page<'a> {
    frame: Frame,
    dossier: &'a Dossier,
    revision: &'a Revision,
    record: &'a Record,
    /// This page's own address, which its data twins add a suffix to.
    here: String,
    situation: Situation,
    resting: Resting,
    outdated_readings: Vec<Warning>,
    catalogue: &'a Catalogue,
    /// Only the standing revision has one.
    card: Option<&'a Card>,
    picker: Option<Picker>,
}

impl Page<'_> {
    fn portal_page(&self) -> Option<String> {
        let number: u32 = self.record.id.strip_prefix("DLP.Evidence.")?.parse().ok()?;
        Some(format!(
            "https://ludii.games/identifier?Id=DLP.Evidence.{number}"
        ))
    }

    /// The family that it is listed under, and whether its own texts show that.
    fn family(&self) -> Option<(&Value, bool)> {
        let card = self.card?;
        let family = self.catalogue.values_of(card, Facet::Family).next()?;
        Some((family, card.family.is_some()))
    }

    /// The citations in its quotation that it does not list, each with the archive's works that it may mean.
    fn unlisted(&self) -> Vec<(&str, Vec<&Value>)> {
        if self.card.is_some_and(|card| card.unlisted.is_empty()) {
            return Vec::new();
        }
        let mut all: Vec<(&str, Vec<&Value>)> = unlisted_works(self.record)
            .map(|(key, words)| (words, self.catalogue.cited_works(&key).collect()))
            .collect();
        all.retain(|(_, works)| !works.is_empty() || self.record.sources.is_empty());
        all
    }

    /// The catalogue has read the source's author and year already.
    fn source_address(&self, source: &Source) -> String {
        let known = (self.card).and_then(|card| self.catalogue.source_key(card, &source.text));
        known.map_or_else(|| address::source(source), |key| format!("/sources/{key}"))
    }

    fn figure_address(&self, figure: &Figure) -> String {
        let is_past = self.dossier.past_figures.contains(&figure.id);
        let under = is_past.then(|| address::revision(&self.record.id, self.revision.number));
        format!("{}/figures/{}", under.unwrap_or_default(), figure.id)
    }

    /// Those that have no place of their own on the page when they are empty.
    fn other_suppressed_facts(&self) -> impl Iterator<Item = &Field> {
        let placed = [
            Field::Game,
            Field::Date,
            Field::Location,
            Field::Rules,
            Field::Content,
            Field::Source,
        ];
        self.record
            .suppressed
            .keys()
            .filter(move |own| !placed.contains(own))
    }

    fn is_suppressed(&self, field: Field) -> bool {
        self.record.notice(&field).is_some()
    }

    fn term_lists(&self) -> [(Field, Facet, &[String]); 4] {
        [
            (Field::Ages, Facet::Age, &self.record.ages),
            (Field::Genders, Facet::Gender, &self.record.genders),
            (
                Field::SocialStatus,
                Facet::Status,
                &self.record.social_status,
            ),
            (Field::Spaces, Facet::Space, &self.record.spaces),
        ]
    }
}

pub async fn current(site: Data<Site>, named: Named, request: HttpRequest) -> Reply {
    show(&site, &named, None, &request).await
}

pub async fn numbered(site: Data<Site>, named: Named, request: HttpRequest) -> Reply {
    let given = request.match_info().get("number").unwrap_or_default();
    let bare = named
        .suffix
        .and_then(|suffix| given.strip_suffix(suffix)?.strip_suffix('.'))
        .unwrap_or(given);
    let (number, check) = split_check(bare)
        .ok_or_else(|| Failure::not_found(format!("“{given}” is not the number of a revision.")))?;
    (site.archive).confirm_revision(&named.name, number, check.as_deref())?;
    show(&site, &named, Some(number), &request).await
}

async fn show(site: &Site, named: &Named, number: Option<i32>, request: &HttpRequest) -> Reply {
    let (archive, id) = (&site.archive, &named.name);
    let dossier = match number {
        None => archive.recent_dossier(&middleware::state_on_arrival(request)?, id)?,
        Some(_) => Arc::new(archive.dossier(id, number)?),
    };
    let revision = &*dossier.revision;
    let Some(suffix) = named.suffix else {
        let here = number.map_or_else(
            || address::record(id),
            |number| address::revision(id, number),
        );
        let catalogue = match archive.ready_catalogue_with_neighbours(&dossier.state) {
            Some(ready) => ready,
            None => (site.read(|archive| Ok(archive.catalogue_with_neighbours()?))).await?,
        };
        let frame = Frame::with(request, dossier.settings.clone());
        return html(&Page {
            picker: Picker::of_record(archive, &frame, id)?.filter(|_| number.is_none()),
            frame,
            dossier: &dossier,
            revision,
            record: &revision.record,
            here,
            situation: Situation::of(catalogue.gazetteer(), &revision.record),
            resting: Resting::on(archive, &dossier)?,
            outdated_readings: match dossier.superseded_by {
                None => archive.outdated_readings(&revision.record),
                Some(_) => Vec::new(),
            },
            catalogue: &catalogue,
            card: catalogue.card_of(revision),
        });
    };
    if suffix == "toml" {
        let starter =
            archive.start_ruleset(id, address::parameter(request, "family").as_deref())?;
        let name = download::disposition(&format!("{id}.toml"));
        return Ok(HttpResponse::Ok()
            .content_type("application/toml")
            .insert_header(name)
            .body(starter));
    }
    if suffix == "json" {
        return json(&Entry::from(revision.clone()));
    }
    let as_of = number.map(|_| revision.change.id);
    let query = Query {
        ids: [id.clone()].into(),
        as_of,
        ..Query::default()
    };
    let format = download::format(suffix)?;
    let export = archive.prepare_rows(vec![revision.id], &query)?;
    download::export(site, export, format, id).await
}
