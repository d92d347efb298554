//! Counts steps direction by direction, so that one can be drawn without listing them.

use super::Action;
use crate::game::board::PointSet;

/// With more, listing the steps is as quick.
const MOST_DIRECTIONS: usize = 16;
/// With no more than these, most guesses at a step would fail.
const FEW_DIRECTIONS: usize = 3;

/// What a step adds to a point's index, and the points from which a step does so.
pub struct Slides(Vec<(u8, PointSet)>);

/// The steps that are open in one position.
pub struct Steps<'a> {
    slides: &'a [(u8, PointSet)],
    pieces: PointSet,
    open: PointSet,
    /// For each direction, how many steps come before it.
    before: [u16; MOST_DIRECTIONS],
    pub count: usize,
}

impl Slides {
    /// `steps` are by the point where they start.
    pub fn new(steps: &[PointSet]) -> Slides {
        let mut starts = [PointSet::EMPTY; 256];
        for (from, &ends) in (0..).zip(steps) {
            for to in ends {
                starts[usize::from(to.wrapping_sub(from))].insert(from);
            }
        }
        let used = (0..=u8::MAX)
            .zip(starts)
            .filter(|(_, from)| !from.is_empty());
        Slides(used.collect())
    }

    #[inline]
    pub fn are_few(&self) -> bool {
        self.0.len() <= FEW_DIRECTIONS
    }

    /// `None` if there are too many directions.
    #[inline(always)]
    pub fn steps(&self, pieces: PointSet, open: PointSet) -> Option<Steps<'_>> {
        let (mut before, mut count) = ([u16::MAX; MOST_DIRECTIONS], 0);
        for (direction, &(offset, from)) in self.0.iter().enumerate() {
            *before.get_mut(direction)? = count as u16;
            count += (pieces & from & open.shifted(offset)).len() as usize;
        }
        Some(Steps {
            slides: &self.0,
            pieces,
            open,
            before,
            count,
        })
    }
}

impl Steps<'_> {
    #[inline(always)]
    pub fn nth(&self, number: usize) -> Option<Action> {
        let mut reached = 0;
        for &before in &self.before {
            reached += usize::from(before <= number as u16);
        }
        let direction = reached.checked_sub(1)?;
        let &(offset, starts) = self.slides.get(direction)?;
        let mut able = self.pieces & starts & self.open.shifted(offset);
        let from = able.nth(number - usize::from(self.before[direction]))?;
        Some(Action::Step {
            from,
            to: from.wrapping_add(offset),
        })
    }
}
