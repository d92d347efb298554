//! The option `--threads`.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::Outcome;

#[derive(clap::Args)]
pub struct Threads {
    /// The result is the same on any number [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Outcome<ThreadPool> {
        Ok(ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?)
    }
}
