//! The names at the head of a source.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// A body, or a person known by one name, has only a `family`.
#[derive(Clone, Debug, PartialEq)]
pub struct Author {
    pub family: String,
    pub given: Option<String>,
}

/// “Family, Given”.
impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.family)?;
        self.given
            .iter()
            .try_for_each(|given| write!(f, ", {given}"))
    }
}

/// A list of names as a source gives it.
#[derive(Default)]
pub struct Byline {
    pub authors: Vec<Author>,
    pub et_al: bool,
    pub edited: bool,
}

static ET_AL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i),? et\.? al\b\.?"));
static ROLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i),? (?:\((eds?|trans)\.?\)|(eds?|trans)\.?$)"));
static AND: LazyLock<Regex> = LazyLock::new(|| pattern(r",? (?:[Aa]nd|&) |; "));

impl Byline {
    /// Reads “Family, I., I. Family and I. Family”. Text that may be anything else gives nothing.
    pub fn parse(text: &str) -> Option<Self> {
        let names = ET_AL.replace(text, "");
        let et_al = names.len() < text.len();
        let edited = ROLE
            .find(&names)
            .is_some_and(|role| role.as_str().to_lowercase().contains("ed"));
        let names = ROLE.replace(&names, "");
        let names = names.trim_end_matches([',', ' ']);
        if names.contains(|c: char| c.is_numeric() || "\"“”:()/<>".contains(c)) {
            return None;
        }
        let mut authors: Vec<Author> = Vec::new();
        // “Ministry of Culture and Sport” is one name: a list of people has commas or initials.
        if !names.contains(',') && !names.split(' ').any(is_initials) {
            authors.push(name(names)?);
        } else {
            for group in AND.split(names) {
                for (index, part) in group
                    .split(',')
                    .map(str::trim)
                    .filter(|part| !part.is_empty())
                    .enumerate()
                {
                    let follows_first_family = index == 1 && authors.len() == 1;
                    let first_lacks_given =
                        authors.first().is_some_and(|first| first.given.is_none());
                    match authors.last_mut() {
                        Some(last)
                            if last.given.is_none() && is_given(part, follows_first_family) =>
                        {
                            last.given = Some(without_full_stop(part).to_owned());
                        }
                        // In “Family, I. Pit Games 1911” the title has begun, and looks like a second name.
                        _ if follows_first_family && first_lacks_given => return None,
                        _ => authors.push(name(part)?),
                    }
                }
            }
        }
        (!authors.is_empty()).then_some(Self {
            authors,
            et_al,
            edited,
        })
    }
}

/// “H.J.R.”, “J.-P.” or “H”.
fn is_initials(word: &str) -> bool {
    let mut letters = word
        .split(['.', '-'])
        .filter(|letter| !letter.is_empty())
        .peekable();
    letters.peek().is_some()
        && letters
            .all(|letter| letter.chars().count() == 1 && letter.starts_with(char::is_uppercase))
}

fn is_given(part: &str, follows_first_family: bool) -> bool {
    let spelt_out = follows_first_family
        && !part.split(' ').next().is_some_and(is_initials)
        && is_name(part, 3);
    spelt_out
        || part
            .split_whitespace()
            .all(|word| is_initials(word) || ["de", "van", "von"].contains(&word))
}

/// Few words, and no sentence ends among them.
fn is_name(text: &str, most_words: usize) -> bool {
    let words: Vec<&str> = without_full_stop(text).split(' ').collect();
    words.len() <= most_words
        && text.contains(char::is_alphabetic)
        && words
            .iter()
            .all(|word| !word.contains('.') || is_initials(word))
}

fn without_full_stop(text: &str) -> &str {
    let text = text.trim_end_matches(' ');
    if text.rsplit(' ').next().is_some_and(is_initials) && !text.ends_with("..") {
        text
    } else {
        text.trim_end_matches('.')
    }
}

fn name(part: &str) -> Option<Author> {
    let part = without_full_stop(part);
    // “Family. I.” is a common slip for “Family, I.”.
    let words: Vec<&str> = part.split(' ').collect();
    let leading = words.iter().take_while(|word| is_initials(word)).count();
    let trailing = words
        .iter()
        .rev()
        .take_while(|word| is_initials(word))
        .count();
    let (given, family) = match leading {
        0 => words
            .split_at_checked(words.len() - trailing)
            .map(|(family, given)| (given, family))?,
        _ => words.split_at_checked(leading)?,
    };
    let family = family.join(" ").trim_end_matches('.').to_owned();
    let given = (!given.is_empty()).then(|| given.join(" "));
    is_name(&family, if given.is_some() { 4 } else { 7 }).then_some(Author { family, given })
}
