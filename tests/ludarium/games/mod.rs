//! Playing and simulating.

mod commands;
mod following;
mod playing;
mod printing;
mod reconstructions;
mod released;
mod telling;
