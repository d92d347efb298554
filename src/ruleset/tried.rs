//! Remembers which switches make a game. A play page asks this of every rule at every move, and each answer builds a game.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Ruleset, Variant};
use crate::rule::Value;

/// Visitors can combine switches without end, so all is forgotten at this many.
const MOST_KEPT: usize = 500;

/// Copies of a ruleset share it, since they differ only in their words.
#[derive(Clone, Debug, Default)]
pub(super) struct Tried(Arc<Mutex<HashMap<String, Option<Variant>>>>);

impl Ruleset {
    /// As [`Ruleset::switch`], but nothing if the value makes no game.
    pub fn switched(&self, variant: &Variant, name: &str, value: &Value) -> Option<Variant> {
        let tried = || self.tried.0.lock().unwrap_or_else(PoisonError::into_inner);
        let question = format!("{variant:?} {name} {value:?}");
        if let Some(answer) = tried().get(&question) {
            return answer.clone();
        }
        let other = self.switch(variant, name, value.clone()).ok();
        let answer = other.filter(|other| other == variant || self.game(other).is_ok());
        let mut tried = tried();
        if tried.len() >= MOST_KEPT {
            tried.clear();
        }
        tried.insert(question, answer.clone());
        answer
    }
}
