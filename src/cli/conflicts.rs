//! The command `conflicts`.

use super::{Context, Outcome, tell};
use crate::archive::Signature;
use crate::archive::importing::count;

#[derive(clap::Args)]
pub struct Conflicts {
    /// Keep this archive's text in the conflict with this key
    #[arg(long, value_name = "KEY", conflicts_with = "take", requires_all = ["by", "why"])]
    keep: Option<String>,
    /// Take the other person's text in the conflict with this key
    #[arg(long, value_name = "KEY", requires_all = ["by", "why"])]
    take: Option<String>,
    /// Who settles it
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// The reason
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

impl Conflicts {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        if let Some(key) = self.keep.as_ref().or(self.take.as_ref()) {
            let [by, why] = [self.by, self.why].map(Option::unwrap_or_default);
            let change = archive.settle(key, self.take.is_some(), &Signature::new(&by, &why)?)?;
            let words = format!("{}, as change {}.", change.summary, change.id);
            return context.answer(&change, words);
        }
        let conflicts = archive.conflicts()?;
        context.list(&conflicts, |own| format!("{}\t{own}", own.key))?;
        if !context.json {
            tell(count(conflicts.len(), "conflict"));
        }
        Ok(())
    }
}
