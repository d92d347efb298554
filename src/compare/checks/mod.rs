//! Each kind of fault that a record is searched for.

pub mod citations;
pub mod contrasts;
pub mod counts;
pub mod fields;
pub mod gaps;
pub mod omissions;
