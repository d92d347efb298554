//! Chooses the files of a folder or a zip that hold records, and sums up the others.

use std::io::{self, Read};

use itertools::Itertools;

use super::form::{Form, OPENING_BYTES, Opening};
use super::sheet::room;
use super::{Choices, Refusal, package, portal};

/// Only those that have to be opened count.
const MAX_FILES: usize = 10_000;
/// What lies beside records, in the Ludii database's download or with a saved page. Named by itself, such a file is still read.
const NOT_RECORDS: &str = "lud def jar md pdf doc docx odt pptx png jpg jpeg gif webp tif tiff svg ico css js db db-wal db-shm ini";
/// A file that is named so was meant to be read.
const RECORDS: &str = "csv tsv xlsx xls ods sql jsonl geojson";

pub trait Folder {
    /// Whether a file that is named as a sheet or a dump, but is nothing like one, is an error.
    fn is_strict(&self) -> bool;

    /// Its files, from the folder down, with `/` between the parts.
    fn paths(&self) -> &[String];

    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>>;
}

#[derive(Default)]
pub struct Choice {
    /// The files to read, by their place among the paths.
    pub files: Vec<usize>,
    /// Those of them that are dumps, of which only a part is read.
    pub(super) dumps: Vec<usize>,
    /// What was passed over.
    pub warnings: Vec<String>,
}

/// Hidden files, what a Mac adds to a zip, and the lock that Excel keeps beside an open workbook.
pub fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !matches!(name, "." | "..");
    is_hidden || is_of_desktop(name) || name == "__MACOSX" || name.starts_with("~$")
}

/// What Finder or Explorer leaves in a folder, unseen.
pub fn is_of_desktop(name: &str) -> bool {
    [".DS_Store", "Icon\r", "desktop.ini", "Thumbs.db"].contains(&name)
}

/// A path or a place without its folders, which are their owner's own affair.
pub fn own_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

pub fn choose(folder: &mut dyn Folder) -> Result<Choice, Refusal> {
    let (paths, is_strict) = (folder.paths().to_vec(), folder.is_strict());
    let (derived, warnings) = package::derived_tables(folder);
    let (mut others, candidates): (Vec<_>, Vec<_>) = (paths.iter().enumerate())
        .filter(|(index, path)| {
            !path.ends_with('/') && !path.split('/').any(is_clutter) && !derived.contains(index)
        })
        .partition(|(_, path)| ends_as(NOT_RECORDS, path));
    if candidates.len() > MAX_FILES {
        return Err(Refusal::Because(format!(
            "It holds {} files that may be records, past the limit of {MAX_FILES}. Split it.",
            candidates.len()
        )));
    }
    let mut choice = Choice {
        warnings,
        ..Choice::default()
    };
    let mut tables = Vec::new();
    for (index, path) in candidates {
        // A file that cannot be opened is chosen, so that reading it names the fault.
        let opening = (folder
            .open(index)
            .and_then(|mut file| Opening::read(&mut file)))
        .ok();
        if opening
            .as_ref()
            .is_none_or(|opening| holds_records(opening, path, is_strict))
        {
            choice.files.push(index);
            tables.extend(
                opening
                    .as_ref()
                    .is_some_and(is_mere_table)
                    .then_some((index, path)),
            );
            let is_dump = opening.is_some_and(|opening| opening.streamed() == Some(Form::Dump));
            choice.dumps.extend(is_dump.then_some(index));
        } else {
            others.push((index, path));
        }
    }
    // The database may come with tables of other things.
    if !choice.dumps.is_empty() || (!is_strict && tables.len() < choice.files.len()) {
        choice
            .files
            .retain(|index| tables.binary_search_by_key(index, |table| table.0).is_err());
        others.append(&mut tables);
    }
    let names = others.iter().map(|(_, path)| own_name(path)).collect_vec();
    choice
        .warnings
        .extend((!names.is_empty()).then(|| passed_over(&names)));
    Ok(choice)
}

fn holds_records(opening: &Opening, path: &str, strict: bool) -> bool {
    match opening.form {
        None => strict && ends_as(RECORDS, path),
        Some(Form::LikelySheet) => ends_as(RECORDS, path),
        Some(Form::Html) if opening.bytes.len() < OPENING_BYTES => {
            let markup = super::decode(&opening.bytes).text;
            markup.contains("DLP.Evidence") || portal::recognise(&markup)
        }
        Some(_) => true,
    }
}

/// Whether only its shape says that it is a sheet.
fn is_mere_table(opening: &Opening) -> bool {
    opening.form == Some(Form::LikelySheet)
        && room::bounds(&super::decode(&opening.bytes).text, &Choices::default())
            .is_none_or(|bounds| !bounds.is_likely)
}

fn ending(name: &str) -> Option<String> {
    let (_, ending) = own_name(name).rsplit_once('.')?;
    Some(ending.to_lowercase())
}

fn ends_as(endings: &str, name: &str) -> bool {
    ending(name).is_some_and(|ending| endings.split(' ').any(|listed| listed == ending))
}

/// One line, in which the files of a common kind are only counted, so that the odd ones stand out.
fn passed_over(names: &[&str]) -> String {
    const LISTED: usize = 8;
    let kinds = names.iter().into_group_map_by(|name| ending(name));
    let items = kinds
        .into_iter()
        .sorted_by_key(|(ending, names)| (names.len(), ending.clone()))
        .flat_map(|kind| match kind {
            (Some(ending), names) if names.len() > 3 => {
                vec![format!("{} .{ending} files", names.len())]
            }
            (_, names) => names.into_iter().map(|name| (*name).to_owned()).collect(),
        })
        .collect_vec();
    let list = items.iter().take(LISTED).join(", ");
    let more = if items.len() > LISTED {
        " and others"
    } else {
        ""
    };
    match names.len() {
        1 => format!("1 file holds no records, and was passed over: {list}."),
        count => format!("{count} files hold no records, and were passed over: {list}{more}."),
    }
}
