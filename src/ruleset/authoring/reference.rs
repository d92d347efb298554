//! The reference of every rule, as Markdown, made from the families' own tables.

use itertools::Itertools;

use crate::game::Family;
use crate::rule::{Kind, Names, Need, Rule, capitalised};

pub fn reference(family: &Family) -> String {
    let names = family.usual_names();
    let mut text = format!(
        "# Rules of the {0} family\n\n<!-- Made by `ludarium ruleset reference {0}`. Change the rule's own help, not this file. -->\n\n\
         {1} Start a ruleset with `family = \"{0}\"`, and give each rule under `[rules.NAME]`: see \
         [writing a ruleset](../rulesets.md).\n",
        family.name, family.summary
    );
    for (topic, rules) in &family
        .rules
        .iter()
        .sorted_by_key(|rule| rule.topic)
        .chunk_by(|rule| rule.topic)
    {
        text += &format!("\n## {}\n", capitalised(&topic.to_string()));
        text.extend(rules.map(|rule| section(rule, &names)));
    }
    text + &super::parts::own_parts(family)
}

fn section(rule: &Rule, names: &Names) -> String {
    let line = |value: &str, words: &str| format!("- `{value}`: {}.", names.fill(words));
    let values = match &rule.kind {
        Kind::Flag { yes, no } => [line("true", yes), line("false", no)].join("\n"),
        Kind::Choice(choices) => choices
            .iter()
            .map(|(name, words)| line(&format!("\"{name}\""), words))
            .join("\n"),
        Kind::Count { example, .. } => format!("Takes a value such as `{example}`."),
        Kind::Other { example, .. } => format!("Takes a value such as `{example}`."),
        other => format!("Takes {}.", other.form()),
    };
    let need = match (rule.need, rule.default()) {
        (Need::Silent(_), Some(value)) => {
            format!("If left out, or where a text is silent: `{value}`.")
        }
        (Need::Convention { .. }, Some(value)) => {
            format!("If left out, `{value}` is shown as assumed.")
        }
        _ => match &rule.needless_if {
            Some((other, value)) => format!("Required, unless `{other}` is `{value}`."),
            None => "Required.".to_owned(),
        },
    };
    format!(
        "\n### `{}`\n\n**{}.** {} {need}\n\n{values}\n",
        rule.name,
        names.fill(rule.title),
        names.fill(rule.help)
    )
}
