//! Playing and simulating.

mod commands;
mod following;
mod playing;
mod printing;
mod released;
mod telling;
