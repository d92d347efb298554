//! The list of families. A new one adds a line to [`FAMILIES`], and its engine to [`AnyGame`] and `with_game!`.

use std::ops::Deref;
use std::sync::LazyLock;

use super::board::board_words;
use super::dice::Kit;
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
#[derive(Debug)]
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

impl AnyGame {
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

/// Runs generic code on the engine in an [`AnyGame`], compiled once for each engine:
/// `with_game!(&any, game => perft(game, 4))`. With two games of one family,
/// `with_game!(&one, &other, (a, b) => ...)` gives `Some` of the result.
macro_rules! with_game {
    (@engines [$($engine:ident)*] $any:expr, $game:ident => $body:expr) => {
        match $any {
            $($crate::game::AnyGame::$engine(boxed) => {
                let $game = &**boxed;
                $body
            })*
        }
    };
    (@engines [$($engine:ident)*] $one:expr, $other:expr, ($a:ident, $b:ident) => $body:expr) => {
        match ($one, $other) {
            $(($crate::game::AnyGame::$engine(one), $crate::game::AnyGame::$engine(other)) => {
                let ($a, $b) = (&**one, &**other);
                Some($body)
            })*
            _ => None,
        }
    };
    ($($arguments:tt)*) => {
        $crate::game::with_game!(@engines [
            Custom
            Hunt
            Leaping
            Pieces
            Race
            Tables
            Sowing
            Alignment
        ] $($arguments)*)
    };
}

pub(crate) use with_game;
