//! A Frictionless Data Package: a zip of linked tables, with their schemas, checksums and provenance.

mod resource;
mod rows;

use std::collections::{BTreeMap, HashSet};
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

pub fn write(
    entries: impl Iterator<Item = io::Result<Entry>>,
    comparisons: impl Iterator<Item = io::Result<Comparison>>,
    about: &Dataset,
    out: &mut impl Write,
) -> io::Result<()> {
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
            record_sources.row([Some(id), Some(&slug), source.url.as_deref()].map(Cell::text))?;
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

    // A zip that was written with seeks opens in more programs than a streamed one.
    let mut zip = ZipWriter::new(tempfile::tempfile()?);
    let options = SimpleFileOptions::default().compression_level(Some(3));
    let mut resources = Vec::new();
    for resource in [records, sources, record_sources, rules, verdicts] {
        zip.start_file(resource.path(), options)?;
        resources.push(resource.finish(&mut zip)?);
    }
    zip.start_file("datapackage.json", options)?;
    zip.write_all(&serde_json::to_vec_pretty(&descriptor(
        about, resources, &files,
    ))?)?;
    let mut file = zip.finish()?;
    file.rewind()?;
    io::copy(&mut file, out).map(drop)
}

fn kind(heading: &str) -> &'static str {
    match heading {
        "latitude" | "longitude" => "number",
        "provenance_revision" | "provenance_change" => "integer",
        _ => "string",
    }
}

/// `files` are the imported files that the records came from, by checksum.
fn descriptor(about: &Dataset, resources: Vec<Value>, files: &BTreeMap<String, String>) -> Value {
    let mut descriptor = json!({
        "name": "ludarium-evidence",
        "profile": "tabular-data-package",
        "title": about.title,
        "description": format!("Evidence for traditional games. {GUARD_NOTE} Cite as: {}", Item::dataset(about).text()),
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
