//! The commands that take text out of all that is shown, bring it back, and list what is hidden.

use itertools::Itertools;
use serde_json::json;

use super::signed::Signed;
use super::{Context, Outcome, say, say_json, tell};
use crate::archive::suppression::{Part, Reach, Suppression, SuppressionEvent};
use crate::archive::{Archive, Change};
use crate::record::Field;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Take a record's text out of every page, search and export, in all revisions; the reason is shown instead
    Suppress {
        id: String,
        /// Such as location, content or figures; with none, the whole record
        #[arg(value_name = "FIELD")]
        fields: Vec<String>,
        /// Only values that have been replaced; the present ones still show
        #[arg(long)]
        earlier: bool,
        #[command(flatten)]
        signed: Signed,
    },
    /// Show suppressed text again
    Unsuppress {
        id: String,
        /// With none, all that is suppressed in the record
        #[arg(value_name = "FIELD")]
        fields: Vec<String>,
        #[command(flatten)]
        signed: Signed,
    },
    /// List the records that are withdrawn, and what is suppressed
    #[command(aliases = ["withdrawn", "suppressed"])]
    Hidden,
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let change = match self {
            Self::Suppress {
                id,
                fields,
                earlier,
                signed,
            } => {
                let reach = if earlier { Reach::Replaced } else { Reach::All };
                let parts = parts(&archive, &id, &fields)?;
                let change = archive.suppress(&id, &parts, reach, &signed.signature()?)?;
                warn_of_repeats(&archive, &id)?;
                change
            }
            Self::Unsuppress { id, fields, signed } => {
                archive.unsuppress(&id, &parts(&archive, &id, &fields)?, &signed.signature()?)?
            }
            Self::Hidden => return hidden(&archive, context),
        };
        let line = format!(
            "{}, as change {}. Publish again to bring a static site up to date.",
            change.summary, change.id
        );
        context.answer(&change, line)
    }
}

pub fn warn_of_repeats(archive: &Archive, id: &str) -> Outcome {
    let ids = archive.records_repeating(id)?.join(", ");
    if !ids.is_empty() {
        tell(format_args!(
            "warning: Some of the suppressed words still show in {ids}. If they give the text away, suppress them there too."
        ));
    }
    Ok(())
}

fn parts(archive: &Archive, id: &str, names: &[String]) -> Outcome<Vec<Part>> {
    let known = archive.parts(id)?;
    let part = |name: &String| {
        let own = known.iter().find(|part| part.name() == name).cloned();
        let in_any_case = || {
            known
                .iter()
                .find(|part| part.name().to_lowercase() == name.to_lowercase())
        };
        own.or_else(|| Field::recognise(name).map(Part::Field))
            .or_else(|| in_any_case().cloned())
            .ok_or_else(|| {
                let names = known.iter().map(Part::name).join(", ");
                format!("The record has no field “{name}”. It has: {names}.").into()
            })
    };
    names.iter().map(part).collect()
}

fn hidden(archive: &Archive, context: &Context) -> Outcome {
    let (withdrawn, suppressions) = (archive.withdrawn()?, archive.suppressions()?);
    if context.json {
        let withdrawn = withdrawn.iter().map(|(last, change)| {
            json!({"id": last.record.id, "game": last.record.game, "change": change})
        });
        let suppressed = suppressions.into_iter().map(SuppressionEvent::from);
        return say_json(
            &json!({"withdrawn": withdrawn.collect_vec(), "suppressed": suppressed.collect_vec()}),
        );
    }
    if withdrawn.is_empty() && suppressions.is_empty() {
        return say("Nothing is withdrawn or suppressed.");
    }
    for (last, change) in &withdrawn {
        say(format_args!(
            "{}\t{}",
            last.record.id,
            line("withdrawn", change)
        ))?;
    }
    suppressions
        .iter()
        .try_for_each(|own| say(format_args!("{}\t{}", own.record, told(own))))
}

/// What `history` tells besides the revisions.
pub fn beside_history(archive: &Archive, id: &str, context: &Context) -> Outcome {
    if context.json {
        return Ok(());
    }
    for event in archive.figure_history(id)? {
        let act = if event.attached {
            "attached"
        } else {
            "removed"
        };
        say(line(
            &format!("figure {} ({}) {act}", event.figure, event.caption),
            &event.change,
        ))?;
    }
    archive
        .suppression_history(id)?
        .iter()
        .map(told)
        .try_for_each(say)
}

fn told(suppression: &Suppression) -> String {
    let until = suppression
        .until
        .map(|until| format!(" up to revision {until}"));
    let act = if suppression.lifts.is_some() {
        "shown again"
    } else {
        "suppressed"
    };
    let what = format!(
        "{}{} {act}",
        suppression.part.name(),
        until.unwrap_or_default()
    );
    line(&what, &suppression.change)
}

fn line(what: &str, change: &Change) -> String {
    let mut line = format!("{}  {what}", change.when());
    line.extend(change.by.as_ref().map(|by| format!(" by {by}")));
    line.extend(change.why.as_ref().map(|why| format!(": {why}")));
    line
}
