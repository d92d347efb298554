//! Withdraws and restores a record or a ruleset.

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

/// Copies, withdraws or restores a ruleset, as the button says.
pub async fn of_ruleset(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let (id, signature) = (named.name, form.signature()?);
    let (act, copy) = (
        form.text("act").to_owned(),
        form.text("copy").trim().to_owned(),
    );
    let done = site.write(move |archive| {
        match act.as_str() {
            "copy" => return Ok(archive.copy_ruleset(&id, &copy, &signature).map(|_| copy)?),
            "withdraw" => archive.withdraw_ruleset(&id, &signature)?,
            "restore" => archive.restore_ruleset(&id, &signature)?,
            _ => {
                return Err(Failure::bad_request(
                    "Choose whether to copy, withdraw or restore the ruleset.",
                ));
            }
        };
        Ok(id)
    });
    Ok(see_other(&address::ruleset(&done.await??)))
}
