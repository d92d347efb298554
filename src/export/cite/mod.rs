//! Citations of a record, a source, a ruleset, a replay or a dataset, one file a format.

mod bibtex;
mod csl;
mod item;
mod metadata;
mod prose;
mod ris;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use csl::CslItem;
pub use item::{Item, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    BibTex,
    Ris,
    CslJson,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::BibTex, Self::Ris, Self::CslJson];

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
            Self::CslJson => ("csl.json", "application/json", "CSL-JSON"),
        }
    }

    /// A whole file in this style.
    pub fn write(self, item: &Item) -> String {
        self.write_all(std::slice::from_ref(item))
    }

    pub fn write_all(self, items: &[Item]) -> String {
        match self {
            Self::BibTex => items.iter().map(bibtex::entry).join("\n"),
            Self::Ris => items.iter().map(ris::entry).join("\r\n"),
            Self::CslJson => csl::file(items),
        }
    }

    /// The style that a file's ending or a format's name asks for.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "bib" | "bibtex" | "biblatex" => Some(Self::BibTex),
            "ris" => Some(Self::Ris),
            "csl.json" | "json" | "csl" | "csl-json" => Some(Self::CslJson),
            _ => None,
        }
    }
}
