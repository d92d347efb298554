//! Zips: the published database, a data package of our own, a workbook, or a folder of files.

use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;

use super::{Batch, FORMS, MAX_FILE_BYTES, Unknown, read_text, sheet};

const MAX_MEMBERS: usize = 10_000;
const TOO_LARGE: &str =
    "Unpacked, this file is past the limit of 256 MiB. Split it into smaller files.";

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn recognise(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn read(bytes: &[u8], batch: &mut Batch) {
    let mut room = MAX_FILE_BYTES;
    if let Err(fault) = read_zip(bytes, &mut room, true, batch) {
        batch.error("", fault);
    }
}

/// `room` is what may still be unpacked, so that a workbook inside a zip counts against the same limit.
fn read_zip(
    bytes: &[u8],
    room: &mut u64,
    outermost: bool,
    batch: &mut Batch,
) -> Result<(), String> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > MAX_MEMBERS {
        return Err(format!(
            "The zip holds {} files, past the limit of {MAX_MEMBERS}. Split it.",
            zip.len()
        ));
    }
    if zip
        .decompressed_size()
        .is_some_and(|size| size > u128::from(*room))
    {
        return Err(TOO_LARGE.to_owned());
    }
    let has = |zip: &Zip, name| zip.index_for_name(name).is_some();
    if has(&zip, "xl/workbook.xml") {
        // The sizes that a zip states may be false, and the workbook reader does not check them.
        let before = *room;
        (0..zip.len())
            .try_for_each(|index| unpack(&mut zip, index, room, &mut io::sink()).map(drop))?;
        batch.file_bytes += (before - *room) as usize;
        sheet::workbook::read(bytes, batch);
        Ok(())
    } else if has(&zip, "[Content_Types].xml") || has(&zip, "mimetype") {
        Err("This is an office document, but not an XLSX workbook. Save the records as XLSX or CSV.".to_owned())
    } else if outermost {
        read_members(&mut zip, room, batch)
    } else {
        Err("This is a zip inside a zip. Unpack the outer one first.".to_owned())
    }
}

fn read_members(zip: &mut Zip, room: &mut u64, batch: &mut Batch) -> Result<(), String> {
    // A data package's other tables are worked out from its records.
    let members = match zip
        .index_for_name("datapackage.json")
        .and(zip.index_for_name("records.csv"))
    {
        Some(records) => records..records + 1,
        None => 0..zip.len(),
    };
    let mut any_known = false;
    for index in members {
        let mut bytes = Vec::new();
        let name = unpack(zip, index, room, &mut bytes)?;
        if name.ends_with('/')
            || name.split('/').any(|part| {
                part == "__MACOSX" || (part.starts_with('.') && part.contains(char::is_alphabetic))
            })
        {
            continue;
        }
        batch.within(&name, |batch| {
            if recognise(&bytes) {
                read_zip(&bytes, room, false, batch).unwrap_or_else(|fault| batch.error("", fault));
            } else if let Err(Unknown(why)) = read_text(&bytes, batch) {
                return batch.warning("", format!("{why} It was passed over."));
            }
            any_known = true;
        });
    }
    if any_known {
        Ok(())
    } else {
        Err(format!("No record was found in this zip. {FORMS}"))
    }
}

/// Writes a member out and gives its name.
fn unpack(
    zip: &mut Zip,
    index: usize,
    room: &mut u64,
    out: &mut impl Write,
) -> Result<String, String> {
    let member = zip.by_index(index).map_err(damaged)?;
    let name = String::from_utf8_lossy(member.name_raw()).into_owned();
    let size = io::copy(&mut member.take(*room + 1), out).map_err(damaged)?;
    *room = room.checked_sub(size).ok_or(TOO_LARGE)?;
    Ok(name)
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!(
        "This zip or workbook cannot be unpacked ({error}). It may be cut off, damaged or locked with a password: download or save it again."
    )
}
