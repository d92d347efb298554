//! One facet's choices, each a link that adds it to the query or takes it away.

use std::cmp::Reverse;

use crate::archive::catalogue::{Choice, Facet, Query, Value, commonest_rules};
use crate::gazetteer::continent_of;

use super::Finder;

const SHOWN: usize = 6;
/// A facet with this many values or fewer is not worth shortening.
const WHOLE: usize = 10;
/// Even of a facet that is shown in full.
const MOST: usize = 500;

pub struct Panel<'a> {
    pub facet: Facet,
    pub options: Vec<Entry<'a>>,
    /// In the facet `rule`, each rule's title and values.
    pub groups: Vec<(&'a str, Vec<Entry<'a>>)>,
    /// How many values there are and where to see them all, if some are left out.
    pub more: Option<(usize, String)>,
    pub open: bool,
    pub is_expanded: bool,
}

pub struct Entry<'a> {
    /// `None` for “not recorded”.
    pub label: Option<&'a str>,
    pub count: usize,
    pub chosen: bool,
    /// Of the entry above it that is not.
    pub is_part: bool,
    pub address: String,
}

impl<'a> Panel<'a> {
    pub fn new(finder: &Finder<'a>, facet: Facet) -> Self {
        let (query, expanded) = (finder.query(), finder.expanded == Some(facet));
        let here = finder.address(query);
        let choice_of = |value: &Value| (facet, Choice::Value(value.key.clone()));
        let choices = query
            .choices
            .iter()
            .filter(|(own, _)| *own == facet)
            .count();
        let is_chosen = |value: &Value| choices > 0 && query.choices.contains(&choice_of(value));
        let entry = |choice: (Facet, Choice), label, count| {
            let chosen = query.choices.contains(&choice);
            let address = if chosen {
                let mut without = Query::clone(query);
                without.choices.remove(&choice);
                finder.address(&without)
            } else {
                with(&here, choice.1.parameter(facet))
            };
            Entry {
                label,
                count,
                chosen,
                is_part: false,
                address,
            }
        };
        let entries = |mut values: Vec<(&'a Value, usize)>| -> Vec<Entry<'a>> {
            let (whole, shown) = if expanded {
                (MOST, MOST)
            } else {
                (WHOLE, SHOWN)
            };
            if values.len() > whole {
                values.sort_by_cached_key(|&(value, count)| (!is_chosen(value), Reverse(count)));
                values.truncate(shown.max(choices));
            }
            let labelled = |(value, count): (&'a Value, usize)| {
                let label = match facet {
                    Facet::Rule => value.title_and_value().1,
                    _ => &value.label,
                };
                entry(choice_of(value), Some(label), count)
            };
            values.into_iter().map(labelled).collect()
        };

        let tally = finder.matches.tally(facet);
        let total = tally.values.len();
        let (mut options, mut groups) = (Vec::new(), Vec::new());
        if facet == Facet::Rule {
            for (rank, rule) in commonest_rules(tally.values).into_iter().enumerate() {
                if rank < WHOLE || expanded || rule.iter().any(|(own, _)| is_chosen(own)) {
                    groups.push((rule[0].0.title_and_value().0, entries(rule)));
                }
            }
        } else if facet == Facet::Area {
            // World regions show once their continent is in question, and choosing one narrows to it.
            let chosen = tally.values.iter().filter(|(own, _)| is_chosen(own));
            let open: Vec<_> = chosen.map(|(own, _)| continent_of(&own.key)).collect();
            for (value, count) in tally.values {
                let continent = continent_of(&value.key).unwrap_or_default();
                let mut own = entry(choice_of(value), Some(value.label.as_str()), count);
                own.is_part = continent != value.key;
                if own.is_part && !own.chosen {
                    let mut narrower = query.clone();
                    (narrower.choices).remove(&(facet, Choice::Value(continent.to_owned())));
                    narrower.choices.insert(choice_of(value));
                    own.address = finder.address(&narrower);
                }
                if !own.is_part || expanded || open.contains(&Some(continent)) {
                    options.push(own);
                }
            }
        } else {
            options = entries(tally.values);
        }
        let shown = options.len() + groups.iter().map(|(_, own)| own.len()).sum::<usize>();
        let missing = (facet, Choice::NotRecorded);
        if tally.not_recorded > 0 || query.choices.contains(&missing) {
            options.push(entry(missing, None, tally.not_recorded));
        }
        let all = || with(&query.at(finder.path), ("all", facet.name()));
        Self {
            facet,
            options,
            groups,
            more: (shown < total).then(|| (total, format!("{}#facet-{}", all(), facet.name()))),
            is_expanded: expanded,
            open: expanded || choices > 0 || facet <= Facet::Findings,
        }
    }

    /// Whether “Show all” would be true of so many values.
    pub fn can_show(&self, total: &usize) -> bool {
        *total <= MOST || self.facet == Facet::Rule
    }

    pub fn has_chosen(&self, entries: &[Entry]) -> bool {
        entries.iter().any(|entry| entry.chosen)
    }

    /// A family, a rule or a country is found by the program, which may have missed it.
    pub fn missing(&self) -> &'static str {
        match self.facet {
            Facet::Family | Facet::Rule | Facet::Area | Facet::Country | Facet::Province => {
                "none found"
            }
            _ => "not recorded",
        }
    }
}

/// An address with one more parameter.
pub fn with(address: &str, (name, value): (&str, &str)) -> String {
    let joiner = if address.contains('?') { "&" } else { "?" };
    let mut longer = String::with_capacity(address.len() + name.len() + 2 * value.len() + 2);
    longer.extend([address, joiner, name, "="]);
    longer.extend(form_urlencoded::byte_serialize(value.as_bytes()));
    longer
}
