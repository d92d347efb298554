//! Line numbers for messages.

const BLOCK: usize = 1024;

pub struct Lines<'a> {
    text: &'a [u8],
    /// The number of line breaks before each block of the text.
    before: Vec<usize>,
    /// Offsets, each with the number of the file's lines that were left out of the text up to there.
    gaps: Vec<(usize, usize)>,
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
            gaps: Vec::new(),
        }
    }

    /// Counts the lines that were left out before some offsets too.
    pub fn with_gaps(self, gaps: impl Iterator<Item = (usize, usize)>) -> Self {
        let totals = gaps.scan(0_usize, |total, (offset, lines)| {
            *total = total.saturating_add(lines).min(usize::MAX / 2);
            Some((offset, *total))
        });
        Self {
            gaps: totals.collect(),
            ..self
        }
    }

    /// “line 3”, for a byte offset.
    pub fn place(&self, offset: usize) -> String {
        let within = self
            .text
            .get(offset - offset % BLOCK..offset)
            .map_or(0, breaks);
        let gaps = &self.gaps[..self.gaps.partition_point(|&(at, _)| at <= offset)];
        let left_out = gaps.last().map_or(0, |&(_, lines)| lines);
        format!(
            "line {}",
            self.before.get(offset / BLOCK).unwrap_or(&0) + within + left_out + 1
        )
    }
}

fn breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}
