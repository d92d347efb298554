//! Reconstructions on the pages of their games and their records. They are played as any ruleset is.

mod resting;
mod side_by_side;

use actix_web::web::{Data, ServiceConfig};
use serde::Serialize;
use utoipa::ToSchema;

pub use resting::Resting;
pub use side_by_side::SideBySide;

use super::address::Named;
use super::route::get;
use super::{Failure, Reply, Site, json};
use crate::archive::catalogue::Facet;
use crate::archive::{Attestation, Trace};
use crate::ruleset::Ruleset;

pub fn routes(config: &mut ServiceConfig) {
    config.route("/games/{name}/reconstructions.json", get(data));
}

#[derive(Serialize, ToSchema)]
#[schema(as = Reconstruction)]
pub struct Summary {
    pub id: String,
    pub revision: String,
    pub title: String,
    pub author: String,
    /// Who or what read the rules out of the records.
    pub labelled: Option<String>,
    pub attestation: Attestation,
}

impl Summary {
    /// `None` for any other ruleset.
    pub fn of(ruleset: &Ruleset, trace: &Trace) -> Option<Self> {
        ruleset.is_reconstruction().then(|| Self {
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            title: ruleset.title().unwrap_or_default().to_owned(),
            author: ruleset.author().unwrap_or_default().to_owned(),
            labelled: ruleset.labelled().map(str::to_owned),
            attestation: trace.attestation(ruleset),
        })
    }
}

async fn data(site: Data<Site>, named: Named) -> Reply {
    let read = site.read(move |archive| {
        let catalogue = archive.catalogue()?;
        let table = SideBySide::of(archive, &catalogue, &named.name)?;
        let is_known = (catalogue.value(Facet::Game, &named.name)).is_some();
        if table.reconstructions.is_empty() && !is_known {
            let message = format!("The archive has no game at the address “{}”.", named.name);
            return Err(Failure::not_found(message).onward("See all games", "/games"));
        }
        Ok(table)
    });
    json(&read.await?)
}
