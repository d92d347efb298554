//! Help for the author of a ruleset.
