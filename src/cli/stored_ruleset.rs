//! The commands that keep a stored ruleset.

use std::path::PathBuf;

use super::games::ruleset_file::{read, shown};
use super::signed::Signed;
use super::{Context, Outcome, say};
use crate::archive::{RulesetEvent, Saved};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Store a file as a revision, unless someone else has stored one since you started
    Save {
        file: PathBuf,
        /// The revision that you started from; leave it out for a new ruleset
        #[arg(long, value_name = "REVISION")]
        from: Option<String>,
        #[command(flatten)]
        signed: Signed,
    },
    /// List a ruleset's revisions, with who made each, why, and what it changed
    History { id: String },
    /// Store a copy of a ruleset under another id
    Copy {
        id: String,
        new_id: String,
        #[command(flatten)]
        signed: Signed,
    },
    /// Take a ruleset out of play, comparisons and the audit; games that cite it still replay
    Withdraw {
        id: String,
        #[command(flatten)]
        signed: Signed,
    },
    /// Bring back a withdrawn ruleset
    Restore {
        id: String,
        #[command(flatten)]
        signed: Signed,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let (done, change) = match self {
            Self::History { id } => {
                return context.list(&archive.ruleset_history(&id)?.events, told);
            }
            Self::Save { file, from, signed } => {
                let ruleset = read(&file)?;
                match archive.save_ruleset(ruleset.text(), from.as_deref(), &signed.signature()?)? {
                    Saved::Refused(faults) => {
                        return Err(shown(&file, ruleset.text(), &faults).into());
                    }
                    Saved::Unchanged { id } => {
                        return say(format_args!(
                            "This is the current revision of {id} already."
                        ));
                    }
                    Saved::Stored {
                        id,
                        revision,
                        change,
                    } => (
                        format!("Saved revision {revision} of the ruleset {id}"),
                        change,
                    ),
                }
            }
            Self::Copy { id, new_id, signed } => {
                let change = archive.copy_ruleset(&id, &new_id, &signed.signature()?)?;
                (format!("Copied the ruleset {id} as {new_id}"), change)
            }
            Self::Withdraw { id, signed } => {
                let change = archive.withdraw_ruleset(&id, &signed.signature()?)?;
                (change.summary, change.id)
            }
            Self::Restore { id, signed } => {
                let change = archive.restore_ruleset(&id, &signed.signature()?)?;
                (change.summary, change.id)
            }
        };
        let data = serde_json::json!({ "summary": done, "change": change });
        context.answer(&data, format_args!("{done}. Stored as change {change}."))
    }
}

fn told(event: &RulesetEvent) -> String {
    let change = &event.change;
    let undone = event
        .undone_by
        .map(|by| format!(" (undone by change {by})"));
    let head = format!(
        "change {}\t{}{}\t{}\t{}\t{}\t{}",
        change.id,
        event.act,
        undone.unwrap_or_default(),
        event.revision.as_deref().unwrap_or("-"),
        change.when(),
        change.by.as_deref().unwrap_or("-"),
        change.why.as_deref().unwrap_or("-"),
    );
    itertools::join([&head].into_iter().chain(&event.difference), "\n    ")
}
