//! Counts steps direction by direction, so that one can be drawn without listing them.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::Action;
use crate::game::board::PointSet;

/// With more, listing the steps is as quick.
const MOST_DIRECTIONS: usize = 16;
/// With no more than these, most guesses at a step would fail.
const FEW_DIRECTIONS: usize = 3;

/// What a step adds to a point's index, and the points from which a step does so.
#[derive(Debug)]
pub struct Slides(Vec<(u8, PointSet)>);

/// The steps that are open in one position.
#[derive(Default)]
pub struct Steps {
    /// As in [`Slides`], each with how many steps come before it.
    directions: ArrayVec<(u8, PointSet, usize), MOST_DIRECTIONS>,
    pub count: usize,
}

impl Slides {
    /// `steps` are by the point where they start.
    pub fn new(steps: &[PointSet]) -> Slides {
        let mut starts = BTreeMap::<u8, PointSet>::new();
        for (from, &ends) in (0..).zip(steps) {
            for to in ends {
                starts
                    .entry(to.wrapping_sub(from))
                    .or_default()
                    .insert(from);
            }
        }
        Slides(starts.into_iter().collect())
    }

    #[inline]
    pub fn are_few(&self) -> bool {
        self.0.len() <= FEW_DIRECTIONS
    }

    /// Fills `steps` in place, since copying it would cost too much. `None` if there are too many directions.
    #[inline(always)]
    pub fn count(&self, pieces: PointSet, open: PointSet, steps: &mut Steps) -> Option<()> {
        for &(offset, from) in &self.0 {
            let able = pieces & from & open.shifted(offset);
            steps
                .directions
                .try_push((offset, able, steps.count))
                .ok()?;
            steps.count += able.len() as usize;
        }
        Some(())
    }
}

impl Steps {
    #[inline(always)]
    pub fn nth(&self, number: usize) -> Option<Action> {
        let reached = self
            .directions
            .iter()
            .filter(|&&(.., before)| before <= number);
        let &(offset, mut able, before) = self.directions.get(reached.count().checked_sub(1)?)?;
        let from = able.nth(number - before)?;
        Some(Action::Step {
            from,
            to: from.wrapping_add(offset),
        })
    }
}
