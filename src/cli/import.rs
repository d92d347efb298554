//! The commands `import` and `template`.

use std::path::PathBuf;

use super::gathering::gather;
use super::{Context, Outcome, Output, Progress, say, say_json, tell};
use crate::archive::importing::Report;
use crate::archive::{Archive, Signature};
use crate::export;

#[derive(clap::Args)]
pub struct Import {
    /// Files or folders; - is standard input. Each file's form is told from its content
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show what would be new, changed and unchanged, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Who is importing
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Why
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

impl Import {
    pub fn run(self, context: &Context) -> Outcome {
        let signature = Signature::optional(self.by.as_deref(), self.why.as_deref())?;
        let mut delivery = gather(&self.paths);
        if delivery.has_reviews() {
            delivery.sign_reviews(
                self.by.as_deref().unwrap_or_default(),
                self.why.as_deref().unwrap_or_default(),
            );
            if context.path().exists() {
                context.open()?.check_reviews(&mut delivery)?;
            }
        }
        delivery.messages().iter().for_each(tell);
        if delivery.is_refused() {
            return Err(delivery.refusal().into());
        }
        let report = if self.dry_run {
            context.open()?.preview(&delivery)?
        } else {
            let (archive, progress) = (
                Archive::open_or_create(context.path())?,
                Progress::new("Storing records"),
            );
            archive.import(&delivery, &signature, None, &|done, total| {
                progress.set(done, total);
            })?
        };
        report
            .conflicts
            .iter()
            .for_each(|conflict| tell(format_args!("conflict: {conflict}")));
        report
            .withdrawn
            .iter()
            .for_each(|id| tell(format_args!("{id} stays withdrawn until it is restored.")));
        if context.json {
            say_json(&report)
        } else {
            self.describe(&report)
        }
    }

    fn describe(&self, report: &Report) -> Outcome {
        if self.dry_run {
            report
                .reviews
                .iter()
                .try_for_each(|review| say(format_args!("review   {review}")))?;
            report
                .new
                .iter()
                .try_for_each(|id| say(format_args!("new      {id}")))?;
        }
        for changed in &report.changed {
            say(format_args!(
                "changed  {} ({})",
                changed.id,
                changed.fields.join(", ")
            ))?;
        }
        let outcome = match report.change {
            Some(change) => format!("Stored as change {change}."),
            None if self.dry_run => "This was a dry run: nothing was stored.".into(),
            None => "There was nothing to store.".into(),
        };
        say(format_args!("{}. {outcome}", report.summary()))
    }
}

#[derive(clap::Args)]
pub struct Template {
    /// The sheet's file, ending in .xlsx or .csv; without it, CSV goes to standard output
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Template {
    pub fn run(self) -> Outcome {
        let for_excel = self
            .file
            .as_ref()
            .and_then(|file| file.extension())
            .is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"));
        let bytes = export::template(if for_excel { "xlsx" } else { "csv" }.parse()?)?;
        let (output, force) = (self.file, self.force);
        Output { output, force }.write_new(|out| out.write_all(&bytes))
    }
}
