//! What rests on a record.

use askama::Template;

use crate::archive::{Archive, Dossier, Result, WordsState};
use crate::ruleset::{Entry, Footing};
use crate::web::address;

#[derive(Template)]
#[template(path = "reconstructions/resting.html")]
pub struct Resting {
    uses: Vec<Use>,
}

impl askama::filters::HtmlSafe for Resting {}

/// One reconstruction, with those of its rules that name the record.
struct Use {
    id: String,
    game: String,
    title: String,
    author: String,
    rules: Vec<RestingRule>,
}

struct RestingRule {
    name: String,
    title: String,
    how: &'static str,
    words: Vec<String>,
    is_stale: bool,
}

impl Resting {
    /// Reconstructions rest on a record as it stands, so an earlier revision shows none.
    pub fn on(archive: &Archive, dossier: &Dossier) -> Result<Self> {
        let (id, mut uses) = (dossier.revision.record.id.as_str(), Vec::new());
        for ruleset in archive.reconstructions_naming(&dossier.state, id)? {
            let mut passages = ruleset.entries().iter().flat_map(Entry::passages);
            if address::past(dossier).is_some() || !passages.any(|own| own.record == id) {
                continue;
            }
            let trace = archive.trace(&ruleset)?;
            let rules = ruleset.entries().iter().filter_map(|entry| {
                let traced = trace.of(&entry.name).iter();
                let here: Vec<_> = traced.filter(|own| own.record == id).collect();
                (!here.is_empty()).then(|| RestingRule {
                    name: entry.name.clone(),
                    title: entry.title.clone(),
                    how: match entry.footing() {
                        _ if entry.rule.is_none() => "stated here, but not played",
                        Footing::Stated => "stated here",
                        Footing::Analogy => "taken from here by analogy",
                        Footing::Assumed => "assumed, with this record in mind",
                    },
                    words: here.iter().flat_map(|own| own.words.clone()).collect(),
                    is_stale: here.iter().any(|own| own.state == WordsState::Stale),
                })
            });
            uses.push(Use {
                rules: rules.collect(),
                id: ruleset.id().to_owned(),
                game: ruleset.game_name().to_owned(),
                title: ruleset.title().unwrap_or_default().to_owned(),
                author: ruleset.author().unwrap_or_default().to_owned(),
            });
        }
        Ok(Self { uses })
    }
}
