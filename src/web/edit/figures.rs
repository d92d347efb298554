//! Attaches and removes a source's figure.

use actix_web::web::{Data, Path};

use super::Submission;
use crate::archive::{Attachment, Signature};
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Reply, Site};

pub async fn attach(site: Data<Site>, named: Named, mut form: Submission) -> Reply {
    let signature = Signature::optional(Some(form.text("by")), Some(form.text("why")))?;
    let file = form
        .files
        .pop()
        .ok_or_else(|| Failure::bad_request("No picture was chosen. Go back and choose one."))?;
    let attach = move |archive: &crate::archive::Archive| {
        let attachment = Attachment {
            bytes: &file.bytes,
            caption: form.text("caption"),
            credit: form.text("credit"),
        };
        archive.attach(&named.name, &attachment, &signature)
    };
    Ok(see_other(&address::record(
        &site.write(attach).await??.record,
    )))
}

pub async fn detach(site: Data<Site>, number: Path<i32>, form: Submission) -> Reply {
    let signature = form.signature()?;
    let figure = site
        .write(move |archive| archive.detach(*number, &signature))
        .await??;
    Ok(see_other(&address::record(&figure.record)))
}
