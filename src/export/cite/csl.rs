//! CSL-JSON, which Zotero and pandoc read.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Item, Kind};
use crate::record::{Author, Date, Work};

/// A citation in the Citation Style Language. Keys that have no value are left out, as that standard asks.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub struct CslItem {
    id: String,
    r#type: &'static str,
    title: String,
    author: Option<Vec<CslName>>,
    editor: Option<Vec<CslName>>,
    issued: Option<CslDate>,
    /// When a record's evidence dates from.
    original_date: Option<CslDate>,
    container_title: Option<String>,
    volume: Option<String>,
    issue: Option<String>,
    page: Option<String>,
    publisher_place: Option<String>,
    publisher: Option<String>,
    version: Option<String>,
    #[serde(rename = "URL")]
    url: Option<String>,
    note: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum CslName {
    Person { family: String, given: String },
    Body { literal: String },
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
struct CslDate {
    /// One date or two, each a year, month and day. There is no year 0: -2435 is 2435 BCE.
    date_parts: Vec<Vec<i32>>,
}

pub fn file(item: &Item) -> String {
    let mut json = serde_json::json!(CslItem::from(item));
    if let Some(object) = json.as_object_mut() {
        object.retain(|_, value| !value.is_null());
    }
    format!("{:#}\n", serde_json::json!([json]))
}

impl From<&Item> for CslItem {
    fn from(item: &Item) -> Self {
        let parts = item.parts.clone();
        let names =
            (!parts.authors.is_empty()).then(|| parts.authors.into_iter().map(name).collect());
        let (author, editor) = if parts.edited {
            (None, names)
        } else {
            (names, None)
        };
        let day = item.issued.map(|issued| {
            let parts = [issued.year]
                .into_iter()
                .chain(issued.month.into_iter().chain(issued.day).map(i32::from));
            CslDate {
                date_parts: vec![parts.collect()],
            }
        });
        Self {
            id: item.key.clone(),
            r#type: match item.kind {
                Kind::Entry => "entry",
                Kind::Dataset => "dataset",
                Kind::Source(Work::Article) => "article-journal",
                Kind::Source(Work::Book) => "book",
                Kind::Source(Work::Chapter) => "chapter",
                Kind::Source(Work::Thesis) => "thesis",
                Kind::Source(Work::Unknown) => "document",
            },
            title: item.title.clone(),
            author,
            editor,
            issued: parts.year.zip(parts.last_year).map(span).or(day),
            original_date: item.evidence_date.as_ref().and_then(Date::years).map(span),
            container_title: parts.container,
            volume: parts.volume,
            issue: parts.issue,
            page: parts.pages,
            publisher_place: parts.place,
            publisher: parts.publisher,
            version: item.version.clone(),
            url: item.url.clone(),
            note: item.note.clone(),
        }
    }
}

fn name(Author { family, given }: Author) -> CslName {
    match given {
        Some(given) => CslName::Person { family, given },
        None => CslName::Body { literal: family },
    }
}

fn span((first, last): (i32, i32)) -> CslDate {
    let year = |astronomical: i32| {
        vec![if astronomical < 1 {
            astronomical - 1
        } else {
            astronomical
        }]
    };
    CslDate {
        date_parts: [first]
            .into_iter()
            .chain((last != first).then_some(last))
            .map(year)
            .collect(),
    }
}
