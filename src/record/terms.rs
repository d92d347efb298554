//! Fields that hold terms from a vocabulary. Terms that are not listed are kept as they are.

use itertools::Itertools;

use super::{Field, composed, one_line};

/// The terms that the Ludii Games Database uses in a field.
#[rustfmt::skip]
pub fn vocabulary(field: &Field) -> &'static [&'static str] {
    match field {
        Field::Type => &[
            "Rules text", "Contemporary rule description", "Historical rule description", "Artistic depiction",
            "Artifact", "Contemporary text", "Historical text", "Archaeological context", "Ethnography",
        ],
        Field::Ages => &["All", "Child", "Adolescent", "Adult", "Elder"],
        Field::Genders => &["All", "Female", "Male", "Other"],
        Field::SocialStatus => &[
            "All", "Non-Elite", "Elite", "Royalty", "Nobility", "Clergy", "Merchant", "Craftsperson", "Military",
            "Undifferentiated",
        ],
        Field::Spaces => &[
            "All", "Inside", "Outside", "Public", "Private", "Ritual", "Monumental", "Household", "Communal",
            "Administrative", "Military", "Transitional",
        ],
        _ => &[],
    }
}

fn listed(field: &Field, term: &str) -> Option<&'static str> {
    vocabulary(field)
        .iter()
        .copied()
        .find(|known| known.eq_ignore_ascii_case(term.trim().trim_end_matches('.')))
}

/// A listed term takes its usual capitals, so that `adult` and `Adult` are counted together.
pub fn term(field: &Field, text: &str) -> String {
    let text = one_line(text);
    listed(field, &text).map_or(text, str::to_owned)
}

/// Semicolons, bars and line breaks part terms. Commas do where there are none of these, and so do commas,
/// slashes and “and” between listed terms.
pub fn split_terms(field: &Field, text: &str) -> Vec<String> {
    let separators: &[char] = if text.trim().contains([';', '|', '\n', '\r']) {
        &[';', '\n', '\r']
    } else {
        &[',']
    };
    text.split(separators)
        .flat_map(|part| between_bars(field, part))
        .flat_map(|part| listed_terms(field, &one_line(part)))
        .filter(|term| !term.is_empty())
        .unique_by(|term| composed(term).into_owned())
        .collect()
}

/// Bars that open a name stand for a click, as in the Nama game ||Hus.
fn between_bars<'a>(field: &Field, text: &'a str) -> Vec<&'a str> {
    let name = text.trim().trim_start_matches('|');
    if *field == Field::GameAliases && name.starts_with(char::is_alphabetic) && !name.contains('|')
    {
        vec![text]
    } else {
        text.split('|').collect()
    }
}

/// The listed terms that a text joins, or else the text as one term.
fn listed_terms(field: &Field, text: &str) -> Vec<String> {
    let pieces = text
        .split([',', '/', '&'])
        .flat_map(|piece| piece.split(" and "));
    let terms = pieces.map(|piece| listed(field, piece).map(str::to_owned));
    terms
        .collect::<Option<_>>()
        .unwrap_or_else(|| vec![text.to_owned()])
}

/// Terms as one text, from which they can be told apart again.
pub fn join_terms(terms: &[String]) -> String {
    match terms {
        _ if !terms.iter().any(|term| term.contains([',', '|'])) => terms.join(", "),
        [only] => format!("{only};"),
        _ => terms.join("; "),
    }
}
