//! How far a model has come with the records that it was given.

use serde::Serialize;

use crate::archive::importing::count;

#[derive(Clone, Default, Serialize)]
pub struct LabelProgress {
    pub model: String,
    pub total: usize,
    pub read: usize,
    /// This model had read them in their present texts.
    pub read_before: usize,
    /// They lack one of the two texts, or it is suppressed or withdrawn. They were not sent.
    pub without_texts: usize,
    pub failed: Vec<Unread>,
    /// Why it ended before the last record.
    pub stopped: Option<String>,
    /// The seconds until a server that is busy is asked again.
    #[serde(skip)]
    pub waiting: u64,
}

#[derive(Clone, Serialize)]
pub struct Unread {
    pub id: String,
    pub why: String,
}

impl LabelProgress {
    pub fn done(&self) -> usize {
        self.read + self.read_before + self.without_texts + self.failed.len()
    }

    pub fn summary(&self) -> String {
        let mut words = format!(
            "{} has read {} of {}.",
            self.model,
            self.read,
            count(self.total, "record")
        );
        for (number, fate) in [
            (self.read_before, "Already read by it"),
            (
                self.without_texts,
                "Not sent, since a text is missing or suppressed",
            ),
            (self.failed.len(), "Failed"),
        ] {
            if number > 0 {
                words += &format!(" {fate}: {number}.");
            }
        }
        words
    }
}
