//! The options `--by` and `--why`.

use super::Outcome;
use crate::archive::Signature;

#[derive(clap::Args)]
pub struct Signed {
    /// Who makes the change
    #[arg(long, value_name = "NAME")]
    by: String,
    /// The reason
    #[arg(long, value_name = "TEXT")]
    why: String,
}

impl Signed {
    pub fn signature(&self) -> Outcome<Signature> {
        Ok(Signature::new(&self.by, &self.why)?)
    }
}

#[derive(clap::Args)]
pub struct SignedOrDryRun {
    /// Show what would change, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Who makes the change
    #[arg(long, value_name = "NAME", required_unless_present = "dry_run")]
    by: Option<String>,
    /// The reason
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run")]
    why: Option<String>,
}

impl SignedOrDryRun {
    /// `None` for a dry run.
    pub fn signature(self) -> Outcome<Option<Signature>> {
        let [by, why] = [self.by, self.why].map(Option::unwrap_or_default);
        Ok((!self.dry_run)
            .then(|| Signature::new(&by, &why))
            .transpose()?)
    }
}
