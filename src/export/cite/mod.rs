//! Citations of a record, a source, a ruleset, a replay or a dataset, one file a format.

mod bibtex;
mod csl;
mod item;
mod metadata;
mod prose;
mod ris;

pub use csl::CslItem;
pub use item::{Item, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    BibTex,
    Ris,
    CslJson,
    Text,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::BibTex, Self::Ris, Self::CslJson, Self::Text];

    pub fn extension(self) -> &'static str {
        self.facts().0
    }

    pub fn content_type(self) -> &'static str {
        self.facts().1
    }

    pub fn label(self) -> &'static str {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::BibTex => ("bib", "application/x-bibtex; charset=utf-8", "BibTeX"),
            Self::Ris => (
                "ris",
                "application/x-research-info-systems; charset=utf-8",
                "RIS",
            ),
            Self::CslJson => ("json", "application/json", "CSL-JSON"),
            Self::Text => ("txt", "text/plain; charset=utf-8", "Plain text"),
        }
    }

    /// A whole file in this style.
    pub fn write(self, items: &[Item]) -> String {
        let each =
            |write: fn(&Item) -> String, gap| items.iter().map(write).collect::<Vec<_>>().join(gap);
        match self {
            Self::BibTex => each(bibtex::entry, "\n"),
            Self::Ris => each(ris::entry, "\r\n"),
            Self::CslJson => csl::file(items),
            Self::Text => each(|item| item.text() + "\n", ""),
        }
    }
}
