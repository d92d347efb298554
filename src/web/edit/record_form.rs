//! The form for adding a record or correcting one. A refused form comes back with all that was typed.

use actix_web::ResponseError;
use actix_web::web::Data;
use askama::Template;

use super::{Curator, Submission};
use crate::archive::{Dossier, Signature};
use crate::record::{Field, Fields, Record};
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, html};

/// Sets a record's fields apart from the form's own, since a scholar's column may have any name.
const PREFIX: &str = "field:";

#[derive(Template)]
#[template(path = "edit/record.html")]
struct Page {
    frame: Frame,
    /// The record that is being corrected, at its latest revision.
    dossier: Option<Dossier>,
    fields: Fields,
    why: String,
    refusal: Option<Failure>,
}

impl Page {
    fn new(frame: Frame, dossier: Option<Dossier>) -> Self {
        let mut fields: Fields = Field::KNOWN
            .iter()
            .map(|field| (field.clone(), String::new()))
            .collect();
        if let Some(dossier) = &dossier {
            fields.extend(dossier.revision.record.fields());
            fields.remove(&Field::Id);
        }
        Self {
            frame,
            dossier,
            fields,
            why: String::new(),
            refusal: None,
        }
    }

    fn refuse(mut self, typed: Fields, form: &Submission, refusal: Failure) -> Reply {
        let status = refusal.status_code();
        self.fields.extend(typed);
        let mut response = html(&Self {
            why: form.text("why").to_owned(),
            refusal: Some(refusal),
            ..self
        })?;
        *response.status_mut() = status;
        Ok(response)
    }

    fn conflict(&self, field: &Field) -> Option<&str> {
        let correction = self
            .dossier
            .as_ref()?
            .corrections
            .iter()
            .find(|correction| correction.field == *field)?;
        correction.conflict.as_ref().map(|(text, _)| text.as_str())
    }

    /// A one-line control would drop the line breaks of a text that has some.
    fn lines(field: &Field, text: &str) -> usize {
        let least = match field {
            Field::Rules | Field::Content => 8,
            Field::Source | Field::SourceUrls | Field::GameDescription => 3,
            _ => 1,
        };
        least.max(text.lines().count().min(16))
    }

    fn hint(field: &Field) -> &'static str {
        match field {
            Field::Id => "Any text, but it can never change",
            Field::Location => {
                "Coordinates such as 12.2958, 76.6394, a region, or several parted by semicolons"
            }
            Field::Date => "Such as 1922, 1794-01-01 - 1868-12-31 or 2435 BCE - 525 BCE",
            Field::Rules => "The rules in the editor's words",
            Field::Content => "The source's own words in quotation marks, then a short citation",
            Field::Confidence => "From 0 to 100",
            Field::Ages
            | Field::Genders
            | Field::SocialStatus
            | Field::Spaces
            | Field::Uncertainty
            | Field::GameAliases => "Several are parted by semicolons",
            Field::Source => "One work on each line",
            Field::SourceUrls => "On the same lines as their sources",
            _ => "",
        }
    }
}

fn typed(form: &Submission) -> Fields {
    form.fields()
        .filter_map(|(name, text)| {
            Some((
                Field::from_name(name.strip_prefix(PREFIX)?),
                text.replace("\r\n", "\n"),
            ))
        })
        .collect()
}

/// Browsers rewrite line ends, and that is no correction.
fn changed_from(record: &Record, mut fields: Fields) -> Fields {
    fields.retain(|field, text| {
        *text
            != record
                .text(field)
                .unwrap_or_default()
                .replace("\r\n", "\n")
                .replace('\r', "\n")
    });
    fields
}

pub async fn blank(frame: Frame, _: Curator) -> Reply {
    html(&Page::new(frame, None))
}

pub async fn filled(site: Data<Site>, frame: Frame, _: Curator, named: Named) -> Reply {
    html(&Page::new(
        frame,
        Some(site.archive.dossier(&named.name, None)?),
    ))
}

pub async fn add(site: Data<Site>, frame: Frame, form: Submission) -> Reply {
    let (fields, signature) = (
        typed(&form),
        Signature::new(form.text("by"), form.text("why")),
    );
    match site
        .write(move |archive| archive.add(&fields, &signature?))
        .await?
    {
        Ok(revision) => Ok(see_other(&address::record(&revision.record.id))),
        Err(error) => Page::new(frame, None).refuse(typed(&form), &form, error.into()),
    }
}

pub async fn correct(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (id, seen) = (named.name, form.number("revision")?);
    let before = site.archive.revision(&id, seen)?.record;
    let mut changed = changed_from(&before, typed(&form));
    for kept in form.all("keep").map(Field::from_name) {
        let text = before.text(&kept).unwrap_or_default().into_owned();
        changed.entry(kept).or_insert(text);
    }
    let (fields, signature) = (
        changed.clone(),
        Signature::new(form.text("by"), form.text("why")),
    );
    match site
        .write(move |archive| archive.correct(&before.id, &fields, &signature?, Some(seen)))
        .await?
    {
        Ok(_) => Ok(see_other(&address::record(&id))),
        Err(error) => Page::new(frame, Some(site.archive.dossier(&id, None)?)).refuse(
            changed,
            &form,
            error.into(),
        ),
    }
}
