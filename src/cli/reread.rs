//! The command that reads stored texts afresh.

use itertools::Itertools;

use super::{Context, Outcome};
use crate::archive::{Archive, Signature};

#[derive(clap::Args)]
pub struct Reread {
    /// List the old and new readings, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Who makes the change
    #[arg(long, value_name = "NAME", required_unless_present = "dry_run")]
    by: Option<String>,
    /// The reason
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run")]
    why: Option<String>,
}

impl Reread {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = Archive::open(context.path())?;
        let rereading = if self.dry_run {
            archive.new_readings()?
        } else {
            let signature =
                Signature::new(&self.by.unwrap_or_default(), &self.why.unwrap_or_default())?;
            archive.reread(&signature, None)?
        };
        let indented = |text: &str| text.replace('\n', "\n        ");
        let readings = rereading.readings.iter().map(|reading| {
            let [text, old, new] =
                [&reading.text, &reading.old, &reading.new].map(|text| indented(text));
            format!(
                "{}, {}\n  text: {text}\n  was:  {old}\n  now:  {new}",
                reading.id,
                reading.field.name()
            )
        });
        let records = rereading.records();
        let summary = match rereading.change {
            Some(change) => format!("Read {records} afresh, as change {change}."),
            None if rereading.readings.is_empty() => {
                "Every record is read as it was stored.".to_owned()
            }
            None => format!("{records} would be read differently. Nothing was stored."),
        };
        context.answer(&rereading, readings.chain([summary]).join("\n"))
    }
}
