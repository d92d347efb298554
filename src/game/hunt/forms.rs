//! Checks and says the values that no plain kind describes.

use crate::rule::{Form, Value, each, listed};

pub const FORMS: &[Form] = &[
    ("hunters-win", target_words),
    ("extra-prey", extra_words),
    ("start-stacks", stack_words),
];

fn target_words(value: &Value) -> Result<String, String> {
    match (value.as_str(), value.as_integer()) {
        (Some("all"), _) => Ok("By capturing all the {pieces1}".to_owned()),
        (Some("never"), _) => Ok("Not by any number of captures".to_owned()),
        (_, Some(count @ 1..=120)) => Ok(format!("By capturing {count} of the {{pieces1}}")),
        _ => Err(format!(
            "{value} is not \"all\", \"never\" or a number of captures from 1 to 120"
        )),
    }
}

fn stack_words(value: &Value) -> Result<String, String> {
    match each(value, |height| {
        height
            .as_integer()
            .filter(|height| (1..=120).contains(height))
    }) {
        Some(heights) if heights.is_empty() => Ok("One piece on each starting point".to_owned()),
        Some(heights) => Ok(format!("Stacks of {}", listed(heights, "and"))),
        None => Err("stacks are a list of heights from 1 to 120, such as [5, 5, 5, 4]".to_owned()),
    }
}

fn extra_words(value: &Value) -> Result<String, String> {
    match each(value, Value::as_str) {
        Some(points) if points.is_empty() => Ok("There are no further {pieces1}".to_owned()),
        Some(points) => Ok(format!(
            "Any further {{pieces1}} stand on {}",
            listed(points, "and then")
        )),
        None if value.as_str() == Some("hand") => {
            Ok("Any further {pieces1} are in hand, to be placed one a turn".to_owned())
        }
        None => Err(format!("{value} is neither a list of points nor \"hand\"")),
    }
}
