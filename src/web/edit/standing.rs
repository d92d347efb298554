//! Withdraws and restores a record.

use actix_web::web::Data;

use super::Submission;
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Reply, Site};

pub async fn withdraw(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let (signature, seen) = (form.signature()?, form.number("revision")?);
    let revision = site
        .write(move |archive| archive.withdraw(&named.name, &signature, Some(seen)))
        .await??;
    Ok(see_other(&address::history(&revision.record.id)))
}

pub async fn restore(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let (signature, seen) = (form.signature()?, form.number("revision")?);
    let revision = site
        .write(move |archive| archive.restore(&named.name, &signature, Some(seen)))
        .await??;
    Ok(see_other(&address::record(&revision.record.id)))
}
