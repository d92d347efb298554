//! Each kind of fault that a record is searched for.

pub mod citations;
pub mod fields;
pub mod gaps;
pub mod omissions;
