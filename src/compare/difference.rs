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
}

impl Difference {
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
