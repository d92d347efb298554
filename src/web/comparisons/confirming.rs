//! The form that confirms a stale rule against its record's new words.

use actix_web::web::Data;

use super::clause_form::read_place;
use crate::archive::Signature;
use crate::archive::anchors::Confirmation;
use crate::web::address::{self, Named};
use crate::web::edit::Submission;
use crate::web::frame::see_other;
use crate::web::{Reply, Site};

pub fn action(ruleset: &str) -> String {
    format!("/edit/rulesets/{}/confirm", address::segment(ruleset))
}

pub async fn store(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let confirmation = Confirmation {
        ruleset: named.name.clone(),
        seen: (form.text("ruleset").to_owned(), form.number("revision")?),
        path: form.text("path").to_owned(),
        words: form.all("words").flat_map(read_place).collect(),
    };
    let signature = Signature::new(form.text("by"), "The new words say the same.")?;
    site.write(move |archive| archive.confirm(&confirmation, &signature))
        .await??;
    Ok(see_other(&format!(
        "{}#changed",
        address::comparison(&named.name)
    )))
}
