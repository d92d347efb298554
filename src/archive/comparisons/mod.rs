//! Comparisons, reviews and the audit.

mod audit;
mod index;
mod ledger;
mod lookup;
mod review_file;
mod review_row;
mod reviews;
mod ruling;
mod standing;

pub use audit::{Audit, AuditQuery};
pub(super) use index::{INDEX_VERSION, clear_index, index, is_indexed};
pub(super) use ledger::Ledger;
pub use lookup::Edition;
pub(super) use review_file::ReviewPlan;
pub use ruling::Ruling;
pub(super) use standing::{Assessor, Standing};
