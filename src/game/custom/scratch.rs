//! Lists that are used again and again, so that play allocates nothing.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

use super::host::OwnAction;

pub type Pool<T> = RefCell<Vec<Vec<T>>>;

thread_local! {
    pub static ACTIONS: Pool<OwnAction> = const { Pool::new(Vec::new()) };
    pub static INDEXES: Pool<u32> = const { Pool::new(Vec::new()) };
}

/// An empty list, which goes back to its pool when it is dropped.
pub struct Scratch<T: 'static>(Vec<T>, &'static LocalKey<Pool<T>>);

impl<T> Scratch<T> {
    #[inline]
    pub fn new(pool: &'static LocalKey<Pool<T>>) -> Scratch<T> {
        Scratch(pool.with_borrow_mut(Vec::pop).unwrap_or_default(), pool)
    }
}

impl<T> Drop for Scratch<T> {
    #[inline]
    fn drop(&mut self) {
        self.0.clear();
        let list = std::mem::take(&mut self.0);
        self.1.with_borrow_mut(|pool| pool.push(list));
    }
}

impl<T> Deref for Scratch<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
