//! JSON and JSON Lines, one record a line.

use std::io::{self, Write};

use serde::Serialize;

pub fn write_array<T: Serialize>(
    items: impl Iterator<Item = io::Result<T>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        out.write_all(&serde_json::to_vec(&item?)?)?;
    }
    out.write_all(b"\n]\n")
}

pub fn write_lines<T: Serialize>(
    items: impl Iterator<Item = io::Result<T>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for item in items {
        out.write_all(&serde_json::to_vec(&item?)?)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
