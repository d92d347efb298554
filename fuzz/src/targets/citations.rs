//! Sources, and the citations made of them. The input is a record's sources, then `|` and their links.

use serde_json::Value;

use crate::export::cite::{Item, Style};
use crate::record::{Citation, Field, Record, Source};

pub fn check(text: &str) {
    let (texts, links) = text.split_once('|').unwrap_or((text, ""));
    let fields = [(Field::Source, texts), (Field::SourceUrls, links)];
    let record = Record::from_fields(&fields.map(|(field, text)| (field, text.into())).into());
    assert_eq!(Record::from_fields(&record.fields()), record);
    for source in &record.sources {
        check_parts(source);
        check_files(&Item::source(source));
    }
}

/// Nothing is invented: every part stands in the text.
fn check_parts(source: &Source) {
    let parts = Citation::parse(&source.text);
    let year = parts.year.map(|year| year.to_string());
    let title = (parts.title).map(|title| title.trim_end_matches(['?', '!']).to_owned());
    let found = [
        year,
        title,
        parts.container,
        parts.volume,
        parts.issue,
        parts.pages,
        parts.place,
        parts.publisher,
    ];
    for part in found.into_iter().flatten() {
        assert!(source.text.contains(&part), "{part:?} is not in the source");
    }
    assert!(parts.last_year.is_none() || parts.last_year > parts.year);
    for author in parts.authors {
        assert!(!author.family.trim().is_empty(), "a nameless author");
    }
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    assert!(source.slug().bytes().all(is_plain));
    let link = source.link().unwrap_or("http://").to_ascii_lowercase();
    assert!(link.starts_with("http://") || link.starts_with("https://"));
}

/// No text can end its field, or begin another.
fn check_files(item: &Item) {
    let bibtex = Style::BibTex.write(item);
    let lines: Vec<&str> = bibtex.lines().collect();
    for line in &lines[1..lines.len() - 1] {
        let (_, value) = line
            .trim_end_matches(',')
            .split_once(" = ")
            .expect("a field");
        let mut depth = 0;
        for (at, c) in value.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            assert_eq!(depth == 0, at + 1 == value.len(), "{line}");
        }
    }
    let ris = Style::Ris.write(item);
    assert!(ris.lines().all(|line| line.get(2..6) == Some("  - ")));
    assert_eq!(ris.lines().filter(|line| line.starts_with("ER")).count(), 1);
    let csl: Value = serde_json::from_str(&Style::CslJson.write(item)).expect("JSON");
    assert_eq!(csl[0]["title"], item.title);
    let json_ld = item.json_ld([]);
    assert!(!json_ld.contains('<'));
    assert_eq!(
        serde_json::from_str::<Value>(&json_ld).expect("JSON")["name"],
        item.title
    );
}
