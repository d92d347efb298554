//! The reference of the parts of custom rules, as Markdown, made from their tables.

use itertools::Itertools;

use crate::game::Family;
use crate::rule::{Part, Sort, Vocabulary, capitalised, listed};

const SECTIONS: [(Sort, &str); 7] = [
    (Sort::Event, "Events"),
    (Sort::Condition, "Conditions"),
    (Sort::Number, "Numbers"),
    (Sort::Player, "Players"),
    (Sort::Places, "Places"),
    (Sort::Direction, "Directions"),
    (Sort::Effect, "Effects"),
];

/// Those that all families share.
pub fn shared_parts(families: &[&Family]) -> String {
    let head = "# Parts of custom rules\n\n<!-- Made by `ludarium ruleset reference custom`. Change the part's own help, not this file. -->\n\n\
        [Custom rules](../custom-rules.md) are put together from these. A, B, C and D stand for what is written in the \
        brackets. A family's own parts are at the end of its reference.\n";
    head.to_owned() + &tables(Vocabulary::shared(), "##", families)
}

/// Empty for a family that has none of its own.
pub fn own_parts(family: &Family) -> String {
    if family.parts.own().is_empty() {
        return String::new();
    }
    let head = "\n## Parts for custom rules\n\nThese are added to the [shared parts](custom.md), or take the place of one with the same name.\n";
    head.to_owned() + &tables(family.parts, "###", &[family])
}

fn tables(parts: &Vocabulary, level: &str, families: &[&Family]) -> String {
    let row = |part: &Part| {
        let (form, says) = (part.form(), capitalised(&parts.says(part)));
        let notes = notes(part, parts, families);
        format!("| `{form}` | {says} | {notes} |\n")
    };
    let table = |(sort, title): (Sort, &str)| {
        let own = parts.own().iter().filter(|part| part.gives == sort);
        let rows = own.map(row).join("");
        (!rows.is_empty()).then(|| {
            format!("\n{level} {title}\n\n| Write | Reads | Notes |\n|---|---|---|\n{rows}")
        })
    };
    SECTIONS.into_iter().filter_map(table).join("")
}

fn notes(part: &Part, parts: &Vocabulary, families: &[&Family]) -> String {
    let given = [
        ("here", &part.here),
        ("from", &part.from),
        ("amount", &part.amount),
    ];
    let given = given
        .into_iter()
        .filter_map(|(name, words)| Some(format!("`{name}` is {}.", parts.fill(words.as_ref()?))));
    let events = listed(part.only.iter().map(|event| format!("`{event}`")), "or");
    let able = families.iter().filter(|family| family.parts.offers(part));
    let able = able.map(|family| family.name).collect_vec();
    let more = [
        (!part.help.is_empty()).then(|| part.help.clone()),
        (!part.only.is_empty()).then(|| format!("Only at {events}.")),
        part.asks.then(|| "Waits for the answer.".to_owned()),
        part.decides.then(|| "Decides the event.".to_owned()),
        (able.len() < families.len()).then(|| format!("Families: {}.", able.join(", "))),
    ];
    given.chain(more.into_iter().flatten()).join(" ")
}
