//! For a game's page: the games most like it.

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::archive::catalogue::{Catalogue, Likeness, Value};

const SHOWN: usize = 6;

/// A game of the same family whose records state some of the same rules.
#[derive(Serialize, ToSchema)]
pub struct SimilarGame {
    pub name: String,
    pub slug: String,
    /// Rarest first.
    pub shared: Vec<RuleValue>,
    pub parted: Vec<PartedRule>,
}

#[derive(Serialize, ToSchema)]
pub struct RuleValue {
    /// As the parameter `rule` takes it.
    pub key: String,
    pub title: String,
    pub says: String,
}

/// A rule that both games' records state, with no value in common.
#[derive(Serialize, ToSchema)]
pub struct PartedRule {
    pub here: Vec<RuleValue>,
    pub there: Vec<RuleValue>,
}

impl SimilarGame {
    pub fn all(catalogue: &Catalogue, slug: &str) -> Vec<Self> {
        let values = |all: &[&Value]| {
            let said = |value: &&Value| {
                let (title, says) = value.title_and_value();
                RuleValue {
                    key: value.key.clone(),
                    title: title.to_owned(),
                    says: says.to_owned(),
                }
            };
            all.iter().map(said).collect_vec()
        };
        let similar = |like: Likeness| Self {
            name: like.game.text.clone(),
            slug: like.game.key.clone(),
            shared: values(&like.shared),
            parted: (like.parted.iter())
                .map(|[here, there]| PartedRule {
                    here: values(here),
                    there: values(there),
                })
                .collect(),
        };
        let all = catalogue.games_like(slug, SHOWN);
        all.into_iter().map(similar).collect()
    }
}
