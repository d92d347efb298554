//! Comparisons, reviews and the audit.

mod across_sources;
mod assessment;
mod audit;
mod audit_query;
mod copy_finder;
mod finding_index;
pub(super) mod index;
mod lookup;
pub(super) mod profile;
mod review_file;
mod review_row;
mod reviews;
mod ruling;
mod staleness;

pub(super) use assessment::{Assessment, Assessor};
pub use audit::Audit;
pub use audit_query::{AuditQuery, SUGGESTIONS_ONLY, is_yes};
pub(super) use finding_index::FindingIndex;
pub(super) use index::{INDEX_VERSION, clear_index, is_indexed};
pub use lookup::Edition;
pub(super) use review_file::ReviewPlan;
pub(super) use reviews::fields_read;
pub use ruling::Ruling;
pub use staleness::Stale;
pub(super) use staleness::anchored_records;
