//! The commands `perft` and `simulate`.

mod choice;
pub(super) mod ruleset_file;
mod simulate;
mod threads;

use itertools::Itertools;

use self::choice::Choice;
pub(super) use self::threads::Threads;
use super::{Context, Outcome};
use crate::play::perft;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count every line of play up to a depth, to check a ruleset against known figures
    Perft {
        #[command(flatten)]
        choice: Choice,
        /// The longest lines to count. Each step deeper takes many times as long
        #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
        depth: u8,
    },
    /// Let computer players play a ruleset many times, and count the results
    Simulate(simulate::Simulate),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Perft { choice, depth } => {
                let counts = perft(&choice.load(context)?.game, depth.into());
                let mut lines = (1..)
                    .zip(&counts)
                    .map(|(depth, count)| format!("{depth}\t{count}"));
                context.answer(&counts, lines.join("\n"))
            }
            Command::Simulate(command) => command.run(context),
        }
    }
}
