//! A place where the two texts seem to say different things.

use crate::claim::prose::Prose;
use crate::text::Span;

pub struct Difference {
    pub passage: usize,
    /// The words of that passage.
    pub quoted: Span,
    pub reason: String,
    pub likelihood: u8,
}

impl Difference {
    pub fn of_words(
        description: &Prose,
        described: Span,
        content: &Prose,
        passage: usize,
        quoted: Span,
        likelihood: u8,
    ) -> Self {
        let place = if content.stretches[passage].remark {
            "the editors’ remarks"
        } else {
            "the quotation"
        };
        let reason = format!(
            "{} in the description, {} in {place}.",
            description.quote(described),
            content.quote(quoted)
        );
        Self {
            passage,
            quoted,
            reason,
            likelihood,
        }
    }
}
