//! The commands that change one record, or show how it changed.

use std::io::Read;
use std::path::PathBuf;

use super::signed::Signed;
use super::{Context, Outcome, say, say_json, tell};
use crate::archive::{Attachment, MAX_FIGURE_BYTES, Revision, Signature, difference};
use crate::export::Entry;
use crate::record::{Field, Fields, Record};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Change fields of a record; later imports keep the correction
    Correct {
        id: String,
        /// Such as date=1923 or "ages=Adult; Child"; nothing after = empties the field
        #[arg(required = true, value_name = "FIELD=VALUE")]
        changes: Vec<String>,
        /// Also take the old values out of the history; the reason is shown instead
        #[arg(long)]
        suppress: bool,
        #[command(flatten)]
        signed: Signed,
    },
    /// Take a record out of lists and exports; its history stays
    Withdraw {
        id: String,
        #[command(flatten)]
        signed: Signed,
    },
    /// Bring back a withdrawn record
    Restore {
        id: String,
        #[command(flatten)]
        signed: Signed,
    },
    /// Show a source's figure (PNG or JPEG) beside a record's quotation
    Attach {
        id: String,
        file: PathBuf,
        /// What the figure shows
        #[arg(long)]
        caption: String,
        /// Whose it is
        #[arg(long)]
        credit: String,
        /// Who attaches it
        #[arg(long, value_name = "NAME")]
        by: Option<String>,
        /// The reason
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Stop showing a figure, given by the number in its address
    Detach {
        figure: i32,
        /// Take it out of the earlier revisions too
        #[arg(long)]
        suppress: bool,
        #[command(flatten)]
        signed: Signed,
    },
    /// List a record's revisions
    History { id: String },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let revision = match self {
            Self::Correct {
                id,
                changes,
                suppress,
                signed,
            } => {
                let fields = fields(&archive.record(&id)?.record.with_notices(), &changes)?;
                let revision =
                    archive.correct(&id, &fields, &signed.signature()?, None, suppress)?;
                for warning in revision
                    .record
                    .warnings
                    .iter()
                    .filter(|warning| fields.contains_key(&warning.field))
                {
                    tell(format_args!(
                        "warning: {}: {}",
                        warning.field.name(),
                        warning.message
                    ));
                }
                if suppress {
                    super::suppression::warn_of_repeats(&archive, &id)?;
                }
                revision
            }
            Self::Withdraw { id, signed } => archive.withdraw(&id, &signed.signature()?, None)?,
            Self::Restore { id, signed } => archive.restore(&id, &signed.signature()?, None)?,
            Self::Attach {
                id,
                file,
                caption,
                credit,
                by,
                why,
            } => {
                let mut bytes = Vec::new();
                std::fs::File::open(&file)
                    .and_then(|file| {
                        file.take(MAX_FIGURE_BYTES as u64 + 1)
                            .read_to_end(&mut bytes)
                    })
                    .map_err(|error| format!("Cannot read {}: {error}.", file.display()))?;
                let attachment = Attachment {
                    bytes: &bytes,
                    caption: &caption,
                    credit: &credit,
                };
                let figure = archive.attach(
                    &id,
                    &attachment,
                    &Signature::optional(by.as_deref(), why.as_deref())?,
                )?;
                return context.answer(
                    &figure,
                    format_args!("Attached to {id} as figure {}.", figure.id),
                );
            }
            Self::Detach {
                figure,
                suppress,
                signed,
            } => {
                let figure = archive.detach(figure, &signed.signature()?, suppress)?;
                return context.answer(
                    &figure,
                    format_args!("Removed figure {} from {}.", figure.id, figure.record),
                );
            }
            Self::History { id } => {
                history(&archive.history(&id)?, context)?;
                return super::suppression::beside_history(&archive, &id, context);
            }
        };
        let line = format!(
            "{}. It is now at revision {}.",
            revision.change.summary, revision.number
        );
        context.answer(&Entry::from(revision), line)
    }
}

fn fields(record: &Record, changes: &[String]) -> Outcome<Fields> {
    let mut fields = Fields::new();
    for change in changes {
        let (name, text) = change
            .split_once('=')
            .ok_or_else(|| format!("Write “{change}” as FIELD=VALUE, such as date=1923."))?;
        let own_column = record
            .extra
            .contains_key(name)
            .then(|| Field::Extra(name.to_owned()));
        let field = own_column
            .or_else(|| Field::recognise(name))
            .ok_or_else(|| {
                let names = Field::KNOWN
                    .iter()
                    .map(Field::name)
                    .chain(record.extra.keys().map(String::as_str));
                format!(
                    "The record has no field “{name}”. Its fields are: {}.",
                    itertools::join(names, ", ")
                )
            })?;
        if fields.insert(field, text.to_owned()).is_some() {
            return Err(format!("The field {name} is given twice. Give it once.").into());
        }
    }
    Ok(fields)
}

fn history(history: &[Revision], context: &Context) -> Outcome {
    if context.json {
        return say_json(&history.iter().cloned().map(Entry::from).collect::<Vec<_>>());
    }
    let mut before: Option<&Record> = None;
    for Revision {
        number,
        action,
        change,
        origin,
        record,
        ..
    } in history
    {
        let mut line = format!("{number}  {}  {action}", change.when());
        line.extend(
            origin
                .as_ref()
                .map(|origin| format!(" from {}, {}", origin.file.name, origin.shown_place())),
        );
        line.extend(change.by.as_ref().map(|by| format!(" by {by}")));
        let changed = before
            .map(|before| difference::changed_fields(before, record))
            .unwrap_or_default();
        if !changed.is_empty() {
            line += &format!(
                " ({})",
                itertools::join(changed.iter().map(Field::name), ", ")
            );
        }
        line.extend(change.why.as_ref().map(|why| format!(": {why}")));
        say(line)?;
        before = Some(record);
    }
    Ok(())
}
