//! BibTeX in UTF-8, with the further fields that biblatex reads.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::item::OTHERS;
use super::{Item, Kind};
use crate::record::{Author, Moment, Work, one_line};

/// An address is read verbatim, so what would end its field is encoded instead of escaped.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'{')
    .add(b'}')
    .add(b'\\')
    .add(b'"')
    .add(b'^');

/// EDTF for a year that is not known. biber asks every entry for a date.
const UNDATED: &str = "XXXX";

pub fn entry(item: &Item) -> String {
    let parts = &item.parts;
    let (authors, editors) = item.authors_and_editors();
    let (kind, container, publisher) = match item.kind {
        Kind::Source(Work::Article) => ("article", "journal", "publisher"),
        Kind::Source(Work::Book) if authors.is_empty() => ("collection", "series", "publisher"),
        Kind::Source(Work::Book) => ("book", "series", "publisher"),
        Kind::Source(Work::Chapter) if editors.is_empty() => ("inbook", "booktitle", "publisher"),
        Kind::Source(Work::Chapter) => ("incollection", "booktitle", "publisher"),
        // Its `type` says which degree it is for.
        Kind::Source(Work::Thesis) => ("phdthesis", "howpublished", "school"),
        _ => ("misc", "howpublished", "organization"),
    };
    let text = |text: &Option<String>| text.as_deref().map(escaped);
    // The second pair of braces keeps capitals, and an “and” within one name.
    let kept = |text: &str| format!("{{{}}}", escaped(text));
    let verbatim = |text: &Option<String>| {
        (text.as_deref()).map(|text| utf8_percent_encode(text, UNSAFE_IN_URL).to_string())
    };
    // biber takes only a whole number for a volume.
    let (mut volume, mut holder, mut title) = (None, parts.container.clone(), item.title.clone());
    match (&parts.volume, &mut holder) {
        (Some(own), _) if own.parse::<u32>().is_ok() => volume = Some(own.clone()),
        (Some(own), Some(name)) if kind == "article" => *name = format!("{name} {own}"),
        (Some(own), name) => *name.as_mut().unwrap_or(&mut title) += &format!(". Vol. {own}"),
        (None, _) => {}
    }
    let (series, number) = parts.series.clone().unzip();
    let pages = item.pages();
    let fields = [
        ("author", names(&authors)),
        ("editor", names(&editors)),
        ("translator", names(&parts.translators)),
        ("title", Some(kept(&title))),
        (container, holder.as_deref().map(kept)),
        ("series", series.as_deref().map(kept)),
        ("type", text(&parts.degree)),
        ("edition", parts.edition.map(|number| number.to_string())),
        ("volume", volume),
        ("number", text(&number.or(parts.issue.clone()))),
        (
            "pages",
            pages.map(|(first, last)| [first].into_iter().chain(last).join("--")),
        ),
        ("address", parts.place.as_deref().map(kept)),
        (publisher, parts.publisher.as_deref().map(kept)),
        ("doi", verbatim(&parts.doi)),
        ("url", verbatim(&item.url)),
        ("note", item.remarks().as_deref().map(kept)),
        ("annote", text(&item.as_given())),
    ];
    let fields = (fields.into_iter().chain(dates(item)))
        .filter_map(|(name, value)| Some(format!("  {name} = {{{}}}", value?)))
        .join(",\n");
    format!("@{kind}{{{},\n{fields}\n}}\n", item.key)
}

/// BibTeX itself reads only `year`, and biber refuses that beside `date`.
fn dates(item: &Item) -> [(&'static str, Option<String>); 5] {
    let fits = |ends: &[Option<Moment>; 2]| ends.iter().flatten().all(|end| end.year.abs() <= 9999);
    let evidence = item.evidence_years().filter(fits).map(|ends| {
        // pandoc drops a date that ends in “..”, and reads an empty end as open.
        let end = |end: Option<Moment>, open: &str| end.map_or(open.to_owned(), |end| end.edtf());
        let texts = [end(ends[0], ".."), end(ends[1], "")];
        texts.iter().dedup().join("/")
    });
    let month = item.issued.and_then(|issued| issued.month);
    [
        ("year", item.issued.map(|issued| issued.year.to_string())),
        ("endyear", item.parts.last_year.map(|year| year.to_string())),
        ("month", month.map(|month| month.to_string())),
        ("date", item.issued.is_none().then(|| UNDATED.to_owned())),
        ("origdate", evidence),
    ]
}

fn names(authors: &[Author]) -> Option<String> {
    let name = |author: &Author| {
        let family = escaped(&author.family);
        let family = match &author.given {
            None if family == OTHERS => family,
            Some(_) if !family.contains(' ') => family,
            _ => format!("{{{family}}}"),
        };
        let rest = author.suffix.iter().chain(&author.given);
        [family]
            .into_iter()
            .chain(rest.map(|part| escaped(part)))
            .join(", ")
    };
    (!authors.is_empty()).then(|| authors.iter().map(name).join(" and "))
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
