//! BibTeX in UTF-8, with the further fields that biblatex reads.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Item, Kind};
use crate::record::{Author, Date, Moment, Work, one_line};

/// An address is read verbatim, so what would end its field is encoded instead of escaped.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'{')
    .add(b'}')
    .add(b'\\')
    .add(b'"')
    .add(b'^');

pub fn entry(item: &Item) -> String {
    let parts = &item.parts;
    let (kind, container, publisher) = match item.kind {
        Kind::Source(Work::Article) => ("article", "journal", "publisher"),
        Kind::Source(Work::Book) => ("book", "series", "publisher"),
        Kind::Source(Work::Chapter) => ("incollection", "booktitle", "publisher"),
        // The degree is in the note: @phdthesis would state one that the source may not have.
        Kind::Source(Work::Thesis) => ("misc", "howpublished", "institution"),
        _ => ("misc", "howpublished", "publisher"),
    };
    let text = |text: &Option<String>| text.as_deref().map(escaped);
    let names = parts
        .authors
        .iter()
        .map(name)
        .chain(parts.et_al.then(|| "others".to_owned()))
        .join(" and ");
    let year = |year| {
        Moment {
            year,
            ..Moment::default()
        }
        .edtf()
    };
    let span = |(first, last)| {
        if first == last {
            year(first)
        } else {
            format!("{}/{}", year(first), year(last))
        }
    };
    let fields = [
        (
            if parts.edited { "editor" } else { "author" },
            Some(names).filter(|names| !names.is_empty()),
        ),
        // The second pair of braces keeps the title's capitals.
        ("title", Some(format!("{{{}}}", escaped(&item.title)))),
        (container, text(&parts.container)),
        ("year", item.issued.map(|issued| issued.year.to_string())),
        (
            "date",
            parts
                .year
                .zip(parts.last_year)
                .map(span)
                .or(item.issued.map(|issued| issued.edtf())),
        ),
        (
            "origdate",
            item.evidence_date.as_ref().and_then(Date::years).map(span),
        ),
        ("volume", text(&parts.volume)),
        ("number", text(&parts.issue)),
        (
            "pages",
            item.pages()
                .map(|(first, last)| [first].into_iter().chain(last).join("--")),
        ),
        (
            "address",
            text(&parts.place).map(|place| format!("{{{place}}}")),
        ),
        (
            publisher,
            text(&parts.publisher).map(|publisher| format!("{{{publisher}}}")),
        ),
        (
            "url",
            item.url
                .as_deref()
                .map(|url| utf8_percent_encode(url, UNSAFE_IN_URL).to_string()),
        ),
        ("note", text(&item.remarks())),
    ];
    let fields = fields
        .into_iter()
        .filter_map(|(name, value)| Some(format!("  {name} = {{{}}}", value?)))
        .join(",\n");
    format!("@{kind}{{{},\n{fields}\n}}\n", item.key)
}

fn name(author: &Author) -> String {
    match &author.given {
        Some(given) if author.family.contains(' ') => {
            format!("{{{}}}, {}", escaped(&author.family), escaped(given))
        }
        Some(given) => format!("{}, {}", escaped(&author.family), escaped(given)),
        None => format!("{{{}}}", escaped(&author.family)),
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in one_line(text).chars().filter(|c| !c.is_control()) {
        match c {
            '&' | '%' | '$' | '#' | '_' => escaped.extend(['\\', c]),
            // BibTeX counts braces even after a backslash, so each gets an unseen partner.
            '{' => escaped.push_str(r"\{\vphantom{\}}"),
            '}' => escaped.push_str(r"\vphantom{\{}\}"),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            _ => escaped.push(c),
        }
    }
    escaped
}
