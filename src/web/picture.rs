//! SVG as a file of its own, which is read as XML and so must be well formed.

use askama::Template;

/// XML has no way to write control characters, which any imported name may hold.
pub fn file(picture: &impl Template) -> askama::Result<String> {
    let is_unwritable = |letter: char| {
        (letter.is_control() && letter != '\n') || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
    };
    Ok(picture.render()?.replace(is_unwritable, "\u{FFFD}"))
}
