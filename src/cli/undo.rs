//! The command `undo`.

use super::import_report::{LISTED, say_alterations};
use super::signed::SignedOrDryRun;
use super::{Context, Outcome, say, say_json, tell};

#[derive(clap::Args)]
pub struct Undo {
    /// The change's number, as `ludarium changes` lists it
    change: i32,
    #[command(flatten)]
    signed: SignedOrDryRun,
}

impl Undo {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let (report, most) = match self.signed.signature()? {
            None => (archive.preview_undo(self.change)?, usize::MAX),
            Some(signature) => (archive.undo(self.change, &signature)?, LISTED),
        };
        report.left.iter().for_each(tell);
        if context.json {
            return say_json(&report);
        }
        say_alterations(&report.alterations, most)?;
        let outcome = match report.change {
            Some(change) => format!("Stored as change {change}."),
            None => "This was a dry run: nothing was stored.".into(),
        };
        say(format_args!(
            "Undoing change {}: {}. {outcome}",
            self.change,
            report.summary()
        ))
    }
}
