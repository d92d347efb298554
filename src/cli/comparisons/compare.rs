//! The command `compare`.

use std::io::{self, Write};

use super::Destination;
use super::prose::Prose;
use crate::archive::Archive;
use crate::cli::filters::{Filters, refuse_misspellings};
use crate::cli::{Context, Outcome, Progress, harmless};
use crate::compare::Comparison;
use crate::export::{Format, comparison};

#[derive(clap::Args)]
pub struct Compare {
    /// A record's id, or a ruleset's
    #[arg(value_name = "ID", required_unless_present = "all", conflicts_with_all = ["all", "Filters"])]
    record: Option<String>,
    /// Every record, or every one that the filters below let through
    #[arg(long)]
    all: bool,
    /// Leave out rulesets, model labels and reviews, and give only what the program suggests
    #[arg(long)]
    suggestions_only: bool,
    /// Write a review file: a CSV sheet of clauses to rule on and import
    #[arg(long, visible_alias = "review-file", conflicts_with = "format")]
    draft: bool,
    /// The reviewer's name, to fill the review file with
    #[arg(long, value_name = "NAME", requires = "draft")]
    by: Option<String>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    filters: Filters,
}

impl Compare {
    pub fn run(self, context: &Context) -> Outcome {
        let (archive, format) = (context.open()?, self.destination.format(context)?);
        if self.draft && matches!(format, Some(Format::Json | Format::JsonLines)) {
            return Err(
                "A review file is a CSV sheet. Leave out --json, and let its name end in .csv."
                    .into(),
            );
        }
        let Some(id) = &self.record else {
            return self.of_all(&archive, format);
        };
        let one = if self.suggestions_only {
            archive.record(id)?.suggestions()
        } else {
            archive.edition(id)?.comparison
        };
        self.deliver(&archive, |out| match format {
            Some(Format::Json) => {
                serde_json::to_writer_pretty(&mut *out, &one)?;
                writeln!(out)
            }
            _ => self.write(format, [Ok(one)].into_iter(), out),
        })
    }

    fn deliver(
        &self,
        archive: &Archive,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Outcome {
        if self.draft {
            self.destination.output.write_new(write)
        } else {
            self.destination.output.write(archive, write)
        }
    }

    fn of_all(&self, archive: &Archive, format: Option<Format>) -> Outcome {
        let query = self.filters.query()?;
        refuse_misspellings(archive, &query)?;
        let matches = archive.select(&query)?;
        let (rows, progress): (Vec<i32>, _) =
            (matches.rows().collect(), Progress::new("Comparing records"));
        let comparisons: Box<dyn Iterator<Item = _>> = if self.suggestions_only {
            Box::new(
                archive
                    .each_revision(&rows)
                    .map(|revision| Ok(revision?.suggestions())),
            )
        } else {
            Box::new(archive.comparisons(&rows, matches.catalogue.change.id, true))
        };
        let counted = (1..).zip(comparisons).map(|(done, comparison)| {
            progress.set(done, rows.len());
            comparison.map_err(io::Error::other)
        });
        self.deliver(archive, |out| self.write(format, counted, out))
    }

    fn write(
        &self,
        format: Option<Format>,
        mut comparisons: impl Iterator<Item = io::Result<Comparison>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            _ if self.draft => comparison::write_review_file(
                comparisons,
                self.by.as_deref().unwrap_or_default(),
                out,
            ),
            Some(format) => comparison::write(format, comparisons, out),
            None => comparisons
                .try_for_each(|comparison| writeln!(out, "{}", harmless(Prose(&comparison?)))),
        }
    }
}
