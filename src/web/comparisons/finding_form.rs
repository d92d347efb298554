//! A curator confirms or dismisses a finding.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::page::load;
use super::reviewing::{self, back_to, row_of};
use crate::archive::Error;
use crate::archive::comparisons::Ruling;
use crate::compare::{About, Comparison, Decision, FindingKind, Reported, Review, Subject};
use crate::text::Span;
use crate::text::anchor::fingerprint;
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::refused;
use crate::web::{Failure, Frame, Reply, Site, html};

#[derive(Template)]
#[template(path = "comparisons/finding_form.html")]
struct Page<'a> {
    frame: Frame,
    comparison: &'a Comparison,
    subject: Subject,
    finding: &'a Reported,
    refusal: Option<&'a Failure>,
}

impl Page<'_> {
    /// The quotation before the finding's words, at them, and after them.
    fn quotation(&self) -> [&str; 3] {
        let (content, span) = (&self.comparison.texts.content, self.subject.text.span);
        let after = Span::new(span.end, content.len());
        [Span::new(0, span.start), span, after].map(|span| span.of(content))
    }

    fn row(&self) -> String {
        row_of(self.comparison, &self.subject).unwrap_or_default()
    }
}

/// Names a finding in forms and addresses, wherever other people's reviews have moved it in the list.
pub fn key(finding: &Reported) -> String {
    let start = finding.passage.map_or(0, |passage| passage.span.start);
    let said = fingerprint(&format!("{} {}", finding.text, finding.message));
    format!("{}-{start}-{said}", finding.kind)
}

fn find<'a>(comparison: &'a Comparison, wanted: &str) -> Option<(Subject, &'a Reported)> {
    comparison
        .reviewable()
        .find(|(_, finding)| key(finding) == wanted)
}

pub async fn show(
    site: Data<Site>,
    _: Curator,
    frame: Frame,
    named: Named,
    request: HttpRequest,
) -> Reply {
    let comparison = &load(&site, &named).await?.comparison;
    let wanted = address::parameter(&request, "finding").unwrap_or_default();
    let (subject, finding) = find(comparison, &wanted).ok_or_else(|| {
        Failure::not_found("The record has no such finding. It may have changed.")
            .onward("Open the comparison", address::comparison(&named.name))
    })?;
    html(&Page {
        frame,
        comparison,
        subject,
        finding,
        refusal: None,
    })
}

pub async fn store(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let verdict = reviewing::verdict(&form)?;
    let comparison = load(&site, &named).await?.comparison;
    let (subject, finding) = find(&comparison, form.text("finding")).ok_or_else(|| {
        Failure::from(Error::outrun_review())
            .onward("Open the comparison", address::comparison(&named.name))
    })?;
    let reason = match form.text("why").trim() {
        "" if verdict == Decision::Confirmed => Review::agreement(subject.about),
        reason => reason,
    };
    let ruling = Ruling {
        subject: subject.clone(),
        finding: Some(finding.message.clone()),
        verdict,
        support: Vec::new(),
        by: form.text("by").to_owned(),
        reason: reason.to_owned(),
    };
    let (id, seen) = (comparison.id.clone(), form.text("texts").to_owned());
    let stored = site.write(move |archive| archive.review(&id, &seen, ruling));
    if let Err(refusal) = stored.await?.map_err(Failure::from) {
        let page = Page {
            frame,
            comparison: &comparison,
            subject,
            finding,
            refusal: Some(&refusal),
        };
        return refused(&page, &refusal);
    }
    // The review has given the finding another place in the list.
    let comparison = load(&site, &named).await?.comparison;
    back_to(&comparison, row_of(&comparison, &subject))
}
