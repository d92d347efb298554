//! Sets of tokens that may seem to hold more than they do. They rule out most patterns at a glance.

use super::sentence::{Stem, Token};

/// Places in a sieve. The first are for last letters, then comes one for all numbers, and stems share the rest.
const PLACES: usize = 1024;
const NUMBER: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Sieve([u64; PLACES / 64]);

/// The places of a token: by its stem, by its last letter, and as a number or else by its stem again.
pub struct Keys([usize; 3]);

fn of_stem(stem: Stem) -> usize {
    NUMBER + 1 + stem as usize % (PLACES - NUMBER - 1)
}

/// The same in either case.
fn of_ending(word: &str) -> usize {
    usize::from(word.bytes().last().unwrap_or(0)) % NUMBER
}

impl Keys {
    pub fn of(token: &Token, text: &str) -> Self {
        let stem = of_stem(token.stem);
        let number = token.number.map_or(stem, |_| NUMBER);
        Self([stem, of_ending(token.span.of(text)), number])
    }
}

impl Sieve {
    pub fn of(tokens: &[Keys]) -> Self {
        Self::at(&mut tokens.iter().flat_map(|keys| keys.0))
    }

    pub fn of_words(stems: &[Stem]) -> Self {
        Self::at(&mut stems.iter().copied().map(of_stem))
    }

    pub fn of_ending(ending: &str) -> Self {
        Self::at(&mut [of_ending(ending)].into_iter())
    }

    pub fn of_numbers() -> Self {
        Self::at(&mut [NUMBER].into_iter())
    }

    fn at(places: &mut dyn Iterator<Item = usize>) -> Self {
        let mut sieve = Self::default();
        for place in places {
            sieve.0[place / 64] |= 1 << (place % 64);
        }
        sieve
    }

    pub fn merge(&mut self, other: &Sieve) {
        for at in 0..self.0.len() {
            self.0[at] |= other.0[at];
        }
    }

    pub fn meets(&self, other: &Sieve) -> bool {
        let mut shared = 0;
        for at in 0..self.0.len() {
            shared |= self.0[at] & other.0[at];
        }
        shared != 0
    }

    pub fn has(&self, Keys([stem, ending, number]): &Keys) -> bool {
        let bit = |place: &usize| self.0[place % PLACES / 64] >> (place % 64);
        (bit(stem) | bit(ending) | bit(number)) & 1 == 1
    }
}
