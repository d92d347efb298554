//! How a command names a ruleset, a reading and switched rules.

use std::sync::Arc;

use super::ruleset_file::find;
use crate::cli::{Context, Outcome};
use crate::game::AnyGame;
use crate::ruleset::{Ruleset, Variant};

#[derive(clap::Args)]
pub struct Choice {
    /// The id of a record or a ruleset, or the path of a ruleset file
    ruleset: String,
    /// described, quoted or emended [default: described]
    #[arg(long)]
    reading: Option<String>,
    /// Switch one rule. May be given several times
    #[arg(long, value_name = "RULE=VALUE")]
    set: Vec<String>,
}

pub struct Chosen {
    pub ruleset: Arc<Ruleset>,
    pub variant: Variant,
    pub game: AnyGame,
}

impl Choice {
    pub fn load(&self, context: &Context) -> Outcome<Chosen> {
        let ruleset = find(&self.ruleset, context)?;
        let variant = ruleset.variant(self.reading.as_deref(), &self.set)?;
        Ok(Chosen {
            game: ruleset.game(&variant)?,
            ruleset,
            variant,
        })
    }
}
