//! Fields that hold terms from a vocabulary. Terms that are not listed are kept as they are.

use itertools::Itertools;

use super::{Field, one_line};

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

/// Semicolons and line breaks part terms. Commas do where there are neither, and between listed terms.
pub fn split_terms(field: &Field, text: &str) -> Vec<String> {
    const STRONG: [char; 3] = [';', '\n', '\r'];
    let only_commas = !text.trim().contains(STRONG);
    let mut terms = Vec::new();
    for part in text.split(STRONG) {
        if only_commas
            || part
                .split([',', '|'])
                .all(|piece| listed(field, piece).is_some())
        {
            let separators: &[char] = if vocabulary(field).is_empty() {
                &[',']
            } else {
                &[',', '|']
            };
            terms.extend(part.split(separators).map(|piece| term(field, piece)));
        } else {
            terms.push(term(field, part));
        }
    }
    terms
        .into_iter()
        .filter(|term| !term.is_empty())
        .unique()
        .collect()
}

/// Terms as one text, from which they can be told apart again.
pub fn join_terms(terms: &[String]) -> String {
    match terms {
        _ if !terms.iter().any(|term| term.contains([',', '|'])) => terms.join(", "),
        [only] => format!("{only};"),
        _ => terms.join("; "),
    }
}
