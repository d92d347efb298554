//! The command `export`.

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome, Output};
use crate::export::Format;

#[derive(clap::Args)]
pub struct Export {
    /// Only these records
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    #[arg(long, short, help = format_help())]
    format: Option<Format>,
    /// For a bundle: only what was changed after this change; `ludarium changes` lists them
    #[arg(long, value_name = "CHANGE")]
    since: Option<i32>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

fn format_help() -> String {
    format!(
        "One of {} [default: by the output's ending, or else csv]",
        itertools::join(Format::ALL, ", ")
    )
}

impl Export {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        query.ids.extend(self.ids);
        let by_ending = self.output.by_ending(&Format::ALL, Format::extension);
        let format = self.format.or(by_ending).unwrap_or(if context.json {
            Format::Json
        } else {
            Format::Csv
        });
        if self.since.is_some() && format != Format::Bundle {
            return Err(
                "Only a bundle can hold the changes since another. Add --format bundle.".into(),
            );
        }
        if matches!(format, Format::Xlsx | Format::Package | Format::Bundle) {
            self.output
                .refuse_terminal(&format!("evidence.{}", format.extension()))?;
        }
        let archive = context.open()?;
        refuse_misspellings(&archive, &query)?;
        let export = archive.only_since(archive.prepare_export(&query)?, self.since)?;
        self.output
            .write(&archive, |out| archive.export(&export, format, out))
    }
}
