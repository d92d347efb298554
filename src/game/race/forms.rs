//! Checks and says the values that no plain kind describes.

use super::route;
use crate::rule::{Form, Value, each, listed};

pub const FORMS: &[Form] = &[
    ("throw-values", value_words),
    ("lone-lot-values", lone_words),
    ("start", route::start_words),
    ("routes", route::words),
    ("other-routes", route::other_words),
];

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
