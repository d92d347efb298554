//! A source's text taken apart, as far as that is safe. What is in doubt stays `None`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::author::Byline;
use super::{Author, pattern};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Work {
    Article,
    Book,
    Chapter,
    Thesis,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Citation {
    pub authors: Vec<Author>,
    /// The list of authors ends in “et al.”.
    pub et_al: bool,
    /// The authors are marked as editors.
    pub edited: bool,
    pub year: Option<i32>,
    /// The end of a span such as 1846–1850.
    pub last_year: Option<i32>,
    /// The `a` of 1926a.
    pub suffix: Option<char>,
    pub work: Work,
    pub title: Option<String>,
    /// The journal or the edited book.
    pub container: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
    pub place: Option<String>,
    pub publisher: Option<String>,
}

static YEAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"[ .,]\(?(?:(1[0-9]{3}|20[0-9]{2})(?:[–/-]([0-9]{4}|[0-9]{2}))?([a-z])?|n\.d)(?:\)[.,:]?|[.,:]|$| \(?)",
    )
});
static UNDATED_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[^.,]{2,30},(?: ?-?\p{Lu}\.)+|^\p{Lu}\p{Ll}+\. "));
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^['"‘“](.+?)(?:[.,]['"’”]|([?!])['"’”]\.?|['"’”][.,]) ?(.*)$"#));
/// Tried first, so that single marks inside a title do not end it.
static DOUBLY_QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^["“](.+?)(?:[.,]["”]|([?!])["”]\.?|["”][.,]) ?(.*)$"#));
static SENTENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([^.]*[^. ]{4})\. (.+)$"));
static JOURNAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^([^.0-9]+?)[.,]? ([0-9]+(?:[–-][0-9]+)?) ?(?:\(([^()]+)\))?[:,] ?([0-9]+(?: ?[–-] ?[0-9]+)?)\.?$",
    )
});
static EDITED_BOOK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^In .*?(?:\(eds?\.?\)|\beds?\.)[.,]* (.+)$"));
static LAST_PAGES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[.,] ?(?:pp?\. ?)?([0-9]+ ?[–-] ?[0-9]+)\.?$"));
static IMPRINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(.*[^. ]{2})\. (\p{Lu}[^.:0-9]{1,25}): ((?:[^.:0-9]|\b\pL\.)+?(?:\b(?:Co|Ltd|Inc|\p{Lu})\.)?)\.?$",
    )
});
static SERIES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\. [^.]{12,} [0-9]{1,3}(?:[.:][0-9]+)?\. [^.:]+:"));
static THESIS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(.+?)\. (?:Unpublished )?(?i:ph\.? ?d|m\.?a)\.? (?i:thesis|dissertation)[.,] (.+?)\.?$",
    )
});

impl Citation {
    pub fn parse(text: &str) -> Self {
        let (mut citation, rest) = Self::head(text);
        // Without a year it is not clear where the names end and the title begins.
        if citation.year.is_some() || rest.starts_with(['\'', '"', '‘', '“']) {
            citation.read_work(rest);
        }
        citation
    }

    /// “Murray 1951”, “Ellis and Buchanan 1966” or “Crist et al. 2016a”, if the authors can be told.
    pub fn short(text: &str) -> Option<String> {
        let (citation, _) = Self::head(text);
        let mut short = match citation.authors.as_slice() {
            [] => return None,
            [only] if !citation.et_al => only.family.clone(),
            [first, second] if !citation.et_al => format!("{} and {}", first.family, second.family),
            [first, ..] => format!("{} et al.", first.family),
        };
        short.extend(citation.year.map(|year| format!(" {year}")));
        short.extend(citation.last_year.map(|year| format!("–{year}")));
        short.extend(citation.suffix);
        Some(short)
    }

    /// The authors and the year, and the text after them.
    fn head(text: &str) -> (Self, &str) {
        let by = |Byline {
                      authors,
                      et_al,
                      edited,
                  }| Self {
            authors,
            et_al,
            edited,
            ..Self::default()
        };
        if let Some(found) = YEAR.captures(text)
            && let whole = found.get_match()
            // A year with no stop after it may be part of a title, unless one comes before it.
            && (!whole.as_str().ends_with(' ') || text[..whole.start()].ends_with('.'))
            && let Some(byline) = Byline::parse(text[..=whole.start()].trim_end())
        {
            let number = |group| {
                found
                    .get(group)
                    .and_then(|digits| digits.as_str().parse::<i32>().ok())
            };
            let year = number(1);
            let last_year = number(2).zip(year).map(|(last, year)| {
                if last < 100 {
                    year / 100 * 100 + last
                } else {
                    last
                }
            });
            let suffix = found
                .get(3)
                .and_then(|letter| letter.as_str().chars().next());
            // What follows in brackets is a role or an earlier date, and hides where the title begins.
            let rest = if whole.as_str().ends_with('(') {
                ""
            } else {
                text[whole.end()..].trim()
            };
            return (
                Self {
                    year,
                    last_year: last_year.filter(|&last| Some(last) > year),
                    suffix,
                    ..by(byline)
                },
                rest,
            );
        }
        let name = UNDATED_NAME
            .find(text)
            .filter(|name| !text[name.end()..].trim_start().starts_with([',', '&']));
        let name = name.filter(|name| !text[name.end()..].to_lowercase().starts_with(" and "));
        let head = name
            .and_then(|name| Some((by(Byline::parse(name.as_str())?), text[name.end()..].trim())));
        head.unwrap_or_default()
    }

    fn read_work(&mut self, rest: &str) {
        if let Some(quoted) = DOUBLY_QUOTED
            .captures(rest)
            .or_else(|| QUOTED.captures(rest))
        {
            self.title = group(&quoted, 1)
                .map(|title| title + quoted.get(2).map_or("", |mark| mark.as_str()));
            self.read_container(&quoted[3]);
        } else if rest.starts_with(['\'', '"', '‘', '“']) {
            // An unclosed title has no known end.
        } else if let Some(thesis) = THESIS.captures(rest) {
            (self.work, self.title, self.publisher) =
                (Work::Thesis, group(&thesis, 1), group(&thesis, 2));
        } else if let Some(sentence) = SENTENCE.captures(rest)
            && self.read_container(&sentence[2])
        {
            self.title = group(&sentence, 1);
        } else if !rest.contains(". In ")
            && !SERIES.is_match(rest)
            && let Some(title) = self.read_imprint(rest)
        {
            (self.work, self.title) = (Work::Book, Some(title));
        }
    }

    fn read_container(&mut self, text: &str) -> bool {
        if let Some(book) = EDITED_BOOK.captures(text) {
            self.work = Work::Chapter;
            self.pages = LAST_PAGES
                .captures(&book[1])
                .and_then(|pages| group(&pages, 1));
            self.container = self.read_imprint(&LAST_PAGES.replace(&book[1], ""));
        } else if !text.starts_with("In ")
            && let Some(journal) = JOURNAL.captures(text)
        {
            self.work = Work::Article;
            [self.container, self.volume, self.issue, self.pages] =
                [1, 2, 3, 4].map(|index| group(&journal, index));
        }
        self.work != Work::Unknown
    }

    /// Reads “Title. Place: Publisher.” and gives the title.
    fn read_imprint(&mut self, text: &str) -> Option<String> {
        let imprint = IMPRINT
            .captures(text)
            .filter(|imprint| !imprint[2].starts_with("Vol"))?;
        (self.place, self.publisher) = (group(&imprint, 2), group(&imprint, 3));
        group(&imprint, 1)
    }
}

fn group(found: &Captures, index: usize) -> Option<String> {
    found.get(index).map(|text| text.as_str().trim().to_owned())
}
