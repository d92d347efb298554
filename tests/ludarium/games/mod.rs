//! Playing and simulating.

mod commands;
mod playing;
mod released;
