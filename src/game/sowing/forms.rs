//! Checks and says the values that no plain kind describes.

use super::holes::MAX_HOLES;
use super::layout::MAX_SIDES;
use crate::rule::{Form, Value, each, listed};

pub const FORMS: &[Form] = &[
    ("counters", counter_words),
    ("track", track_words),
    ("owners", owner_words),
    ("filled-holes", filled_words),
    ("opening-moves", listed_move_words),
    ("first-captures", first_capture_words),
];

/// The largest count that a rule can name, so that a set of counts fits one word.
const MAX_COUNT: i64 = 60;

/// Lists of names, of which a single one needs no list around it. None of them is empty.
pub fn lists(value: &Value) -> Option<Vec<Vec<&str>>> {
    let names = |list| each(list, Value::as_str).filter(|names| !names.is_empty());
    let lists = each(value, names).or_else(|| Some(vec![names(value)?]))?;
    let is_short = |names: &Vec<&str>| names.len() <= MAX_HOLES + MAX_SIDES;
    (lists.len() <= MAX_SIDES && lists.iter().all(is_short)).then_some(lists)
}

fn each_players(lists: &[Vec<&str>]) -> String {
    let own = |(side, names): (u8, &Vec<&str>)| format!("{{side{side}}}, {}", names.join(" "));
    itertools::join((0..).zip(lists).map(own), "; ")
}

fn track_words(value: &Value) -> Result<String, String> {
    match lists(value).as_deref() {
        Some([]) => Ok("Counters go round the rows in the usual way".to_owned()),
        Some([only]) => Ok(format!("The track runs {}", only.join(" "))),
        Some(all) => Ok(format!("Each player has a track: {}", each_players(all))),
        None => Err(r#"a track is a list such as ["a1", "b1", "store", "b2", "a2"], or one such list for each player"#.to_owned()),
    }
}

fn owner_words(value: &Value) -> Result<String, String> {
    match lists(value).as_deref() {
        Some([]) => Ok("The holes are divided equally".to_owned()),
        Some(all @ [_, _, ..]) => Ok(format!("The players' holes are: {}", each_players(all))),
        _ => Err(
            r#"give a list of holes for each player, such as [["a1", "b1"], ["b2", "a2"]]"#
                .to_owned(),
        ),
    }
}

fn first_capture_words(value: &Value) -> Result<String, String> {
    let counts = each(value, |item| {
        item.as_integer()
            .filter(|count| (1..=MAX_COUNT).contains(count))
    });
    match counts.as_deref() {
        Some([]) => Ok("The first capture is like any other".to_owned()),
        Some([only]) => Ok(format!("The first capture must be of {only}")),
        Some(counts) if counts.len() <= 8 => Ok(format!(
            "The first captures must be of {}",
            listed(counts, "and then")
        )),
        _ => Err(format!(
            "the first captures are a list of at most 8 counts from 1 to {MAX_COUNT}, such as [3, 1]"
        )),
    }
}

fn counter_words(value: &Value) -> Result<String, String> {
    let count = |value: &Value| u8::try_from(value.as_integer()?).ok();
    match (count(value), each(value, count)) {
        (Some(0), _) => Ok("The holes start empty".to_owned()),
        (Some(count), _) => Ok(format!("{count} to a hole")),
        (_, Some(pattern)) if pattern.iter().any(|&count| count > 0) => Ok(format!("Holes of {} in turn, from each player's left", listed(pattern, "and"))),
        _ => Err("counters are a number from 0 to 255, or a list such as [0, 3, 3] that is not all zeros".to_owned()),
    }
}

fn filled_words(value: &Value) -> Result<String, String> {
    match (value.as_str(), value.as_integer()) {
        (Some("all"), _) => Ok("Every hole is filled".to_owned()),
        (_, Some(holes @ 1..=48)) => Ok(format!(
            "Each player fills {holes} of their holes, anticlockwise from the left of the nearest row"
        )),
        _ => Err("the filled holes are \"all\", or a number from 1 to 48".to_owned()),
    }
}

fn listed_move_words(value: &Value) -> Result<String, String> {
    let words = |opening| match each(opening, Value::as_str)?.as_slice() {
        [from, into @ ..] if (1..=48).contains(&into.len()) => {
            Some(format!("{from} into {}", listed(into, "and")))
        }
        _ => None,
    };
    match each(value, words) {
        Some(openings) if openings.is_empty() => Ok("No openings are listed".to_owned()),
        Some(openings) if openings.len() <= 24 => Ok(format!("The opening is one of these: {}", openings.join("; "))),
        _ => Err("list at most 24 openings, each as the hole to lift and the holes to sow: [[\"c1\", \"e2\", \"d2\"]]".to_owned()),
    }
}
