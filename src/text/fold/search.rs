//! What someone typed in the search box.

use itertools::Itertools;

use super::plural::other_numbers;
use super::{Phrase, without_apostrophes};

const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const MINUS: [char; 3] = ['-', '−', '–'];

#[derive(Debug, Default, PartialEq)]
pub struct Search {
    /// A record must have some phrase of each of these.
    pub wanted: Vec<Vec<Phrase>>,
    /// And none of these.
    pub unwanted: Vec<Phrase>,
}

struct Term<'a> {
    text: &'a str,
    is_quoted: bool,
    is_unwanted: bool,
    star_follows: bool,
}

impl Search {
    /// `OR` joins the terms beside it, and a minus sign rules one out. One that is repeated counts once.
    pub fn parse(typed: &str) -> Self {
        let (mut search, mut widens) = (Self::default(), false);
        let terms = terms(typed);
        for term in &terms {
            if term.text == "OR" && !term.is_quoted && !term.is_unwanted && terms.len() > 1 {
                widens = true;
                continue;
            }
            let forms = term.forms();
            match search.wanted.last_mut() {
                _ if forms.is_empty() => continue,
                _ if term.is_unwanted => search.unwanted.extend(forms),
                Some(last) if widens => last.extend(forms),
                _ => search.wanted.push(forms),
            }
            widens = false;
        }
        let once = |all: Vec<Phrase>| all.into_iter().unique().collect_vec();
        Self {
            wanted: search.wanted.into_iter().map(once).unique().collect(),
            unwanted: once(search.unwanted),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.unwanted.is_empty()
    }
}

fn terms(typed: &str) -> Vec<Term<'_>> {
    let parts = typed.split(QUOTES).collect_vec();
    let mut terms = Vec::new();
    for (index, &part) in parts.iter().enumerate() {
        if index % 2 == 0 {
            terms.extend(part.split_whitespace().map(|text| Term {
                text,
                is_quoted: false,
                is_unwanted: text.starts_with(MINUS),
                star_follows: false,
            }));
        } else {
            let before = parts[index - 1].strip_suffix(MINUS);
            terms.push(Term {
                text: part,
                is_quoted: true,
                is_unwanted: before
                    .is_some_and(|rest| rest.is_empty() || rest.ends_with(char::is_whitespace)),
                star_follows: parts
                    .get(index + 1)
                    .is_some_and(|next| next.starts_with('*')),
            });
        }
    }
    terms
}

impl Term<'_> {
    /// As typed, with and without apostrophes, and unless it is quoted, in the singular and the plural.
    fn forms(&self) -> Vec<Phrase> {
        let Some(typed) = Phrase::new(self.text, self.star_follows) else {
            return Vec::new();
        };
        let bare = without_apostrophes(self.text);
        let mut forms = Vec::from_iter(bare.and_then(|own| Phrase::new(&own, self.star_follows)));
        let with = |at: usize, words: Vec<String>| {
            let mut form = typed.clone();
            form.words.splice(at..=at, words);
            form
        };
        let last = typed.words.len() - 1;
        for (at, word) in typed.words.iter().enumerate() {
            // A text has “men's” as two words.
            let owner = word.strip_suffix('s').filter(|owner| owner.len() > 1);
            if let Some(owner) = owner.filter(|_| at < last || !typed.prefix) {
                forms.push(with(at, vec![owner.to_owned(), "s".to_owned()]));
            }
        }
        if !self.is_quoted && !typed.prefix {
            let others = other_numbers(&typed.words[last]);
            forms.extend(others.into_iter().map(|word| with(last, vec![word])));
        }
        forms.insert(0, typed);
        forms
    }
}
