//! What one file holds, and the checks that every form of record goes through.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::folding::{self, Kind};
use super::layout::MadeIds;
use super::limits::{self, MAX_NAME_CHARS};
use super::message::excerpt;
use super::records::{FileRecord, Records};
use super::strays::Points;
use super::unsaid::Unsaid;
use super::{Choices, Exported, Layout, Message, Severity};
use crate::record::{Field, Fields, Warning};
use crate::ruleset::Ruleset;

pub const MAX_RECORDS: usize = 250_000;
/// A file can repeat one long text or heading in every record, so the records' own size has a limit too.
pub const MAX_RECORD_BYTES: usize = 512 * 1024 * 1024;
/// The records of a small file may take this much, and so many times the file's size.
const RECORD_BYTES_OF_ANY_FILE: usize = 16 * 1024 * 1024;
const MAX_GROWTH: usize = 200;
/// Past this many of one kind, or of one severity, messages are only counted.
const MAX_MESSAGES: usize = 1000;
const MAX_MESSAGES_IN_ALL: usize = 20 * MAX_MESSAGES;

#[derive(Default)]
pub struct Batch {
    /// The file's form, in words.
    pub format: &'static str,
    pub records: Records,
    pub rulesets: Vec<Ruleset>,
    pub reviews: Vec<super::ReviewRow>,
    pub bundle: Option<super::bundle::Bundle>,
    pub messages: Vec<Message>,
    /// How many messages of each kind there are beyond those.
    pub unlisted: HashMap<Kind, usize>,
    /// How each sheet's columns were read.
    pub layouts: Vec<Layout>,
    pub(super) choices: Choices,
    pub(super) made_ids: MadeIds,
    pub(super) points: Points,
    file: String,
    /// The member of a zip, or the sheet, that is being read.
    part: String,
    /// How many records were met, faulty ones too.
    met: usize,
    record_bytes: usize,
    /// The size of the file, once unpacked.
    pub(super) file_bytes: usize,
    full: bool,
    first_places: HashMap<String, String>,
    errors: usize,
    kinds: HashMap<Kind, usize>,
    /// The errors and the warnings that are listed, or would be but for the limit on all.
    listed: [usize; 2],
}

/// A record's fields before they are checked.
#[derive(Default)]
pub(super) struct Found {
    pub fields: Fields,
    /// Doubts about the fields, which stay with the record. Each goes on from “In A1, ”.
    pub warnings: Vec<Warning>,
    /// Remarks in the same form, which concern only the file and are not stored.
    pub notices: Vec<Warning>,
    pub exported: Option<Exported>,
    pub unsaid: Unsaid,
    pub place: String,
    pub original: String,
    pub credit: Option<String>,
}

impl Batch {
    pub(super) fn new(file: &str, choices: &Choices) -> Self {
        Self {
            format: "unknown",
            file: file.to_owned(),
            choices: choices.clone(),
            ..Self::default()
        }
    }

    pub(super) fn error(&mut self, place: impl Into<String>, text: impl Into<String>) {
        self.errors += 1;
        self.list(Severity::Error, place.into(), text.into());
    }

    pub(super) fn warning(&mut self, place: impl Into<String>, text: impl Into<String>) {
        self.list(Severity::Warning, place.into(), text.into());
    }

    /// A flood of one kind hides no other kind.
    fn list(&mut self, severity: Severity, place: String, text: String) {
        let (kind, listed) = (
            folding::kind(severity, &text),
            &mut self.listed[severity as usize],
        );
        if self.kinds.get(&kind) == Some(&MAX_MESSAGES) {
            *self.unlisted.entry(kind).or_default() += 1;
            return;
        }
        *listed += 1;
        if *listed <= MAX_MESSAGES_IN_ALL {
            *self.kinds.entry(kind).or_default() += 1;
            self.say(severity, place, text);
        }
    }

    /// The file, and the part of it that is being read.
    pub(super) fn whereabouts(&self) -> (String, String) {
        (self.file.clone(), self.part.clone())
    }

    /// Reads one part of the file, whose name then leads every place.
    pub(super) fn within(&mut self, part: &str, read: impl FnOnce(&mut Self)) {
        let inner = self.in_part(&String::from_iter(part.chars().take(MAX_NAME_CHARS)));
        let outer = std::mem::replace(&mut self.part, inner);
        read(self);
        self.part = outer;
    }

    fn in_part(&self, place: &str) -> String {
        let comma = if self.part.is_empty() || place.is_empty() {
            ""
        } else {
            ", "
        };
        format!("{}{comma}{place}", self.part)
    }

    /// Whether a limit was passed, so that reading on is of no use.
    pub(super) fn is_full(&self) -> bool {
        self.full || self.errors > MAX_RECORDS
    }

    pub(super) fn refuse_as_too_large(&mut self) {
        if !std::mem::replace(&mut self.full, true) {
            self.errors += 1;
            self.say(Severity::Error, String::new(), too_large());
        }
    }

    fn say(&mut self, severity: Severity, place: String, text: String) {
        let place = self.in_part(&place);
        self.messages.push(Message {
            severity,
            file: self.file.clone(),
            place,
            text,
        });
    }

    /// Counts one more record, by its fields or by what else it costs, and says whether it is within the limits.
    fn take_room(&mut self, fields: &Fields, other_bytes: usize) -> bool {
        let size = |(field, text): (&Field, &String)| field_size(field, text);
        self.met += 1;
        self.record_bytes += other_bytes.max(fields.iter().map(size).sum());
        self.allows(self.met, self.record_bytes)
    }

    /// Whether records of these sizes would be within the limits, asked before any of them is made.
    pub(super) fn has_room_for(&self, sizes: impl IntoIterator<Item = usize>) -> bool {
        let mut bytes = self.record_bytes;
        (self.met + 1..).zip(sizes).all(|(records, size)| {
            bytes = bytes.saturating_add(size);
            self.allows(records, bytes)
        })
    }

    fn allows(&self, records: usize, bytes: usize) -> bool {
        let in_proportion = self
            .file_bytes
            .saturating_mul(MAX_GROWTH)
            .saturating_add(RECORD_BYTES_OF_ANY_FILE);
        records <= MAX_RECORDS && bytes <= MAX_RECORD_BYTES.min(in_proportion)
    }

    /// Checks and parses a record. `place_of` says where one of its fields stands, if the form can tell.
    pub(super) fn add(&mut self, found: Found, place_of: impl Fn(&Field) -> Option<String>) {
        let Found {
            fields,
            warnings,
            notices,
            exported,
            unsaid,
            place,
            original,
            credit,
        } = found;
        if !self.take_room(&fields, original.len()) {
            return self.refuse_as_too_large();
        }
        let locate =
            |field: &Field| place_of(field).unwrap_or_else(|| format!("{place}, {}", field.name()));
        let errors_before = self.errors;
        for (field, fault) in limits::long_fields(&fields) {
            self.error(locate(&field), fault);
        }
        if self.errors > errors_before {
            return;
        }
        let Some((fields, mut record)) = self.without_notices(fields, &place) else {
            return;
        };
        for (field, fault) in limits::of_record(&record) {
            self.error(locate(&field), fault);
        }
        let full_place = self.in_part(&place);
        match self.first_places.entry(record.id.clone()) {
            Entry::Occupied(first) if !record.id.is_empty() => {
                let text = format!(
                    "The id {} is repeated: it is also at {}. Give each record an id of its own.",
                    excerpt(&record.id),
                    first.get()
                );
                self.error(locate(&Field::Id), text);
            }
            entry => drop(entry.or_insert_with(|| full_place.clone())),
        }
        for warning in notices.iter().chain(&warnings).chain(&record.warnings) {
            let which = if record.id.is_empty() {
                "this record".to_owned()
            } else {
                excerpt(&record.id)
            };
            self.warning(
                locate(&warning.field),
                format!("In {which}, {}", warning.message),
            );
        }
        record
            .warnings
            .extend(warnings.into_iter().map(as_sentence));
        if self.errors == errors_before {
            self.keep(FileRecord {
                fields,
                record,
                place: full_place,
                original,
                credit,
                exported,
                unsaid,
            });
        }
    }

    fn keep(&mut self, given: FileRecord) {
        let (at, record) = (self.records.stubs.len(), &given.record);
        self.points.add(at, record);
        if let Err(cause) = self.records.push(given) {
            let folder = std::env::temp_dir();
            let folder = folder.display();
            self.error("", format!("Its records cannot be set aside in {folder}: {cause}. Free some space there, and try again."));
            (self.full, self.points) = (true, Points::default());
        }
    }

    pub(super) fn finish(mut self) -> Self {
        self.warn_of_strays();
        for (severity, noun) in [(Severity::Error, "errors"), (Severity::Warning, "warnings")] {
            let count = self.listed[severity as usize];
            if count > MAX_MESSAGES_IN_ALL {
                self.say(
                    severity,
                    String::new(),
                    format!(
                        "{} more {noun} are not listed.",
                        count - MAX_MESSAGES_IN_ALL
                    ),
                );
            }
        }
        (self.first_places, self.made_ids) = Default::default();
        self
    }
}

pub fn too_large() -> String {
    format!(
        "The file is past the limit of {MAX_RECORDS} records, or their text is past 512 MiB or {MAX_GROWTH} times the size of the file, with 60 bytes for each cell, even an empty one. Split it into smaller files."
    )
}

pub fn field_size(field: &Field, text: &str) -> usize {
    size_of::<(Field, String)>() + field.name().len() + text.len()
}

/// On the record's page a warning stands alone.
fn as_sentence(mut warning: Warning) -> Warning {
    if let Some(first) = warning.message.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    warning
}
