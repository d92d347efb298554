//! "Does it matter?" on the web.

mod plot;
mod question;
mod section;

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::web::{Data, ServiceConfig};
use askama::Template;

pub use question::Question;
pub use section::Section;

use self::plot::Plot;
use super::address::{self, Named};
use super::route::get;
use super::{Failure, Frame, Reply, Site, download, html, json, picture};
use crate::experiment::{Design, Rival, Status, is_askable};
use crate::rule::listed;

/// How long a page waits for something to show.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn routes(config: &mut ServiceConfig) {
    config.route("/experiments/{name}", get(answer));
}

#[derive(Template)]
#[template(path = "experiments/page.html")]
struct Page<'a> {
    frame: Frame,
    question: &'a Question,
    /// In how many seconds a browser without the script should ask again.
    refresh: Option<u64>,
    section: Section,
}

impl Question {
    /// What is asked about, to stand within a sentence.
    pub fn subject(&self) -> String {
        if let Some(Rival(rival)) = &self.design.against {
            let [one, other] = [&self.ruleset, rival].map(|own| own.title().unwrap_or(own.id()));
            return format!("“{one}” against “{other}”");
        }
        let entries = (self.design.rules.iter()).filter_map(|rule| self.ruleset.entry(rule));
        match listed(entries.map(|entry| format!("“{}”", entry.title)), "and") {
            titles if titles.is_empty() => "every rule in doubt".to_owned(),
            titles => titles,
        }
    }

    /// The title and address of each other question about the same reading.
    fn others(&self) -> Vec<(&str, String)> {
        let each = (self.ruleset.entries().iter())
            .filter(|entry| is_askable(&self.ruleset, self.design.reading, entry))
            .map(|entry| (entry.title.as_str(), Some(&entry.name)));
        let other = |(title, rule): (_, Option<&String>)| {
            let design = Design {
                rules: rule.into_iter().cloned().collect(),
                against: None,
                ..self.design.clone()
            };
            (design != self.design).then(|| (title, design.address(&self.ruleset)))
        };
        (each
            .chain([("Every rule in doubt", None)])
            .filter_map(other))
        .collect()
    }
}

async fn answer(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    if !matches!(named.suffix, None | Some("json" | "csv" | "svg")) {
        return Err(named.no_such_format());
    }
    let question = Question::read(&site, &named.name, &request)?;
    let Some(suffix) = named.suffix else {
        return page(&site, frame, &question).await;
    };
    let report = question.answer(&site).await?;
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
    let name = format!("{}-experiment.{suffix}", report.ruleset);
    download::file(media_type, &name, body)
}

async fn page(site: &Site, frame: Frame, question: &Question) -> Reply {
    let has_report = |status: &Status| question.report(status).is_some();
    let status = question.status(site, PATIENCE, &has_report).await?;
    // Each stage takes longer than the last, so the page need come again less and less often.
    let refresh =
        (!question.is_answered(&status)).then(|| (status.spent.as_secs() / 3).clamp(2, 20));
    html(&Page {
        frame,
        question,
        refresh,
        section: Section::answering(question, status),
    })
}
