//! Look-up tables for the program's own words.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Each word of each text is looked up several times, and the standard hash would be a tenth of the work.
/// This one does not withstand keys that are chosen to collide, so no user's text may be inserted.
pub type Table<K, V> = HashMap<K, V, BuildHasherDefault<Quick>>;

#[derive(Default)]
pub struct Quick(u64);

impl Hasher for Quick {
    fn write(&mut self, bytes: &[u8]) {
        let (whole, rest) = bytes.as_chunks::<8>();
        for &eight in whole {
            self.write_u64(u64::from_le_bytes(eight));
        }
        self.write_u64(rest.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)));
    }

    fn write_u64(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number) * 0xf135_7aea_2e62_a9c5;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
