//! A thing that can be cited, in terms that every citation format has.

use crate::export::Dataset;
use crate::record::{
    Author, Citation, Date, Moment, Record, Source, Work, ascii_words, short_hash,
};
use crate::rule::capitalised;

pub(super) const OTHERS: &str = "others";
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
            item.parts.authors.push(Author::whole(UPSTREAM.1));
        }
        let in_doubt = record
            .warnings
            .iter()
            .any(|warning| warning.field == crate::record::Field::Date);
        item.evidence_date = record.date.clone().filter(|_| !in_doubt);
        item
    }

    pub fn dataset(dataset: &Dataset) -> Self {
        let is_whole = dataset.conditions.is_empty();
        let title = match &*dataset.conditions {
            "" => dataset.title.clone(),
            conditions => format!("Records from {} ({conditions})", dataset.title),
        };
        let item = Self::entry(
            dataset,
            title,
            format!("change {}", dataset.change),
            &dataset.address,
            Some(&dataset.changed_at),
        );
        let authors = dataset
            .keeper
            .as_deref()
            .map(Author::whole)
            .into_iter()
            .collect();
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

    /// The work itself. What cannot be told apart stands as its title, so a style prints each word once.
    pub fn source(source: &Source) -> Self {
        let mut parts = Citation::parse(&source.text);
        let title = parts.title.take().or(parts.unparsed.take());
        if title.is_none() {
            parts = Citation::default();
        }
        Self {
            kind: Kind::Source(parts.work),
            key: source.slug(),
            issued: parts.year.map(|year| Moment {
                year,
                ..Moment::default()
            }),
            title: title.unwrap_or_else(|| source.text.clone()),
            url: source.link().map(str::to_owned).or(parts.url.take()),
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
            .split(['–', '—', '-'])
            .map(str::trim)
            .filter(|page| !page.is_empty());
        Some((pages.next()?, pages.next()))
    }

    /// The version and the note, for formats that have no place of their own for a version.
    pub(super) fn remarks(&self) -> Option<String> {
        let remarks = [self.version.as_deref().map(capitalised), self.note.clone()];
        remarks
            .into_iter()
            .flatten()
            .reduce(|one, other| format!("{one}. {other}"))
    }

    /// A source's whole text, for a field that no style prints.
    pub(super) fn as_given(&self) -> Option<String> {
        let whole = self.whole.as_ref().filter(|whole| **whole != self.title)?;
        Some(format!("As given: {whole}"))
    }

    /// Its authors, and the editors of the work or of its book. BibTeX and CSL print “others” as “et al.”.
    pub(super) fn authors_and_editors(&self) -> (Vec<Author>, Vec<Author>) {
        let mut names = self.parts.authors.clone();
        names.extend(self.parts.et_al.then(|| Author::whole(OTHERS)));
        match self.parts.edited && self.parts.editors.is_empty() {
            true => (Vec::new(), names),
            false => (names, self.parts.editors.clone()),
        }
    }

    /// The two ends of the evidence's date as years, the earlier first. One may be open.
    pub(super) fn evidence_years(&self) -> Option<[Option<Moment>; 2]> {
        let (start, end) = self.evidence_date.as_ref()?.ends();
        let year = |end: Moment| Moment {
            month: None,
            day: None,
            ..end
        };
        start.or(end).map(|_| [start.map(year), end.map(year)])
    }
}
