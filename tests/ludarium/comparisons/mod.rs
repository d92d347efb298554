//! Comparisons, reviews and the audit.
