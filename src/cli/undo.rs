//! The command `undo`.

use super::import_report::{LISTED, say_alterations};
use super::{Context, Outcome, say, say_json, tell};
use crate::archive::Signature;

#[derive(clap::Args)]
pub struct Undo {
    /// The change's number, as `ludarium changes` lists it
    change: i32,
    /// Show what would be reversed, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Who undoes it
    #[arg(long, value_name = "NAME", required_unless_present = "dry_run")]
    by: Option<String>,
    /// The reason
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run")]
    why: Option<String>,
}

impl Undo {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let (report, most) = if self.dry_run {
            (archive.preview_undo(self.change)?, usize::MAX)
        } else {
            let [by, why] = [self.by, self.why].map(Option::unwrap_or_default);
            (
                archive.undo(self.change, &Signature::new(&by, &why)?)?,
                LISTED,
            )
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
