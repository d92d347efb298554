//! Loading, browsing, finding, curating and keeping an archive.

mod browsing;
mod columns;
mod curating;
mod facets;
mod finding;
mod history;
mod hosts;
mod importing;
mod keeping;
mod merging;
mod names;
mod undoing;
mod words;

const SIGNED: [&str; 4] = ["--by", "Tester A", "--why", "A test"];

fn signed<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [arguments, &SIGNED].concat()
}

/// The start and end of a PNG of 3 by 2 pixels, which is all that the archive looks at.
pub const PNG: &[u8] =
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x03\0\0\0\x02\x08\x02\0\0\0....\0\0\0\0IEND\xaeB`\x82";
