//! Playing and simulating.

mod commands;
mod drafts;
mod following;
mod playing;
mod printing;
mod reconstructions;
mod released;
mod telling;
