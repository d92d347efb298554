//! A piece of evidence, and the values in it.

mod date;
mod evidence;
mod field;
mod place;
mod source;

pub use date::Date;
pub use evidence::{Record, Warning};
pub use field::{Field, Fields};
pub use place::Point;
pub use source::Source;
