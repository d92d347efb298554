//! Where a piece becomes another, and which.

use super::fields::{Fields, items, word};
use super::{Region, any_of, so_many, when};
use crate::rule::Value;

pub struct Promotion {
    pub on: Region,
    /// Empty where it becomes the piece that began on that file.
    pub to: Vec<String>,
    /// What it becomes on the king's file.
    pub kings_file: Option<String>,
    pub only_lost: bool,
    /// It may not go there while it has nothing to become.
    pub barred: bool,
    pub optional: bool,
    /// Also by a move that starts there.
    pub leaving: bool,
    /// Also where it stands, as a turn.
    pub later: bool,
}

const KEYS: &[&str] = &[
    "to",
    "on",
    "kings-file",
    "only-lost",
    "barred",
    "optional",
    "leaving",
    "later",
];

impl Promotion {
    /// The first whose region fits is the one that holds.
    pub fn read(value: &Value) -> Result<Vec<Promotion>, String> {
        let one = |value| {
            let fields = Fields::of(value, KEYS)?;
            let by_file = fields.require("to")?.as_str() == Some("by-file");
            let to = if by_file {
                Vec::new()
            } else {
                fields.words("to")?
            };
            if to.is_empty() && !by_file {
                return Err("`to` names a kind of piece, or is \"by-file\"".to_owned());
            }
            Ok(Promotion {
                to,
                on: fields
                    .get("on")
                    .map_or(Ok(Region::LastRank), Region::read)?,
                kings_file: fields
                    .get("kings-file")
                    .map(word)
                    .transpose()?
                    .map(str::to_owned),
                only_lost: fields.flag("only-lost")?,
                barred: fields.flag("barred")?,
                optional: fields.flag("optional")?,
                leaving: fields.flag("leaving")?,
                later: fields.flag("later")?,
            })
        };
        items(value, 16)?.iter().map(one).collect()
    }

    pub fn words(&self) -> String {
        let to = match (self.to.as_slice(), &self.kings_file) {
            ([], None) => "the piece that began on that file".to_owned(),
            ([], Some(kind)) => format!(
                "the piece that began on that file ({} on the king's)",
                so_many(1, kind)
            ),
            (kinds, _) => any_of(kinds),
        };
        format!(
            "on reaching {}{} it {} {to}{}{}{}",
            self.on,
            when(self.leaving, ", or moving from there,"),
            if self.optional {
                "may become"
            } else {
                "becomes"
            },
            when(self.only_lost, ", if the player has lost such a piece"),
            when(self.barred, ", and otherwise it may not go there"),
            when(self.later, "; this may also be done later, as a turn"),
        )
    }
}
