//! Which moves the values in hand allow.

use super::course::{Course, HAND, HOME, OUT, Obstacle, Progress};
use super::engine::Race;
use super::state::{Action, Move, State};
use crate::game::{Point, Side};

impl Race {
    #[inline]
    pub(super) fn pieces<'a>(&self, state: &'a State, side: Side) -> &'a [Progress] {
        &state.runner(side).pieces[..usize::from(self.options.pieces)]
    }

    #[inline]
    pub(super) fn course_of(&self, side: Side, turned: bool) -> &Course {
        &self.courses[usize::from(side)][usize::from(turned)]
    }

    #[inline]
    pub(super) fn course(&self, state: &State, side: Side) -> &Course {
        self.course_of(side, state.runner(side).turned == Some(true))
    }

    #[inline]
    pub(super) fn opponents(&self, side: Side) -> impl Iterator<Item = Side> + '_ {
        self.opponents[usize::from(side & 3)].iter().copied()
    }

    /// The most pieces that any one opponent of the mover has on a square.
    #[inline(always)]
    pub(super) fn rivals_on(&self, state: &State, point: Point) -> u8 {
        let mut most = 0;
        for &side in &self.opponents[usize::from(state.mover & 3)] {
            if state.runner(side).is_on(point) {
                most = most.max(state.runner(side).count_on(point));
            }
        }
        most
    }

    /// The move of so many of the mover's pieces by a value, or what is in its way.
    #[inline]
    pub(super) fn attempt(
        &self,
        state: &State,
        from: Progress,
        value: u8,
        pieces: u8,
        turned: bool,
    ) -> Result<Move, Obstacle> {
        let (options, runner, course) = (
            &self.options,
            state.runner(state.mover),
            self.course_of(state.mover, turned),
        );
        if !runner.begun {
            return Err(Obstacle::NotBegun);
        }
        let to = course.reach(options, from, Move::distance(value, pieces))?;
        if self.hindered {
            self.way_clear(state, course, from, to)?;
        }
        if to != HOME && self.contested[usize::from(course.point(to))] {
            self.may_land(state, course.point(to))?;
        }
        Ok(Move {
            from,
            to,
            value,
            pieces,
            turned,
        })
    }

    pub(super) fn way_clear(
        &self,
        state: &State,
        course: &Course,
        from: Progress,
        to: Progress,
    ) -> Result<(), Obstacle> {
        let options = &self.options;
        let near_entry = |&piece: &Progress| {
            piece != HAND && piece < OUT && course.place(piece) <= options.entry_clearance
        };
        if from == HAND && self.pieces(state, state.mover).iter().any(near_entry) {
            return Err(Obstacle::NotClear);
        }
        if options.gate > 0
            && course.place(to) > options.gate
            && !state.runner(state.mover).has_captured
        {
            return Err(Obstacle::Gate);
        }
        if options.overtaking && !options.blockades {
            return Ok(());
        }
        course
            .passed(from, to)
            .try_for_each(|point| match self.rivals_on(state, point) {
                1.. if !options.overtaking => Err(Obstacle::Barred(point)),
                2.. => Err(Obstacle::Blockade(point)),
                _ => Ok(()),
            })
    }

    #[inline]
    pub(super) fn may_land(&self, state: &State, point: Point) -> Result<(), Obstacle> {
        let options = &self.options;
        if !options.share_squares && state.runner(state.mover).is_on(point) {
            return Err(Obstacle::OwnPiece(point));
        }
        if self.safe[usize::from(point)] {
            if !options.safe_shared && self.rivals_on(state, point) > 0 {
                return Err(Obstacle::SafeSquare(point));
            }
        } else if options.pairs_protected && self.rivals_on(state, point) > 1 {
            return Err(Obstacle::Pair(point));
        }
        Ok(())
    }

    /// Whether a value has to be spent on entering a piece.
    #[inline]
    pub(super) fn must_enter(&self, state: &State, value: u8) -> bool {
        self.options.forced_entry.contains(value)
            && self.pieces(state, state.mover).last() == Some(&HAND)
            && self
                .attempt(
                    state,
                    HAND,
                    value,
                    1,
                    state.runner(state.mover).turned == Some(true),
                )
                .is_ok()
    }

    #[inline]
    pub(super) fn list_moves(&self, state: &State, actions: &mut Vec<Action>) {
        let pieces = self.pieces(state, state.mover);
        for equal in state.purse.values().chunk_by(u8::eq) {
            let value = equal[0];
            if self.must_enter(state, value) {
                self.offer(state, HAND, value, 1, actions);
                continue;
            }
            let mut previous = HOME;
            for &from in pieces {
                if from != previous && from != OUT {
                    self.offer(state, from, value, 1, actions);
                }
                previous = from;
            }
            if equal.len() > 1 {
                self.offer_groups(state, equal, actions);
            }
        }
    }

    fn offer_groups(&self, state: &State, equal: &[u8], actions: &mut Vec<Action>) {
        for stack in self.pieces(state, state.mover).chunk_by(u8::eq) {
            for (size, values) in [(2, &self.options.pairs), (3, &self.options.triples)] {
                let enough = stack.len().min(equal.len()) >= usize::from(size);
                if enough && values.contains(equal[0]) && (1..OUT).contains(&stack[0]) {
                    self.offer(state, stack[0], equal[0], size, actions);
                }
            }
        }
    }

    #[inline]
    fn offer(
        &self,
        state: &State,
        from: Progress,
        value: u8,
        pieces: u8,
        actions: &mut Vec<Action>,
    ) {
        let turned = state.runner(state.mover).turned;
        if let Ok(step) = self.attempt(state, from, value, pieces, turned == Some(true)) {
            actions.push(Action::Move(step));
        }
        if turned.is_none()
            && let Ok(step) = self.attempt(state, from, value, pieces, true)
            && self.chooses_direction(state, step)
        {
            actions.push(Action::Move(step));
        }
    }

    /// Whether this is the mover's first move onto the loop, where the direction is theirs to choose.
    #[inline]
    pub(super) fn chooses_direction(&self, state: &State, step: Move) -> bool {
        state.runner(state.mover).turned.is_none()
            && step.to > self.course_of(state.mover, false).fork
    }
}
