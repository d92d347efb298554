//! The records of a JSON file, and their lengths.

use std::io::Read;

use crate::import::Refusal;
use crate::import::batch::{self, MAX_RECORDS};
use crate::import::json::MAX_RECORD_BYTES;

pub fn check(whole: &mut dyn Read) -> Result<(), Refusal> {
    let (mut in_string, mut escaped, mut length, mut first_line) = (false, false, 0, 1);
    // The outermost two brackets, and the objects at the top, in a list, and in a list within the first object.
    let (mut depth, mut outer, mut objects) = (0_usize, [0; 2], [0; 3]);
    super::each_byte(whole, |byte, line| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b' ' | b'\t' | b'\r' | b'\n' => return Ok(()),
            b'{' | b'[' => {
                let may_be_record = match (depth, &outer) {
                    (0, _) | (1, [b'[', _]) => true,
                    (2, b"{[") => objects[0] == 1,
                    _ => false,
                };
                if may_be_record && byte == b'{' {
                    (objects[depth], length, first_line) = (objects[depth] + 1, 0, line);
                    if objects[depth] > MAX_RECORDS {
                        return Err(batch::too_large());
                    }
                }
                if let Some(bracket) = outer.get_mut(depth) {
                    *bracket = byte;
                }
                depth += 1;
            }
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        length += usize::from(depth > 0);
        if length > MAX_RECORD_BYTES + 2 {
            return Err(format!(
                "The record that begins on line {first_line} is past the limit of 8 MiB, or the file is damaged. Shorten the record, or save the file again."
            ));
        }
        Ok(())
    })
}
