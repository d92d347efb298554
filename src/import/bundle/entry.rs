//! One line of a bundle's history: what one change did to one record, ruleset or name.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::record::{Field, Fields, Record};
use crate::text::Span;
use crate::text::anchor::short_hash;

/// The two texts of [`Part::Standing`].
pub const STANDS: &str = "stands";
pub const WITHDRAWN: &str = "withdrawn";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// The change's name, which is the same in every archive.
    pub change: String,
    /// Its place in the sender's log.
    pub order: [i32; 2],
    pub subject: Subject,
    /// A region's name as the records spell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub by: Option<String>,
    pub at: String,
    pub why: Option<String>,
    /// The change that it reverses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<String>,
    /// What made the record's revision, as its history says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    pub writes: Vec<Write>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reviews: Vec<Review>,
}

/// Written as `record:T.1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Subject {
    pub kind: Kind,
    pub name: String,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[default]
    Record,
    Ruleset,
    /// A name that a curator has placed.
    Region,
    /// Spellings that a curator has joined to others.
    Game,
    Source,
}

/// The imported file that a revision was read from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub file: String,
    pub format: String,
    pub place: String,
    pub credit: Option<String>,
}

/// A new text for one part of the subject. An empty one takes the part away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Write {
    pub part: Part,
    pub text: String,
    /// Its base: every change whose text for this part it replaces, however long ago.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub after: BTreeSet<String>,
    /// Later imports must leave it alone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
    /// It only takes back the sender's own import, and says nothing against anyone else's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub yields: bool,
    /// The record's warnings about the field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
}

/// What can be changed without touching the rest of a subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Part {
    /// A ruleset's file, a region's place, or the name that a spelling is listed under.
    #[default]
    Whole,
    Standing,
    /// The sources' text has their links after a blank line, since one without the other would pair them wrongly.
    Field(Field),
    /// Named by [`Figure::part`].
    Figure(String),
}

/// The text of a [`Part::Figure`], as JSON.
#[derive(Serialize, Deserialize)]
pub struct Figure {
    /// Of the picture without its metadata.
    pub sha256: String,
    pub caption: String,
    pub credit: String,
}

/// A ruling, or else the end of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub by: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruling: Option<Ruling>,
    /// The name of the review that it retracts or clears.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ruling {
    pub about: String,
    pub words: String,
    pub place: Span,
    pub finding: Option<String>,
    pub verdict: String,
    pub support: Vec<Span>,
    /// The fields that the reviewer read, by name.
    pub texts: BTreeMap<String, String>,
}

impl Entry {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.reviews.is_empty() && self.undoes.is_none()
    }

    /// What it did, in a few words that repeat no text of a record.
    pub fn deed(&self) -> String {
        let Subject { kind, name } = &self.subject;
        let standing = self.writes.iter().find(|own| own.part == Part::Standing);
        let fields: Vec<&str> = (self.writes.iter())
            .filter_map(|own| Some(own.part.field()?.name()))
            .collect();
        let is_taken_away = self.writes.iter().all(|own| own.text.is_empty());
        match (kind, self.action.as_deref(), standing) {
            (Kind::Region, ..) if is_taken_away => "undid the placing of a region".into(),
            (Kind::Region, ..) => "placed the name of a region".into(),
            (Kind::Game | Kind::Source, ..) if is_taken_away => {
                format!("parted two spellings of a {kind}")
            }
            (Kind::Game | Kind::Source, ..) => format!("joined two spellings of a {kind}"),
            (Kind::Ruleset, _, Some(own)) if own.text == WITHDRAWN => {
                format!("withdrew the ruleset {name}")
            }
            (Kind::Ruleset, _, Some(_)) => format!("restored the ruleset {name}"),
            (Kind::Ruleset, ..) if is_taken_away => format!("undid the ruleset {name}"),
            (Kind::Ruleset, ..) => format!("saved the ruleset {name}"),
            _ if self.undoes.is_some() => format!("undid a change to {name}"),
            (_, Some(action @ ("imported" | "added")), _) => format!("{action} {name}"),
            (.., Some(own)) if own.text == WITHDRAWN => format!("withdrew {name}"),
            (.., Some(_)) => format!("restored {name}"),
            _ if !fields.is_empty() => format!("corrected {} of {name}", fields.join(", ")),
            _ if self.reviews.iter().any(|own| own.ruling.is_some()) => format!("reviewed {name}"),
            _ if self.writes.is_empty() => format!("ended a review of {name}"),
            _ if is_taken_away => format!("removed a figure from {name}"),
            _ => format!("attached a figure to {name}"),
        }
    }
}

impl Subject {
    pub fn new(kind: Kind, name: &str) -> Self {
        let name = name.to_owned();
        Self { kind, name }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.kind, self.name)
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> Self {
        subject.to_string()
    }
}

impl TryFrom<String> for Subject {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = |(kind, name): (&str, _)| Some(Self::new(kind.parse().ok()?, name));
        (text.split_once(':').and_then(read)).ok_or("its subject is of no known kind")
    }
}

impl Part {
    pub fn of(field: &Field) -> Self {
        Self::Field(match field {
            Field::SourceUrls => Field::Source,
            field => field.clone(),
        })
    }

    pub fn field(&self) -> Option<&Field> {
        match self {
            Self::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The text of each field of a record that has one.
    pub fn texts_of(record: &Record) -> BTreeMap<Self, String> {
        let mut fields = record.fields();
        let links = fields.remove(&Field::SourceUrls).unwrap_or_default();
        if let Some(sources) = fields.get_mut(&Field::Source).filter(|_| !links.is_empty()) {
            sources.extend(["\n\n", &links]);
        }
        fields.retain(|field, text| *field != Field::Id && !text.is_empty());
        let part = |(field, text)| (Self::Field(field), text);
        fields.into_iter().map(part).collect()
    }

    /// The fields that a text of this part gives.
    pub fn fields(&self, text: &str) -> Fields {
        match self.field() {
            Some(Field::Source) => {
                let (sources, links) = text.split_once("\n\n").unwrap_or((text, ""));
                let both = [(Field::Source, sources), (Field::SourceUrls, links)];
                both.map(|(field, text)| (field, text.to_owned())).into()
            }
            field => (field
                .map(|field| (field.clone(), text.to_owned()))
                .into_iter())
            .collect(),
        }
    }
}

impl From<Part> for String {
    fn from(part: Part) -> Self {
        match part {
            Part::Whole => "whole".into(),
            Part::Standing => "standing".into(),
            Part::Field(field) => format!("field:{}", field.name()),
            Part::Figure(name) => format!("figure:{name}"),
        }
    }
}

impl TryFrom<String> for Part {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.split_once(':').unwrap_or((&text, "")) {
            ("whole", "") => Ok(Self::Whole),
            ("standing", "") => Ok(Self::Standing),
            ("field", name) => Ok(Self::Field(Field::from_name(name))),
            ("figure", name) => Ok(Self::Figure(name.to_owned())),
            _ => Err("it changes a part of no known kind"),
        }
    }
}

impl Figure {
    /// A record has a picture once under each caption.
    pub fn part(&self) -> Part {
        Part::Figure(short_hash(&[&*self.sha256, &self.caption].concat()))
    }

    pub fn text(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl Write {
    pub fn new(part: Part, text: impl Into<String>) -> Self {
        Self {
            part,
            text: text.into(),
            ..Self::default()
        }
    }

    /// The figure that it attaches, if it does.
    pub fn figure(&self) -> Option<Figure> {
        let is_figure = matches!(self.part, Part::Figure(_));
        is_figure.then(|| serde_json::from_str(&self.text).ok())?
    }
}

impl Review {
    /// Its name in every archive, given that of its change.
    pub fn name(&self, change: &str) -> String {
        let subject = (self.ruling.as_ref()).map(|own| (&own.about, own.place, &own.words));
        let said = serde_json::json!([self.by, subject, self.ends]);
        format!("{change}-{}", short_hash(&said.to_string()))
    }
}
