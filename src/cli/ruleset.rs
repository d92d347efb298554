//! The command `ruleset`, for those who write one.

use std::path::{Path, PathBuf};

use super::games::ruleset_file::{find, read, shown};
use super::{Context, Outcome, Output, say, tell};
use crate::archive::authoring::texts;
use crate::archive::importing::count;
use crate::archive::{self, Archive};
use crate::game::{FAMILIES, Family};
use crate::ruleset::{Ruleset, authoring, suggestion};
use crate::text::one_line;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the rulesets that can be played
    List {
        /// List the withdrawn ones instead
        #[arg(long)]
        withdrawn: bool,
    },
    /// Write out a ruleset's file, to read it or to change a copy
    Show {
        id: String,
        /// An earlier revision, as `ruleset history` lists it
        #[arg(long)]
        revision: Option<String>,
    },
    #[command(flatten)]
    Stored(super::stored_ruleset::Command),
    /// Write a record's draft: what its texts seem to say, and assumptions for the rest
    New {
        id: String,
        /// hunt, leaping, race, tables, alignment, sowing or pieces [default: guessed from the record]
        #[arg(long)]
        family: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Describe every rule of a family, or of all
    Reference { family: Option<String> },
    /// Check ruleset files, and their words against the archive's records
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Give a ruleset with positions in place of its words, so that it copies nothing from its record
    Anchor {
        file: PathBuf,
        #[command(flatten)]
        output: Output,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Stored(command) => command.run(context),
            Self::List { withdrawn: true } => {
                let all = context.open()?.withdrawn_rulesets()?.into_iter();
                let ids: Vec<String> = all.map(|(id, _)| id).collect();
                context.list(&ids, String::clone)
            }
            Self::Show {
                id,
                revision: Some(revision),
            } => {
                let ruleset = context.open()?.ruleset(&id, Some(&revision))?;
                let unknown =
                    || format!("The archive has no revision {revision} of the ruleset {id}.");
                say(ruleset.ok_or_else(unknown)?.text().trim_end())
            }
            Self::List { .. } => context.list(&context.open()?.rulesets()?, |listing| {
                format!(
                    "{}\t{}\t{}\t{}",
                    listing.id, listing.revision, listing.family, listing.game
                )
            }),
            Self::Show { id, .. } => match context
                .open_if_any()?
                .map(|archive| archive.unreadable_ruleset(&id))
                .transpose()?
                .flatten()
            {
                Some(file) => say(file.trim_end()),
                None => say(find(&id, context)?.text().trim_end()),
            },
            Self::New { id, family, output } => {
                let file = context.open()?.start_ruleset(&id, family.as_deref())?;
                output.write_new(|out| out.write_all(file.as_bytes()))
            }
            Self::Reference { family } if family.as_deref() == Some("custom") => {
                say(authoring::shared_parts(FAMILIES).trim_end())
            }
            Self::Reference { family } => {
                let wanted = |own: &&&Family| family.as_ref().is_none_or(|name| name == own.name);
                let pages = itertools::join(
                    FAMILIES
                        .iter()
                        .filter(wanted)
                        .map(|own| authoring::reference(own)),
                    "\n",
                );
                if pages.is_empty() {
                    let hint = suggestion(
                        &family.unwrap_or_default(),
                        FAMILIES.iter().map(|own| own.name),
                    );
                    return Err(format!("There is no such family; {hint}").into());
                }
                say(pages.trim_end())
            }
            Self::Check { files } => {
                let archive = context.open_if_any()?;
                let failed = files
                    .iter()
                    .filter_map(|file| check(file, archive.as_ref()).err())
                    .map(tell)
                    .count();
                if failed == 0 {
                    Ok(())
                } else {
                    Err(format!("{} did not pass.", count(failed, "file")).into())
                }
            }
            Self::Anchor { file, output } => {
                let ruleset = read(&file)?;
                if ruleset.records().is_empty() {
                    return Err("The ruleset names no record, so it has no words to anchor.".into());
                }
                let (archive, mut anchored) = (context.open()?, ruleset.text().to_owned());
                // Against the file as it stands, so that each fault is shown at its own line.
                check_words(
                    &file,
                    &archive.pinned_file(ruleset.clone())?,
                    Some(&archive),
                )?;
                for id in ruleset.records() {
                    let record = archive.legible_record(id)?.record;
                    let refused = |faults: Vec<_>| shown(&file, &anchored, &faults);
                    let pinned =
                        archive.pinned_file(Ruleset::stored(&anchored).map_err(refused)?)?;
                    anchored =
                        authoring::by_position(&pinned, id, texts(&record)).map_err(refused)?;
                }
                output.write(&archive, |out| out.write_all(anchored.as_bytes()))
            }
        }
    }
}

fn check(file: &Path, archive: Option<&Archive>) -> Outcome {
    let ruleset = match archive {
        Some(archive) => archive.pinned_file(read(file)?)?,
        None => read(file)?,
    };
    let words = check_words(file, &ruleset, archive)?;
    for entry in ruleset.entries() {
        if entry.rule.is_none() && ruleset.rule(&entry.name).is_some() {
            tell(format_args!(
                "{}: the engine has a rule `{}`. To play it, move it from [unplayed] to [rules].",
                file.display(),
                entry.name
            ));
        }
    }
    if let Some(archive) = archive {
        check_in_archive(file, &ruleset, archive)?;
    }
    let idle = ruleset.idle_steps();
    if !idle.is_empty() {
        tell(shown(file, ruleset.text(), &idle));
    }
    let rules = count(ruleset.entries().len(), "rule");
    say(format_args!(
        "{}: {rules}, and every reading can be played.{words}",
        file.display()
    ))
}

/// Says in a sentence which words were found.
fn check_words(file: &Path, ruleset: &Ruleset, archive: Option<&Archive>) -> Outcome<String> {
    let (records, mut lost, mut missing) = (ruleset.records(), Vec::new(), Vec::new());
    for &id in &records {
        match archive.map(|archive| archive.legible_record(id)) {
            Some(Err(archive::Error::NotFound(_))) | None => missing.push(id),
            Some(found) => lost.extend(authoring::lost_anchors(ruleset, id, texts(&found?.record))),
        }
    }
    if !lost.is_empty() {
        lost.sort();
        return Err(shown(file, ruleset.text(), &lost).into());
    }
    Ok(match (&records[..], &missing[..]) {
        ([], _) => String::new(),
        ([_], []) => " Its words are all in the record.".to_owned(),
        (_, []) => " Its words are all in the records.".to_owned(),
        ([_], [id]) => format!(" Its words were not checked, since {id} is not in the archive."),
        _ => format!(
            " Its words were not checked in these records, which the archive lacks: {}.",
            missing.join(", ")
        ),
    })
}

/// As an import would, and names each sentence that no rule covers.
fn check_in_archive(file: &Path, ruleset: &Ruleset, archive: &Archive) -> Outcome {
    let checked = archive.check_ruleset(ruleset.text())?;
    if !checked.faults.is_empty() {
        return Err(shown(file, ruleset.text(), &checked.faults).into());
    }
    for remark in &checked.remarks {
        tell(format_args!("{}, {remark}", file.display()));
    }
    if let Some(id) = ruleset.evidence().filter(|_| !checked.uncovered.is_empty()) {
        let record = archive.legible_record(id)?.record;
        for (text, sentence) in checked.uncovered {
            let words = one_line(sentence.of(texts(&record).of(text)));
            tell(format_args!(
                "{}: no rule covers this sentence of the {text}: “{words}”",
                file.display()
            ));
        }
    }
    Ok(())
}
