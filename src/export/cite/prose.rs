//! A citation to paste into a paper, in author–date order.

use itertools::Itertools;

use super::{Item, Kind};

impl Item {
    pub fn text(&self) -> String {
        if let Some(whole) = &self.whole {
            return whole.clone();
        }
        let authors =
            Some(self.parts.authors.iter().join("; ")).filter(|authors| !authors.is_empty());
        let year = self.issued.map(|issued| issued.year.to_string());
        let title = if self.kind == Kind::Dataset {
            format!("{} [data set]", self.title)
        } else {
            self.title.clone()
        };
        let title = Some(
            [Some(title), self.version.clone()]
                .into_iter()
                .flatten()
                .join(", "),
        );
        let head = if authors.is_some() {
            [authors, year, title]
        } else {
            [title, year, None]
        };
        let rest = [
            self.parts.container.clone(),
            self.parts.publisher.clone(),
            self.note.clone(),
        ];
        let sentence = |part: String| {
            if part.ends_with(['.', '?', '!']) {
                part
            } else {
                part + "."
            }
        };
        head.into_iter()
            .chain(rest)
            .flatten()
            .map(sentence)
            .chain(self.url.clone())
            .join(" ")
    }
}
