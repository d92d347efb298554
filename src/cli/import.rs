//! The commands `import` and `template`.

use std::path::PathBuf;

use itertools::Itertools;

use super::gathering::gather;
use super::{Context, Outcome, Output, Progress, import_columns, import_report, tell};
use crate::archive::importing::{Delivery, Preference};
use crate::archive::{self, Archive, Signature, StoreError};
use crate::export;
use crate::import::{Choices, Severity};
use crate::record::column::Column;
use crate::record::one_line;

#[derive(clap::Args)]
pub struct Import {
    /// Files or folders; - is standard input. Each file's form is told from its content
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show what would be new, changed and unchanged, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// What a column means: a field such as location, a part such as latitude or start, own or skip. Can be repeated, and is remembered for the same headings
    #[arg(long, value_name = "HEADING=MEANING", value_parser = import_columns::parse)]
    column: Vec<(String, Column)>,
    /// The game of every row, for a sheet that has no column for it
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Take the files' text even where the archive has a later edit, or a conflict
    #[arg(long)]
    prefer_file: bool,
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
        let existing = match Archive::open(context.path()) {
            Err(archive::Error::Store(StoreError::Missing(_))) => None,
            opened => Some(opened?),
        };
        let (mut delivery, is_new) = (self.read(existing.as_ref())?, existing.is_none());
        // Errors come last, where they stay in sight.
        let messages = delivery.folded_messages();
        messages
            .iter()
            .sorted_by_key(|own| own.severity == Severity::Error)
            .for_each(tell);
        if delivery.is_refused() {
            return Err(delivery.refusal().into());
        }
        let scratch = (self.dry_run && existing.is_none())
            .then(tempfile::tempdir)
            .transpose()?;
        let path = context.path().display();
        let archive = match (existing, &scratch) {
            (Some(archive), _) => archive,
            (None, Some(scratch)) => {
                tell(format_args!(
                    "There is no archive at {path} yet. An import would make one."
                ));
                Archive::open_or_create(&scratch.path().join("new.db"))?
            }
            (None, None) => {
                let archive = Archive::open_or_create(context.path())?;
                tell(format_args!(
                    "Made a new archive at {path}, since there was none."
                ));
                archive
            }
        };
        // Until now there was no archive to check its rulesets against.
        if is_new && delivery.has_rulesets() {
            let told = delivery.messages().len();
            archive.check_delivery(&mut delivery)?;
            delivery.messages()[told..].iter().for_each(tell);
        }
        let preference = Preference {
            everywhere: self.prefer_file,
            ..Preference::default()
        };
        let report = if self.dry_run {
            archive.preview(&delivery, &preference)?
        } else {
            let progress = Progress::new("Storing records");
            archive.import(&delivery, &preference, &signature, None, &|done, total| {
                progress.set(done, total);
            })?
        };
        import_report::give(&report, &delivery, self.dry_run, context)
    }

    fn read(&self, archive: Option<&Archive>) -> Outcome<Delivery> {
        let choices = Choices {
            asked: self.column.clone(),
            game: self.game.as_deref().map(one_line),
            ..archive
                .map(Archive::remembered_choices)
                .transpose()?
                .unwrap_or_default()
        };
        let mut delivery = gather(&self.paths, choices);
        delivery.sign_reviews(
            self.by.as_deref().unwrap_or_default(),
            self.why.as_deref().unwrap_or_default(),
        );
        match archive {
            Some(archive) => {
                archive.align(&mut delivery)?;
                archive.check_delivery(&mut delivery)?;
            }
            None => delivery.align(&[], &[]),
        }
        Ok(delivery)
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
