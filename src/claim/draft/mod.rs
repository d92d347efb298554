//! A record's draft: a ruleset made of the program's claims, with assumptions for the rest, which it has tried out.
//!
//! Each family has a module that fills a [`Sheet`]. It must make a game of its plain assumptions alone, and of these
//! with any board and number of pieces that its engine takes, since whatever does not play is left out.

mod alignment;
mod army;
mod boards;
mod dice;
mod file;
mod hunt;
mod leaping;
mod moves;
mod pieces;
mod race;
mod roster;
mod sheet;
mod sowing;
mod tables;
#[cfg(test)]
mod tests;
mod tracks;

use std::sync::Arc;

use self::sheet::{Key, Sheet};
use super::reader::{Prose, likeliest_family};
use super::{Claim, Claims, read};
use crate::game::Family;
use crate::play::{Player, Playouts};
use crate::rule::Question;
use crate::ruleset::{Coverage, Ruleset, Text, Texts, Variant};
use crate::text::Span;

/// A game that is over sooner, in each of so many tries, is none.
const FEWEST_MOVES: u32 = 3;
const TRIAL_GAMES: u64 = 4;

/// The record that is drafted.
pub struct Subject<'a> {
    pub evidence: &'a str,
    /// An id for the ruleset, if the record's is taken.
    pub id: Option<&'a str>,
    pub game: &'a str,
    pub texts: Texts<'a>,
    /// The parts of the quotation that are the source's own.
    pub quoted: &'a [Span],
}

pub struct Draft {
    pub ruleset: Arc<Ruleset>,
    /// The text that it rests on most.
    pub text: Text,
    /// The sentences of that text which it does not play.
    pub uncovered: Vec<String>,
}

/// What stays the same from one try to the next.
struct Material<'a> {
    subject: &'a Subject<'a>,
    family: &'static Family,
    is_family_guessed: bool,
    claims: Vec<Claim>,
    text: Text,
    prose: Prose<'a>,
}

impl Draft {
    /// `None` if no family is given, and the texts do not show one.
    pub fn of(subject: &Subject, family: Option<&'static Family>) -> Option<Draft> {
        let material = Material::of(subject, family)?;
        let ruleset = (material.tried(&|_| true).0).or_else(|| material.one_by_one())?;
        let coverage = Coverage::of_draft(&ruleset, subject.texts, material.text);
        Some(Draft {
            ruleset: Arc::new(ruleset),
            text: material.text,
            uncovered: coverage
                .uncovered
                .iter()
                .map(|own| coverage.words(own).to_owned())
                .collect(),
        })
    }

    /// The ruleset's text, with what it does not play as comments.
    pub fn file(&self) -> String {
        [self.ruleset.text(), &file::uncovered(self)].concat()
    }
}

impl<'a> Material<'a> {
    fn of(subject: &'a Subject<'a>, named: Option<&'static Family>) -> Option<Self> {
        let Subject { texts, quoted, .. } = *subject;
        let mut claims = read(texts, quoted, named.map(|family| family.name));
        let mut is_family_guessed = claims.family.is_none();
        let gives = |claims: &Claims, rule: &str| {
            claims
                .on(rule, Text::Description)
                .any(|own| own.value.is_some())
        };
        // A hunt is told of in much the same words as a leaping game, but its sides are unequal.
        let may_be_a_hunt = named.is_none()
            && matches!(claims.family, None | Some("leaping"))
            && !gives(&claims, "pieces");
        let hunt = may_be_a_hunt.then(|| read(texts, quoted, Some("hunt")));
        if let Some(hunt) = hunt.filter(|hunt| gives(hunt, "hunters") && gives(hunt, "prey")) {
            (claims, is_family_guessed) = (hunt, true);
        } else if is_family_guessed {
            // A board alone is no account of play.
            let answers =
                |question| (claims.standing.iter()).any(|own| own.answers == Some(question));
            let is_a_game = answers(Question::Board) && answers(Question::Win);
            let family = is_a_game.then(|| likeliest_family(texts.description))?;
            claims = read(texts, quoted, Some(family));
        }
        let only = texts.only();
        claims
            .standing
            .retain(|own| only.is_none_or(|only| own.text == only));
        let speaks = |text| claims.standing.iter().any(|own| own.text == text);
        let is_quoted = !speaks(Text::Description)
            && (speaks(Text::Quotation) || only == Some(Text::Quotation));
        let (text, prose) = if is_quoted {
            (Text::Quotation, Prose::new(texts.quotation, quoted))
        } else {
            let whole = [Span::whole(texts.description)];
            (Text::Description, Prose::new(texts.description, &whole))
        };
        Some(Material {
            family: Family::named(claims.family?)?,
            claims: claims.standing,
            subject,
            is_family_guessed,
            text,
            prose,
        })
    }

    /// The ruleset of the admitted readings, if it plays, and all that was read, the weightiest first.
    fn tried(&self, admits: &dyn Fn(&Key) -> bool) -> (Option<Ruleset>, Vec<Key>) {
        let mut sheet = Sheet::new(self, admits);
        let filled = match self.family.name {
            "hunt" => hunt::fill(&mut sheet),
            "leaping" => leaping::fill(&mut sheet),
            "alignment" => alignment::fill(&mut sheet),
            "sowing" => sowing::fill(&mut sheet),
            "race" => race::fill(&mut sheet),
            "tables" => tables::fill(&mut sheet),
            _ => pieces::fill(&mut sheet),
        };
        let ruleset = filled.and_then(|()| Ruleset::parse(&file::written(self, &sheet)).ok());
        (ruleset.filter(plays), sheet.offered())
    }

    /// Starts from assumptions alone, and keeps each reading with which the game still plays.
    fn one_by_one(&self) -> Option<Ruleset> {
        let (mut kept, mut asked) = (Vec::new(), Vec::new());
        let (mut ruleset, mut offered) = self.tried(&|_| false);
        while let Some(key) = offered.iter().find(|key| !asked.contains(*key)).cloned() {
            asked.push(key.clone());
            if let (Some(better), more) = self.tried(&|own| *own == key || kept.contains(own)) {
                kept.push(key);
                (ruleset, offered) = (Some(better), more);
            }
        }
        ruleset
    }
}

fn plays(ruleset: &Ruleset) -> bool {
    ruleset.game(&Variant::default()).is_ok_and(|game| {
        let mut playouts = Playouts::new(&game);
        (0..TRIAL_GAMES).any(|at| playouts.play(&[Player::Random], 1, at).actions >= FEWEST_MOVES)
    })
}
