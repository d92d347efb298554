//! Tells what kind of work follows the authors, and where its title ends.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::sentence::{cuts, words};
use super::{Citation, Work, book, group, year};
use crate::record::pattern;

const OPENING_MARKS: [char; 5] = ['\'', '"', '‘', '“', '«'];
/// Each sentence is tried as the start of a journal's or a book's name, so only so many are.
const MOST_SENTENCES: usize = 12;

static DOI: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^| )(?:(?:doi|DOI):? ?|https?://(?:dx\.)?doi\.org/)+(?<doi>10\.[0-9]{4,9}/[^ ]+?)\.?$",
    )
});
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r" (?:(?:Available at|Retrieved from|Online at|URL):? )?<?(?<url>https?://[^ >]+?)>?[.,]?(?: [.(\[]?[Aa]ccessed.*)?$",
    )
});
/// Double marks are tried first, so that single ones inside a title do not end it.
static QUOTED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r#""“”«»"#, r#"'"‘“’”"#].map(|marks| {
        pattern(&format!(
            r"^[{marks}](?<title>.+?)(?:[.,][{marks}]|(?<mark>[?!])[{marks}][.,]?|[{marks}](?:[.,]|$)) ?(?<rest>.*)$"
        ))
    })
});
static JOURNAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?<name>[^0-9]+?),? (?:[Vv]ol\.? ?)?(?<volume>[0-9]{1,4}(?:[–/-][0-9]+)?|[IVXLC]+)",
        r"(?: ?\((?<alone>1[0-9]{3}|20[0-9]{2})\)| ?\((?<issue>[^()]{1,12})\)|(?:\.|,? (?:[Nn][or]\.?|[Ii]ssue) ?)(?<number>[0-9][0-9–/-]*))?",
        r"(?:,? \(?(?:[A-Z][a-z]+\.? )?(?<year>1[0-9]{3}|20[0-9]{2})\)?)??",
        r"(?:(?:[.,:]? pp?\.? ?| ?[:,] ?|\. )(?<pages>[0-9]+(?: ?[–—-]+ ?[0-9]+)?))?\.?$"
    ))
});
static UNNUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>[^:]+?)(?:[.,:]? pp\.? ?|[:,] ?|\. )(?<pages>[0-9]{1,3} ?[–—-] ?[0-9]+)\.?$")
});
static THESIS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?<title>.+?)[.,]? )??[(\[]?(?:[Uu]npublished )?",
        r"(?<degree>(?:P[Hh]\.? ?[Dd]|D\.? ?Phil|M\.?(?:A|Sc|Phil)|B\.?A|[Dd]octoral|[Mm]aster['’]?s)\.? (?:[Tt]hesis|[Dd]iss(?:ertation|\.)))",
        r"[)\]]?[.,] (?<school>[^0-9]+?)(?:, (?<year>[0-9]{4}))?[)\]]?\.?$"
    ))
});

/// The text before the DOI or the address that it ends in, and those two.
pub fn without_links(mut text: &str) -> (&str, Option<String>, Option<String>) {
    let [doi, url] = [(&DOI, "doi"), (&LINK, "url")].map(|(link, name)| {
        let found = text.contains('/').then(|| link.captures(text))??;
        text = &text[..found.get_match().start()];
        group(&found, name)
    });
    (text, doi, url)
}

pub fn read(text: &str) -> Option<Citation> {
    if let Some((title, rest)) = quoted(text) {
        return Some(Citation {
            title: Some(title),
            ..after_quoted_title(rest)
        });
    }
    match text.strip_prefix(OPENING_MARKS) {
        // The closing mark is missing, unless the title only begins with a marked word.
        Some(open) if !open.contains(['"', '”', '»']) && !open.contains("' ") => part(open),
        _ => (thesis(text).filter(|thesis| thesis.title.is_some()))
            .or_else(|| part(text))
            .or_else(|| book::read(text).filter(|_| !may_be_chapter(text))),
    }
}

fn may_be_chapter(text: &str) -> bool {
    text.contains(". In ") || (text.contains(" In ") && text.contains("(ed"))
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let found = QUOTED.iter().find_map(|marks| marks.captures(text))?;
    let title = group(&found, "title")? + &group(&found, "mark").unwrap_or_default();
    let rest = found.name("rest")?.as_str().trim();
    (!title.contains(". In ") && words(&title).is_some()).then_some((title, rest))
}

fn after_quoted_title(rest: &str) -> Citation {
    let unnumbered = || {
        let found = UNNUMBERED.captures(rest)?;
        Some(Citation {
            work: Work::Article,
            container: Some(words(&found["name"])?),
            pages: group(&found, "pages"),
            ..Citation::default()
        })
    };
    (book::chapter(rest))
        .or_else(|| thesis(rest).filter(|thesis| thesis.title.is_none()))
        .or_else(|| book::read(rest).map(book::holding))
        .or_else(|| journal(rest))
        .or_else(unnumbered)
        .unwrap_or_else(|| Citation {
            container: words(rest),
            ..Citation::default()
        })
}

/// A chapter or an article whose title has no marks round it.
fn part(text: &str) -> Option<Citation> {
    let cuts = cuts(text).take(MOST_SENTENCES).collect_vec();
    let chapter = cuts.iter().find_map(|&(title, rest)| {
        let is_sure = |own: &Citation| !own.editors.is_empty() || own.pages.is_some();
        Some((title, book::chapter(rest).filter(is_sure)?))
    });
    let (title, work) = chapter.or_else(|| article(&cuts))?;
    Some(Citation {
        title: Some(words(title)?),
        ..work
    })
}

/// A stop may end the title, or stand within it, or shorten a word of the journal's name.
fn article<'a>(cuts: &[(&'a str, &str)]) -> Option<(&'a str, Citation)> {
    cuts.iter().enumerate().find_map(|(index, &(title, rest))| {
        let work = journal(rest).filter(|own| own.pages.is_some())?;
        let name = work.container.as_deref()?;
        let whole_words = name.split(' ').filter(|word| !word.ends_with('.')).count();
        let is_shortened =
            name.starts_with("J. ") || (name.matches('.').count() > 1 && whole_words < 2);
        let is_name = !name.contains(['?', '!']) && (is_shortened || !name.contains('.'));
        // “Pits. Amer. Anthropologist”
        let last = index.checked_sub(1).map(|earlier| cuts[earlier].0.len());
        let is_title = last.is_none_or(|start| title[start..].split_whitespace().count() > 3);
        (is_name && is_title).then_some((title, work))
    })
}

fn journal(text: &str) -> Option<Citation> {
    let found = JOURNAL.captures(text)?;
    let (name, volume) = (&found["name"], &found["volume"]);
    let pages = group(&found, "pages");
    let last_word = name.rsplit(' ').next().unwrap_or_default().to_lowercase();
    let is_label = [
        "volume", "vol.", "tome", "band", "part", "p.", "pp.", "no.", "fig.", "pl.",
    ];
    let is_number = volume.len() < 4 && volume.starts_with(|first: char| first.is_ascii_digit());
    let may_be_imprint = name.contains(':') && found.name("issue").is_none();
    if name.starts_with("In ")
        || may_be_imprint
        || is_label.contains(&&*last_word)
        || !(is_number || pages.is_some())
    {
        return None;
    }
    let is_shortened = name.trim_end_matches('.').contains('.');
    Some(Citation {
        work: Work::Article,
        container: Some(if is_shortened {
            name.to_owned()
        } else {
            words(name)?
        }),
        volume: Some(volume.to_owned()),
        issue: group(&found, "issue").or(group(&found, "number")),
        year: year(&found, "year").or(year(&found, "alone")),
        pages,
        ..Citation::default()
    })
}

fn thesis(text: &str) -> Option<Citation> {
    let found = THESIS.captures(text)?;
    Some(Citation {
        work: Work::Thesis,
        title: group(&found, "title"),
        degree: group(&found, "degree"),
        publisher: group(&found, "school"),
        year: year(&found, "year"),
        ..Citation::default()
    })
}
