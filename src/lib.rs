//! Ludarium is an archive of evidence for traditional games.

mod archive;
mod chat;
mod claim;
mod cli;
mod compare;
mod experiment;
mod export;
mod game;
mod gazetteer;
mod import;
mod play;
mod publish;
mod record;
mod rule;
mod ruleset;
mod store;
mod text;
mod web;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Runs the command line.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
