//! Spellings that a search treats as the same.
