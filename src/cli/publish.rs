//! The command `publish`.

use std::path::PathBuf;

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome, Progress, tell};
use crate::archive::importing::count;
use crate::publish::{Plan, publish};

#[derive(clap::Args)]
pub struct Publish {
    /// A new or empty folder, or one that this command wrote before
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Leave out the sources' words and figures, where you may not republish them
    #[arg(long, alias = "no-quotations")]
    without_quotations: bool,
    /// Give each record all its pages and files, even if there are over 100 records
    #[arg(long)]
    in_full: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Publish {
    pub fn run(self, context: &Context) -> Outcome {
        let plan = Plan {
            query: self.filters.query()?,
            quotations: !self.without_quotations,
            in_full: self.in_full,
        };
        let archive = context.open()?;
        if !plan.query.asks_for_all() {
            refuse_misspellings(&archive, &plan.query)?;
        }
        let progress = Progress::new("Writing pages");
        let show = |done, found| progress.set(done, found);
        let published = publish(&archive, &self.folder, &plan, &show)?;
        drop(progress);
        if let Some(id) = published.renamed.first() {
            tell(format_args!(
                "warning: {} cannot be a folder's name, such as “{id}”. Links lead to their pages, but their cited addresses need the program.",
                count(published.renamed.len(), "id")
            ));
        }
        let mut revised = 0;
        let rows: Vec<i32> = archive.select(&plan.query)?.rows().collect();
        for revision in archive.each_revision(&rows) {
            revised += usize::from(revision?.number > 1);
        }
        if revised > 0 {
            tell(format_args!(
                "The site has the earlier revisions of {}, since they may be cited. To leave out the values that were replaced in one, run `ludarium suppress ID --earlier` and publish again.",
                count(revised, "record")
            ));
        }
        let words = format!(
            "Published {} {} quotations, in {}. Open {}",
            count(published.records, "record"),
            if published.quotations {
                "with"
            } else {
                "without"
            },
            count(published.files, "file"),
            self.folder.join("index.html").display()
        );
        context.answer(&published, words)
    }
}
