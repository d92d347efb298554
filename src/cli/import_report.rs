//! What an import did or would do, for a terminal.

use itertools::Itertools;

use super::{Context, Outcome, import_columns, say, say_json, tell};
use crate::archive::difference::Alteration;
use crate::archive::importing::{Delivery, Report, count};

/// A dry run lists everything. Otherwise a list stops here, and says how much is left.
pub const LISTED: usize = 20;

pub fn give(report: &Report, delivery: &Delivery, is_dry_run: bool, context: &Context) -> Outcome {
    let most = if is_dry_run { usize::MAX } else { LISTED };
    warn(report, most);
    if context.json {
        return say_json(&import_columns::with_report(report, delivery));
    }
    import_columns::lines(delivery, is_dry_run)
        .iter()
        .try_for_each(say)?;
    for own in report.received.iter().take(most) {
        let by = own.by.as_ref().map(|by| format!(", by {by}"));
        say(format_args!(
            "received {}{}",
            own.what,
            by.unwrap_or_default()
        ))?;
    }
    if report.received.len() > most {
        say(format_args!(
            "received {} more",
            report.received.len() - most
        ))?;
    }
    if is_dry_run {
        for review in &report.reviews {
            say(format_args!("review   {review}"))?;
        }
        for id in &report.new {
            say(format_args!("new      {id}"))?;
        }
    }
    say_alterations(&report.alterations, most)?;
    for (id, sentences) in report.ruleset_differences.iter().take(most) {
        say(format_args!("ruleset  {id}"))?;
        for sentence in sentences {
            say(format_args!("         {sentence}"))?;
        }
    }
    let outcome = match report.change {
        Some(change) => format!("Stored as change {change}."),
        None if is_dry_run => "This was a dry run: nothing was stored.".into(),
        None if !report.selections.is_empty() => "Only selections were stored.".into(),
        None => "There was nothing to store.".into(),
    };
    say(format_args!("{}. {outcome}", report.summary()))
}

/// Each record with its fields' old and new texts.
pub fn say_alterations(alterations: &[Alteration], most: usize) -> Outcome {
    let mut records = alterations.chunk_by(|one, other| one.id == other.id);
    for record in records.by_ref().take(most) {
        let fields = record.iter().map(|own| &own.field).join(", ");
        say(format_args!("changed  {} ({fields})", record[0].id))?;
        for alteration in record {
            say(format_args!("         {alteration}"))?;
        }
    }
    match records.count() {
        0 => Ok(()),
        more => say(format_args!("changed  {more} more")),
    }
}

fn warn(report: &Report, most: usize) {
    let list = |word: &str, lines: Vec<String>| {
        for line in lines.iter().take(most) {
            tell(format_args!("{word}: {line}."));
        }
        if lines.len() > most {
            tell(format_args!("{word}: {} more.", lines.len() - most));
        }
    };
    list(
        "kept",
        report.kept.iter().map(ToString::to_string).collect(),
    );
    list(
        "conflict",
        report.conflicts.iter().map(ToString::to_string).collect(),
    );
    if report.conflicts.iter().any(|own| own.by.is_some()) {
        tell("`ludarium conflicts` lists them until they are settled, and settles them.");
    } else if !report.conflicts.is_empty() {
        tell("Settle a conflict by correcting the field to either text.");
    }
    if !report.kept.is_empty() || !report.conflicts.is_empty() {
        tell(
            "To take all the files' texts instead, import them with --prefer-file. A suppressed text never comes back.",
        );
    }
    report.selection_conflicts.iter().for_each(tell);
    let stale = report.stale.iter().map(|own| {
        let lost = [(own.rules.len(), "rule"), (own.reviews, "review")];
        let lost = lost.into_iter().filter(|(number, _)| *number > 0);
        let lost = lost.map(|(number, noun)| count(number, noun)).join(" and ");
        format!(
            "{}: the words behind {lost} are no longer in the record",
            own.id
        )
    });
    list("stale", stale.collect());
    let withdrawn = report.withdrawn.iter();
    list(
        "withdrawn",
        withdrawn
            .map(|id| format!("{id} stays withdrawn until it is restored"))
            .collect(),
    );
    if !report.other_game.is_empty() {
        tell(format_args!(
            "warning: the file gives another game to {} from other files: {}. If it only shares their ids, undo this and import it with --column \"id=own\".",
            count(report.other_game.len(), "record"),
            report.other_game.iter().take(most).join(", ")
        ));
    }
    if !report.gone.is_empty() {
        let dots = if report.gone.len() > most {
            ", …"
        } else {
            ""
        };
        tell(format_args!(
            "gone: an earlier version of the file had {} that this one has not. Nothing is withdrawn for that: {}{dots}",
            count(report.gone.len(), "record"),
            report.gone.iter().take(most).join(", ")
        ));
    }
}
