//! A place where the two texts seem to say different things.

use crate::claim::prose::Prose;
use crate::text::Span;

#[derive(Clone, Copy)]
pub struct Difference {
    /// The words of the clause.
    pub described: Span,
    pub passage: usize,
    /// The words of that passage.
    pub quoted: Span,
    /// From 0 to 1.
    pub chance: f32,
    /// Whether the words themselves show that both speak of one thing. Without that, the program is never sure.
    pub is_plain: bool,
}

impl Difference {
    /// The reason, for when the program is not sure.
    pub fn doubt(&self, description: &Prose, content: &Prose) -> String {
        let words = self.reason(description, content);
        format!("{words} The program cannot tell whether that changes the rule.")
    }

    pub fn reason(&self, description: &Prose, content: &Prose) -> String {
        let source = if content.stretches[self.passage].remark {
            "the editors’ remarks"
        } else {
            "the quotation"
        };
        format!(
            "{} in the description, {} in {source}.",
            description.quote(self.described),
            content.quote(self.quoted)
        )
    }
}
