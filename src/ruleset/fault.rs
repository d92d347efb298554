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

/// The end of a message about an unknown name: the name that was probably meant, or else all that are known.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let written: String = written.to_lowercase().chars().take(64).collect();
    let scored = known
        .iter()
        .map(|name| (strsim::jaro_winkler(&written, name), name));
    match scored.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((score, name)) if score > 0.82 => format!("did you mean `{name}`?"),
        _ => format!("choose from {}", known.join(", ")),
    }
}
