//! The citation of an experiment's result.

use actix_web::HttpRequest;
use actix_web::web::Data;

use super::holder;
use super::page::Page;
use crate::export::cite::Item;
use crate::web::address::Named;
use crate::web::experiments::Question;
use crate::web::{Frame, Reply, Site};

pub async fn result(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let question = Question::read(&site, &named.name, &request)?;
    let report = question.answer(&site).await?;
    let title = format!(
        "An experiment on {} in {} ({})",
        question.subject(),
        report.game,
        report.ruleset
    );
    let version = format!("stage {} of {}", report.stage, report.stages);
    let path = report.address.as_deref().unwrap_or_default();
    let mut item = Item::entry(&holder(&frame), title, version, path, None);
    item.note = Some(report.method());
    let promise = "It holds the ruleset's revision, the rules asked about and the number of games, so it gives these very figures again. If a later version of the program should play otherwise, the page there says so.";
    Page::new(frame, item, "result", promise.to_owned()).reply(&request)
}
