//! A record as the catalogue holds it.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::archive::comparisons::Assessment;
use crate::record::Point;

#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    /// The row id of the record's revision, for `Archive::revisions`.
    pub row: i32,
    pub(super) position: u32,
    /// Shared with the catalogues of other states, so that a second one takes little memory.
    #[serde(with = "super::shared")]
    pub(super) particulars: Arc<Particulars>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Particulars {
    pub id: Box<str>,
    /// The first and last year, counted astronomically.
    pub years: Option<(i32, i32)>,
    /// Whether its date has a start, and whether it has an end.
    pub(super) has_ends: [bool; 2],
    pub points: Box<[Point]>,
    /// Of its regions, if it has no point. These are no findspots.
    pub middles: Box<[Point]>,
    /// As its own texts show it. The facet has its game's family where they show none.
    pub family: Option<Box<str>>,
    pub(super) game_family: Option<Box<str>>,
    /// Other names of its game, each on a line.
    pub(super) aliases: Box<str>,
    /// Folded citations of works that it does not list.
    pub unlisted: Box<[Box<str>]>,
    pub(in crate::archive) assessment: Assessment,
}

impl Card {
    /// Its place among the catalogue's cards.
    pub fn position(&self) -> usize {
        self.position as usize
    }

    pub fn game_aliases(&self) -> &str {
        &self.aliases
    }
}

impl Deref for Card {
    type Target = Particulars;

    fn deref(&self) -> &Particulars {
        &self.particulars
    }
}
