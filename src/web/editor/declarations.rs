//! What `rules/` declares, as the data from which the browser makes its forms.

use std::sync::LazyLock;

use serde_json::{Value, json};
use strum::VariantNames;

use crate::game::Family;
use crate::rule::{Kind, Names, Need, Part, Picture, Rule, Topic, Vocabulary};
use crate::ruleset::authoring::as_data;
use crate::web::edit::Curator;
use crate::web::{Reply, json};

pub static FORMS: LazyLock<Value> = LazyLock::new(|| {
    as_data(include_str!("../../../rules/forms.toml")).expect("rules/forms.toml is well formed")
});

pub async fn forms(_: Curator) -> Reply {
    json(&*FORMS)
}

pub fn of(family: &Family, names: &Names) -> Value {
    let rules = family.rules_for(names.kinds()).iter();
    let parts = family.parts.parts().map(|own| part(own, family.parts));
    json!({
        "topics": Topic::VARIANTS,
        "pictures": Picture::VARIANTS,
        "place": family.parts.place,
        "rules": Vec::from_iter(rules.map(|own| rule(own, names))),
        "parts": Vec::from_iter(parts),
    })
}

fn rule(rule: &Rule, names: &Names) -> Value {
    let wordings = rule.wordings.iter();
    let cues = wordings.flat_map(|own| own.words.iter().chain([&own.example]));
    let why = match rule.need {
        Need::Convention { why, .. } => Some(names.fill(why)),
        _ => None,
    };
    json!({
        "name": rule.name,
        "title": names.fill(rule.title),
        "topic": rule.topic.to_string(),
        "help": names.fill(rule.help),
        "usual": rule.default(),
        "usually": rule.default().and_then(|value| rule.words(&value, names).ok()),
        "convention": why,
        "needlessIf": rule.needless_if,
        "cues": itertools::join(cues, " "),
        "shape": shape(rule, names),
    })
}

/// In the terms of `rules/forms.toml`.
fn shape(rule: &Rule, names: &Names) -> Value {
    let fill = |words| names.fill(words);
    match rule.kind {
        Kind::Flag { .. } | Kind::Choice(_) => {
            let choice = |value| json!({ "says": rule.words(&value, names).ok(), "is": value });
            let choices = rule.with_all_choices(Vec::new()).into_iter();
            json!({ "type": "one", "of": Vec::from_iter(choices.map(choice)) })
        }
        Kind::Number { min, max, words } => {
            json!({ "type": "number", "range": [min, max], "sentence": fill(words) })
        }
        Kind::Count {
            max,
            example,
            words,
            none,
        } => json!({ "type": "one", "of": [
            { "type": "number", "range": [1, max], "first": example, "says": fill(words).replace("{}", "…") },
            { "is": 0, "says": fill(none) },
        ] }),
        Kind::Numbers {
            min,
            max,
            words,
            none,
        } => {
            json!({ "type": "numbers", "range": [min, max], "sentence": fill(words), "none": fill(none) })
        }
        Kind::Points { none, .. } => json!({ "type": "points", "none": fill(none) }),
        Kind::Other { form, .. } => json!({ "use": form }),
        Kind::Steps(_) => json!({ "type": "steps" }),
    }
}

fn part(part: &Part, vocabulary: &Vocabulary) -> Value {
    let fill = |words: &Option<String>| words.as_ref().map(|words| vocabulary.fill(words));
    json!({
        "name": part.name,
        "gives": part.gives.to_string(),
        "takes": Vec::from_iter(part.takes.iter().map(ToString::to_string)),
        "says": vocabulary.fill(&part.says),
        "help": part.help,
        "sign": part.sign,
        "repeats": part.repeats,
        "binds": part.binds.map(|binding| format!("{binding:?}").to_lowercase()),
        "only": part.only,
        "asks": part.asks,
        "waits": part.waits,
        "judges": part.judges,
        "here": fill(&part.here),
        "from": fill(&part.from),
        "amount": fill(&part.amount),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, FAMILIES};
    use crate::rule::read_steps;

    fn as_toml(value: &Value) -> toml::Value {
        serde_json::from_value(value.clone()).unwrap()
    }

    #[test]
    fn every_rule_of_every_family_has_a_form() {
        for family in FAMILIES {
            let own = &FORMS["families"][family.name];
            assert!(own["title"].is_string(), "{} has no title", family.name);
            for rule in family.rules {
                let shape = shape(rule, &family.usual_names());
                let is_known = shape["use"].as_str().is_none_or(|form| {
                    own["forms"][form].is_object() || FORMS["forms"][form].is_object()
                });
                assert!(
                    is_known,
                    "rules/forms.toml lacks {shape} of {}",
                    family.name
                );
            }
        }
    }

    #[test]
    fn the_boards_and_custom_rules_on_offer_are_sound() {
        for board in FORMS["boards"].as_array().unwrap() {
            let drawn = Board::from_value(&as_toml(&board["value"]));
            assert!(drawn.is_ok(), "{board}: {drawn:?}");
        }
        for recipe in FORMS["recipes"].as_array().unwrap() {
            for name in recipe["for"].as_array().unwrap() {
                let family = Family::named(name.as_str().unwrap()).unwrap();
                let read = read_steps(&as_toml(&recipe["steps"]), family.parts);
                assert!(read.is_ok(), "{name}, {}: {read:?}", recipe["says"]);
            }
        }
    }
}
