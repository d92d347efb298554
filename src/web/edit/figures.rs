//! Attaches and removes a source's figure.

use actix_web::web::{Data, Path};

use super::Submission;
use super::record_page::RecordPage;
use crate::archive::{Archive, Attachment, Signature};
use crate::web::address::Named;
use crate::web::{Failure, Frame, Reply, Site};

pub async fn attach(site: Data<Site>, frame: Frame, named: Named, mut form: Submission) -> Reply {
    let why = form.reason_field("why:attaching");
    let (id, file, sent) = (named.name.clone(), form.files.pop(), form.typed());
    let attach = move |archive: &Archive| {
        let signature = Signature::optional(Some(sent.text("by")), Some(sent.text(why)))?;
        let file = file.ok_or_else(|| Failure::bad_request("No picture was chosen."))?;
        let attachment = Attachment {
            bytes: &file.bytes,
            caption: sent.text("caption"),
            credit: sent.text("credit"),
        };
        Ok(archive.attach(&id, &attachment, &signature)?)
    };
    let outcome = site.write(attach).await?;
    if outcome.is_ok() {
        form.remove(|name| [why, "caption", "credit"].contains(&name));
        form.file_names.clear();
    }
    let page = RecordPage::to_correct(&site.archive, frame, &named.name, form)?;
    match outcome {
        Ok(_) => page.carry_on("The figure is attached."),
        Err(refusal) => page.refuse(refusal),
    }
}

pub async fn detach(
    site: Data<Site>,
    frame: Frame,
    number: Path<i32>,
    mut form: Submission,
) -> Reply {
    let (number, own) = (*number, format!("why:removing figure {number}"));
    let why = form.reason_field(&own);
    let signature = Signature::new(form.text("by"), form.text(why));
    let suppress = form
        .all("suppress figure")
        .any(|own| own == number.to_string());
    let detach = move |archive: &Archive| archive.detach(number, &signature?, suppress);
    let page = |id: &str, form| RecordPage::to_correct(&site.archive, frame, id, form);
    match site.write(detach).await? {
        Ok(figure) => {
            form.remove(|name| name == why);
            page(&figure.record, form)?.carry_on("The figure is removed.")
        }
        Err(refusal) => {
            page(&site.archive.figure(number, None)?.0.record, form)?.refuse(refusal.into())
        }
    }
}
