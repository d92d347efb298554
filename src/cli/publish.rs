//! The command `publish`.

use std::path::PathBuf;

use super::{Context, Outcome, Progress};
use crate::archive::importing::count;
use crate::publish::publish;

#[derive(clap::Args)]
pub struct Publish {
    /// A new or empty folder, or one that this command wrote before
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Leave out the sources' words and figures, where you may not republish them
    #[arg(long, alias = "no-quotations")]
    without_quotations: bool,
}

impl Publish {
    pub fn run(self, context: &Context) -> Outcome {
        let (archive, progress) = (context.open()?, Progress::new("Writing pages"));
        let published = publish(
            &archive,
            &self.folder,
            !self.without_quotations,
            |done, found| progress.set(done, found),
        )?;
        drop(progress);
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
