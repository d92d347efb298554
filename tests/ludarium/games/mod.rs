//! Playing and simulating.
