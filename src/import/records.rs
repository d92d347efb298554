//! The records that were read from one file. A large file's wait in a temporary file, and are loaded one at a time.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::Exported;
use super::unsaid::Unsaid;
use crate::record::{Field, Fields, Record, Warning};

const HELD_BYTES: usize = 4 * 1024 * 1024;

/// A record as a file gives it.
pub struct FileRecord {
    /// Every field that the form carries, empty when blank. The id and the game are never blank.
    pub fields: Fields,
    pub record: Record,
    /// Such as “line 3” or “sheet Finds, row 12”.
    pub place: String,
    /// The record's own text in the file, or a readable rendering of it.
    pub original: String,
    /// Who entered the record upstream, if the file says.
    pub credit: Option<String>,
    /// Which revision the record was, if it comes from an export of ours.
    pub exported: Option<Exported>,
    pub(super) unsaid: Unsaid,
}

/// What stays in memory of a record.
pub struct Stub {
    /// Given another spelling, the record is loaded under that.
    pub id: String,
    pub place: String,
    pub is_exported: bool,
    pub has_own_columns: bool,
    /// A doubt about its point that only the whole file gives rise to.
    pub(super) stray: Option<Box<str>>,
    offset: u64,
    length: usize,
}

pub struct Records {
    pub stubs: Vec<Stub>,
    /// The headings of own columns, in the order in which they first come, each with the spelling to load it in.
    /// An export's are not among them: it comes back as it is, even from an archive that has two spellings.
    pub headings: Vec<(String, String)>,
    /// Where each stands among those.
    positions: HashMap<String, usize>,
    spool: Mutex<SpooledTempFile>,
    size: u64,
}

/// A record is parsed afresh from its fields, so each text is written once.
#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    fields: Vec<PackedText<'a>>,
    warnings: Vec<PackedText<'a>>,
    game: &'a str,
    original: &'a str,
    credit: Option<&'a str>,
    exported: Option<Exported>,
    unsaid: Unsaid,
}

/// Whether the field is an own column, its name, and a text.
type PackedText<'a> = (bool, &'a str, &'a str);

fn packed<'a>((field, text): (&'a Field, &'a String)) -> PackedText<'a> {
    (matches!(field, Field::Extra(_)), field.name(), text)
}

fn unpacked((is_own, name, text): PackedText) -> (Field, String) {
    let field = match is_own {
        true => Field::Extra(name.to_owned()),
        false => Field::from_name(name),
    };
    (field, text.to_owned())
}

impl Default for Records {
    fn default() -> Self {
        Self {
            stubs: Vec::new(),
            headings: Vec::new(),
            positions: HashMap::new(),
            spool: tempfile::spooled_tempfile(HELD_BYTES).into(),
            size: 0,
        }
    }
}

impl Records {
    pub(super) fn push(&mut self, given: FileRecord) -> io::Result<()> {
        let warnings = given.record.warnings.iter();
        let bytes = postcard::to_allocvec(&Packed {
            fields: given.fields.iter().map(packed).collect(),
            warnings: (warnings.map(|own| packed((&own.field, &own.message)))).collect(),
            game: &given.record.game,
            original: &given.original,
            credit: given.credit.as_deref(),
            exported: given.exported.clone(),
            unsaid: given.unsaid,
        })
        .expect("every list knows its length");
        let spool = self.spool.get_mut().unwrap_or_else(PoisonError::into_inner);
        spool.write_all(&bytes)?;
        for field in given.fields.keys().filter(|_| given.exported.is_none()) {
            if let Field::Extra(heading) = field
                && !self.positions.contains_key(heading)
            {
                self.positions.insert(heading.clone(), self.headings.len());
                self.headings.push((heading.clone(), heading.clone()));
            }
        }
        self.stubs.push(Stub {
            id: given.record.id,
            place: given.place,
            is_exported: given.exported.is_some(),
            has_own_columns: !given.record.extra.is_empty(),
            stray: None,
            offset: self.size,
            length: bytes.len(),
        });
        self.size += bytes.len() as u64;
        Ok(())
    }

    pub fn load(&self, stub: &Stub) -> io::Result<FileRecord> {
        let mut bytes = vec![0; stub.length];
        {
            let mut spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
            spool.seek(SeekFrom::Start(stub.offset))?;
            spool.read_exact(&mut bytes)?;
        }
        let packed: Packed = postcard::from_bytes(&bytes)
            .map_err(|_| io::Error::other("A temporary file of the import is damaged."))?;
        let mut fields: Fields = packed.fields.into_iter().map(unpacked).collect();
        let mut record = Record::from_fields(&fields);
        packed.game.clone_into(&mut record.game);
        let stray = (stub.stray.as_deref()).map(|doubt| (Field::Location, doubt.to_owned()));
        record.warnings = (stray.into_iter())
            .chain(packed.warnings.into_iter().map(unpacked))
            .map(|(field, message)| Warning { field, message })
            .collect();
        if record.id != stub.id {
            record.id.clone_from(&stub.id);
            fields.insert(Field::Id, stub.id.clone());
        }
        let mut given = FileRecord {
            fields,
            record,
            place: stub.place.clone(),
            original: packed.original.to_owned(),
            credit: packed.credit.map(str::to_owned),
            exported: packed.exported,
            unsaid: packed.unsaid,
        };
        if !stub.is_exported {
            self.respell(&mut given);
        }
        Ok(given)
    }

    fn respell(&self, given: &mut FileRecord) {
        let respelt = |field: &Field| match field {
            Field::Extra(heading) => {
                Some(&self.headings[*self.positions.get(heading)?]).filter(|(from, to)| from != to)
            }
            _ => None,
        };
        for (from, to) in Vec::from_iter(given.fields.keys().filter_map(respelt)) {
            given.rename_column(from, to);
        }
    }
}

impl FileRecord {
    /// A record that has both spellings has two columns.
    fn rename_column(&mut self, from: &str, to: &str) {
        let [old, new] = [from, to].map(|heading| Field::Extra(heading.to_owned()));
        if self.fields.contains_key(&new) {
            return;
        }
        if let Some(text) = self.record.extra.remove(from) {
            self.record.extra.insert(to.to_owned(), text);
        }
        let warnings = self.record.warnings.iter_mut();
        for warning in warnings.filter(|own| own.field == old) {
            warning.field = new.clone();
        }
        if let Some(text) = self.fields.remove(&old) {
            self.fields.insert(new, text);
        }
    }
}
