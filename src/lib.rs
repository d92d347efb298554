//! Ludarium is an archive of evidence for traditional games.

mod compare;
mod export;
mod game;
mod import;
mod play;
mod record;
mod ruleset;
mod text;

/// Runs the command line.
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
