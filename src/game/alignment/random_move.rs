//! A random move, found without listing: guesses are made evenly until one is legal.

use super::engine::Alignment;
use super::options::Movement;
use super::state::{Action, State, moved};
use crate::game::board::PointSet;
use crate::game::{Point, Random, seat};

/// After so many wrong guesses, listing is quicker.
const GUESSES: usize = 48;

impl Alignment {
    /// Each legal action with equal chance, or `None` where the actions have to be listed.
    #[inline]
    pub(super) fn guess(&self, state: &State, random: &mut Random) -> Option<Action> {
        let (side, own, empty) = (
            state.mover,
            state.pieces[seat(state.mover)],
            self.empty(state),
        );
        if state.owed > 0 {
            return None;
        }
        if state.hands[seat(side)] > 0 {
            let to = self.draw_point(self.openings(state), random)?;
            return self
                .forbids(side, own | PointSet::only(to), to, true)
                .is_none()
                .then_some(Action::Place(to));
        }
        let (from, to) = match self.options.movement {
            Movement::None => return None,
            _ if self.flies(state, side) => (
                self.draw_point(own, random)?,
                self.draw_point(empty, random)?,
            ),
            _ => (0..GUESSES).find_map(|_| {
                random
                    .pick(&self.steps)
                    .filter(|&(from, to)| own.contains(from) & empty.contains(to))
            })?,
        };
        self.forbids(side, moved(own, from, to), to, false)
            .is_none()
            .then_some(Action::Move(from, to))
    }

    #[inline]
    fn draw_point(&self, among: PointSet, random: &mut Random) -> Option<Point> {
        (0..GUESSES)
            .map(|_| random.below(self.neighbours.len()) as Point)
            .find(|&point| among.contains(point))
    }
}
