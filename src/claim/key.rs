//! A rule with one value in a few letters, such as `direction:clockwise`, by which records are set side by side.

use itertools::Itertools;

use super::{Claim, rulebooks};
use crate::rule::{Kind, Value, capitalised, each, read_value};

/// `None` for a value that means nothing beside another record's, such as a list of points.
pub fn of(claim: &Claim) -> Option<String> {
    let (kind, value) = (&claim.declaration?.kind, claim.value.as_ref()?);
    let short = match (kind, value) {
        (Kind::Points { .. }, _) => return None,
        (Kind::Numbers { .. }, _) => {
            let numbers = each(value, Value::as_integer)?;
            let listed = numbers.iter().sorted().dedup().join(",");
            if listed.is_empty() {
                "none".into()
            } else {
                listed
            }
        }
        (_, Value::Array(_)) => each(value, Value::as_integer)?.iter().join(","),
        (_, Value::Table(table)) => {
            let number = |name: &str| table.get(name)?.as_integer();
            match (number("rows"), number("columns")) {
                // A board is the same whichever way it is turned.
                (Some(one), Some(other)) => format!("{}x{}", one.min(other), one.max(other)),
                _ if table.contains_key("shape") => return None,
                _ => {
                    let counted = |name: &String| Some(format!("{name}-{}", number(name)?));
                    table.keys().filter_map(counted).exactly_one().ok()?
                }
            }
        }
        (_, Value::String(word)) => word.clone(),
        _ => value.to_string(),
    };
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-,".contains(letter);
    (!short.is_empty() && short.chars().all(is_plain)).then(|| format!("{}:{short}", claim.rule))
}

/// The rule's name, and the value if there is one.
pub fn split(key: &str) -> (&str, Option<&str>) {
    key.split_once(':')
        .map_or((key, None), |(name, value)| (name, Some(value)))
}

/// Such as “Direction: Clockwise”. A value that is more than a number is given by its sentence, if all families say it alike.
pub fn label(key: &str) -> String {
    let (name, value) = split(key);
    let value = value.unwrap_or_default();
    let declared = rulebooks()
        .flat_map(|(_, book)| {
            let all = book.rules.iter().chain(book.also);
            all.filter(|rule| rule.name == name)
                .map(|rule| (rule, book.usual_names()))
        })
        .collect_vec();
    let titles = declared.iter().map(|(rule, names)| names.fill(rule.title));
    let title = titles.into_iter().all_equal_value();
    let title = title.unwrap_or_else(|_| capitalised(&name.replace('-', " ")));
    let mut sentences = declared.iter().filter_map(|(rule, names)| {
        let typed = match rule.kind {
            Kind::Flag { .. } | Kind::Choice(_) | Kind::Count { .. } => value.to_owned(),
            Kind::Numbers { .. } => format!("[{}]", value.replace("none", "")),
            _ => return None,
        };
        rule.words(&read_value(&typed), names).ok()
    });
    let said = sentences.all_equal_value().unwrap_or_else(|_| match value {
        "true" => "Yes".to_owned(),
        "false" => "No".to_owned(),
        _ => capitalised(&value.replace('-', " ").replace(',', ", ")),
    });
    format!("{}: {said}", title.replace(':', ","))
}
