//! The list of families. A new one adds a line to [`FAMILIES`], and its engine to [`AnyGame`] and `with_game!`.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use super::board::board_words;
use super::dice::Kit;
use super::{Board, Explain, Fact, Game, Side};
use crate::rule::{Form, Rulebook, Settings, Unplayable};

pub static FAMILIES: &[&Family] = &[
    &super::hunt::FAMILY,
    &super::leaping::FAMILY,
    &super::race::FAMILY,
    &super::tables::FAMILY,
    &super::sowing::FAMILY,
    &super::alignment::FAMILY,
    &super::pieces::FAMILY,
];

/// A rulebook with the engine that plays it.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// Read when it is first needed.
    pub book: LazyLock<Rulebook>,
    /// Part of this family's replay addresses. Raise it when the same ruleset, seed and moves would give another game.
    pub version: u32,
    pub build: fn(&Settings) -> Result<AnyGame, Unplayable>,
}

impl Family {
    pub fn named(name: &str) -> Option<&'static Family> {
        FAMILIES.iter().copied().find(|family| family.name == name)
    }
}

impl Deref for Family {
    type Target = Rulebook;

    fn deref(&self) -> &Rulebook {
        &self.book
    }
}

/// A file of `rules/`, with its engine's own forms of value besides boards and dice.
pub fn rulebook(text: &str, own: &[Form]) -> Rulebook {
    let shared: [Form; 2] = [
        ("board", board_words),
        ("dice", |value| Ok(Kit::read(value)?.words())),
    ];
    Rulebook::read(text, &[&shared, own].concat()).expect("the files in rules/ are well formed")
}

/// A game of any family. Reach the engine inside with `with_game!`.
pub enum AnyGame {
    Hunt(Box<super::hunt::Hunt>),
    Leaping(Box<super::leaping::Leaping>),
    Pieces(Box<super::pieces::Pieces>),
    Race(Box<super::race::Race>),
    Tables(Box<super::tables::Tables>),
    Sowing(Box<super::sowing::Sowing>),
    Alignment(Box<super::alignment::Alignment>),
    /// Any of the others, with custom rules around it.
    Custom(Box<super::Custom>),
}

/// Runs generic code on the engine in an [`AnyGame`]: `with_game!(&any, game => game.sides())`.
///
/// The code is compiled once for each engine, so only inner loops belong here. The rest goes through `play::Table`.
macro_rules! with_game {
    (@engines [$($engine:ident)*] $any:expr, $game:ident => $body:expr) => {
        match $any {
            $($crate::game::AnyGame::$engine(boxed) => {
                let $game = &**boxed;
                $body
            })*
        }
    };
    ($any:expr, $game:ident => $body:expr) => {
        $crate::game::with_game!(@engines [Custom Hunt Leaping Pieces Race Tables Sowing Alignment] $any, $game => $body)
    };
}

pub(crate) use with_game;

impl AnyGame {
    pub fn sides(&self) -> Side {
        with_game!(self, game => game.sides())
    }

    /// The first side of the team that `side` plays in.
    pub fn team(&self, side: Side) -> Side {
        with_game!(self, game => game.team(side))
    }

    pub fn action_limit(&self) -> u32 {
        with_game!(self, game => game.action_limit())
    }

    pub fn board(&self) -> &Board {
        with_game!(self, game => game.board())
    }

    pub fn facts(&self) -> Vec<Fact> {
        with_game!(self, game => game.facts())
    }

    /// What can be played, since stored rulesets may have it, but is refused in a new one.
    pub fn flaw(&self) -> Option<Unplayable> {
        match self {
            AnyGame::Pieces(game) => game.flaw(),
            AnyGame::Sowing(game) => game.flaw(),
            AnyGame::Custom(game) => game.flaw(),
            _ => None,
        }
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a game for {} sides", self.sides())
    }
}
