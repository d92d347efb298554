//! CSL-JSON, which Zotero and pandoc read.

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Item, Kind};
use crate::record::{Author, Moment, Work};
use crate::rule::capitalised;

/// A citation in the Citation Style Language. Keys that have no value are left out, as that standard asks.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub struct CslItem {
    id: String,
    r#type: &'static str,
    title: String,
    /// Which revision or change is meant, or a thesis's degree.
    genre: Option<String>,
    author: Option<Vec<CslName>>,
    editor: Option<Vec<CslName>>,
    translator: Option<Vec<CslName>>,
    issued: Option<CslDate>,
    /// When a record's evidence dates from.
    original_date: Option<CslDate>,
    container_title: Option<String>,
    collection_title: Option<String>,
    collection_number: Option<String>,
    edition: Option<String>,
    volume: Option<String>,
    issue: Option<String>,
    page: Option<String>,
    publisher_place: Option<String>,
    publisher: Option<String>,
    /// The number of the revision or the change.
    version: Option<String>,
    #[serde(rename = "DOI")]
    doi: Option<String>,
    #[serde(rename = "URL")]
    url: Option<String>,
    note: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum CslName {
    Person {
        family: String,
        given: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        suffix: Option<String>,
    },
    Body {
        literal: String,
    },
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum CslDate {
    Parts {
        /// One date or two, each a year, month and day. There is no year 0: -2435 is 2435 BCE, and 0 is an open end.
        #[serde(rename = "date-parts")]
        date_parts: Vec<Vec<i32>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        circa: Option<bool>,
    },
    /// For a range with no start.
    Words { literal: String },
}

pub fn file(items: &[Item]) -> String {
    let stated = |item: &Item| {
        let mut json = serde_json::json!(CslItem::from(item));
        if let Some(object) = json.as_object_mut() {
            object.retain(|_, value| !value.is_null());
        }
        json
    };
    let all: serde_json::Value = items.iter().map(stated).collect();
    format!("{all:#}\n")
}

impl From<&Item> for CslItem {
    fn from(item: &Item) -> Self {
        let parts = item.parts.clone();
        let (authors, editors) = item.authors_and_editors();
        let issued = item.issued.map(|issued| {
            let rest = issued.month.into_iter().chain(issued.day).map(i32::from);
            let first = [issued.year].into_iter().chain(rest).collect();
            let last = parts.last_year.map(|year| vec![year]);
            CslDate::Parts {
                date_parts: [first].into_iter().chain(last).collect(),
                circa: None,
            }
        });
        // Few styles print a version, and they put their own word before it. All print a genre.
        let version = item.version.as_deref();
        let genre = version.map(|version| match item.kind {
            Kind::Dataset => format!("Data set, as of {version}"),
            _ => capitalised(version),
        });
        let number = version.and_then(|words| words.split_once(' ')?.1.parse::<u32>().ok());
        let (collection_title, collection_number) = parts.series.unzip();
        Self {
            id: item.key.clone(),
            r#type: match item.kind {
                // Zotero has no type for `entry`.
                Kind::Entry => "webpage",
                Kind::Dataset => "dataset",
                Kind::Source(Work::Article) => "article-journal",
                Kind::Source(Work::Book) => "book",
                Kind::Source(Work::Chapter) => "chapter",
                Kind::Source(Work::Thesis) => "thesis",
                Kind::Source(Work::Unknown) => "document",
            },
            title: item.title.clone(),
            genre: genre.or(parts.degree),
            author: names(authors),
            editor: names(editors),
            translator: names(parts.translators),
            issued,
            original_date: original_date(item),
            container_title: parts.container,
            collection_title,
            collection_number,
            edition: parts.edition.map(|number| number.to_string()),
            volume: parts.volume,
            issue: parts.issue,
            page: parts.pages,
            publisher_place: parts.place,
            publisher: parts.publisher,
            version: number.map(|number| number.to_string()),
            doi: parts.doi,
            url: item.url.clone(),
            note: item.note.clone().or(item.as_given()),
        }
    }
}

fn names(authors: Vec<Author>) -> Option<Vec<CslName>> {
    let name = |author: Author| match author.given {
        Some(given) => CslName::Person {
            family: author.family,
            given,
            suffix: author.suffix,
        },
        None => CslName::Body {
            literal: author.to_string(),
        },
    };
    (!authors.is_empty()).then(|| authors.into_iter().map(name).collect())
}

fn original_date(item: &Item) -> Option<CslDate> {
    let ends = item.evidence_years()?;
    if ends[0].is_none() {
        let literal = item.evidence_date.as_ref()?.to_string();
        return Some(CslDate::Words { literal });
    }
    let year = |end: Moment| end.year - i32::from(end.is_bce());
    let years = ends.map(|end| vec![end.map_or(0, year)]);
    let is_rough = ends.iter().flatten().any(|end| end.qualifier.is_some());
    Some(CslDate::Parts {
        date_parts: years.into_iter().dedup().collect(),
        circa: is_rough.then_some(true),
    })
}
