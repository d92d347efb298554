//! The authors and the year with which a reference begins.

use std::sync::LazyLock;

use regex::Regex;

use super::{Citation, year};
use crate::record::author::{Byline, is_initials};
use crate::record::pattern;

/// A longer list of names is not looked for, where no year marks its end.
const LONGEST_BYLINE: usize = 300;

static YEAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"[ .,]\(?(?:(?<first>1[0-9]{3}|20[0-9]{2})(?:[–/-](?<last>[0-9]{4}|[0-9]{2}))?(?<letter>[a-z])?|n\.d)(?:\)[.,:]?|[.,:]|$| \(?)",
    )
});
static UNDATED_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[^.,]{2,30},(?: ?-?\p{Lu}\.)+|^\p{Lu}\p{Ll}+\. "));
/// Words that open the description of a thing, and look like the one name of an ancient author.
const NO_NAMES: &str = "Anon Anonymous Cat Catalogue Cf Cod Codex Dr Fieldnotes Fieldwork Fig Ibid Inscription \
    Interview Inv Letter Manuscript Mr Mrs Ms Mss No Online Pap Papyrus Pers Photo Photograph Pl Prof Rev See St Tablet \
    Unknown Unpublished Vol Website";

/// The authors and the year, and the text after them.
pub fn read(text: &str) -> (Citation, &str) {
    dated(text).or_else(|| undated(text)).unwrap_or_default()
}

fn by(byline: Byline) -> Citation {
    Citation {
        authors: byline.authors,
        et_al: byline.et_al,
        edited: byline.edited,
        ..Citation::default()
    }
}

fn dated(text: &str) -> Option<(Citation, &str)> {
    let found = YEAR.captures(text)?;
    let whole = found.get_match();
    // A year with no stop after it may be part of a title, unless one comes before it.
    if whole.as_str().ends_with(' ') && !text[..whole.start()].ends_with('.') {
        return None;
    }
    let names = text[..=whole.start()].trim_end();
    let mut rest = text[whole.end()..].trim();
    // “Pit Games, London, 1950.”
    if rest.is_empty() && names.matches(',').count() > 1 && !names.contains('.') {
        return None;
    }
    let mut head = by(Byline::parse(names)?);
    head.year = year(&found, "first");
    let last_year = year(&found, "last").zip(head.year);
    head.last_year = last_year
        .map(|(last, first)| last + if last < 100 { first / 100 * 100 } else { 0 })
        .filter(|&last| Some(last) > head.year);
    head.suffix = (found.name("letter")).and_then(|letter| letter.as_str().chars().next());

    // Brackets beside the year hold a role, a day, or the year of the first edition.
    let is_open = whole.as_str().matches('(').count() > whole.as_str().matches(')').count();
    if is_open || rest.starts_with(['(', '[']) {
        match rest.split_once([')', ']']) {
            Some((role, after)) if is_open || after.starts_with(['.', ',', ':']) => {
                let role = role.trim_matches(['(', '.']).to_lowercase();
                head.edited |= role == "ed" || role == "eds";
                rest = after.trim_start_matches(['.', ',', ':', ' ']);
            }
            _ => {}
        }
    }
    Some((head, rest))
}

fn undated(text: &str) -> Option<(Citation, &str)> {
    let name = UNDATED_NAME.find(text)?;
    let rest = text[name.end()..].trim();
    let word = name.as_str().trim_end_matches(['.', ' ']);
    if goes_on(rest) || NO_NAMES.split_whitespace().any(|other| other == word) {
        return None;
    }
    Some((by(Byline::parse(name.as_str())?), rest))
}

/// The names in “Roe, Anna. Pits. Leeds: Hill, 1950.”, and the text after them.
pub fn before_title(text: &str) -> Option<(Citation, &str)> {
    let stops = text.match_indices(". ").map(|(at, _)| at + 1);
    stops
        .take_while(|&end| end < LONGEST_BYLINE)
        .find_map(|end| {
            let rest = text[end..].trim();
            let next = rest.split(' ').next().unwrap_or_default();
            if goes_on(rest) || (is_initials(next) && next.contains('.')) {
                return None;
            }
            let byline = Byline::parse(&text[..end])?;
            let is_person = byline.authors.first()?.given.is_some();
            is_person.then(|| (by(byline), rest))
        })
}

/// Whether more names follow.
fn goes_on(rest: &str) -> bool {
    let rest = rest.to_lowercase();
    let joints = [",", "&", ";", "and ", "et al", "(ed", "ed.", "eds."];
    joints.iter().any(|joint| rest.starts_with(joint))
}
