//! Bounds what a library may read, and so hold, in one step.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

pub struct Metered<R> {
    source: R,
    left: Rc<Cell<u64>>,
    /// What it means that the allowance was not enough.
    fault: &'static str,
}

impl<R> Metered<R> {
    /// The reader, and the number of bytes that it may still read, which the caller can renew.
    pub fn new(source: R, allowance: u64, fault: &'static str) -> (Self, Rc<Cell<u64>>) {
        let left = Rc::new(Cell::new(allowance));
        let handle = Rc::clone(&left);
        (
            Self {
                source,
                left,
                fault,
            },
            handle,
        )
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(into)?;
        let left = self.left.get().checked_sub(read as u64);
        self.left
            .set(left.ok_or_else(|| io::Error::other(self.fault))?);
        Ok(read)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}
