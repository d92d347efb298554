//! The one source of chance. Its stream is part of every replay address, so it must never change.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's many independent streams, such as one for each game of a simulation.
    pub fn new(seed: u64, stream: u64) -> Random {
        let key = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Random(Xoshiro256PlusPlus::seed_from_u64(key ^ stream))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of so many throws, each by its probability.
    #[inline]
    pub fn throw(&mut self, throws: usize, probability: impl Fn(usize) -> f64) -> Option<usize> {
        let mut left = self.fraction();
        let drawn = (0..throws).find(|&throw| {
            left -= probability(throw);
            left < 0.0
        });
        drawn.or(throws.checked_sub(1))
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}
