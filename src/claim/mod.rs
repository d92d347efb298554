//! What a record's texts say.

pub mod prose;
