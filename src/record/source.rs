//! The works that a record cites.

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::slug::{ascii_words, short_hash};
use super::{Citation, one_line, spacing};

/// How the Ludii portal joins sources.
const JOINT: &str = " , ";
/// Holds the place of a source that has no link.
const NO_LINK: &str = "none";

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

/// One source for each distinct work. A link that has no source stands as a source itself.
pub fn split(texts: &str, urls: &str) -> Vec<Source> {
    let mut sources: Vec<Source> = Vec::new();
    let mut positions: HashMap<String, usize> = HashMap::new();
    for pair in entries(texts).into_iter().zip_longest(entries(urls)) {
        let (text, url) = pair.left_and_right();
        let url = url.filter(|url| url != NO_LINK);
        let Some(text) = text.or_else(|| url.clone()) else {
            continue;
        };
        let position = *positions.entry(text.clone()).or_insert(sources.len());
        match sources.get_mut(position) {
            Some(earlier) => earlier.url = earlier.url.take().or(url),
            None => sources.push(Source { text, url }),
        }
    }
    sources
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
