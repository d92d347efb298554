//! Playing and simulating.

mod commands;
mod playing;
