//! The hidden command `signs`, through which `benches/` fits and measures the comparison. It opens no archive.

use std::path::PathBuf;
use std::{fs, io};

use crate::cli::{Outcome, say};
use crate::compare::Trial;

#[derive(clap::Args)]
pub struct Signs {
    /// A file of weights
    weights: PathBuf,
    /// The tables of that file whose signs are wanted
    questions: Vec<String>,
}

impl Signs {
    /// Reads a record as JSON from each line of standard input, and writes a line for it.
    pub fn run(self) -> Outcome {
        let weights = fs::read_to_string(&self.weights)
            .map_err(|error| format!("{}: {error}", self.weights.display()))?;
        let mut trial = Trial::new(&weights, self.questions)?;
        for line in io::stdin().lines() {
            say(trial.run(&serde_json::from_str(&line?)?))?;
        }
        Ok(())
    }
}
