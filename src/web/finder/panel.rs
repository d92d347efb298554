//! One facet's choices, each a link that adds it to the query or takes it away.

use std::cmp::Reverse;

use crate::archive::catalogue::{Choice, Facet, Selection, Value};

const SHOWN: usize = 6;
/// A facet with this many values or fewer is not worth shortening.
const WHOLE: usize = 10;

pub struct Panel<'a> {
    pub facet: Facet,
    pub options: Vec<Entry<'a>>,
    /// How many values there are and where to see them all, if some are left out.
    pub more: Option<(usize, String)>,
    pub open: bool,
}

pub struct Entry<'a> {
    pub value: Option<&'a Value>,
    pub count: usize,
    pub chosen: bool,
    pub address: String,
}

impl<'a> Panel<'a> {
    pub fn new(selection: &'a Selection, facet: Facet, path: &str, expanded: bool) -> Self {
        let query = &selection.query;
        let here = query.at(path);
        let with = |(name, value): (&str, &str)| {
            let joiner = if here.contains('?') { "&" } else { "?" };
            let mut address = [&here, joiner, name, "="].concat();
            address.extend(form_urlencoded::byte_serialize(value.as_bytes()));
            address
        };
        let choices: Vec<&Choice> = query
            .choices
            .iter()
            .filter(|(own, _)| *own == facet)
            .map(|(_, choice)| choice)
            .collect();
        let choice_of = |value: Option<&Value>| {
            choices.iter().copied().find(|choice| match choice {
                Choice::Value(key) => value.is_some_and(|value| value.key == *key),
                Choice::NotRecorded => value.is_none(),
            })
        };
        let entry = |value: Option<&'a Value>, count| {
            let choice = choice_of(value);
            let address = match (choice, value) {
                (Some(choice), _) => {
                    let mut without = query.clone();
                    without.choices.remove(&(facet, choice.clone()));
                    without.at(path)
                }
                (None, Some(value)) => with((facet.name(), &value.key)),
                (None, None) => with(Choice::NotRecorded.parameter(facet)),
            };
            Entry {
                value,
                count,
                chosen: choice.is_some(),
                address,
            }
        };

        let mut tally = selection.tally(facet);
        let total = tally.values.len();
        let shorten = total > WHOLE && !expanded;
        if shorten {
            tally
                .values
                .sort_by_key(|&(value, count)| (choice_of(Some(value)).is_none(), Reverse(count)));
            tally.values.truncate(SHOWN.max(choices.len()));
        }
        let mut options: Vec<Entry> = tally
            .values
            .into_iter()
            .map(|(value, count)| entry(Some(value), count))
            .collect();
        options.extend((tally.not_recorded > 0).then(|| entry(None, tally.not_recorded)));
        Self {
            facet,
            options,
            more: shorten.then(|| {
                (
                    total,
                    format!("{}#facet-{}", with(("all", facet.name())), facet.name()),
                )
            }),
            open: expanded || !choices.is_empty() || facet <= Facet::Findings,
        }
    }
}
