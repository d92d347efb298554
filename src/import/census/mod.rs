//! Counts what a large text holds as it streams by, so that one past a limit is refused without being held.
//! Where it cannot be exact it counts too little, and leaves the rest to the reader of that form.

mod json;
mod sheet;

use std::io::{BufRead, BufReader, Read};

use super::form::{Form, Opening};
use super::sheet::room;
use super::{Choices, Refusal, html};

/// A smaller file can be held at little cost, and its reader says more exactly what is wrong.
const SMALL_BYTES: u64 = 4 * 1024 * 1024;

pub fn check(
    opening: &Opening,
    size: u64,
    whole: &mut dyn Read,
    choices: &Choices,
) -> Result<(), Refusal> {
    match opening.streamed().filter(|_| size > SMALL_BYTES) {
        Some(Form::Sheet | Form::LikelySheet) => {
            let bounds = room::bounds(&super::decode(&opening.bytes).text, choices);
            bounds.map_or(Ok(()), |bounds| sheet::check(&bounds, whole))
        }
        Some(Form::Json) => json::check(whole),
        Some(Form::Html) if size > html::MAX_BYTES as u64 => {
            Err(Refusal::Because(html::past("32 MiB")))
        }
        _ => Ok(()),
    }
}

/// `visit` is also told the byte's line.
fn each_byte(
    source: &mut dyn Read,
    mut visit: impl FnMut(u8, usize) -> Result<(), String>,
) -> Result<(), Refusal> {
    let (mut source, mut line) = (BufReader::with_capacity(128 * 1024, source), 1);
    loop {
        let piece = source.fill_buf()?;
        for &byte in piece {
            visit(byte, line).map_err(Refusal::Because)?;
            line += usize::from(byte == b'\n');
        }
        match piece.len() {
            0 => return Ok(()),
            length => source.consume(length),
        }
    }
}
