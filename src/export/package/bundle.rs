//! A bundle: the data package, with all that a co-author's archive needs to merge it.

use std::collections::HashSet;
use std::io::{self, BufWriter, Seek, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::resource::{Resource, copy};
use super::rows::Column;
use super::{Package, QUOTATIONS_NOTE};
use crate::compare::Comparison;
use crate::export::cite::Item;
use crate::export::table::Cell;
use crate::export::{Dataset, Entry};
use crate::import::bundle::{self, Figure, HISTORY, VERSION};
use crate::record::{Source, ascii_words};
use crate::text::short_citation::short_citations;

const QUOTATIONS: [Column; 5] = [
    ("record_id", "string", "A record that has a quotation."),
    ("cited", "string", "The short citations in the quotation."),
    ("sources", "string", "The works that the record cites."),
    ("file", "string", "The file of its latest revision, if any."),
    ("rights", "string", "Whose the words are."),
];

const CHANGES: [Column; 5] = [
    ("change", "string", "Its name, the same in every archive."),
    ("at", "datetime", "When it was made."),
    ("by", "string", "Who made it."),
    ("why", "string", "The reason that was given."),
    ("what", "string", "What it did to one record or ruleset."),
];

/// What a bundle has beyond a data package.
pub enum Piece {
    /// A ruleset's entry has [`ruleset_path`] in the place of the file's text.
    Entry(Box<bundle::Entry>),
    Ruleset {
        path: String,
        text: String,
    },
    Picture(Figure, Vec<u8>),
    /// A file's name, and its content.
    Json(&'static str, Value),
    /// Something was left out because it is suppressed.
    Gap,
}

pub fn ruleset_path(id: &str, revision: &str, is_current: bool) -> String {
    let (folder, id) = (if is_current { "" } else { "earlier/" }, ascii_words(id));
    format!("rulesets/{folder}{id}-{revision}.toml")
}

pub fn write(
    entries: impl Iterator<Item = io::Result<Entry>>,
    comparisons: impl Iterator<Item = io::Result<Comparison>>,
    pieces: &mut dyn Iterator<Item = io::Result<Piece>>,
    about: &Dataset,
    since: Option<i32>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut quotations = Resource::new("quotations", &QUOTATIONS, &[("record_id", "records")])?;
    let entries = entries.map(|entry| {
        let entry = entry?;
        if let Some(row) = quotation(&entry) {
            quotations.row(row.map(Cell::text))?;
        }
        Ok(entry)
    });
    let mut package = Package::new(entries, comparisons, about)?;
    package.add_table(quotations)?;

    let mut changes = Resource::new("changes", &CHANGES, &[])?;
    let mut history = BufWriter::new(tempfile::tempfile()?);
    let (mut paths, mut has_gaps) = (HashSet::new(), false);
    for piece in pieces {
        let (path, bytes, facts) = match piece? {
            Piece::Entry(entry) => {
                history.write_all(&serde_json::to_vec(&entry)?)?;
                history.write_all(b"\n")?;
                let (deed, own) = (entry.deed(), *entry);
                let row = [Some(own.change), Some(own.at), own.by, own.why, Some(deed)];
                changes.row(row.map(Cell::text))?;
                continue;
            }
            Piece::Gap => {
                has_gaps = true;
                continue;
            }
            Piece::Ruleset { path, text } => {
                let facts = json!({"mediatype": "application/toml"});
                (path, text.into_bytes(), facts)
            }
            Piece::Picture(figure, bytes) => {
                let ending = if bytes.starts_with(b"\x89PNG") {
                    "png"
                } else {
                    "jpg"
                };
                let facts = json!({"title": figure.caption, "description": format!("Credit: {}", figure.credit)});
                (format!("figures/{}.{ending}", figure.sha256), bytes, facts)
            }
            Piece::Json(path, all) => {
                let facts = json!({"mediatype": "application/json"});
                (path.into(), serde_json::to_vec_pretty(&all)?, facts)
            }
        };
        if paths.insert(path.clone()) {
            package.add_file(&path, &mut &bytes[..], facts)?;
        }
    }
    package.add_table(changes)?;
    let mut history = history.into_inner()?;
    history.rewind()?;
    let facts = json!({"mediatype": "application/jsonl"});
    package.add_file(HISTORY, &mut history, facts)?;
    package.start("README.md")?;
    (package.zip).write_all(readme(about, since, has_gaps).as_bytes())?;
    let facts =
        json!({"name": "ludarium-bundle", "profile": "data-package", "ludarium_bundle": VERSION});
    package.finish(about, facts, out)
}

impl Package {
    fn add_file(
        &mut self,
        path: &str,
        file: &mut dyn io::Read,
        mut facts: Value,
    ) -> io::Result<()> {
        self.start(path)?;
        let (bytes, hash) = copy(file, &mut self.zip)?;
        let name = path.replace('/', "-").to_lowercase();
        super::extend(
            &mut facts,
            json!({"name": name, "path": path, "type": "file", "bytes": bytes, "hash": hash}),
        );
        self.resources.push(facts);
        Ok(())
    }
}

fn quotation(Entry { record, provenance }: &Entry) -> Option<[Option<String>; 5]> {
    let content = record.content.as_ref()?;
    let cited = short_citations(content);
    let rights = if record.sources.is_empty() {
        "Their author's, whom the record's sources do not name. Not under the archive's licence."
    } else {
        "Those of the work that is cited. Not under the archive's licence."
    };
    let mut cited = cited.iter().map(|own| own.span.of(content)).unique();
    Some([
        Some(record.id.clone()),
        Some(cited.join("\n")),
        Some(Source::join_texts(&record.sources).into_owned()),
        provenance.file.clone(),
        Some(rights.to_owned()),
    ])
}

fn readme(about: &Dataset, since: Option<i32>, has_gaps: bool) -> String {
    let (title, change, cited) = (&about.title, about.change, Item::dataset(about).text());
    let extent = since.map_or_else(String::new, |since| {
        format!(
            " It holds only what was changed after change {since}, each with its whole history."
        )
    });
    let licence = match &about.licence {
        Some(licence) => {
            format!("The keeper gives the archive's own work under this licence: {licence}.")
        }
        None => "The keeper has named no licence for the archive's own work.".to_owned(),
    };
    let gaps = if has_gaps {
        " Some texts are suppressed in that archive, so they are left out, with the rulesets, reviews and figures that repeat them."
    } else {
        ""
    };
    format!(
        include_str!("README.txt"),
        title = title,
        change = change,
        cited = cited,
        extent = extent,
        gaps = gaps,
        licence = licence,
        quotations = QUOTATIONS_NOTE,
    )
}
