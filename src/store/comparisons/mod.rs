//! Reviews, and the derived index of findings.
