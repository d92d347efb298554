//! A book, or the book that holds a chapter. It is read from its end, where the imprint stands.

use std::sync::LazyLock;

use regex::Regex;

use super::sentence::{cuts, words};
use super::{Citation, Work, group, year};
use crate::record::author::Byline;
use crate::record::pattern;

const SERIES_WORDS: &str = "abhandlungen annual beiträge biblioteca bibliothek bibliothèque bulletin collection \
    études forschungen library memoirs mémoires monograph monographs papers proceedings publications report reports \
    serie series studia studien studies supplement supplements transactions veröffentlichungen";
const PUBLISHER_WORDS: [&str; 5] = ["Press", "Verlag", "Publishers", "Publishing", "Books"];
/// The only words of a place's name that have no capital.
const JOINTS: &str = "& am an and de del der di en et im in la le on sur und upon y";
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// A range after a mere space may be years of the title, so it must follow a publisher.
static LAST_PAGES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?<before>.+?)(?:[.,:]? \(?pp?\.? ?(?<marked>[0-9]+(?: ?[–—-]+ ?[0-9]+)?)",
        r"|(?<mark>[.,:] ?| )(?<range>[0-9]+ ?[–—-]+ ?[0-9]+))[./)]*$"
    ))
});
static INNER_PAGES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<before>.+?)(?: \(pp?\. ?|[.,] pp?\. ?|, )(?<pages>[0-9]{1,3} ?[–—-] ?[0-9]+)\)?[.,] (?<after>.+)$",
    )
});
static LAST_YEAR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r", (?<year>1[0-9]{3}|20[0-9]{2})\.?$"));
static EDITORS_FIRST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<names>.+?),?(?: ?\((?:[EeÉé]ds?|Hrsg|Hg|dir)\.?\)[.,:]*| [Ee]ds?[.,:]+) ?(?<title>.+)$",
    )
});
static EDITORS_LAST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<title>.+?)[.,] (?:[Ee]dited by|[Ee]ds?\.(?: by)?) (?<names>.+)$")
});
static DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:[.,] | \()(?:(?:[Vv]ol(?:ume)?|[Tt]ome|Band|Bd)\.? ?(?<volume>[0-9]+|[IVXLC]+)",
        r"|(?:(?<edition>[0-9]{1,2})(?:st|nd|rd|th)|(?<ordinal>[A-Za-z]{5,6})) [Ee]d(?:ition|n)?",
        r"|[Tt]rans(?:lated|l?\.) (?:by )?(?<translators>[^0-9:]+))\.?\)?$"
    ))
});
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>.{8,}?),? (?:[Nn]o\. ?)?(?<number>[0-9]{1,3}(?:[.:][0-9]+)?)$")
});

/// “Title. Series 4. Place: Publisher.”
pub fn read(text: &str) -> Option<Citation> {
    let mut book = Citation::default();
    let text = book.take_last_pages(text);
    let title = book.take_imprint(text)?;
    let title = book.take_details(title);
    // A last sentence with a number is either a series or part of the title.
    if (cuts(title).next_back()).is_some_and(|(_, last)| NUMBERED.is_match(last)) {
        return None;
    }
    book.work = Work::Book;
    book.title = Some(words(title.trim_end_matches('.'))?);
    Some(book)
}

/// A chapter of this book.
pub fn holding(book: Citation) -> Citation {
    Citation {
        work: Work::Chapter,
        container: book.title.clone(),
        ..book
    }
}

/// “In B. Other (ed.), Title. Place: Publisher, 3–9.” What cannot be told apart stays in the book's title.
pub fn chapter(text: &str) -> Option<Citation> {
    let text = text.strip_prefix("In").or(text.strip_prefix("in"))?;
    let is_slip = text.starts_with(char::is_uppercase) && text.chars().nth(1) == Some('.');
    let text =
        (text.starts_with([' ', ':']) || is_slip).then(|| text.trim_start_matches([' ', ':']))?;
    let mut book = Citation::default();
    let text = book.take_last_pages(text);
    let inner = INNER_PAGES.captures(text).filter(|_| book.pages.is_none());
    let inner = inner.and_then(|found| {
        let mut rest = book.clone();
        let imprint = rest.take_last_year(found.name("after")?.as_str());
        let (place, publisher) = imprint
            .split_once(": ")
            .map_or((None, imprint), |(place, name)| (Some(place), name));
        (place.is_none_or(is_place) && is_publisher(publisher)).then_some(())?;
        (rest.place, rest.publisher) = (place.map(str::to_owned), words(publisher));
        rest.pages = group(&found, "pages");
        book = rest;
        Some(found.name("before")?.as_str())
    });
    let text = inner.or_else(|| book.take_imprint(text)).unwrap_or(text);
    let title = [&EDITORS_FIRST, &EDITORS_LAST].iter().find_map(|form| {
        let found = form.captures(text)?;
        book.editors = Byline::people(&found["names"])?;
        Some(found.name("title")?.as_str())
    });
    book.title = Some(words(
        book.take_details(title.unwrap_or(text))
            .trim_end_matches('.'),
    )?);
    Some(holding(book))
}

/// Each gives the text that is left.
impl Citation {
    fn take_last_pages<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(found) = LAST_PAGES.captures(text) else {
            return text;
        };
        let before = found.name("before").map_or(text, |own| own.as_str());
        let mut range = found.name("range").into_iter();
        let may_be_years = range.any(|own| {
            own.as_str()
                .chars()
                .take(4)
                .all(|digit| digit.is_ascii_digit())
        }) || found.name("mark").is_some_and(|mark| mark.as_str() == " ");
        if may_be_years && Self::default().take_imprint(before).is_none() {
            return text;
        }
        self.pages = group(&found, "marked").or(group(&found, "range"));
        before
    }

    fn take_last_year<'a>(&mut self, text: &'a str) -> &'a str {
        LAST_YEAR.captures(text).map_or(text, |found| {
            self.year = year(&found, "year");
            &text[..found.get_match().start()]
        })
    }

    fn take_imprint<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut dated = Self::default();
        let text = dated.take_last_year(text);
        let with_place = text.rsplit_once(": ").and_then(|(before, publisher)| {
            let (title, place) = before_place(before)?;
            (is_place(place) && is_publisher(publisher)).then_some((title, Some(place), publisher))
        });
        let (title, place, publisher) = with_place.or_else(|| {
            let (title, last) = cuts(text).next_back()?;
            let is_named =
                PUBLISHER_WORDS.contains(&last.trim_end_matches('.').rsplit(' ').next()?);
            (is_named && is_publisher(last) && !last.contains([':', ',']))
                .then_some((title, None, last))
        })?;
        self.year = dated.year;
        (self.place, self.publisher) = (place.map(str::to_owned), words(publisher));
        Some(title)
    }

    fn take_details<'a>(&mut self, mut title: &'a str) -> &'a str {
        if let Some((before, last)) = cuts(title).next_back()
            && let Some(found) = NUMBERED.captures(last)
            && let name = found["name"].to_lowercase()
            && (name.split(' ')).any(|word| SERIES_WORDS.split_whitespace().any(|own| own == word))
        {
            self.series = group(&found, "name").zip(group(&found, "number"));
            title = before;
        }
        while let Some(found) = DETAIL.captures(title) {
            let ordinal = group(&found, "ordinal").map(|word| word.to_lowercase());
            let spelt = (1..)
                .zip(ORDINALS)
                .find(|(_, own)| ordinal.as_deref() == Some(own));
            let edition = group(&found, "edition").and_then(|digits| digits.parse().ok());
            let translators = group(&found, "translators").and_then(|own| Byline::people(&own));
            match (
                group(&found, "volume"),
                edition.or(spelt.map(|own| own.0)),
                translators,
            ) {
                (Some(volume), ..) if self.volume.is_none() => self.volume = Some(volume),
                (_, Some(edition), _) if self.edition.is_none() => self.edition = Some(edition),
                (.., Some(names)) if self.translators.is_empty() => self.translators = names,
                _ => break,
            }
            title = &title[..found.get_match().start()];
        }
        title
    }
}

/// Cuts before the last sentence, even after “Part I.”, but not in “St. Louis”.
fn before_place(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |before: &str| {
        [" St", " Ste", " Ft", " Mt"]
            .iter()
            .any(|own| before.ends_with(own))
    };
    let mut stops = text
        .rmatch_indices(". ")
        .map(|(at, _)| (&text[..at], &text[at + 2..]));
    let both = [
        stops.find(|(before, _)| !is_in_name(before)),
        cuts(text).next_back(),
    ];
    both.into_iter()
        .flatten()
        .max_by_key(|(before, _)| before.len())
}

fn is_place(text: &str) -> bool {
    let is_name = |word: &str| {
        word.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
            || JOINTS.split(' ').any(|joint| joint == word)
    };
    let first = text.split([' ', '.']).next().unwrap_or_default();
    let is_subtitle = [
        "A", "An", "Band", "Book", "Part", "The", "Tome", "Vol", "Volume",
    ]
    .contains(&first);
    (text == "The Hague" || !is_subtitle)
        && (first.chars().count() > 1)
        && text.split(' ').count() <= 5
        && text.split(' ').all(is_name)
        && !text.contains(|letter: char| letter.is_numeric() || letter == ':')
}

fn is_publisher(text: &str) -> bool {
    words(text).is_some()
        && cuts(text).next().is_none()
        && !text.contains(char::is_numeric)
        && !text.starts_with("A ")
        && !text.starts_with("An ")
}
