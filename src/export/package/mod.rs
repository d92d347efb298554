//! A Frictionless Data Package: a zip of linked tables, with their schemas, checksums and provenance.

pub mod bundle;
mod resource;
mod rows;

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Seek, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::resource::Resource;
use super::cite::Item;
use super::comparison::{RULES, VERDICTS, rule_rows, verdict_rows};
use super::table::{self, Cell};
use super::{Dataset, Entry};
use crate::compare::Comparison;

const GUARD_NOTE: &str =
    "A text that a spreadsheet would run as a formula has an apostrophe put before it.";
const QUOTATIONS_NOTE: &str = "The licence does not cover the quotations, which are the words of the works that each record cites.";

pub fn write(
    entries: impl Iterator<Item = io::Result<Entry>>,
    comparisons: impl Iterator<Item = io::Result<Comparison>>,
    about: &Dataset,
    out: &mut dyn Write,
) -> io::Result<()> {
    Package::new(entries, comparisons, about)?.finish(about, json!({}), out)
}

struct Package {
    /// A zip that was written with seeks opens in more programs than a streamed one.
    zip: ZipWriter<File>,
    resources: Vec<Value>,
    /// The imported files that the records came from, by checksum.
    files: BTreeMap<String, String>,
}

impl Package {
    fn new(
        entries: impl Iterator<Item = io::Result<Entry>>,
        comparisons: impl Iterator<Item = io::Result<Comparison>>,
        about: &Dataset,
    ) -> io::Result<Self> {
        let headings = table::headings(about);
        let columns: Vec<_> = headings
            .iter()
            .map(|heading| (heading.as_str(), kind(heading), table::meaning(heading)))
            .collect();
        let mut records = Resource::new("records", &columns, &[])?;
        let mut sources = Resource::new("sources", &rows::SOURCES, &[])?;
        let mut record_sources = Resource::new(
            "record_sources",
            &rows::RECORD_SOURCES,
            &[("record_id", "records"), ("source_id", "sources")],
        )?;
        let (mut slugs, mut files) = (HashSet::new(), BTreeMap::new());
        for entry in entries {
            let entry = entry?;
            let id = entry.record.id.as_str();
            records.row(table::row(&entry, about)?)?;
            for source in &entry.record.sources {
                let slug = source.slug();
                record_sources
                    .row([Some(id), Some(&slug), source.url.as_deref()].map(Cell::text))?;
                if slugs.insert(slug.clone()) {
                    sources.row(rows::source(slug, source))?;
                }
            }
            files.extend(entry.provenance.sha256.zip(entry.provenance.file));
        }
        let mut rules = Resource::new("rules", RULES, &[("id", "records")])?;
        let mut verdicts = Resource::new("verdicts", VERDICTS, &[("id", "records")])?;
        for comparison in comparisons {
            let comparison = comparison?;
            rule_rows(&comparison)
                .into_iter()
                .try_for_each(|row| rules.row(row))?;
            verdict_rows(&comparison)
                .into_iter()
                .try_for_each(|row| verdicts.row(row))?;
        }

        let mut package = Self {
            zip: ZipWriter::new(tempfile::tempfile()?),
            resources: Vec::new(),
            files,
        };
        for resource in [records, sources, record_sources, rules, verdicts] {
            package.add_table(resource)?;
        }
        Ok(package)
    }

    fn start(&mut self, path: &str) -> io::Result<()> {
        let options = SimpleFileOptions::default().compression_level(Some(3));
        Ok(self.zip.start_file(path, options)?)
    }

    fn add_table(&mut self, table: Resource) -> io::Result<()> {
        self.start(&table.path())?;
        self.resources.push(table.finish(&mut self.zip)?);
        Ok(())
    }

    /// `facts` go into the descriptor.
    fn finish(mut self, about: &Dataset, facts: Value, out: &mut dyn Write) -> io::Result<()> {
        self.start("datapackage.json")?;
        let mut descriptor = descriptor(about, self.resources, &self.files);
        extend(&mut descriptor, facts);
        self.zip
            .write_all(&serde_json::to_vec_pretty(&descriptor)?)?;
        let mut file = self.zip.finish()?;
        file.rewind()?;
        io::copy(&mut file, out).map(drop)
    }
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn kind(heading: &str) -> &'static str {
    match heading {
        "latitude" | "longitude" => "number",
        "provenance_revision" | "provenance_change" => "integer",
        _ => "string",
    }
}

fn descriptor(about: &Dataset, resources: Vec<Value>, files: &BTreeMap<String, String>) -> Value {
    let mut descriptor = json!({
        "name": "ludarium-evidence",
        "profile": "tabular-data-package",
        "title": about.title,
        "description": format!("Evidence for traditional games. {QUOTATIONS_NOTE} {GUARD_NOTE} Cite as: {}", Item::dataset(about).text()),
        "version": format!("{}.0.0", about.change),
        "created": about.changed_at,
        "homepage": about.url(),
        "contributors": about.keeper.as_ref().map(|keeper| json!([{"title": keeper, "role": "maintainer"}])),
        "licenses": about.licence.as_deref().map(|licence| json!([licence_entry(licence)])),
        "sources": (!files.is_empty()).then(|| files.iter().map(|(sha256, name)| json!({"title": name, "sha256": sha256})).collect::<Value>()),
        "resources": resources,
    });
    if let Some(properties) = descriptor.as_object_mut() {
        properties.retain(|_, value| !value.is_null());
    }
    descriptor
}

/// The standard wants an address or an identifier, and the keeper may have given words.
fn licence_entry(licence: &str) -> Value {
    match licence {
        _ if licence.starts_with("http") && !licence.contains(' ') => json!({"path": licence}),
        _ if licence
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) =>
        {
            json!({"name": licence})
        }
        _ => json!({"name": "other", "title": licence}),
    }
}
