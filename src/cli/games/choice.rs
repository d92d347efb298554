//! How a command names a ruleset, a reading and switched rules.

use std::path::Path;
use std::sync::Arc;

use crate::archive::Archive;
use crate::cli::authoring::read;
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

/// A file if there is one by that name; otherwise from the archive or, without one, from those that are bundled.
pub fn find(name: &str, context: &Context) -> Outcome<Arc<Ruleset>> {
    let path = Path::new(name);
    if path.exists() && !path.is_dir() {
        return read(path).map(Arc::new);
    }
    let found = match context.open_if_any()? {
        Some(archive) => archive.ruleset(name, None)?,
        None => Archive::bundled_ruleset(name)?.map(Arc::new),
    };
    found.ok_or_else(|| format!("“{name}” is neither a ruleset file nor the id of a ruleset. The page /play lists the ids.").into())
}
