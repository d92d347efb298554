//! The commands `compare` and `audit`.

mod audit;
mod compare;
mod prose;
mod signs;

use super::{Context, Outcome, Output};
use crate::export::{Format, comparison};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Set a record's description against its quotation, or draft a review file
    Compare(compare::Compare),
    /// List what deserves a look across the archive, likeliest faults first
    Audit(audit::Audit),
    #[command(hide = true)]
    Signs(signs::Signs),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Compare(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Signs(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Destination {
    /// csv, excel-csv, json or jsonl [default: by the output's ending, or else words]
    #[arg(long, short, value_parser = comparison::format)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
}

impl Destination {
    /// `None` asks for words.
    fn format(&self, context: &Context) -> Outcome<Option<Format>> {
        let by_ending = self.output.by_ending(&Format::ALL, Format::extension);
        let chosen = self
            .format
            .or(context.json.then_some(Format::Json))
            .or(by_ending);
        Ok(chosen
            .map(|format| comparison::format(format.name()))
            .transpose()?)
    }
}
