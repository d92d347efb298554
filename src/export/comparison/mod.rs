//! Comparisons as CSV and JSON.
