//! A short list of numbers for each card, in four bytes where it has one number or none.

use std::slice;

use serde::{Deserialize, Serialize};

/// Marks a slot that holds a place in `longer` instead of a number.
const LONGER: u32 = 1 << 31;
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lists {
    slots: Vec<u32>,
    /// The lists of several numbers, each after its length.
    longer: Vec<u32>,
}

impl Lists {
    pub fn with_capacity(cards: usize) -> Self {
        Self {
            slots: Vec::with_capacity(cards),
            longer: Vec::new(),
        }
    }

    pub fn cards(&self) -> usize {
        self.slots.len()
    }

    pub fn empty_ones(&self) -> usize {
        self.slots.iter().filter(|&&slot| slot == EMPTY).count()
    }

    #[inline]
    pub fn of(&self, card: usize) -> &[u32] {
        match &self.slots[card] {
            only @ ..LONGER => slice::from_ref(only),
            &EMPTY => &[],
            &slot => {
                let at = (slot - LONGER) as usize;
                &self.longer[at + 1..][..self.longer[at] as usize]
            }
        }
    }

    pub fn push(&mut self, numbers: &[u32]) {
        match *numbers {
            [] => self.slots.push(EMPTY),
            [only] => self.slots.push(only),
            _ => {
                self.slots.push(LONGER + self.longer.len() as u32);
                self.longer.push(numbers.len() as u32);
                self.longer.extend(numbers);
            }
        }
    }

    /// Puts `numbers[n]` for each `n`, and leaves every list in rising order.
    pub fn renumber(&mut self, numbers: &[u32]) {
        let renumber = |number: &mut u32| *number = numbers[*number as usize];
        let singles = self.slots.iter_mut().filter(|slot| **slot < LONGER);
        singles.for_each(renumber);
        let mut rest = self.longer.as_mut_slice();
        while let Some((&mut length, after)) = rest.split_first_mut() {
            let list;
            (list, rest) = after.split_at_mut(length as usize);
            list.iter_mut().for_each(renumber);
            list.sort_unstable();
        }
    }
}
