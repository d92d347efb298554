//! The works that a record cites.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Serialize;

use super::slug::{ascii_words, short_hash};
use super::{Citation, composed, one_line, pattern, spacing};

/// How the Ludii portal joins sources.
const JOINT: &str = " , ";
/// Holds the place of a source that has no link.
const NO_LINK: &str = "none";

static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:1[0-9]|20)[0-9]{2}|n\.d\."));

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Source {
    pub text: String,
    pub url: Option<String>,
}

impl Source {
    /// A text that is known to be one source, spaced so that it is never taken for two.
    pub fn whole(text: &str, url: &str) -> Self {
        let whole = |text: &str| one_line(text).replace(" ,", ",");
        Self {
            text: whole(text),
            url: Some(whole(url)).filter(|url| !url.is_empty()),
        }
    }

    /// The link, if it is safe to follow.
    pub fn link(&self) -> Option<&str> {
        let url = self.url.as_deref()?;
        let (scheme, rest) = url.split_once("://")?;
        let web = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
        (web && !rest.is_empty() && !url.contains(char::is_control)).then_some(url)
    }

    /// Such as `vasantha-2006-1f0c2a9b`. The hash tells apart works of one author and year.
    pub fn slug(&self) -> String {
        let words = ascii_words(&self.short());
        format!(
            "{}-{}",
            if words.is_empty() { "source" } else { &words },
            short_hash(&self.text)
        )
    }

    /// Whether two slugs are of one text. The words before the hash change when authors are told better.
    pub fn is_same_slug(one: &str, other: &str) -> bool {
        fn hash(slug: &str) -> Option<&str> {
            let (_, hash) = slug.rsplit_once('-')?;
            (hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(hash)
        }
        hash(one).is_some_and(|own| hash(other) == Some(own))
    }

    /// Such as “Vasantha 2006”, or else the first words.
    pub fn short(&self) -> String {
        const OPENING: usize = 40;
        Citation::short(&self.text).unwrap_or_else(|| match self.text.char_indices().nth(OPENING) {
            Some((end, _)) => {
                let opening = &self.text[..end];
                format!(
                    "{}…",
                    opening.rsplit_once(' ').map_or(opening, |(words, _)| words)
                )
            }
            None => self.text.trim_end_matches('.').to_owned(),
        })
    }

    /// The text of the field `source`.
    pub fn join_texts(sources: &[Self]) -> Cow<'_, str> {
        match sources {
            [only] => only.text.as_str().into(),
            _ => sources.iter().map(|source| &source.text).join("\n").into(),
        }
    }

    /// The text of the field `source_urls`.
    pub fn join_urls(sources: &[Self]) -> Cow<'_, str> {
        let linked = sources
            .iter()
            .rposition(|source| source.url.is_some())
            .map_or(0, |last| last + 1);
        sources
            .iter()
            .take(linked)
            .map(|source| source.url.as_deref().unwrap_or(NO_LINK))
            .join("\n")
            .into()
    }
}

/// One source for each distinct work, and a doubt about where they part. A link that has no source stands as a
/// source itself.
pub fn split(texts: &str, urls: &str) -> (Vec<Source>, Option<String>) {
    let (mut works, mut doubt) = (entries(texts), None);
    // Where lines part the sources, a bar belongs to its line.
    if let Ok(only) = works.iter().all_equal_value()
        && only.contains('|')
        && only != urls.trim()
    {
        match between_bars(only) {
            Ok(parted) if parted.len() > 1 || !parted.contains(only) => works = parted,
            Ok(_) => {}
            Err(cause) => doubt = Some(cause),
        }
    }
    let has_gaps = texts.trim_end().lines().any(|line| line.trim().is_empty());
    let links = links(urls, if has_gaps { 0 } else { works.len() });

    let mut sources: Vec<Source> = Vec::new();
    let mut positions: HashMap<String, usize> = HashMap::new();
    for pair in works.into_iter().zip_longest(links) {
        let (text, url) = pair.left_and_right();
        let url = url.filter(|url| url != NO_LINK);
        let Some(text) = text.or_else(|| url.clone()) else {
            continue;
        };
        let known = positions.entry(composed(&text).into_owned());
        let position = *known.or_insert(sources.len());
        match sources.get_mut(position) {
            Some(earlier) => earlier.url = earlier.url.take().or(url),
            None => sources.push(Source { text, url }),
        }
    }
    let doubt = doubt.filter(|_| sources.len() == 1);
    (sources, doubt)
}

fn entries(text: &str) -> Vec<String> {
    let mut entries = Vec::new();
    for line in spacing::lines(text) {
        let parts = line.split(JOINT).map(|part| part.trim_matches([' ', ',']));
        entries.extend(
            parts
                .filter(|part| !part.is_empty())
                .map(|part| part.replace(" ,", ",")),
        );
    }
    entries
}

/// A bar parts sources, but the titles of web pages have bars too: “Board | Some Museum”.
fn between_bars(text: &str) -> Result<Vec<String>, String> {
    let pieces = text.split('|').flat_map(entries).collect_vec();
    let is_dated = |piece: &String| is_link(piece) || YEAR.is_match(piece);
    let opens_title = |piece: &String| piece.matches(['"', '“', '”']).count() % 2 == 1;
    if pieces.iter().any(opens_title) || (is_link(text) && !pieces.iter().all(is_dated)) {
        Ok(vec![text.to_owned()])
    } else if !text.contains(" | ") || pieces.iter().all(is_dated) {
        Ok(pieces)
    } else {
        Err("the source has a “|”, which may part two works or belong to a title. It is kept as one work: if there are several, put each on a line of its own.".to_owned())
    }
}

/// The links in their sources' order. An empty line, or nothing between two bars, holds the place of a source
/// that has no link, provided that there are enough sources.
fn links(text: &str, sources: usize) -> Vec<String> {
    let mut links = Vec::new();
    for line in text.trim_end().lines() {
        let is_place = |piece: &str| ["", NO_LINK].contains(&piece) || is_link(piece);
        let pieces = if line.split('|').map(str::trim).all(is_place) {
            line.split('|').collect()
        } else {
            vec![line]
        };
        for piece in pieces.into_iter().map(entries) {
            links.extend(piece.is_empty().then_some(None));
            links.extend(piece.into_iter().map(Some));
        }
    }
    if links.len() > sources {
        links.retain(Option::is_some);
    }
    let filled = |link: Option<String>| link.unwrap_or_else(|| NO_LINK.to_owned());
    links.into_iter().map(filled).collect()
}

fn is_link(text: &str) -> bool {
    let opens = |start: &&str| text.starts_with(start);
    !text.contains(' ') && (text.contains("://") || ["www.", "doi:", "10."].iter().any(opens))
}
