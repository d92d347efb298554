//! Line numbers for messages.

const BLOCK: usize = 1024;

pub struct Lines<'a> {
    text: &'a [u8],
    /// The number of line breaks before each block of the text.
    before: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += breaks(block);
            Some(*total)
        });
        Self {
            text: text.as_bytes(),
            before: [0].into_iter().chain(totals).collect(),
        }
    }

    /// “line 3”, for a byte offset.
    pub fn place(&self, offset: usize) -> String {
        let within = self
            .text
            .get(offset - offset % BLOCK..offset)
            .map_or(0, breaks);
        format!(
            "line {}",
            self.before.get(offset / BLOCK).unwrap_or(&0) + within + 1
        )
    }
}

fn breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}
