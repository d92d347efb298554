//! Checks and says the values that no plain kind describes.

use itertools::Itertools;

use crate::game::track::{by_side, in_words};
use crate::rule::{Form, Value, each, listed};

pub const FORMS: &[Form] = &[
    ("throw-values", value_words),
    ("lone-lot-values", lone_words),
    ("start", start_words),
    ("routes", route_words),
    ("other-routes", other_words),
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

fn route_words(value: &Value) -> Result<String, String> {
    if value.as_str() == Some("winding") {
        return Ok("From opposite edges, along each row in turn".to_owned());
    }
    let routes = by_side(value).filter(|routes| routes.iter().all(|turns| turns.len() > 1)).ok_or(
        "routes are \"winding\", or one list of two or more squares for each side, such as [[\"a1\", \"h1\"], [\"a2\", \"h2\"]]",
    )?;
    Ok(in_words(&routes))
}

fn other_words(value: &Value) -> Result<String, String> {
    let sets = value
        .as_array()
        .filter(|sets| sets.iter().all(Value::is_array));
    let sets = sets.ok_or(
        "write a list, each item of which gives one more route for each side, as `routes` does",
    )?;
    let each = (2..)
        .zip(sets)
        .map(|(number, set)| Ok(format!("Route {number}: b{}", &route_words(set)?[1..])));
    let all: Vec<String> = each.collect::<Result<_, String>>()?;
    Ok(if all.is_empty() {
        "Each side has one route".to_owned()
    } else {
        all.join(". ")
    })
}

fn start_words(value: &Value) -> Result<String, String> {
    match (value.as_str(), by_side(value)) {
        (Some("hand"), _) => Ok("The pieces start off the board".to_owned()),
        (Some("home-row-ends"), _) => Ok("Half of a player's pieces start at each end of the nearest row".to_owned()),
        (_, Some(sides)) => Ok(format!("On {}", sides.iter().map(|squares| listed(squares, "and")).join("; on "))),
        _ => Err("write \"hand\", \"home-row-ends\", or one list of squares for each side, such as [[\"a1\", \"b1\"], [\"h1\", \"g1\"]]".to_owned()),
    }
}
