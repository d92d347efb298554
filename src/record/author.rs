//! The names at the head of a source.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// A body, or a person known by one name, has only a `family`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Author {
    pub family: String,
    pub given: Option<String>,
    /// Such as “Jr.”.
    pub suffix: Option<String>,
}

impl Author {
    pub fn whole(name: &str) -> Self {
        Self {
            family: name.to_owned(),
            ..Self::default()
        }
    }

    /// For formats in which a comma always ends a family name, so that a body's name can have none.
    pub fn parted_by_commas(&self) -> String {
        let family = self.family.replace(',', "");
        Self {
            family,
            ..self.clone()
        }
        .to_string()
    }
}

/// “Family, Given, Jr.”.
impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.family)?;
        (self.given.iter().chain(&self.suffix)).try_for_each(|part| write!(f, ", {part}"))
    }
}

/// A list of names as a source gives it.
#[derive(Default)]
pub struct Byline {
    pub authors: Vec<Author>,
    pub et_al: bool,
    pub edited: bool,
}

const PARTICLES: &str = "al bin da de del della den der di dos du el ibn la le ten ter van von";
const SUFFIXES: [&str; 5] = ["Jr", "Sr", "II", "III", "IV"];
/// With one of these, or with “of” or “for”, a name that has no initials is a body's.
const BODIES: &str = "Academy Association Committee Council Department for Institute Library Ministry Museum of Office \
    Society Survey Trust University";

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
        // “Ministry of Culture and Sport” is one name: a list of people has commas or initials.
        let has_initials = names.split([' ', ',']).any(is_initials);
        let opening = names.split(',').next().unwrap_or_default();
        let is_body =
            opening.contains(' ') && opening.split(' ').any(|word| is_among(BODIES, word));
        let authors = match names.contains(',') {
            false if !has_initials => vec![name(names)?],
            true if !has_initials && is_body => {
                is_name(names, 12).then(|| vec![Author::whole(without_full_stop(names))])?
            }
            _ => list(names)?,
        };
        (!authors.is_empty()).then_some(Self {
            authors,
            et_al,
            edited,
        })
    }

    /// Names that are known to be people's, such as editors'. They may also run “Anna Roe and Ben Doe”.
    pub fn people(text: &str) -> Option<Vec<Author>> {
        let are_people = |names: &Vec<Author>| names.iter().all(|own| own.given.is_some());
        let listed = Self::parse(text).filter(|own| !own.et_al);
        listed
            .map(|own| own.authors)
            .filter(are_people)
            .or_else(|| {
                let parts = AND.split(text).flat_map(|group| group.split(','));
                let names = parts.map(|part| name(part.trim()).map(given_first));
                let is_plain = !text.contains(|c: char| c.is_numeric() || ":()".contains(c));
                names
                    .collect::<Option<_>>()
                    .filter(are_people)
                    .filter(|_| is_plain)
            })
    }
}

fn list(names: &str) -> Option<Vec<Author>> {
    let mut authors: Vec<Author> = Vec::new();
    // Whether the first author's given name is spelt out, and so the others' may be.
    let mut is_spelt = false;
    for group in AND.split(names) {
        let parts = group.split(',').map(str::trim);
        for (index, part) in parts.filter(|part| !part.is_empty()).enumerate() {
            let is_first = authors.len() == 1;
            match authors.last_mut().filter(|_| index > 0) {
                Some(last) if SUFFIXES.contains(&part.trim_end_matches('.')) => {
                    let is_numeral = part.starts_with('I');
                    let bare = part.trim_end_matches('.');
                    last.suffix = Some(if is_numeral { bare } else { part }.to_owned());
                }
                Some(last) if last.given.is_none() && are_initials(part) => {
                    last.given = Some(without_full_stop(part).to_owned());
                }
                Some(last) if last.given.is_none() && is_first => {
                    // “Anna Roe, Ben Doe” and “Roe AB, Doe B” are two names, and in “Roe, A. Pits” the title has begun.
                    let may_be_two = full_words(&last.family) > 1
                        && (full_words(part) > 1 || !last.family.ends_with(char::is_lowercase));
                    is_spelt = is_spelt_out(part) && !may_be_two;
                    last.given = Some(is_spelt.then(|| without_full_stop(part).to_owned())?);
                }
                Some(last) if last.given.is_none() && is_spelt && full_words(&last.family) == 1 => {
                    last.given =
                        Some(is_spelt_out(part).then(|| without_full_stop(part).to_owned())?);
                }
                _ => authors.push(name(part)?),
            }
        }
    }
    if is_spelt {
        authors = authors.into_iter().map(given_first).collect();
    }
    (!is_spelt || authors.iter().all(|own| own.given.is_some())).then_some(authors)
}

/// Parts “Anna B. de Roe” before its last word and that word's particles.
fn given_first(author: Author) -> Author {
    let words: Vec<&str> = author.family.split(' ').collect();
    let particles = words.iter().rev().skip(1);
    let count = 1 + particles
        .take_while(|word| is_among(PARTICLES, word))
        .count();
    let (given, family) = words.split_at(words.len() - count);
    let is_name = |word: &&str| word.starts_with(char::is_uppercase);
    if author.given.is_some() || !(1..=3).contains(&given.len()) || !given.iter().all(is_name) {
        return author;
    }
    Author {
        family: family.join(" "),
        given: Some(given.join(" ")),
        suffix: author.suffix,
    }
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

fn full_words(name: &str) -> usize {
    let is_full = |word: &&str| !is_initials(word) && !is_among(PARTICLES, &word.to_lowercase());
    without_full_stop(name).split(' ').filter(is_full).count()
}

/// “H.J.R.”, “J.-P.” or “H”.
pub(super) fn is_initials(word: &str) -> bool {
    let mut letters = word
        .split(['.', '-'])
        .filter(|letter| !letter.is_empty())
        .peekable();
    letters.peek().is_some()
        && letters
            .all(|letter| letter.chars().count() == 1 && letter.starts_with(char::is_uppercase))
}

/// “A. J.”, “AJ” or “A. de”.
fn are_initials(part: &str) -> bool {
    let is_run = |word: &str| word.len() <= 3 && word.bytes().all(|own| own.is_ascii_uppercase());
    let is_short = |word| is_initials(word) || is_run(word) || is_among(PARTICLES, word);
    without_full_stop(part).split_whitespace().all(is_short)
}

fn is_spelt_out(part: &str) -> bool {
    !part.split(' ').next().is_some_and(is_initials) && is_name(part, 3)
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
    is_name(&family, if given.is_some() { 4 } else { 7 }).then_some(Author {
        family,
        given,
        suffix: None,
    })
}
