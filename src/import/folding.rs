//! Messages that say the same of many places, as one line.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Message, Severity};

/// Fewer than this are no flood.
const FOLDED_FROM: usize = 3;
/// So many of the others are given with their places, and so many in all are named.
const PLACED: usize = 3;
const NAMED: usize = 40;

/// A message without its values and numbers.
pub type Kind = (Severity, String);

pub fn kind(severity: Severity, text: &str) -> Kind {
    let mut depth = 0_usize;
    let is_wording = |&letter: &char| {
        match letter {
            '“' => depth += 1,
            '”' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !letter.is_ascii_digit()
    };
    (severity, text.chars().filter(is_wording).collect())
}

/// One message of each kind, errors first. `unlisted` counts those of each kind that were not kept.
pub fn fold(messages: &[Message], unlisted: &HashMap<Kind, usize>) -> Vec<Message> {
    let mut groups = messages
        .iter()
        .enumerate()
        .into_group_map_by(|(_, own)| kind(own.severity, &own.text))
        .into_iter()
        .collect_vec();
    let mut folded = Vec::new();
    for (kind, group) in &mut groups {
        let total = group.len() + unlisted.get(kind).unwrap_or(&0);
        if total < FOLDED_FROM {
            folded.extend(group.iter().map(|&(at, own)| (at, own.clone())));
        } else if let [(at, first), others @ ..] = group.as_slice() {
            let others = others.iter().map(|(_, own)| *own).collect_vec();
            let text = format!("{} {}", first.text, summary(first, &others, total));
            folded.push((
                *at,
                Message {
                    text,
                    ..(*first).clone()
                },
            ));
        }
    }
    folded.sort_by_key(|(at, own)| (own.severity != Severity::Error, *at));
    folded.into_iter().map(|(_, own)| own).collect()
}

fn summary(first: &Message, others: &[&Message], total: usize) -> String {
    let placed = |own: &Message| {
        let file = (own.file != first.file || own.place.is_empty()).then_some(own.file.as_str());
        let place = own
            .place
            .split(", column ")
            .next()
            .filter(|place| !place.is_empty());
        let place = file.into_iter().chain(place).join(", ");
        record(own).map_or_else(|| place.clone(), |id| format!("{id} ({place})"))
    };
    let named = others
        .iter()
        .take(NAMED)
        .enumerate()
        .map_while(|(index, own)| match record(own) {
            _ if index < PLACED => Some(placed(own)),
            id => id.map(str::to_owned),
        });
    let named = named.collect_vec();
    let rest = match total - 1 - named.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    format!(
        "This comes {total} times. The others: {}{rest}.",
        named.iter().unique().join("; ")
    )
}

/// The id of the record that a message is about.
fn record(message: &Message) -> Option<&str> {
    let openings = ["In “", "The record “", "The id “"];
    let rest = openings
        .iter()
        .find_map(|opening| message.text.strip_prefix(opening))?;
    Some(rest.split_once('”')?.0)
}
