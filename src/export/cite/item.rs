//! A thing that can be cited, in terms that every citation format has.

use crate::export::Dataset;
use crate::record::{
    Author, Citation, Date, Moment, Record, Source, Work, ascii_words, short_hash,
};

/// Records with the first kind of id are the work of the second.
const UPSTREAM: (&str, &str) = ("DLP.Evidence.", "Digital Ludeme Project");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    /// A record, a ruleset or a replay.
    #[default]
    Entry,
    Dataset,
    Source(Work),
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub kind: Kind,
    /// Lower-case letters, digits and hyphens.
    pub key: String,
    pub title: String,
    /// The authors, the container and the imprint. Its own title is not used.
    pub parts: Citation,
    pub issued: Option<Moment>,
    /// When a record's evidence dates from.
    pub evidence_date: Option<Date>,
    pub version: Option<String>,
    /// Where the archive has it.
    pub path: Option<String>,
    pub url: Option<String>,
    pub licence: Option<String>,
    pub note: Option<String>,
    /// A source as it was given.
    pub whole: Option<String>,
}

impl Item {
    /// Something that the archive holds at a permanent `path`, since the time `at` (RFC 3339) if that is known.
    pub fn entry(
        archive: &Dataset,
        title: String,
        version: String,
        path: &str,
        at: Option<&str>,
    ) -> Self {
        let (words, checked) = (ascii_words(&title), archive.checked(path));
        Self {
            key: format!(
                "{}-{}",
                if words.is_empty() { "item" } else { &words },
                short_hash(path)
            ),
            title,
            parts: Citation {
                container: Some(archive.title.clone()),
                publisher: archive.keeper.clone(),
                ..Citation::default()
            },
            issued: at.and_then(|at| Moment::from_edtf(at.get(..10)?)),
            version: Some(version),
            url: (!archive.base_url.is_empty()).then(|| format!("{}{checked}", archive.base_url)),
            path: Some(checked),
            licence: archive.licence.clone(),
            ..Self::default()
        }
    }

    pub fn record(archive: &Dataset, record: &Record, revision: i64, path: &str, at: &str) -> Self {
        let title = format!("Evidence for {} ({})", record.game, record.id);
        let mut item = Self::entry(
            archive,
            title,
            format!("revision {revision}"),
            path,
            Some(at),
        );
        if record.id.starts_with(UPSTREAM.0) {
            item.parts.authors.push(body(UPSTREAM.1));
        }
        let in_doubt = record
            .warnings
            .iter()
            .any(|warning| warning.field == crate::record::Field::Date);
        item.evidence_date = record.date.clone().filter(|_| !in_doubt);
        item
    }

    pub fn dataset(dataset: &Dataset) -> Self {
        let is_whole = !dataset.address.contains('&');
        let title = if is_whole {
            dataset.title.clone()
        } else {
            format!("A selection of records from {}", dataset.title)
        };
        let item = Self::entry(
            dataset,
            title,
            format!("change {}", dataset.change),
            &dataset.address,
            Some(&dataset.changed_at),
        );
        let authors = dataset.keeper.as_deref().map(body).into_iter().collect();
        Self {
            kind: Kind::Dataset,
            // With no address, nothing else would say which records are meant.
            note: (item
                .path
                .as_ref()
                .filter(|_| !is_whole && item.url.is_none()))
            .map(|path| format!("Within the archive at {path}")),
            parts: Citation {
                authors,
                ..Citation::default()
            },
            ..item
        }
    }

    /// The work itself. Its text is kept whole: as the title if no title can be told, and else in a note.
    pub fn source(source: &Source) -> Self {
        let mut parts = Citation::parse(&source.text);
        let title = parts.title.take();
        if title.is_none() {
            parts = Citation {
                work: Work::Unknown,
                container: None,
                pages: None,
                place: None,
                publisher: None,
                ..parts
            };
        }
        Self {
            kind: Kind::Source(parts.work),
            key: source.slug(),
            issued: parts.year.map(|year| Moment {
                year,
                ..Moment::default()
            }),
            note: title.as_ref().map(|_| format!("As given: {}", source.text)),
            title: title.unwrap_or_else(|| source.text.clone()),
            url: source.link().map(str::to_owned),
            whole: Some(source.text.clone()),
            parts,
            ..Self::default()
        }
    }

    /// The first and the last page.
    pub(super) fn pages(&self) -> Option<(&str, Option<&str>)> {
        let mut pages = self
            .parts
            .pages
            .as_deref()?
            .split(['–', '-'])
            .map(str::trim);
        Some((pages.next()?, pages.next()))
    }

    /// The version and the note, for formats that have no place of their own for a version.
    pub(super) fn remarks(&self) -> Option<String> {
        let remarks: Vec<&str> = [&self.version, &self.note]
            .into_iter()
            .flatten()
            .map(String::as_str)
            .collect();
        (!remarks.is_empty()).then(|| remarks.join(". "))
    }
}

fn body(name: &str) -> Author {
    Author {
        family: name.to_owned(),
        given: None,
    }
}
