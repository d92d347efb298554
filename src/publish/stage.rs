//! Holds a site's files while it is being made, in one file without a name. However the program ends, nothing is left.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

pub struct Stage {
    spool: File,
    /// Where each file starts in the spool, and its length.
    places: BTreeMap<String, (u64, usize)>,
}

impl Stage {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            spool: tempfile::tempfile()?,
            places: BTreeMap::new(),
        })
    }

    /// Replaces what was staged under this name.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let start = self.spool.seek(SeekFrom::End(0))?;
        self.spool.write_all(bytes)?;
        self.places.insert(name.to_owned(), (start, bytes.len()));
        Ok(())
    }

    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let &(start, length) = self.places.get(name).ok_or(io::ErrorKind::NotFound)?;
        (&self.spool).seek(SeekFrom::Start(start))?;
        let mut bytes = vec![0; length];
        (&self.spool).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &String> {
        self.places.keys()
    }
}
