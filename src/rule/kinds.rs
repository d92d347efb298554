//! The kinds of piece that a ruleset names, and the rules that are declared once for all of them.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::{Rule, Rulebook};

/// Stands for a kind's id in the name and title of a rule that each kind has.
pub const KIND: &str = "KIND";
pub const MAX_KINDS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceKind {
    /// As rules and notation name it.
    pub id: String,
    pub name: String,
    pub plural: String,
    pub picture: Option<Picture>,
    pub letter: Option<String>,
    pub royal: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Picture {
    Plain,
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    Counsellor,
    Elephant,
    Chariot,
    Boat,
    Cannon,
}

impl PieceKind {
    /// A kind of which only the id is known. It has the picture of that name, if there is one.
    pub fn usual(id: &str) -> PieceKind {
        let name = id.replace('-', " ");
        let picture = if id == "piece" {
            Some(Picture::Plain)
        } else {
            id.parse().ok()
        };
        PieceKind {
            id: id.to_owned(),
            plural: format!("{name}s"),
            royal: picture == Some(Picture::King),
            letter: None,
            name,
            picture,
        }
    }
}

impl Rulebook {
    pub fn has_kinds(&self) -> bool {
        self.rules.iter().any(|rule| rule.name.contains(KIND))
    }

    /// Its rules, with those of [`KIND`] repeated for each kind. Like the declared rules they are never freed,
    /// so they are made only once for each list of ids.
    pub fn rules_for(&self, kinds: &[PieceKind]) -> &'static [Rule] {
        static MADE: Mutex<BTreeMap<String, &'static [Rule]>> = Mutex::new(BTreeMap::new());
        if kinds.is_empty() {
            return self.rules;
        }
        let key = format!(
            "{:p} {}",
            self.rules,
            kinds.iter().map(|kind| &kind.id).join(" ")
        );
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        made.entry(key).or_insert_with(|| {
            let mut rules = Vec::new();
            for run in self
                .rules
                .chunk_by(|one, next| one.name.contains(KIND) == next.name.contains(KIND))
            {
                if run[0].name.contains(KIND) {
                    rules.extend(
                        kinds
                            .iter()
                            .flat_map(|kind| run.iter().map(|rule| of_kind(rule, &kind.id))),
                    );
                } else {
                    rules.extend_from_slice(run);
                }
            }
            rules.leak()
        })
    }
}

fn of_kind(rule: &Rule, id: &str) -> Rule {
    Rule {
        name: rule.name.replace(KIND, id).leak(),
        title: rule.title.replace(KIND, id).leak(),
        ..rule.clone()
    }
}
