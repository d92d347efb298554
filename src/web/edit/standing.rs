//! Withdraws and restores a record.

use actix_web::http::StatusCode;
use actix_web::web::Data;

use super::Submission;
use super::record_page::RecordPage;
use crate::archive::{Archive, Signature};
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site};

pub async fn withdraw(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let (why, seen) = (
        form.reason_field("why:withdrawing"),
        form.number("revision")?,
    );
    let page = |form| RecordPage::to_correct(&site.archive, frame.clone(), &named.name, form);
    let mut rest = form.typed();
    rest.remove(|name| name == why);
    // A withdrawn record has no form that could come back.
    if form.text("discard").is_empty() && page(rest)?.has_unsaved() {
        let message = "The record is not withdrawn yet, since this page holds text that is not saved. Save that first, or tick “Discard” above the button for withdrawing.";
        return page(form)?.refuse(Failure::new(StatusCode::CONFLICT, message));
    }
    let (id, signature) = (
        named.name.clone(),
        Signature::new(form.text("by"), form.text(why)),
    );
    let withdraw = move |archive: &Archive| archive.withdraw(&id, &signature?, Some(seen));
    match site.write(withdraw).await? {
        Ok(_) => Ok(see_other(&address::history(&named.name))),
        Err(refusal) => page(form)?.refuse(refusal.into()),
    }
}

pub async fn restore(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let (signature, seen) = (form.signature()?, form.number("revision")?);
    let revision = site
        .write(move |archive| archive.restore(&named.name, &signature, Some(seen)))
        .await??;
    Ok(see_other(&address::record(&revision.record.id)))
}
