//! Folding, sentences, numbers in words and spans.

pub mod anchor;
pub mod fold;
mod language;
mod numbers;
pub mod segment;
mod sentences;
pub mod short_citation;
mod span;
mod table;
pub mod typed;
mod words;

pub use language::Language;
pub use numbers::{Number, number, numbers};
pub use sentences::sentences;
pub use span::Span;
pub use table::Table;
pub use words::{Word, one_line, words};

#[cfg(test)]
mod tests;
