//! The numbers that dice give: those in hand, and those that a rule names.

use crate::rule::{Settings, Unplayable};

/// The values that have been thrown and not yet played, highest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Purse {
    values: [u8; Purse::CAPACITY],
    len: u8,
}

impl Purse {
    pub const CAPACITY: usize = 20;
    pub const EMPTY: Purse = Purse {
        values: [0; Purse::CAPACITY],
        len: 0,
    };

    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values[..usize::from(self.len)]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The throwing stops before the purse is full, so only a custom rule's number can be lost.
    #[inline]
    pub fn add(&mut self, value: u8) {
        let mut index = usize::from(self.len);
        if index >= Purse::CAPACITY {
            return;
        }
        while index > 0 && self.values[index - 1] < value {
            self.values[index] = self.values[index - 1];
            index -= 1;
        }
        self.values[index] = value;
        self.len += 1;
    }

    #[inline]
    pub fn spend(&mut self, value: u8) {
        let Some(mut index) = self.values().iter().position(|&held| held == value) else {
            return;
        };
        self.len -= 1;
        while index < usize::from(self.len) {
            self.values[index] = self.values[index + 1];
            index += 1;
        }
        self.values[index] = 0;
    }
}

/// A set of throw values, or of places along a route.
#[derive(Clone, Copy, Debug, Default)]
pub struct Values([u64; 4]);

impl Values {
    pub fn read(settings: &Settings, rule: &'static str) -> Result<Values, Unplayable> {
        let mut words = [0; 4];
        for value in settings.numbers::<u8>(rule)? {
            words[usize::from(value >> 6)] |= 1 << (value & 63);
        }
        Ok(Values(words))
    }

    #[inline]
    pub fn contains(&self, value: u8) -> bool {
        self.0[usize::from(value >> 6)] >> (value & 63) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// For rules in which an empty list asks for no value in particular.
    #[inline]
    pub fn allows(&self, value: u8) -> bool {
        self.is_empty() || self.contains(value)
    }
}
