//! A random move, found without trying every piece: candidates are drawn until one is legal.

use super::course::{HAND, HOME, OUT};
use super::engine::Race;
use super::state::{Action, MAX_PIECES, State};
use crate::game::Random;

const MAX_VALUES: usize = 4;

impl Race {
    /// Each legal action with equal chance, or `None` where the actions have to be listed.
    #[inline]
    pub(super) fn guess(&self, state: &State, random: &mut Random) -> Option<Action> {
        let (options, values) = (&self.options, state.purse.values());
        let turned = state
            .runner(state.mover)
            .turned
            .filter(|_| options.must_move && values.len() <= MAX_VALUES)?;
        let (mut candidates, mut count, mut last_value) =
            ([(0, HAND); MAX_VALUES * MAX_PIECES], 0, 0);
        for &value in values {
            if value == last_value {
                if options.pairs.contains(value) || options.triples.contains(value) {
                    return None;
                }
                continue;
            }
            last_value = value;
            let pieces = if self.must_enter(state, value) {
                &[HAND]
            } else {
                self.pieces(state, state.mover)
            };
            let mut previous = HOME;
            for &from in pieces {
                candidates[count] = (value, from);
                count += usize::from((from != previous) & (from < OUT));
                previous = from;
            }
        }
        while count > 0 {
            let index = random.below(count);
            let (value, from) = candidates[index];
            if let Ok(step) = self.attempt(state, from, value, 1, turned) {
                return Some(Action::Move(step));
            }
            count -= 1;
            candidates[index] = candidates[count];
        }
        Some(Action::Pass)
    }
}
