//! Folding, sentences, numbers in words and spans.

pub mod fold;
mod sentences;
mod span;

pub use sentences::sentences;
pub use span::Span;
