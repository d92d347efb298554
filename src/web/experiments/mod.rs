//! "Does it matter?" on the web.

mod experiment_queue;
mod plot;

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::http::{StatusCode, header};
use actix_web::web::{Data, ServiceConfig, get};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

pub use experiment_queue::ExperimentQueue;

use self::experiment_queue::Stage;
use self::plot::Plot;
use super::address::{self, Named};
use super::play::find_ruleset;
use super::{Failure, Frame, Reply, Site, download, html, json, picture};
use crate::experiment::statistics::Clarity;
use crate::experiment::{Report, Trial};
use crate::ruleset::Ruleset;

/// How long a request for data waits for its result before it is told to come back.
const PATIENCE: Duration = Duration::from_secs(55);

pub fn routes(config: &mut ServiceConfig) {
    config.route("/experiments/{name}", get().to(page));
}

/// The result if there is one, and otherwise its progress or the way to ask for it.
#[derive(Template)]
#[template(path = "experiments/section.html")]
pub struct Section {
    id: String,
    revision: String,
    stage: Option<Stage>,
}

impl askama::filters::HtmlSafe for Section {}

impl Section {
    /// Starts nothing: only a visitor who asks sets the games going.
    pub fn of(site: &Site, ruleset: &Ruleset) -> Self {
        Self::at(ruleset, site.experiment_queue.stage(ruleset))
    }

    fn at(ruleset: &Ruleset, stage: Option<Stage>) -> Self {
        Self {
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            stage,
        }
    }

    fn address(&self, suffix: &str) -> String {
        format!(
            "/experiments/{}{suffix}?revision={}",
            address::segment(&self.id),
            self.revision
        )
    }

    /// The same revision as was tried, whichever is current by then.
    fn play(&self, trial: &Trial) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("revision", &self.revision);
        query.append_pair("reading", &trial.label.reading);
        if let Some((rule, value)) = trial.label.rule.as_ref().zip(trial.label.value.as_ref()) {
            query.append_pair("set", &format!("{rule}={value}"));
        }
        format!("{}?{}", address::play(&self.id), query.finish())
    }

    /// The clear differences, and then the rest.
    fn trials(report: &Report, clear: bool) -> Vec<&Trial> {
        report
            .trials
            .iter()
            .skip(1)
            .filter(|trial| (trial.judgement == Some(Clarity::Clear)) == clear)
            .collect()
    }
}

#[derive(Template)]
#[template(path = "experiments/page.html")]
struct Page<'a> {
    frame: Frame,
    ruleset: &'a Ruleset,
    section: Section,
}

async fn page(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    if !matches!(named.suffix, None | Some("json" | "csv" | "svg")) {
        return Err(named.no_such_format());
    }
    let revision = address::parameter(&request, "revision");
    super::parameters::refuse_unread(&request)?;
    let ruleset = find_ruleset(&site.archive, &named.name, revision.as_deref())?;
    let stage = site.experiment_queue.request(&ruleset)?;
    let Some(suffix) = named.suffix else {
        let waiting = matches!(stage, Stage::Waiting | Stage::Running(_));
        let mut response = html(&Page {
            frame,
            ruleset: &ruleset,
            section: Section::at(&ruleset, Some(stage)),
        })?;
        if waiting {
            response
                .headers_mut()
                .insert(header::HeaderName::from_static("refresh"), 2.into());
        }
        return Ok(response);
    };
    let report = finished(&site, &ruleset).await?;
    let (media_type, body) = match suffix {
        "json" => return json(&*report),
        "svg" => (
            "image/svg+xml",
            picture::file(&Plot::of(&report))?.into_bytes(),
        ),
        _ => {
            let mut table = Vec::new();
            report.write_csv(&mut table).map_err(Failure::internal)?;
            ("text/csv; charset=utf-8", table)
        }
    };
    let name = format!("{}-experiment.{suffix}", ruleset.id());
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header(download::disposition(&name))
        .body(body))
}

async fn finished(site: &Site, ruleset: &Arc<Ruleset>) -> Result<Arc<Report>, Failure> {
    let asked = Instant::now();
    loop {
        match site.experiment_queue.request(ruleset)? {
            Stage::Done(report) => return Ok(report),
            Stage::Failed(message) => {
                return Err(Failure::new(StatusCode::UNPROCESSABLE_ENTITY, message));
            }
            _ if asked.elapsed() > PATIENCE => {
                let message = "The games are still being played. Ask again in a few seconds.";
                return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, message));
            }
            _ => tokio::time::sleep(Duration::from_millis(200)).await,
        }
    }
}
