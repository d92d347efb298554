//! What a page says of itself to reference managers and search engines.

use serde_json::{Value, json};

use super::{Item, Kind};
use crate::record::{Author, Work};

impl Item {
    /// The names and contents of `<meta>` tags, in the Highwire and Dublin Core forms that Zotero reads.
    pub fn meta_tags(&self) -> Vec<(&'static str, String)> {
        let parts = &self.parts;
        let (kind, container, publisher) = match self.kind {
            Kind::Entry => ("webpage", "og:site_name", "citation_publisher"),
            Kind::Dataset => ("dataset", "og:site_name", "citation_publisher"),
            Kind::Source(Work::Article) => (
                "journalArticle",
                "citation_journal_title",
                "citation_publisher",
            ),
            Kind::Source(Work::Book) => ("book", "citation_series_title", "citation_publisher"),
            Kind::Source(Work::Chapter) => {
                ("bookSection", "citation_inbook_title", "citation_publisher")
            }
            Kind::Source(Work::Thesis) => (
                "thesis",
                "citation_series_title",
                "citation_dissertation_institution",
            ),
            Kind::Source(Work::Unknown) => {
                ("document", "citation_series_title", "citation_publisher")
            }
        };
        let tags = [
            ("citation_title", Some(self.title.clone())),
            ("DC.type", Some(kind.to_owned())),
            (
                "citation_publication_date",
                self.issued.map(|issued| issued.edtf().replace('-', "/")),
            ),
            (container, parts.container.clone()),
            (publisher, parts.publisher.clone()),
            ("citation_volume", parts.volume.clone()),
            ("citation_issue", parts.issue.clone()),
            (
                "citation_firstpage",
                self.pages().map(|(first, _)| first.to_owned()),
            ),
            (
                "citation_lastpage",
                self.pages().and_then(|(_, last)| last.map(str::to_owned)),
            ),
            ("citation_doi", parts.doi.clone()),
            ("citation_public_url", self.url.clone()),
            ("DC.rights", self.licence.clone()),
        ];
        let (authors, editors) = self.authors_and_editors();
        let roles = [("citation_author", &authors), ("citation_editor", &editors)];
        let names = (roles.into_iter())
            .flat_map(|(role, names)| names.iter().map(move |name| (role, for_zotero(name))));
        tags.into_iter()
            .filter_map(|(name, content)| Some((name, content?)))
            .chain(names)
            .collect()
    }

    /// schema.org JSON-LD with any further `facts`. No text in it can end the `<script>` element that holds it.
    pub fn json_ld(&self, facts: impl IntoIterator<Item = (&'static str, Value)>) -> String {
        let parts = &self.parts;
        let named = |kind: &str, name: &str| json!({"@type": kind, "name": name});
        let (kind, container) = match self.kind {
            Kind::Entry => ("CreativeWork", "Collection"),
            Kind::Dataset => ("Dataset", "Collection"),
            Kind::Source(Work::Article) => ("ScholarlyArticle", "Periodical"),
            Kind::Source(Work::Book) => ("Book", "BookSeries"),
            Kind::Source(Work::Chapter) => ("Chapter", "Book"),
            Kind::Source(Work::Thesis) => ("Thesis", "CreativeWork"),
            Kind::Source(Work::Unknown) => ("CreativeWork", "CreativeWork"),
        };
        // A single name may be a person's or a body's, so it is left as text.
        let name = |author: &Author| match &author.given {
            Some(given) => {
                json!({"@type": "Person", "familyName": author.family, "givenName": given})
            }
            None => json!(author.family),
        };
        let period = self
            .evidence_date
            .as_ref()
            .filter(|date| date.years().is_some())
            .map(|date| {
                [&date.start, &date.end]
                    .map(|end| end.as_deref().unwrap_or("..").trim_end_matches(['~', '?']))
                    .join("/")
            });
        let own = [
            (
                if parts.edited { "editor" } else { "author" },
                parts.authors.iter().map(name).collect(),
            ),
            (
                "datePublished",
                self.issued.map(|issued| issued.edtf()).into(),
            ),
            ("version", self.version.as_deref().into()),
            ("url", self.url.as_deref().into()),
            (
                "isPartOf",
                parts
                    .container
                    .as_deref()
                    .map(|title| named(container, title))
                    .into(),
            ),
            ("publisher", parts.publisher.as_deref().into()),
            ("license", self.licence.as_deref().map(licence).into()),
            ("temporalCoverage", period.into()),
        ];
        let is_stated = |(_, value): &(_, Value)| {
            !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
        };
        let mut thing =
            json!({"@context": "https://schema.org", "@type": kind, "name": self.title});
        for (key, value) in own.into_iter().chain(facts).filter(is_stated) {
            thing[key] = value;
        }
        serde_json::to_string(&thing)
            .unwrap_or_default()
            .replace('<', "\\u003c")
    }
}

/// Zotero takes the last word of a name without a comma for a surname, and parts one with spaces on both sides of its
/// comma into two people.
fn for_zotero(author: &Author) -> String {
    let name = author.parted_by_commas();
    match name.split_once(", ") {
        Some((family, rest)) if family.contains(' ') => {
            format!("{family}, {}", rest.replace(' ', "\u{a0}"))
        }
        None if name.contains(' ') => name + ",",
        _ => name,
    }
}

/// A bare text would be read as an address on our own host.
fn licence(name: &str) -> Value {
    match name.starts_with("https://") || name.starts_with("http://") {
        true => json!(name),
        false => json!({"@type": "CreativeWork", "name": name}),
    }
}
