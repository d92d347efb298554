//! A reconstruction without quotations. Its reasons may repeat the sources' words, so its values are in the engine's.

use askama::Template;
use itertools::Itertools;

use crate::archive::Archive;
use crate::ruleset::{Entry, Ruleset, Variant};
use crate::web::{Frame, Reply, html};

#[derive(Template)]
#[template(path = "publish/reconstruction.html")]
struct Page<'a> {
    frame: Frame,
    ruleset: &'a Ruleset,
    /// Each rule's title, value, footing and records.
    rules: Vec<[String; 4]>,
}

pub fn page(whole: &Archive, frame: Frame, ruleset: &Ruleset) -> Reply {
    let trace = whole.trace(ruleset)?;
    let rule = |entry: &Entry| {
        let says = entry.ruling(&Variant::default()).map_or_else(
            || "Not played".to_owned(),
            |ruling| ruleset.says(&entry.name, &ruling.value),
        );
        let footing = match trace.is_stale(entry) {
            true => "Read from words that have since changed",
            false => entry.footing().words(),
        };
        let records = entry.passages().iter().map(|own| &own.record);
        let records = records.unique().join(", ");
        [entry.title.clone(), says, footing.to_owned(), records]
    };
    let rules = ruleset.entries().iter().map(rule).collect();
    html(&Page {
        frame,
        ruleset,
        rules,
    })
}
