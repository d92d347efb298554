//! The commands `names`, `join` and `part`.

use serde_json::json;

use super::signed::Signed;
use super::{Context, Outcome, say, say_json, tell};
use crate::archive::names::{KINDS, kind, lookalikes};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the games and sources that look like two spellings of one, and those that were joined
    Names,
    /// List the records of one spelling of a game or a source under another
    Join {
        #[arg(value_parser = ["game", "source"])]
        kind: String,
        /// The spelling that gives way: its text, or the end of its address
        spelling: String,
        /// The one that stays
        name: String,
        #[command(flatten)]
        signed: Signed,
    },
    /// Part two games of one name, by giving some records another
    Part {
        /// The records of the other game
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// Its name, such as "Dama (Hawaii)"
        #[arg(long = "as", value_name = "NAME")]
        name: String,
        #[command(flatten)]
        signed: Signed,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let change = match self {
            Self::Names => return list(&archive, context),
            Self::Join {
                kind: noun,
                spelling,
                name,
                signed,
            } => {
                let names = [&*spelling, &*name];
                archive.join(kind(&noun)?, names, &signed.signature()?)?.0
            }
            Self::Part { ids, name, signed } => archive.part(&ids, &name, &signed.signature()?)?,
        };
        let words = format!("{}. Stored as change {}.", change.summary, change.id);
        context.answer(&change, words)
    }
}

fn list(archive: &crate::archive::Archive, context: &Context) -> Outcome {
    let (catalogue, mut lines) = (archive.catalogue()?, Vec::new());
    for kind in KINDS {
        let alike = lookalikes(&catalogue, kind).into_iter();
        let joined = catalogue.spellings(kind).iter();
        lines.extend(alike.map(|pair| (kind.name(), pair, None)));
        lines.extend(joined.map(|own| (kind.name(), [&own.value, &own.name], Some(own.change))));
    }
    if context.json {
        let data = lines.iter().map(|(kind, [spelling, name], change)| {
            json!({"kind": kind, "spelling": spelling.text, "name": name.text, "joined_by": change})
        });
        return say_json(&data.collect::<Vec<_>>());
    }
    if lines.is_empty() {
        tell("No two names look alike, and none has been joined.");
    }
    lines
        .iter()
        .try_for_each(|(kind, [spelling, name], change)| {
            let state = change.map_or("alike".to_owned(), |own| format!("joined by change {own}"));
            say(format_args!(
                "{kind}\t{state}\t{}\t{}",
                spelling.text, name.text
            ))
        })
}
