//! The part of the archive that reads queries, without the database behind it.

#[path = "../../src/archive/catalogue/facet.rs"]
mod facet;
#[path = "../../src/archive/catalogue/members.rs"]
mod members;
#[path = "../../src/archive/catalogue/query.rs"]
mod query;
#[path = "../../src/archive/catalogue/years.rs"]
mod years;

pub use facet::{Choice, Facet};
pub use members::Members;
pub use query::{Dates, Query};
pub use years::Year;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, PartialEq)]
pub enum Error {
    Invalid(String),
}
