//! A comparison without the quotation: its verdicts, the description's clauses, and the rules' values.
//!
//! Reasons, notes and messages all repeat the source's words, so none is copied into the page's own types.

use actix_web::web::{Data, ServiceConfig};
use askama::Template;

use crate::archive::{Archive, RulesetListing};
use crate::compare::{CollatedRule, Origin, Shown};
use crate::record::Record;
use crate::ruleset::{Entry, Ruleset, Text};
use crate::web::address::{self, Named};
use crate::web::route::get;
use crate::web::{Frame, Reply, Site, html};

/// `whole` is the archive with its quotations.
pub fn routes(config: &mut ServiceConfig, whole: Data<Archive>) {
    config.service(
        actix_web::web::resource("/compare/{name}")
            .app_data(whole)
            .route(get(page)),
    );
}

#[derive(Template)]
#[template(path = "publish/verdicts.html")]
struct Page {
    frame: Frame,
    id: String,
    game: String,
    /// From the view without quotations.
    record: Option<Record>,
    rulesets: Vec<RulesetListing>,
    labelled: Option<String>,
    rules: Vec<Rule>,
    clauses: Vec<Clause>,
}

struct Rule {
    title: String,
    shown: Shown,
    outranked_by: Option<Origin>,
    /// The description's, the quotation's and the assumed one, in the engine's words.
    values: [String; 3],
}

struct Clause {
    text: String,
    shown: Shown,
    credit: String,
}

impl Rule {
    fn of(ruleset: &Ruleset, entry: &Entry, rule: &CollatedRule) -> Self {
        let says = |value| ruleset.says(&entry.name, value);
        let stated = |text| match entry.statement(text) {
            Some(statement) => statement
                .value
                .as_ref()
                .map_or_else(|| "Stated, but cannot be played".to_owned(), says),
            None if ruleset.only_text() == Some(Text::other(text)) => "No such text".to_owned(),
            None if entry.is_unexamined(text) => "Not examined".to_owned(),
            None => "Silent".to_owned(),
        };
        let assumed = entry
            .assumed
            .as_ref()
            .map(|decision| says(&decision.value))
            .unwrap_or_default();
        Self {
            title: entry.title.clone(),
            shown: rule.shown,
            outranked_by: rule.outranked_by,
            values: [stated(Text::Description), stated(Text::Quotation), assumed],
        }
    }
}

async fn page(site: Data<Site>, whole: Data<Archive>, frame: Frame, named: Named) -> Reply {
    let ruleset = whole.ruleset(&named.name, None).ok().flatten();
    if let Some(ruleset) = ruleset.filter(|own| own.is_reconstruction()) {
        return super::reconstruction::page(&whole, frame, &ruleset);
    }
    let edition = whole.edition(&named.name)?;
    let (comparison, ruleset) = (edition.comparison, edition.shown.as_deref());
    let collated = comparison
        .rulesets
        .first()
        .map_or(&[][..], |own| &own.rules);
    let rules = ruleset
        .iter()
        .flat_map(|ruleset| {
            ruleset
                .entries()
                .iter()
                .zip(collated)
                .map(|(entry, rule)| Rule::of(ruleset, entry, rule))
        })
        .collect();
    let clauses = comparison.clauses.into_iter().map(|clause| Clause {
        shown: clause.shown,
        credit: clause.credit().to_owned(),
        text: clause.text.text,
    });
    html(&Page {
        frame,
        record: edition
            .record
            .map(|record| site.archive.record(&record.id))
            .transpose()?
            .map(|revision| revision.record),
        id: comparison.id,
        game: comparison.game,
        rulesets: edition.rulesets,
        labelled: ruleset.and_then(Ruleset::labelled).map(str::to_owned),
        rules,
        clauses: clauses.collect(),
    })
}
