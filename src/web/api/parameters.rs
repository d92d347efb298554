//! What can be given in a route's address.

use itertools::Itertools;
use strum::VariantArray;

use crate::archive::catalogue::{Facet, Sort};
use crate::compare::{FindingKind, Origin, Standing};
use crate::play::Strength;
use crate::ruleset::Reading;

#[derive(Clone)]
pub struct Parameter {
    pub name: &'static str,
    pub meaning: &'static str,
    pub takes: Takes,
    pub repeats: bool,
}

#[derive(Clone)]
pub enum Takes {
    Text,
    Number,
    OneOf(Vec<String>),
}

pub fn text(name: &'static str, meaning: &'static str) -> Parameter {
    Parameter {
        name,
        meaning,
        takes: Takes::Text,
        repeats: false,
    }
}

pub fn number(name: &'static str, meaning: &'static str) -> Parameter {
    Parameter {
        takes: Takes::Number,
        ..text(name, meaning)
    }
}

fn one_of(
    name: &'static str,
    meaning: &'static str,
    values: impl IntoIterator<Item = impl ToString>,
) -> Parameter {
    Parameter {
        takes: Takes::OneOf(values.into_iter().map(|value| value.to_string()).collect()),
        ..text(name, meaning)
    }
}

fn repeated(parameter: Parameter) -> Parameter {
    Parameter {
        repeats: true,
        ..parameter
    }
}

/// The query of the table, the map, the timeline and every export.
pub fn query() -> Vec<Parameter> {
    let facets = Facet::VARIANTS.iter().map(|&facet| {
        let name = facet.name();
        repeated(match facet {
            Facet::Game => text(name, "A game’s slug or name."),
            Facet::Family => one_of(
                name,
                "The family that the record’s texts show, or else its game’s.",
                crate::claim::rulebooks().map(|(name, _)| name),
            ),
            Facet::Rule => text(
                name,
                "A rule that the record’s texts state, as NAME:VALUE or only NAME: direction:clockwise. Values of one rule widen the query, and several rules narrow it.",
            ),
            Facet::Source => text(name, "A source’s slug."),
            Facet::Period => text(
                name,
                "A period as the list’s filter writes it, such as 1800-1899.",
            ),
            Facet::Playable => one_of(name, "Whether the record has a ruleset.", ["yes", "no"]),
            Facet::Findings => one_of(name, "Whether the audit has findings on it.", ["yes", "no"]),
            Facet::Area => text(name, "A continent or a world region, such as Southern Asia."),
            Facet::Country => text(name, "A country of today."),
            Facet::Province => text(name, "A province with its country, such as Punjab, Pakistan."),
            Facet::Mapped => one_of(
                name,
                "Whether it has a point. With none, it is placed by its region or nowhere.",
                ["yes", "no", "region", "nowhere"],
            ),
            _ => text(name, "A value as the records have it."),
        })
    });
    let words = [
        text(
            "q",
            "Words, \"phrases\" and prefixes*, all of which must occur. OR between two asks for either, and -word rules one out.",
        ),
        repeated(text("id", "A record’s id.")),
        text("selection", "The name of a shared selection."),
        text(
            "from",
            "Dates must reach this year or later, such as 1850 or 500 BCE. A minus sign means BCE.",
        ),
        text("to", "Dates must begin by this year."),
        one_of(
            "dates",
            "Whether dates need only overlap those years, as they do if this is left out, or must lie wholly within them.",
            ["overlapping", "within"],
        ),
        text(
            "bbox",
            "West,south,east,north in degrees. To cross 180°, make west the greater.",
        ),
    ];
    let rest = [
        repeated(one_of(
            "missing",
            "A facet in which the record has no value.",
            Facet::VARIANTS.iter().map(|facet| facet.name()),
        )),
        text(
            "colour",
            "The rule by which a map or a timeline is coloured, or none.",
        ),
        repeated(text(
            "column",
            "A column of /table: game, place, approximate-place, date, type, source, or a rule’s name.",
        )),
        one_of("sort", "The order of the records.", Sort::VARIANTS),
        text(
            "members",
            "In a cited address, the records that it gave. It needs as_of.",
        ),
        text(
            "as_of",
            "The number of a change: the archive as it stood after it. A citation adds a hyphen and a check of that state.",
        ),
    ];
    words.into_iter().chain(facets).chain(rest).collect_vec()
}

pub fn audit() -> Vec<Parameter> {
    vec![
        repeated(one_of(
            "kind",
            "The kind of finding.",
            FindingKind::VARIANTS,
        )),
        repeated(one_of("origin", "Whose finding it is.", Origin::VARIANTS)),
        repeated(one_of(
            "standing",
            "What reviewers have made of it. The dismissed are listed only when asked for.",
            Standing::VARIANTS,
        )),
        suggestions_only(),
    ]
}

pub fn suggestions_only() -> Parameter {
    let meaning = "Whether to leave out reviews, rulesets and model labels.";
    one_of(
        crate::archive::comparisons::SUGGESTIONS_ONLY,
        meaning,
        ["yes", "no"],
    )
}

/// All that fixes one game.
pub fn replay() -> Vec<Parameter> {
    vec![
        text(
            "revision",
            "The ruleset’s revision. The current one if left out.",
        ),
        number(
            "engine",
            "The engine’s version. Any other than this program’s is refused.",
        ),
        one_of(
            "reading",
            "Which values are played. The description’s if left out.",
            Reading::ALL,
        ),
        repeated(text("set", "RULE=VALUE: switches one rule.")),
        number("seed", "Decides the throws."),
        text(
            "moves",
            "The moves so far, joined by dots; t is a throw by the seed.",
        ),
        number("at", "Shows the position after this many of the moves."),
    ]
}

pub fn playing() -> Vec<Parameter> {
    let further = [
        text("move", "Plays one more move. resign and draw end the game."),
        number(
            "human",
            "The person’s side, from 1. The computer answers for the others.",
        ),
        one_of("strength", "The computer’s strength.", Strength::ALL),
        number("go", "1 lets the computer play if it is its turn."),
    ];
    replay().into_iter().chain(further).collect()
}

pub fn experiment() -> Vec<Parameter> {
    let shared = ["revision", "reading"];
    let mut parameters = replay();
    parameters.retain(|parameter| shared.contains(&parameter.name));
    parameters.extend([
        repeated(text("rule", "Only this rule. Every rule in doubt if left out.")),
        text("against", "Another ruleset or reconstruction, to be compared as a whole in place of any rule."),
        text("against_revision", "Its revision. The current one if left out."),
        number("stage", "The figures at this stage, from 1. The first come within seconds. The last if left out."),
        text("check", "That of cited figures. The answer is 409 if they are not the same."),
    ]);
    parameters
}
