//! The command `audit`.

use std::io;

use super::Destination;
use super::prose::FindingProse;
use crate::archive::comparisons::AuditQuery;
use crate::archive::importing::count;
use crate::cli::filters::{Filters, refuse_misspellings};
use crate::cli::{Context, Outcome, harmless, tell};
use crate::export::comparison::write_audit;

#[derive(clap::Args)]
pub struct Audit {
    /// Only these records
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Only findings of this kind: differs, citation, unattested, omitted, pointer, copied, date, source or field; may be repeated
    #[arg(long = "kind", value_name = "KIND")]
    kinds: Vec<String>,
    /// Only findings from a suggestion, a model, a review or a ruleset; may be repeated
    #[arg(long = "origin", value_name = "ORIGIN")]
    origins: Vec<String>,
    /// Only findings that are unreviewed, confirmed, disputed or dismissed; may be repeated [default: all but the dismissed]
    #[arg(long = "standing", value_name = "STANDING")]
    standings: Vec<String>,
    /// Leave out rulesets, model labels and reviews, and list only what the program finds
    #[arg(long)]
    suggestions_only: bool,
    /// Only so many of the likeliest
    #[arg(long, value_name = "NUMBER")]
    limit: Option<usize>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    filters: Filters,
}

impl Audit {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = AuditQuery {
            records: self.filters.query()?,
            suggestions_only: self.suggestions_only,
            ..AuditQuery::default()
        };
        query.records.ids.extend(self.ids);
        for (name, values) in [
            ("kind", &self.kinds),
            ("origin", &self.origins),
            ("standing", &self.standings),
        ] {
            values.iter().try_for_each(|value| query.set(name, value))?;
        }
        let (archive, format) = (context.open()?, self.destination.format(context)?);
        refuse_misspellings(&archive, &query.records)?;
        let audit = archive.audit(query)?;
        let mut lines = archive
            .audit_lines(&audit, 0..self.limit.unwrap_or(usize::MAX))
            .map(|line| line.map_err(io::Error::other));
        self.destination
            .output
            .write(&archive, |out| match format {
                Some(format) => write_audit(format, lines, out),
                None => lines.try_for_each(|line| {
                    let line = line?;
                    writeln!(
                        out,
                        "{}",
                        harmless(format_args!(
                            "{} ({})\n{}",
                            line.id,
                            line.game,
                            FindingProse(&line.finding)
                        ))
                    )
                }),
            })?;
        if format.is_none() {
            tell(format_args!(
                "{} in {}.",
                count(audit.total(), "finding"),
                count(audit.records, "record")
            ));
        }
        Ok(())
    }
}
