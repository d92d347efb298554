//! A ruleset's own page: what it leaves out, and all that was done to it.

use actix_web::web::Data;
use askama::Template;

use crate::archive::{RulesetAct, RulesetHistory};
use crate::web::address::{self, Named};
use crate::web::{Frame, Reply, Site};

#[derive(Template)]
#[template(path = "browse/ruleset.html")]
struct Page {
    frame: Frame,
    history: RulesetHistory,
    /// To offer for a copy.
    free_id: String,
}

pub async fn page(site: Data<Site>, frame: Frame, named: Named) -> Reply {
    if named.suffix.is_some() {
        return Err(named.no_such_format());
    }
    site.page(move |archive| {
        let page = Page {
            history: archive.ruleset_history(&named.name)?,
            free_id: archive.free_ruleset_id(&format!("{}-copy", named.name))?,
            frame,
        };
        Ok(page.render()?)
    })
    .await
}

impl Page {
    fn stands(&self) -> bool {
        self.history.withdrawal.is_none() && !self.history.is_undone
    }

    fn revision(&self, revision: &str, suffix: &str) -> String {
        format!(
            "{}{suffix}?revision={revision}",
            address::play(&self.history.listing.id)
        )
    }
}
