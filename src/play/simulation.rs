//! Many games on many threads. Each game has its own random stream and all sums are whole numbers,
//! so the result does not depend on the threads.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Player, Playout, Playouts};
use crate::game::{AnyGame, Outcome};

pub struct Simulation<'a> {
    /// By side, repeated if too few.
    pub players: &'a [Player],
    pub games: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By side.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub actions: u64,
    pub captures: u64,
    pub relay_laps: u64,
}

impl Simulation<'_> {
    /// Runs on the current rayon pool. `progress` is told how many games are done.
    pub fn run(&self, game: &AnyGame, progress: &(dyn Fn(u64) + Sync)) -> Tally {
        let batch = if self.players.iter().all(|&player| player == Player::Random) {
            256
        } else {
            1
        };
        let empty = || Tally {
            wins: vec![0; game.sides().into()],
            ..Tally::default()
        };
        let done = AtomicU64::new(0);
        let play_batch = |playouts: &mut Playouts, number: u64| {
            let (first, mut tally) = (number * batch, empty());
            let count = batch.min(self.games - first);
            (first..first + count)
                .for_each(|index| tally.add(playouts.play(self.players, self.seed, index)));
            progress(done.fetch_add(count, Ordering::Relaxed) + count);
            tally
        };
        let batches = (0..self.games.div_ceil(batch)).into_par_iter();
        batches
            .map_init(|| Playouts::new(game), play_batch)
            .reduce(empty, Tally::merged)
    }
}

impl Tally {
    fn add(&mut self, playout: Playout) {
        match playout.outcome {
            Outcome::Win(side) => self.wins[usize::from(side)] += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
        }
        self.actions += u64::from(playout.actions);
        self.captures += u64::from(playout.captures);
        self.relay_laps += u64::from(playout.relay_laps);
    }

    fn merged(self, other: Tally) -> Tally {
        Tally {
            wins: self
                .wins
                .iter()
                .zip(&other.wins)
                .map(|(own, other)| own + other)
                .collect(),
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            actions: self.actions + other.actions,
            captures: self.captures + other.captures,
            relay_laps: self.relay_laps + other.relay_laps,
        }
    }
}
