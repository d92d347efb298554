//! Playing and simulating.

mod commands;
mod following;
mod playing;
mod released;
mod telling;
