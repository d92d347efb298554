//! The command `reread`.

use itertools::Itertools;

use super::signed::SignedOrDryRun;
use super::{Context, Outcome};
use crate::archive::Archive;

#[derive(clap::Args)]
pub struct Reread {
    #[command(flatten)]
    signed: SignedOrDryRun,
}

impl Reread {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = Archive::open(context.path())?;
        let rereading = match self.signed.signature()? {
            None => archive.new_readings()?,
            Some(signature) => archive.reread(&signature, None)?,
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
