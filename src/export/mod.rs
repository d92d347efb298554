//! Records and comparisons to any writer, one file a format.

pub mod comparison;
