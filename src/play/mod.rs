//! Computer players, replays and simulation.
