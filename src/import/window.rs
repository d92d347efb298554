//! A stream that is gone through a piece at a time, with a look ahead.

use std::io::{self, Read, Write};

const PIECE_BYTES: u64 = 128 * 1024;

/// Whatever is passed goes to the writer that each step names.
pub struct Window<'a> {
    source: &'a mut dyn Read,
    bytes: Vec<u8>,
    at: usize,
}

impl<'a> Window<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            bytes: Vec::new(),
            at: 0,
        }
    }

    /// The bytes in view: at least `wanted`, unless the stream ends sooner.
    fn view(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.bytes.len() - self.at < wanted {
            self.bytes.drain(..self.at);
            self.at = 0;
            (&mut self.source)
                .take(PIECE_BYTES)
                .read_to_end(&mut self.bytes)?;
        }
        Ok(&self.bytes[self.at..])
    }

    pub fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        let view = self.view(length)?;
        Ok(&view[..length.min(view.len())])
    }

    pub fn pass(&mut self, length: usize, out: &mut impl Write) -> io::Result<()> {
        let passed = self.peek(length)?;
        out.write_all(passed)?;
        self.at += passed.len();
        Ok(())
    }

    /// Stops before the first byte that `find` points out in a piece, and gives it. Nothing, at the stream's end.
    pub fn pass_until(
        &mut self,
        find: impl Fn(&[u8]) -> Option<usize>,
        out: &mut impl Write,
    ) -> io::Result<Option<u8>> {
        loop {
            let view = self.view(1)?;
            let length = find(view).unwrap_or(view.len());
            let found = view.get(length).copied();
            out.write_all(&view[..length])?;
            self.at += length;
            if found.is_some() || length == 0 {
                return Ok(found);
            }
        }
    }

    /// Stops after the first `end`, or at the stream's end.
    pub fn pass_through(&mut self, end: &[u8], out: &mut impl Write) -> io::Result<()> {
        while self
            .pass_until(|bytes| memchr::memchr(end[0], bytes), out)?
            .is_some()
        {
            if self.peek(end.len())? == end {
                return self.pass(end.len(), out);
            }
            self.pass(1, out)?;
        }
        Ok(())
    }
}
