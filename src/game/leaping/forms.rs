//! Checks and says the values that no plain kind describes.

use super::setup::Layout;
use crate::rule::{Form, Value, each, listed};

pub const FORMS: &[Form] = &[
    ("start", |value| Ok(Layout::read(value)?.words())),
    ("extra-start", extra_words),
    ("capture-win", win_words),
];

/// How few pieces a side has left when it loses.
pub fn losing_count(value: &Value) -> Option<u8> {
    match value.as_table() {
        Some(table) if table.len() == 1 => u8::try_from(table.get("leaving")?.as_integer()?)
            .ok()
            .filter(|&left| left > 0),
        _ => (value.as_str() == Some("all")).then_some(0),
    }
}

fn win_words(value: &Value) -> Result<String, String> {
    match losing_count(value) {
        Some(0) => Ok("By capturing all the enemy's pieces".to_owned()),
        Some(left) => Ok(format!("By reducing the enemy's pieces to {left}")),
        None => Err(format!(
            "{value} is neither \"all\" nor a value such as {{ leaving = 1 }}"
        )),
    }
}

fn extra_words(value: &Value) -> Result<String, String> {
    let points =
        each(value, Value::as_str).ok_or_else(|| format!("{value} is not a list of points"))?;
    Ok(match listed(points, "and then").as_str() {
        "" => "There are no further pieces".to_owned(),
        points => format!("Any further pieces stand on {points}, and opposite for the other side"),
    })
}
