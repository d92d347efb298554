//! The rows of a CSV, and the length of its cells.

use std::io::Read;

use crate::import::Refusal;
use crate::import::limits::MAX_FIELD_BYTES;
use crate::import::sheet::room::Bounds;

#[derive(Clone, Copy, PartialEq)]
enum In {
    /// Before a cell's text.
    Margin,
    Bare,
    Quoted,
    /// Just after a quotation mark, which either closes the cell or is doubled.
    Mark,
}

pub fn check(bounds: &Bounds, whole: &mut dyn Read) -> Result<(), Refusal> {
    let Ok(separator @ ..0x80) = u8::try_from(bounds.separator) else {
        return Ok(());
    };
    let (mut state, mut rows, mut is_blank, mut length, mut first_line) =
        (In::Margin, 0, true, 0, 1);
    super::each_byte(whole, |byte, line| {
        match (state, byte) {
            (In::Margin, b'"') => (state, first_line) = (In::Quoted, line),
            (In::Quoted, b'"') => state = In::Mark,
            (In::Mark, b'"') => state = In::Quoted,
            (In::Quoted, b'\r') => {}
            (In::Margin | In::Bare | In::Mark, b'\n' | b'\r') => {
                (state, length, is_blank) = (In::Margin, 0, true);
            }
            (In::Margin | In::Bare | In::Mark, _) if byte == separator => {
                (state, length) = (In::Margin, 0);
            }
            (In::Margin, b' ') => {}
            _ => {
                if state != In::Quoted {
                    (state, first_line) = (In::Bare, line);
                }
                length += 1;
                if is_blank && byte.is_ascii_graphic() {
                    (rows, is_blank) = (rows + 1, false);
                }
                if rows > bounds.most_rows {
                    return Err(bounds.refusal.clone());
                } else if length > MAX_FIELD_BYTES {
                    return Err(format!(
                        "The cell that begins on line {first_line} is past the limit of 1 MiB for a field. Shorten it, or look for a missing quotation mark."
                    ));
                }
            }
        }
        Ok(())
    })
}
