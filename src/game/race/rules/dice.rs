//! Rules on what is thrown, and what a throw earns.

use crate::game::dice::Kit;
use crate::rule::{Kind, Need, Rule, Topic, Value, each, listed};

pub const DICE: Rule = Rule {
    name: "dice",
    title: "Dice",
    topic: Topic::Dice,
    kind: Kind::Other {
        example: "{ cowries = 7 }",
        words: |value| Ok(Kit::read(value)?.words()),
    },
    need: Need::Required,
    help: "What is thrown: { cowries = 7 }, { sticks = 4 }, or numbered dice such as { dice = 3, faces = [1, 2, 5, 6] }.",
};

pub const THROW_VALUES: Rule = Rule {
    name: "throw-values",
    title: "Value of a throw",
    topic: Topic::Dice,
    kind: Kind::Other {
        example: "\"count\" or [8, 1, 2, 3, 4]",
        words: value_words,
    },
    need: Need::Required,
    help: "For lots, \"count\" for the number face up, or a list of the values of none up, one up, two up and so on. For numbered dice, \"sum\" or \"each-die\".",
};

pub const LONE_LOT_VALUES: Rule = Rule {
    name: "lone-lot-values",
    title: "Value of a single lot",
    topic: Topic::Dice,
    kind: Kind::Other {
        example: "[4, 6, 14, 15]",
        words: lone_words,
    },
    need: Need::Silent("[]"),
    help: "For lots that are marked differently: what each is worth when it alone falls face up. This replaces the value for one up in `throw-values`.",
};

pub const LOT_ODDS: Rule = Rule {
    name: "lot-odds",
    title: "How the dice fall",
    topic: Topic::Dice,
    kind: Kind::Number {
        min: 1,
        max: 99,
        words: "Each falls face up {} times in 100",
    },
    need: Need::Convention {
        value: "50",
        why: "Real lots are uneven, and the ruleset records no odds.",
    },
    help: "The chance, in percent, that one lot shows the face that counts. Numbered dice are always fair.",
};

pub const ZERO_THROW: Rule = Rule {
    name: "zero-throw",
    title: "A throw of nothing",
    topic: Topic::Dice,
    kind: Kind::Choice(&[
        ("lose-turn", "The player loses the turn"),
        ("throw-again", "The player throws again"),
    ]),
    need: Need::Silent("lose-turn"),
    help: "What follows a throw whose value is 0.",
};

pub const EXTRA_THROWS: Rule = Rule {
    name: "extra-throws",
    title: "Throwing again",
    topic: Topic::Dice,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A throw of {} earns another",
        none: "No throw earns another",
    },
    need: Need::Silent("[]"),
    help: "The values after which the same player throws again.",
};

pub const DOUBLES_THROW_AGAIN: Rule = Rule {
    name: "doubles-throw-again",
    title: "Throwing again on doubles",
    topic: Topic::Dice,
    kind: Kind::Flag {
        yes: "A throw in which all the dice agree earns another",
        no: "Doubles earn no other throw",
    },
    need: Need::Silent("false"),
    help: "For two or more numbered dice.",
};

pub const EXTRA_THROW_SQUARES: Rule = Rule {
    name: "extra-throw-squares",
    title: "Squares that earn a throw",
    topic: Topic::Dice,
    kind: Kind::Points {
        words: "Landing earns another throw on {}",
        none: "No square earns another throw",
    },
    need: Need::Silent("[]"),
    help: "They are drawn with a ring. However many are earned in one go, one throw is given, after the values in hand have been played.",
};

pub const CAPTURE_THROWS_AGAIN: Rule = Rule {
    name: "capture-throws-again",
    title: "Throwing again after a capture",
    topic: Topic::Dice,
    kind: Kind::Flag {
        yes: "A capture earns another throw",
        no: "A capture earns no other throw",
    },
    need: Need::Silent("false"),
    help: "The throw is given after the values in hand have been played.",
};

pub const EXTRA_THROW_UNUSED: Rule = Rule {
    name: "extra-throw-unused",
    title: "Throwing again without a move",
    topic: Topic::Dice,
    kind: Kind::Flag {
        yes: "The extra throw is given even when no piece moved",
        no: "The extra throw is given only when a piece moved",
    },
    need: Need::Silent("true"),
    help: "Whether a throw that could not be used still earns another.",
};

pub const BONUS_THROWS: Rule = Rule {
    name: "bonus-throws",
    title: "Bonus step",
    topic: Topic::Dice,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A throw of {} also gives a separate move of 1",
        none: "No throw gives a bonus step",
    },
    need: Need::Silent("[]"),
    help: "The values that bring a move of 1 with them, which any piece may use. Other rules treat it as a throw of 1.",
};

pub const THIRD_THROW: Rule = Rule {
    name: "third-throw",
    title: "Three like throws running",
    topic: Topic::Dice,
    kind: Kind::Choice(&[
        ("counts", "They count like any others"),
        (
            "void",
            "The third of three equal throws running does not count",
        ),
        ("cancels", "Three equal throws running are all cancelled"),
        (
            "bonus-cancels",
            "Three throws running that each give a bonus step are all cancelled",
        ),
    ]),
    need: Need::Silent("counts"),
    help: "What a run of three in one turn costs. Throws that have already been played are not taken back.",
};

fn values(value: &Value) -> Option<Vec<i64>> {
    each(value, |item| {
        item.as_integer().filter(|value| (0..=100).contains(value))
    })
}

fn value_words(value: &Value) -> Result<String, String> {
    let named = match value.as_str() {
        Some("count") => "A throw counts the lots that fall face up",
        Some("sum") => "A throw counts all the pips, as one move",
        Some("each-die") => "Each die gives a move of its own, for any piece",
        _ => {
            let values = values(value).filter(|values| !values.is_empty()).ok_or(
                "write \"count\", \"sum\", \"each-die\", or a list of values from 0 to 100 for no lots up, one up, two up and so on",
            )?;
            let table = values
                .iter()
                .enumerate()
                .map(|(up, value)| format!("{up} up counts {value}"));
            return Ok(listed(table, "and"));
        }
    };
    Ok(named.to_owned())
}

fn lone_words(value: &Value) -> Result<String, String> {
    match values(value) {
        None => Err("write a list with one value from 0 to 100 for each lot".to_owned()),
        Some(values) if values.is_empty() => Ok("The lots are all alike".to_owned()),
        Some(values) => Ok(format!(
            "A lot that alone falls face up counts its own value: {}",
            listed(values, "or")
        )),
    }
}
