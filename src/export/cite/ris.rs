//! RIS, which EndNote, Zotero and Mendeley read.

use super::{Item, Kind};
use crate::record::{Work, one_line};

pub fn entry(item: &Item) -> String {
    let parts = &item.parts;
    let kind = match item.kind {
        Kind::Entry => "ELEC",
        Kind::Dataset => "DATA",
        Kind::Source(Work::Article) => "JOUR",
        Kind::Source(Work::Book) => "BOOK",
        Kind::Source(Work::Chapter) => "CHAP",
        Kind::Source(Work::Thesis) => "THES",
        Kind::Source(Work::Unknown) => "GEN",
    };
    let day = item.issued.and_then(|issued| {
        Some(format!(
            "{}/{:02}/{:02}/",
            issued.year, issued.month?, issued.day?
        ))
    });
    let (authors, editors) = item.authors_and_editors();
    // A chapter's editors are its book's.
    let editor = if kind == "CHAP" { "A2" } else { "ED" };
    let roles = [
        ("AU", &authors),
        (editor, &editors),
        ("A4", &parts.translators),
    ];
    let names = roles.into_iter().flat_map(|(tag, names)| {
        (names.iter()).map(move |name| (tag, Some(name.parted_by_commas())))
    });
    let series = (parts.series.as_ref()).map(|(name, number)| format!("{name} {number}"));
    let rest = [
        ("TI", Some(item.title.clone())),
        ("T2", parts.container.clone()),
        ("T3", series),
        ("M3", parts.degree.clone()),
        ("ET", parts.edition.map(|number| number.to_string())),
        ("PY", item.issued.map(|issued| issued.year.to_string())),
        ("DA", day),
        ("VL", parts.volume.clone()),
        ("IS", parts.issue.clone()),
        ("SP", item.pages().map(|(first, _)| first.to_owned())),
        (
            "EP",
            item.pages().and_then(|(_, last)| last.map(str::to_owned)),
        ),
        ("CY", parts.place.clone()),
        ("PB", parts.publisher.clone()),
        ("DO", parts.doi.clone()),
        ("UR", item.url.clone()),
        ("N1", item.remarks().or(item.as_given())),
        ("ER", Some(String::new())),
    ];
    let tags = [
        ("TY", Some(kind.to_owned())),
        ("ID", Some(item.key.clone())),
    ]
    .into_iter()
    .chain(names)
    .chain(rest);
    // On one line, no text can pass for a tag.
    tags.filter_map(|(tag, value)| {
        Some(format!(
            "{tag}  - {}\r\n",
            one_line(&value?).replace(char::is_control, "")
        ))
    })
    .collect()
}
