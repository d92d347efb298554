//! What is wrong with a ruleset file, and where.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub message: String,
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
        }
    }
}
