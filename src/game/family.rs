//! The list of families. A new one adds a line to [`FAMILIES`], and its engine to [`AnyGame`] and `with_game!`.

use crate::rule::{Names, Rule, Settings, SideName, Unplayable};

pub static FAMILIES: &[&Family] = &[
    &super::hunt::FAMILY,
    &super::leaping::FAMILY,
    &super::race::FAMILY,
    &super::sowing::FAMILY,
    &super::alignment::FAMILY,
];

#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// One sentence on the games that it plays.
    pub summary: &'static str,
    /// The name, piece and pieces of each side, for a ruleset that names none.
    pub sides: &'static [[&'static str; 3]],
    pub rules: &'static [Rule],
    pub build: fn(&Settings) -> Result<AnyGame, Unplayable>,
}

impl Family {
    pub fn named(name: &str) -> Option<&'static Family> {
        FAMILIES.iter().copied().find(|family| family.name == name)
    }

    /// What its sides and pieces are called in a ruleset that names none.
    pub fn usual_names(&self) -> Names {
        let name = |[name, piece, pieces]: &[&str; 3]| SideName {
            name: (*name).into(),
            piece: (*piece).into(),
            pieces: (*pieces).into(),
        };
        Names(self.sides.iter().map(name).collect())
    }

    pub fn rule(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }
}

/// A game of any family. Reach the engine inside with `with_game!`.
#[derive(Debug)]
pub enum AnyGame {
    Hunt(Box<super::hunt::Hunt>),
    Leaping(Box<super::leaping::Leaping>),
    Race(Box<super::race::Race>),
    Sowing(Box<super::sowing::Sowing>),
    Alignment(Box<super::alignment::Alignment>),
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
            Hunt
            Leaping
            Race
            Sowing
            Alignment
        ] $($arguments)*)
    };
}

pub(crate) use with_game;
