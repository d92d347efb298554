//! The list of what can be played.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{FAMILIES, Family};
use crate::play::diagram::Diagram;
use crate::rule::capitalised;
use crate::ruleset::{Ruleset, Verdict};
use crate::web::{Failure, Frame, Reply, Site, address, json};

#[derive(Serialize, ToSchema)]
pub struct PlayableRuleset {
    id: String,
    revision: String,
    game: String,
    family: String,
    evidence: Option<String>,
    /// On how many rules description and quotation disagree.
    differing_rules: usize,
    /// How many rules of the texts the engine cannot play.
    unplayed_rules: usize,
}

#[derive(Template)]
#[template(path = "play/index.html")]
struct Page {
    frame: Frame,
    shelves: Vec<Shelf>,
}

type Shelf = (&'static Family, Vec<(PlayableRuleset, Option<Diagram>)>);

impl PlayableRuleset {
    fn of(ruleset: &Ruleset) -> PlayableRuleset {
        PlayableRuleset {
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            game: ruleset.game_name().to_owned(),
            family: ruleset.family_name().to_owned(),
            evidence: ruleset.evidence().map(str::to_owned),
            differing_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.verdict() == Verdict::Differs)
                .count(),
            unplayed_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.rule.is_none())
                .count(),
        }
    }
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = site.archive.clone();
    let load = move || Ok::<_, Failure>(archive.playable_rulesets()?);
    if address::suffix(request.path()).is_some() {
        let rulesets = site.readers.run(load).await?;
        return json(
            &rulesets
                .iter()
                .map(|ruleset| PlayableRuleset::of(ruleset))
                .collect::<Vec<_>>(),
        );
    }
    let render = move || {
        let rulesets = load()?;
        let shelf = |family: &'static Family| {
            let own = rulesets
                .iter()
                .filter(|ruleset| ruleset.family_name() == family.name);
            (
                family,
                own.map(|ruleset| (PlayableRuleset::of(ruleset), Diagram::thumbnail(ruleset)))
                    .collect::<Vec<_>>(),
            )
        };
        let shelves = FAMILIES
            .iter()
            .copied()
            .map(shelf)
            .filter(|(_, rulesets)| !rulesets.is_empty())
            .collect();
        Ok(Page { frame, shelves }.render()?)
    };
    site.readers.page(render).await
}

impl Page {
    fn title(family: &Family) -> String {
        format!("{} games", capitalised(family.name))
    }

    /// The rest of a family's summary is for the authors of rulesets.
    fn summary(family: &Family) -> &'static str {
        family
            .summary
            .split_inclusive(". ")
            .next()
            .unwrap_or_default()
    }
}
