//! Adds a record, corrects one, and settles a conflict that an import left.

use actix_web::http::StatusCode;
use actix_web::web::Data;
use itertools::Itertools;

use super::edits::{self, Edits};
use super::record_page::RecordPage;
use super::{Curator, Submission};
use crate::archive::{self, Archive, Signature};
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, html};

pub async fn blank(frame: Frame, _: Curator) -> Reply {
    html(&RecordPage::to_add(frame, Submission::default()))
}

pub async fn filled(site: Data<Site>, frame: Frame, _: Curator, named: Named) -> Reply {
    let form = Submission::default();
    html(&RecordPage::to_correct(
        &site.archive,
        frame,
        &named.name,
        form,
    )?)
}

pub async fn add(site: Data<Site>, frame: Frame, form: Submission) -> Reply {
    let (fields, signature) = (edits::typed(&form), form.signature());
    let add = move |archive: &Archive| Ok(archive.add(&fields, &signature?)?);
    match site.write(add).await? {
        Ok(revision) => Ok(see_other(&address::record(&revision.record.id))),
        Err(refusal) => RecordPage::to_add(frame, form).refuse(refusal),
    }
}

pub async fn correct(site: Data<Site>, frame: Frame, named: Named, mut form: Submission) -> Reply {
    let (id, sent) = (named.name.clone(), form.typed());
    let outcome = site.write(move |archive| save(archive, &id, &sent)).await?;
    if outcome.is_ok() {
        form.remove(|name| name == "why" || name == "suppress" || edits::field_of(name).is_some());
    }
    let page = RecordPage::to_correct(&site.archive, frame, &named.name, form)?;
    match outcome {
        Ok(()) => page.carry_on("The correction is saved."),
        Err(refusal) => page.refuse(refusal),
    }
}

/// Lays this person's edits over the latest revision.
fn save(archive: &Archive, id: &str, form: &Submission) -> Result<(), Failure> {
    loop {
        let latest = archive.record(id)?;
        let edits = Edits::of(form, archive, &latest)?;
        if !edits.clashes.is_empty() {
            let mut labels = edits.clashes.iter().map(|(field, _)| field.label());
            let message = format!(
                "Nothing is saved yet, since someone else changed the same field while your form was open. Choose which text to keep for: {}.",
                labels.join(", ")
            );
            return Err(Failure::new(StatusCode::CONFLICT, message));
        }
        if edits.fields.is_empty() && edits.gave_way {
            return Ok(());
        }
        let (signature, suppress) = (form.signature()?, !form.text("suppress").is_empty());
        match archive.correct(id, &edits.fields, &signature, Some(latest.number), suppress) {
            // Someone saved at this very moment.
            Err(archive::Error::Outdated(_)) if archive.record(id)?.number != latest.number => {}
            outcome => return Ok(outcome.map(drop)?),
        }
    }
}

pub async fn settle(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (id, sent) = (named.name.clone(), form.typed());
    let outcome = site.write(move |archive| take(archive, &id, &sent)).await?;
    let page = RecordPage::to_correct(&site.archive, frame, &named.name, form)?;
    match outcome {
        Ok(()) => page.carry_on("The conflict is settled."),
        Err(refusal) => page.refuse(refusal),
    }
}

/// The button names the text, the two changes that gave the texts which it stood under, and the field.
fn take(archive: &Archive, id: &str, form: &Submission) -> Result<(), Failure> {
    let (side, wanted) = form.text("settle").split_once(' ').unwrap_or_default();
    let dossier = archive.dossier(id, None)?;
    let found = dossier.corrections.iter().find_map(|correction| {
        let (text, import) = correction.conflict.as_ref()?;
        let key = edits::key(&correction.field);
        let own = format!("{} {} {key}", correction.change.id, import.id);
        (own == wanted).then_some((&correction.field, text))
    });
    let (field, imported) = found.ok_or_else(|| {
        let message = "That conflict was settled, or an import gave yet another text, while your form was open. Nothing was changed.";
        Failure::new(StatusCode::CONFLICT, message)
    })?;
    let shown = dossier.revision.record.clone().with_notices();
    let present = shown.text(field).unwrap_or_default();
    let (text, why) = match side {
        "file" => (imported.clone(), "Took the other text in a conflict"),
        _ => (present.into_owned(), "Kept the present text in a conflict"),
    };
    let (fields, seen) = ([(field.clone(), text)].into(), dossier.revision.number);
    let signature = Signature::new(form.text("by"), why)?;
    archive.correct(id, &fields, &signature, Some(seen), false)?;
    Ok(())
}
