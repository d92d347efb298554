//! Ruleset files, their verdicts and their readings.
