//! What is wrong with a ruleset file, and where.

use std::collections::HashMap;

use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The keys that lead to its field, as in `custom.jump.quoted.steps.0`. Empty for the file as a whole.
    pub path: String,
    /// Until [`Fault::located`] has put the path of this place in front of `path`.
    offset: Option<usize>,
}

impl Fault {
    pub(super) fn at(text: &str, offset: usize, message: impl Into<String>) -> Fault {
        let before = text.get(..offset).unwrap_or(text);
        Fault {
            line: before.matches('\n').count() + 1,
            column: before
                .chars()
                .rev()
                .take_while(|&letter| letter != '\n')
                .count()
                + 1,
            message: message.into(),
            path: String::new(),
            offset: Some(offset),
        }
    }

    /// At a field if the file has it, and else at the file's head.
    pub fn of(text: &str, path: &str, message: impl Into<String>) -> Fault {
        let places = paths(text).into_iter().filter(|(_, own)| own == path);
        let offset = places.map(|(offset, _)| offset).min();
        Fault::at(text, offset.unwrap_or(0), message).about(path)
    }

    /// A file that was given out without some of its words must not be stored for the whole one.
    pub fn of_notices(text: &str) -> Option<Fault> {
        let line = text.lines().position(crate::record::notice::is_in)?;
        let message = "Notices stand here for words of the ruleset that could not be shown, so this file is not the ruleset. Import the file that it was made from.";
        Some(Fault {
            line: line + 1,
            ..Fault::at(text, 0, message).about("")
        })
    }

    /// For a field that does not stand at the fault's place, since it is missing.
    pub(super) fn about(self, path: &str) -> Fault {
        Fault {
            path: path.to_owned(),
            offset: None,
            ..self
        }
    }

    /// For a key that is missing from the table at the fault's place.
    pub(super) fn lacking(self, key: &str) -> Fault {
        Fault {
            path: key.to_owned(),
            ..self
        }
    }

    /// Gives each its path.
    pub fn located(mut faults: Vec<Fault>, text: &str) -> Vec<Fault> {
        if faults.is_empty() {
            return faults;
        }
        let paths = paths(text);
        for fault in &mut faults {
            if let Some(path) = fault.offset.take().and_then(|offset| paths.get(&offset)) {
                fault.path = joined(path, &fault.path);
            }
        }
        faults
    }
}

fn joined(path: &str, key: &str) -> String {
    let dot = if path.is_empty() || key.is_empty() {
        ""
    } else {
        "."
    };
    format!("{path}{dot}{key}")
}

/// The path of each key, value and item, by where it starts.
fn paths(text: &str) -> HashMap<usize, String> {
    fn walk(value: &DeValue, path: &str, found: &mut HashMap<usize, String>) {
        for (key, value) in value.as_table().into_iter().flatten() {
            let path = joined(path, key.get_ref());
            found
                .entry(value.span().start)
                .or_insert_with(|| path.clone());
            found.insert(key.span().start, path.clone());
            walk(value.get_ref(), &path, found);
        }
        let items = value.as_array().into_iter().flat_map(|items| items.iter());
        for (index, item) in items.enumerate() {
            let path = joined(path, &index.to_string());
            found.insert(item.span().start, path.clone());
            walk(item.get_ref(), &path, found);
        }
    }
    let mut found = HashMap::new();
    if let Ok(document) = DeTable::parse(text) {
        walk(&DeValue::Table(document.into_inner()), "", &mut found);
    }
    found
}
