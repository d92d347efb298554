//! A curator confirms or dismisses a finding.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::card::{Card, seen};
use super::page::load;
use super::queue::Place;
use super::reviewing::{self, back_to, row_of};
use crate::archive::Error;
use crate::archive::comparisons::Ruling;
use crate::compare::{Comparison, Decision, FindingKind, Reported, Review, Subject};
use crate::text::Span;
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::refused;
use crate::web::{Failure, Frame, Reply, Site, html};

#[derive(Template)]
#[template(path = "comparisons/finding_form.html")]
struct Page<'a> {
    frame: Frame,
    comparison: &'a Comparison,
    finding: &'a Reported,
    place: Option<Place>,
    /// The reason to fill the form with.
    why: &'a str,
    refusal: Option<&'a Failure>,
}

impl Page<'_> {
    fn card(&self) -> Card<'_> {
        Card {
            record: &self.comparison.id,
            finding: self.finding,
            curator: None,
            place: None,
        }
    }

    /// The quotation before the finding's words or its first passage, at them, and after them.
    fn quotation(&self) -> [&str; 3] {
        let (content, finding) = (&self.comparison.texts.content, self.finding);
        let own = finding.quoted.then(|| finding.words().span);
        let first = finding.support.first().map(|words| words.span);
        let span = own.or(first).unwrap_or_default();
        let after = Span::new(span.end, content.len());
        [Span::new(0, span.start), span, after].map(|span| span.of(content))
    }

    fn whence(&self) -> String {
        let (id, key) = (&self.comparison.id, self.finding.key());
        match &self.place {
            Some(place) => place.address(id, &key),
            None => format!("{}#{key}", address::comparison(id)),
        }
    }
}

fn find<'a>(comparison: &'a Comparison, key: &str) -> Option<(Subject, &'a Reported)> {
    (comparison.reviewable()).find(|(_, finding)| finding.key() == key)
}

pub async fn show(
    site: Data<Site>,
    curator: Curator,
    frame: Frame,
    named: Named,
    request: HttpRequest,
) -> Reply {
    let (key, place) = (
        address::parameter(&request, "finding"),
        Place::asked(&request),
    );
    let comparison = &load(&site, &named).await?.comparison;
    let (_, finding) = find(comparison, &key.unwrap_or_default()).ok_or_else(|| {
        Failure::not_found("The record has no such finding. It may have changed.")
            .onward("Open the comparison", address::comparison(&named.name))
    })?;
    let own = finding.reviews.iter().find(|own| own.is_by(&curator.name));
    html(&Page {
        frame,
        comparison,
        finding,
        place,
        why: own.and_then(Review::own_words).unwrap_or_default(),
        refusal: None,
    })
}

pub async fn store(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (verdict, place) = (reviewing::verdict(&form)?, Place::sent(&form));
    let comparison = load(&site, &named).await?.comparison;
    let (subject, finding) = find(&comparison, form.text("finding")).ok_or_else(|| {
        Failure::from(Error::outrun_review())
            .onward("Open the comparison", address::comparison(&named.name))
    })?;
    let (id, about) = (comparison.id.clone(), subject.about);
    let ruling = Ruling::on_finding(
        finding,
        subject.clone(),
        verdict,
        form.text("by"),
        form.text("why"),
    );
    let stored = match ruling {
        _ if form.text("seen") != seen(finding) => Err(Error::outrun_review()),
        Ok(ruling) => {
            let texts = comparison.texts.fingerprint(about);
            (site.write(move |archive| archive.review(&id, &texts, ruling))).await?
        }
        Err(error) => Err(error),
    };
    if let Err(refusal) = stored.map_err(Failure::from) {
        let page = Page {
            frame,
            comparison: &comparison,
            finding,
            place,
            why: "",
            refusal: Some(&refusal),
        };
        return refused(&page, &refusal);
    }
    match place {
        Some(place) => place.onward(&site, &comparison.id, &finding.key()).await,
        None => {
            let comparison = load(&site, &named).await?.comparison;
            back_to(&comparison, row_of(&comparison, &subject))
        }
    }
}
