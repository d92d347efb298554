//! A bundle: a data package that also holds its records' history. That history is what an import reads.

mod check;
mod entry;

use std::collections::{BTreeMap, HashMap};
use std::io::Read;

use serde_json::Value;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

pub use check::NOWHERE;
pub use entry::{
    Entry, Figure, Kind, Origin, Part, Review, Ruling, STANDS, Subject, WITHDRAWN, Write,
};

use super::folder::{Folder, is_clutter, own_name};
use super::zipped::{self, damaged};
use super::{Batch, MAX_FILE_BYTES, Refusal, excerpt};
use crate::ruleset::Ruleset;

pub const FORMAT: &str = "Ludarium bundle";
/// Raise it when an older program would misread a bundle.
pub const VERSION: u64 = 1;
pub const HISTORY: &str = "history.jsonl";
pub const SELECTIONS: &str = "selections.json";
pub const SUPPRESSIONS: &str = "suppressions.json";
const DESCRIPTOR: &str = "datapackage.json";
const MAX_DESCRIPTOR_BYTES: u64 = 32 * 1024 * 1024;
const MAX_ENTRIES_OF_A_SUBJECT: usize = 5_000;
const ASK_AGAIN: &str = "Ask the sender for the bundle again, and import it as it comes.";

#[derive(Default)]
pub struct Bundle {
    /// Each subject's entries, oldest first. A ruleset's hold the text of its file, and not the file's name.
    pub subjects: BTreeMap<Subject, Vec<Entry>>,
    /// By SHA-256.
    pub pictures: HashMap<String, Vec<u8>>,
    /// The texts of all its rulesets, those that came with the sender's program too.
    pub rulesets: Vec<String>,
    pub selections: Option<Value>,
    pub suppressions: Option<Value>,
}

/// The folder in which a bundle lies, with its slash. It is known even if one of its files is lost.
pub fn root(paths: &[String]) -> Option<String> {
    let has = |root: &str, name: &str| paths.iter().any(|own| own.strip_prefix(root) == Some(name));
    let marks = paths.iter().filter(|path| !path.split('/').any(is_clutter));
    let mut roots = marks.filter_map(|path| {
        let name = Some(own_name(path)).filter(|name| [HISTORY, "quotations.csv"].contains(name));
        path.strip_suffix(name?)
    });
    let is_bundle = |root: &&str| {
        has(root, "changes.csv") && (has(root, DESCRIPTOR) || has(root, "records.csv"))
    };
    roots.by_ref().take(100).find(is_bundle).map(str::to_owned)
}

pub fn too_large() -> Refusal {
    Refusal::Because("Unpacked, this bundle is past the limit of 256 MiB. Ask the sender for several, each with a part of the records.".into())
}

/// A bundle that was unpacked, as some browsers do unasked, as one file again.
pub fn packed(folder: &mut dyn Folder) -> Result<Vec<u8>, Refusal> {
    let (mut zip, mut room) = (zipped::writer()?, MAX_FILE_BYTES);
    for (index, path) in folder.paths().to_vec().into_iter().enumerate() {
        (zip.start_file(path, SimpleFileOptions::default())).map_err(damaged)?;
        let size = std::io::copy(&mut folder.open(index)?.take(room + 1), &mut zip)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(zipped::finished(zip)?)
}

pub(super) fn read(folder: &mut dyn Folder, root: &str, batch: &mut Batch) -> Result<(), Refusal> {
    batch.format = FORMAT;
    let mut files = files(folder, root, batch)?;
    let mut bundle = Bundle::default();
    let history = files.remove(HISTORY).ok_or_else(|| lost(HISTORY))?;
    let mut rulesets = HashMap::new();
    for (path, bytes) in files {
        let unreadable = || Refusal::Because(format!("Its {path} cannot be read. {ASK_AGAIN}"));
        if path == SELECTIONS {
            bundle.selections = Some(serde_json::from_slice(&bytes).map_err(|_| unreadable())?);
        } else if path == SUPPRESSIONS {
            bundle.suppressions = Some(serde_json::from_slice(&bytes).map_err(|_| unreadable())?);
        } else if path.starts_with("figures/") {
            let sha256 = hex::encode(Sha256::digest(&bytes));
            bundle.pictures.insert(sha256, bytes);
        } else {
            let text = String::from_utf8(bytes).map_err(|_| unreadable())?;
            bundle.rulesets.push(text.clone());
            rulesets.insert(path, text);
        }
    }
    let (mut room, mut ids) = (MAX_FILE_BYTES as usize, HashMap::new());
    let lines = (1..).zip(history.split(|&byte| byte == b'\n'));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let faulty = |fault: String| {
            let fault = fault.trim_end_matches('.');
            Refusal::Because(format!(
                "Line {number} of its {HISTORY} cannot be used: {fault}. {ASK_AGAIN}"
            ))
        };
        let mut entry: Entry =
            serde_json::from_slice(line).map_err(|error| faulty(error.to_string()))?;
        let (name, is_ruleset) = (&entry.subject.name, entry.subject.kind == Kind::Ruleset);
        for write in &mut entry.writes {
            if is_ruleset && write.part == Part::Whole && !write.text.is_empty() {
                let text = rulesets.get(&write.text).ok_or_else(|| lost(&write.text))?;
                room = room.checked_sub(text.len()).ok_or_else(too_large)?;
                let id = ids.entry(write.text.clone()).or_insert_with(|| id_of(text));
                if id.clone().map_err(faulty)? != *name {
                    return Err(faulty("it names the file of another ruleset".into()));
                }
                write.text.clone_from(text);
            }
        }
        check::entry(&entry, &bundle).map_err(faulty)?;
        let own = bundle.subjects.entry(entry.subject.clone()).or_default();
        if own.last().is_some_and(|last| last.order > entry.order) {
            return Err(faulty("it is out of order".into()));
        } else if own.len() == MAX_ENTRIES_OF_A_SUBJECT {
            return Err(Refusal::Because(format!(
                "It has more than {MAX_ENTRIES_OF_A_SUBJECT} changes to {}, which is the limit. Ask the sender for a bundle without it.",
                excerpt(&entry.subject.name)
            )));
        }
        own.push(entry);
    }
    batch.bundle = Some(bundle);
    Ok(())
}

fn id_of(text: &str) -> Result<String, String> {
    let ruleset = Ruleset::stored(text).map_err(|faults| {
        let faults = itertools::join(faults, "; ");
        format!("its ruleset may need a newer version of Ludarium ({faults})")
    });
    Ok(ruleset?.id().to_owned())
}

fn lost(path: &str) -> Refusal {
    let path = excerpt(path);
    Refusal::Because(format!("This bundle has lost its file {path}. {ASK_AGAIN}"))
}

/// The files that an import reads, by their paths in the bundle. Each is as its descriptor says.
fn files(
    folder: &mut dyn Folder,
    root: &str,
    batch: &mut Batch,
) -> Result<BTreeMap<String, Vec<u8>>, Refusal> {
    let mut unread: BTreeMap<String, usize> = (folder.paths().iter().zip(0..))
        .filter(|(path, _)| !path.ends_with('/') && !path.split('/').any(is_clutter))
        .map(|(path, index)| (path.strip_prefix(root).unwrap_or(path).to_owned(), index))
        .collect();
    let mut room = MAX_FILE_BYTES;
    let mut take = |path: &str, most: u64| -> Result<Option<Vec<u8>>, Refusal> {
        let (Some(index), mut bytes) = (unread.remove(path), Vec::new()) else {
            return Ok(None);
        };
        let mut file = folder
            .open(index)
            .map_err(damaged)?
            .take(room.min(most) + 1);
        let size = file.read_to_end(&mut bytes).map_err(damaged)? as u64;
        room = (room.checked_sub(size).filter(|_| size <= most)).ok_or_else(too_large)?;
        Ok(Some(bytes))
    };
    let descriptor = take(DESCRIPTOR, MAX_DESCRIPTOR_BYTES)?.ok_or_else(|| lost(DESCRIPTOR))?;
    let descriptor: Value = serde_json::from_slice(&descriptor).unwrap_or_default();
    let resources = match descriptor["ludarium_bundle"].as_u64() {
        Some(VERSION) => descriptor["resources"].as_array(),
        Some(version) if version > VERSION => {
            let fault = "A newer version of Ludarium wrote this bundle. Install that to import it.";
            return Err(Refusal::Because(fault.into()));
        }
        _ => None,
    };
    let resources = resources.ok_or_else(|| {
        Refusal::Because(format!("Its {DESCRIPTOR} is not a bundle's. {ASK_AGAIN}"))
    })?;
    let mut files = BTreeMap::new();
    for resource in resources {
        let path = resource["path"].as_str().unwrap_or_default();
        let is_read = [HISTORY, SELECTIONS, SUPPRESSIONS].contains(&path)
            || path.starts_with("rulesets/")
            || path.starts_with("figures/");
        let Some(bytes) = take(path, MAX_FILE_BYTES)? else {
            if is_read {
                return Err(lost(path));
            }
            continue;
        };
        let hash = format!("sha256:{}", hex::encode(Sha256::digest(&bytes)));
        match (resource["hash"] == hash.as_str(), is_read) {
            (true, true) => drop(files.insert(path.to_owned(), bytes)),
            (true, false) => {}
            (false, true) => {
                return Err(Refusal::Because(format!(
                    "Its file {} was changed after the bundle was made, so it cannot stand under its author's name. {ASK_AGAIN} An edited ruleset can then be imported by itself.",
                    excerpt(path)
                )));
            }
            (false, false) if path == "records.csv" => batch.warning(path, "This table was changed after the bundle was made. A bundle brings only its history, so those edits were passed over. To bring them, import records.csv by itself afterwards."),
            (false, false) => batch.warning(path, "This table was changed after the bundle was made. It is only for reading, so those edits were passed over."),
        }
    }
    unread.remove("README.md");
    if let Some(first) = unread.keys().next() {
        let (first, count) = (excerpt(own_name(first)), unread.len());
        batch.warning("", format!("Files that are no part of the bundle were passed over ({count}, such as {first}). Import them by themselves."));
    }
    Ok(files)
}
