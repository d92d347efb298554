//! Citations of a record, a source, a ruleset, a replay or a dataset, one file a format.

mod bibtex;
mod csl;
mod item;
mod metadata;
mod prose;
mod ris;
#[cfg(test)]
mod tests;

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
        match self {
            Self::BibTex => bibtex::entry(item),
            Self::Ris => ris::entry(item),
            Self::CslJson => csl::file(item),
        }
    }
}
