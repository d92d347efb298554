//! The command `selection`.

use itertools::Itertools;

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome};
use crate::archive::Archive;
use crate::archive::catalogue::Query;
use crate::archive::importing::count;
use crate::archive::selections::{Act, Aspect, Head};
use crate::record::one_line;

#[derive(clap::Args)]
pub struct Selection {
    #[command(subcommand)]
    command: Command,
    /// Whose work it is, for a co-author to see
    #[arg(long, global = true, value_name = "NAME")]
    by: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the selections
    List,
    /// List a selection's records, with their approximate places and notes
    Show { name: String },
    /// Put records in a selection, making it if need be; or give members a note or a place
    Add(Box<Add>),
    /// Take records out of a selection
    Remove {
        name: String,
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
    /// Set one cell of a selection's table by hand
    Overrule {
        name: String,
        id: String,
        /// game, place, date, type, source, or the name of a rule
        column: String,
        /// What the cell is to say. With "", it says again what was found
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// The reason
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Give a selection another name
    Rename { name: String, new_name: String },
    /// Let visitors and bundles have its name, records, approximate places and overruled cells
    Share {
        name: String,
        /// Share the notes of a selection whose list is shared already
        #[arg(long)]
        notes: bool,
    },
    /// Make a selection private again
    Unshare {
        name: String,
        /// Only its notes
        #[arg(long)]
        notes: bool,
    },
    /// Delete a selection with its notes, for good. No record changes
    Delete { name: String },
}

#[derive(clap::Args)]
struct Add {
    name: String,
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A note on each of them, in place of any that it has; "" takes it away
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// An approximate place for each: a country, a province, or "Mysore; 12.3, 76.6"; "" takes it away
    #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
    place: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

impl Add {
    fn acts(self, archive: &Archive) -> Outcome<(String, Vec<Act>)> {
        let mut query = self.filters.query()?;
        query.ids.extend(self.ids);
        if query == Query::default() {
            return Err("Say which records: give their ids, or a filter such as --game.".into());
        }
        refuse_misspellings(archive, &query)?;
        let found = archive.select(&query)?;
        let ids = found.cards().map(|card| card.id.to_string()).collect_vec();
        if ids.is_empty() {
            return Err("No record answers this search, so none was added.".into());
        }
        let mut acts = vec![Act::Add(ids.clone())];
        for (aspect, text) in [(Aspect::Note, self.note), (Aspect::Place, self.place)] {
            let Some(text) = text else { continue };
            acts.extend(ids.iter().map(|id| Act::set(id, aspect.clone(), &text)));
        }
        Ok((self.name, acts))
    }
}

impl Selection {
    pub fn run(self, context: &Context) -> Outcome {
        let (archive, by) = (context.open()?, self.by.as_deref());
        let (name, acts) = match self.command {
            Command::List => {
                let line = |own: &Head| format!("{}\t{}", own.name, own.sharing());
                return context.list(&archive.selections(true)?, line);
            }
            Command::Show { name } => return show(context, &archive, &name),
            Command::Delete { name } => {
                let head = archive.change_selection(&name, vec![Act::Delete], by)?;
                return context.answer(&head, format_args!("Deleted “{}”.", head.name));
            }
            Command::Overrule {
                name,
                id,
                column,
                text,
                why,
            } => {
                archive.overrule(&name, [&id, &column], [&text, &why.unwrap_or_default()], by)?;
                (name, Vec::new())
            }
            Command::Add(add) => add.acts(&archive)?,
            Command::Remove { name, ids } => (name, vec![Act::Remove(ids)]),
            Command::Rename { name, new_name } => (name, vec![Act::Rename(new_name)]),
            Command::Share { name, notes: true } => (name, vec![Act::ShareNotes(true)]),
            Command::Share { name, .. } => (name, vec![Act::Share(true)]),
            Command::Unshare { name, notes: true } => (name, vec![Act::ShareNotes(false)]),
            Command::Unshare { name, .. } => (name, vec![Act::Share(false)]),
        };
        let head = archive.change_selection(&name, acts, by)?;
        let saved = archive.selection(&head.name, true)?;
        let records = count(saved.members.len(), "record");
        let words = format!("“{}” has {records}: {}.", head.name, head.sharing());
        context.answer(&saved, words)
    }
}

fn show(context: &Context, archive: &Archive, name: &str) -> Outcome {
    let (saved, catalogue) = (archive.selection(name, true)?, archive.catalogue()?);
    let mut lines = saved.members.iter().map(|(id, member)| {
        let [place, note] = [&member.place, &member.note].map(|own| {
            own.as_ref()
                .map(|own| one_line(&own.text))
                .unwrap_or_default()
        });
        let absent = catalogue.card(id).map_or("\t(withdrawn or absent)", |_| "");
        format!("{id}\t{place}\t{note}{absent}")
    });
    context.answer(&saved, lines.join("\n"))
}
