//! Computer players, replays and simulation.

pub mod experiments;
