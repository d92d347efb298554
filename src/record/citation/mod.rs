//! A source's text taken apart, as far as that is safe. What is in doubt stays `None`.

mod book;
mod head;
mod sentence;
mod work;

use regex::Captures;

use super::Author;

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
    /// All that follows the authors and the year, if no title can be told in it.
    pub unparsed: Option<String>,
    /// The journal or the edited book. In a work of unknown kind, whatever follows the title.
    pub container: Option<String>,
    /// Of a chapter's book.
    pub editors: Vec<Author>,
    pub translators: Vec<Author>,
    /// Its name, and the book's number in it.
    pub series: Option<(String, String)>,
    pub edition: Option<u8>,
    /// Such as “PhD thesis”.
    pub degree: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
    pub place: Option<String>,
    pub publisher: Option<String>,
    pub doi: Option<String>,
    pub url: Option<String>,
}

impl Citation {
    pub fn parse(text: &str) -> Self {
        let (text, doi, url) = work::without_links(text);
        let (head, rest) = head::read(text);
        let whole = match head.year {
            Some(_) => None,
            None => head::before_title(text).and_then(|(head, rest)| {
                let work = work::read(rest).filter(|work| work.year.is_some())?;
                Some(head.of(work))
            }),
        };
        let whole = whole.unwrap_or_else(|| {
            let work = Some(rest).filter(|_| !head.authors.is_empty());
            let unparsed = Self {
                unparsed: work.and_then(sentence::words),
                ..Self::default()
            };
            head.of(work.and_then(work::read).unwrap_or(unparsed))
        });
        Self { doi, url, ..whole }
    }

    /// At least its authors and its year, which is mostly much less work.
    pub fn who_and_when(text: &str) -> Self {
        let (head, _) = head::read(work::without_links(text).0);
        if head.year.is_some() {
            head
        } else {
            Self::parse(text)
        }
    }

    /// “Murray 1951”, “Ellis and Buchanan 1966” or “Crist et al. 2016a”, if the authors can be told.
    pub fn short(text: &str) -> Option<String> {
        let (citation, _) = head::read(text);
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

    /// The work, with these authors and this year.
    fn of(self, work: Self) -> Self {
        Self {
            authors: self.authors,
            et_al: self.et_al,
            edited: self.edited,
            year: self.year.or(work.year),
            last_year: self.last_year,
            suffix: self.suffix,
            ..work
        }
    }
}

fn group(found: &Captures, name: &str) -> Option<String> {
    found.name(name).map(|text| text.as_str().trim().to_owned())
}

fn year(found: &Captures, name: &str) -> Option<i32> {
    found.name(name)?.as_str().parse().ok()
}
