//! Leaves the rows of the tables that we never read out of a dump as it streams by, and counts those that remain.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::schema::is_wanted;
use super::statements::MAX_VALUES;

use crate::import::batch::MAX_RECORDS;
use crate::import::window::Window;
use crate::import::{MAX_FILE_BYTES, Refusal};

/// Enough of a statement to show its table.
const HEAD_BYTES: usize = 512;

/// The table's name, and the bracket that opens a list of columns.
static INSERT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)^(?:INSERT|REPLACE)(?:\s+[A-Z_]+){0,2}?\s+INTO\s+(?:(?:[`"\[][^`"\]]+[`"\]]|[\w$]+)\.)?[`"\[]?([^\s`"\](.;]+)[`"\]]?(?:\s*(\()|\s+[A-Z])"#)
        .expect("our own patterns are valid")
});

/// The dump with a comment, which counts their lines, in place of the statements that fill other tables.
pub fn sift(source: &mut dyn Read) -> Result<Vec<u8>, Refusal> {
    let mut sieve = Sieve {
        input: Window::new(source),
        output: Output {
            kept: BufWriter::new(tempfile::spooled_tempfile(4 * 1024 * 1024)),
            size: 0,
            gap: None,
        },
        backslashes: true,
        records: 0,
        values: 0,
    };
    while sieve.step()? {
        if sieve.output.size > MAX_FILE_BYTES {
            return Err(Refusal::Because("The tables of evidence in this dump are past the limit of 256 MiB. Export them as sheets of fewer records.".into()));
        } else if sieve.records > MAX_RECORDS || sieve.values > MAX_VALUES {
            return Err(Refusal::Because(format!(
                "The dump is past the limit of {MAX_RECORDS} records, or of {MAX_VALUES} values in the tables that are read. Export its evidence as sheets of fewer records."
            )));
        }
    }
    sieve.output.resume()?;
    let mut kept = sieve
        .output
        .kept
        .into_inner()
        .map_err(io::IntoInnerError::into_error)?;
    let mut bytes = Vec::with_capacity(sieve.output.size as usize);
    kept.rewind()?;
    kept.read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Output {
    kept: BufWriter<tempfile::SpooledTempFile>,
    size: u64,
    /// While bytes are being left out, the line breaks among them.
    gap: Option<usize>,
}

impl Output {
    fn resume(&mut self) -> io::Result<()> {
        match self.gap.take() {
            Some(lines) => self.write_all(format!("/* {lines} lines left out */").as_bytes()),
            None => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.gap {
            Some(lines) => *lines += memchr::memchr_iter(b'\n', bytes).count(),
            None => {
                self.size += bytes.len() as u64;
                if self.size <= MAX_FILE_BYTES {
                    self.kept.write_all(bytes)?;
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.kept.flush()
    }
}

/// It takes quotation marks and comments just as [`super::tokens`] does.
struct Sieve<'a> {
    input: Window<'a>,
    output: Output,
    backslashes: bool,
    records: usize,
    values: usize,
}

impl Sieve<'_> {
    /// Goes past one comment or statement, and says whether there was one.
    fn step(&mut self) -> io::Result<bool> {
        if self
            .input
            .pass_until(
                |bytes| bytes.iter().position(|byte| !byte.is_ascii_whitespace()),
                &mut self.output,
            )?
            .is_none()
        {
            return Ok(false);
        }
        let head = self.input.peek(HEAD_BYTES)?;
        let begins = |word: &[u8]| {
            head.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let has_routines = begins(b"DELIMITER");
        self.backslashes &= !begins(b"PRAGMA");
        let insert = INSERT.captures(head).map(|found| {
            (
                String::from_utf8_lossy(&found[1]).into_owned(),
                found.get(2).is_some(),
            )
        });
        match insert {
            Some((table, _)) if !is_wanted(&table) => {
                self.output.gap.get_or_insert(0);
                if !self.statement(false)? {
                    self.output.resume()?;
                    write!(self.output, "INSERT INTO `{table}`")?;
                }
            }
            Some((table, names_columns)) => {
                self.output.resume()?;
                let is_evidence = table.eq_ignore_ascii_case("Evidence");
                self.statement(is_evidence)?;
                self.records = self
                    .records
                    .saturating_sub((is_evidence && names_columns).into());
            }
            None => {
                self.output.resume()?;
                if has_routines {
                    self.input.pass(1, &mut self.output)?;
                    self.input.pass_through(b"DELIMITER", &mut self.output)?;
                }
                if !self.comment()? {
                    self.statement(false)?;
                }
            }
        }
        Ok(true)
    }

    /// Goes past a comment, if one begins here.
    fn comment(&mut self) -> io::Result<bool> {
        match self.input.peek(2)? {
            [b'-', b'-'] | [b'#', ..] => {
                self.input.pass_until(
                    |bytes| memchr::memchr2(b'\n', b'\r', bytes),
                    &mut self.output,
                )?;
            }
            [b'/', b'*'] => self.input.pass_through(b"*/", &mut self.output)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Goes past the statement's semicolon, and says whether it has one.
    fn statement(&mut self, has_records: bool) -> io::Result<bool> {
        let (counted, mut depth) = (self.output.gap.is_none(), 0_usize);
        let is_sign = |&byte: &u8| match byte {
            b';' | b'\'' | b'"' | b'`' | b'-' | b'/' | b'#' => true,
            b',' | b'(' | b')' => counted,
            _ => false,
        };
        while let Some(sign) = self
            .input
            .pass_until(|bytes| bytes.iter().position(is_sign), &mut self.output)?
        {
            if matches!(sign, b'-' | b'/' | b'#') && self.comment()? {
                continue;
            }
            self.input.pass(1, &mut self.output)?;
            match sign {
                b';' => return Ok(true),
                b'\'' | b'"' | b'`' => self.quoted(sign)?,
                b',' => self.values += 1,
                b'(' => {
                    self.records += usize::from(has_records && depth == 0);
                    depth += 1;
                }
                b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            // The list of columns may still be among the records.
            if self.records > MAX_RECORDS + 1
                || self.values > MAX_VALUES
                || self.output.size > MAX_FILE_BYTES
            {
                break;
            }
        }
        Ok(false)
    }

    /// Goes past the closing mark. A doubled mark needs no care: it closes one string and opens the next.
    fn quoted(&mut self, mark: u8) -> io::Result<()> {
        let escape = if self.backslashes && mark != b'`' {
            b'\\'
        } else {
            mark
        };
        while let Some(found) = self.input.pass_until(
            |bytes| memchr::memchr2(mark, escape, bytes),
            &mut self.output,
        )? {
            if found == mark {
                return self.input.pass(1, &mut self.output);
            }
            self.input.pass(2, &mut self.output)?;
        }
        Ok(())
    }
}
