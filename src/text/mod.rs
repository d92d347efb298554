//! Folding, sentences, numbers in words and spans.

pub mod fold;
