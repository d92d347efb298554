//! What the person who imports a file is told about it.

use std::fmt;

use serde::Serialize;

use crate::record::one_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A record's identity or bounds are in doubt, so nothing may be stored.
    Error,
    /// Everything is kept, but someone should look.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    pub severity: Severity,
    pub file: String,
    /// Such as “line 3” or “sheet Finds, row 12, column D (Date)”. Empty for the whole file.
    pub place: String,
    /// The value, the cause and what to do.
    pub text: String,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let comma = if self.place.is_empty() { "" } else { ", " };
        let line = format!(
            "{severity}: {}{comma}{}: {}",
            self.file, self.place, self.text
        );
        // A file's text must not steer the terminal.
        f.write_str(&line.replace(char::is_control, "\u{fffd}"))
    }
}

/// The start of a value, in quotation marks and on one line.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let text = text.trim();
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("“{}…”", one_line(&text[..end])),
        None => format!("“{}”", one_line(text)),
    }
}
