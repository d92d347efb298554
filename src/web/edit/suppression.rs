//! The page for suppressing a record's text, and the list of all that is hidden.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::{Curator, Submission};
use crate::archive::suppression::{Part, Reach, Suppression};
use crate::archive::{Change, Revision};
use crate::web::address::{self, Named};
use crate::web::finder::Pager;
use crate::web::frame::{refused, see_other};
use crate::web::{Failure, Frame, Reply, Site, html};

const PER_PAGE: usize = 200;

#[derive(Template)]
#[template(path = "edit/suppress.html")]
struct Page {
    frame: Frame,
    id: String,
    parts: Vec<Part>,
    in_force: Vec<Suppression>,
    /// The records that still show some of the suppressed words.
    repeating: Vec<String>,
    /// The form as it was sent, and why it was refused.
    refused: Option<(Submission, Failure)>,
}

impl Page {
    fn new(site: &Site, frame: Frame, id: String) -> Result<Self, Failure> {
        let mut in_force = site.archive.suppressions()?;
        in_force.retain(|own| own.record == id);
        Ok(Self {
            parts: [vec![Part::Record], site.archive.parts(&id)?].concat(),
            repeating: site.archive.records_repeating(&id)?,
            frame,
            id,
            in_force,
            refused: None,
        })
    }

    fn typed(&self, name: &str) -> &str {
        self.refused
            .as_ref()
            .map_or("", |(form, _)| form.text(name))
    }

    fn is_ticked(&self, list: &str, part: &Part) -> bool {
        let form = self.refused.as_ref();
        form.is_some_and(|(form, _)| chosen(form, list).contains(part))
    }

    fn answer(mut self, outcome: Result<Change, Failure>, form: Submission) -> Reply {
        let Err(refusal) = outcome else {
            return Ok(see_other(&format!(
                "/edit{}/suppress",
                address::record(&self.id)
            )));
        };
        self.frame.curator = self.frame.curator.map(|curator| curator.sending(&form));
        self.refused = Some((form, refusal.clone()));
        refused(&self, &refusal)
    }
}

fn chosen(form: &Submission, list: &str) -> Vec<Part> {
    form.all(list).filter_map(Part::from_key).collect()
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator, named: Named) -> Reply {
    html(&Page::new(&site, frame, named.name)?)
}

pub async fn suppress(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (id, parts) = (named.name.clone(), chosen(&form, "part"));
    let signature = form.signature();
    let reach = if form.text("earlier").is_empty() {
        Reach::All
    } else {
        Reach::Replaced
    };
    let outcome = if parts.is_empty() {
        Err(Failure::bad_request("Tick what is to be suppressed."))
    } else {
        let done =
            site.write(move |archive| Ok(archive.suppress(&id, &parts, reach, &signature?)?));
        done.await?
    };
    Page::new(&site, frame, named.name)?.answer(outcome, form)
}

pub async fn unsuppress(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (id, parts) = (named.name.clone(), chosen(&form, "show"));
    let signature = form.signature();
    let outcome = if parts.is_empty() {
        Err(Failure::bad_request("Tick what is to be shown again."))
    } else {
        let done = site.write(move |archive| Ok(archive.unsuppress(&id, &parts, &signature?)?));
        done.await?
    };
    Page::new(&site, frame, named.name)?.answer(outcome, form)
}

#[derive(Template)]
#[template(path = "edit/hidden.html")]
struct List {
    frame: Frame,
    withdrawn: Vec<(Revision, Change)>,
    pager: Pager,
    rulesets: Vec<(String, Change)>,
    suppressions: Vec<Suppression>,
}

pub async fn list(site: Data<Site>, frame: Frame, _: Curator, request: HttpRequest) -> Reply {
    let (archive, page) = (site.archive.clone(), address::ordinal(&request, "page")?);
    let render = move || {
        let withdrawn = archive.withdrawn()?;
        let pager = Pager::new(withdrawn.len(), PER_PAGE, page, "/edit/hidden".into())?;
        let list = List {
            withdrawn: withdrawn
                .into_iter()
                .skip(pager.skipped())
                .take(PER_PAGE)
                .collect(),
            rulesets: archive.withdrawn_rulesets()?,
            suppressions: archive.suppressions()?,
            frame,
            pager,
        };
        Ok(list.render()?)
    };
    site.readers.page(render).await
}
