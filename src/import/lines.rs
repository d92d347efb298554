//! Line numbers for messages.

pub struct Lines {
    breaks: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        Self {
            breaks: text.match_indices('\n').map(|(at, _)| at).collect(),
        }
    }

    /// “line 3”, for a byte offset.
    pub fn place(&self, offset: usize) -> String {
        format!(
            "line {}",
            self.breaks.partition_point(|&at| at < offset) + 1
        )
    }
}
