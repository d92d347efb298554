//! Playing an alignment game. Making a line and removing a piece for it are separate actions.

use std::ops::ControlFlow;

use super::lines::{Row, Rows};
use super::options::{AllProtected, Blocked, LineWorth, Movement, Options};
use super::state::{Action, Ending, State, moved};
use crate::game::board::PointSet;
use crate::game::{Board, Game, Outcome, Point, Random, Side, Turn, seat};
use crate::rule::Names;

pub struct Alignment {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) start: State,
    pub(super) points: PointSet,
    /// By point.
    pub(super) neighbours: Vec<PointSet>,
    /// Every step along a line, from and to.
    pub(super) steps: Vec<(Point, Point)>,
    /// By side.
    pub(super) rows: [Rows; 2],
    /// By side, the rows that do not count, each with the rule that says so.
    pub(super) idle_rows: [Vec<(Row, &'static str)>; 2],
}

impl Alignment {
    #[inline]
    pub(super) fn empty(&self, state: &State) -> PointSet {
        self.points & !(state.pieces[0] | state.pieces[1])
    }

    #[inline]
    pub(super) fn flies(&self, state: &State, side: Side) -> bool {
        self.options.movement == Movement::Anywhere || state.left[seat(side)] <= self.options.flying
    }

    /// The empty points on which a piece may be placed, before lines are considered.
    #[inline]
    pub(super) fn openings(&self, state: &State) -> PointSet {
        let first = self.empty(state) & self.options.opening_points;
        if first.is_empty() {
            self.empty(state)
        } else {
            first
        }
    }

    /// The rule against a piece's arriving on `to`, where `own` are its side's pieces afterwards.
    #[inline]
    pub(super) fn forbids(
        &self,
        side: Side,
        own: PointSet,
        to: Point,
        placing: bool,
    ) -> Option<&'static str> {
        let mut filled = self.rows[seat(side)]
            .through(to)
            .iter()
            .filter(|row| row.is_filled(own));
        if placing && self.options.placed_lines == LineWorth::Forbidden {
            filled.next().map(|_| "lines-in-placing")
        } else if self.options.long_lines == LineWorth::Forbidden {
            filled.find(|row| !row.is_exact(own)).map(|_| "long-lines")
        } else {
            None
        }
    }

    /// Shows each placement or move of a side to `visit`, until that breaks off.
    #[inline(always)]
    fn each_move(
        &self,
        state: &State,
        side: Side,
        mut visit: impl FnMut(Action) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (own, options) = (state.pieces[seat(side)], &self.options);
        let free = options.long_lines != LineWorth::Forbidden;
        if state.hands[seat(side)] > 0 {
            let free = free && options.placed_lines != LineWorth::Forbidden;
            for to in self.openings(state) {
                if free
                    || self
                        .forbids(side, own | PointSet::only(to), to, true)
                        .is_none()
                {
                    visit(Action::Place(to))?;
                }
            }
        } else if options.movement != Movement::None {
            let (empty, flies) = (self.empty(state), self.flies(state, side));
            for from in own {
                for to in if flies {
                    empty
                } else {
                    empty & self.neighbours[usize::from(from)]
                } {
                    if free
                        || self
                            .forbids(side, moved(own, from, to), to, false)
                            .is_none()
                    {
                        visit(Action::Move(from, to))?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub(super) fn can_move(&self, state: &State, side: Side) -> bool {
        self.each_move(state, side, |_| ControlFlow::Break(()))
            .is_break()
    }

    #[inline]
    fn is_line(&self, row: &Row, own: PointSet) -> bool {
        row.is_filled(own) && (self.options.long_lines == LineWorth::Count || row.is_exact(own))
    }

    /// How many lines of `own` run through the point where a piece has arrived.
    #[inline]
    pub(super) fn lines_through(&self, side: Side, own: PointSet, to: Point) -> u8 {
        let (mut lines, mut along) = (0u8, usize::MAX);
        for row in self.rows[seat(side)].through(to) {
            if self.is_line(row, own) && row.along != along {
                (lines, along) = (lines.saturating_add(1), row.along);
            }
        }
        lines
    }

    /// How many lines a piece has left behind by moving out of longer rows.
    #[inline]
    pub(super) fn lines_uncovered(&self, side: Side, own: PointSet, from: Point, to: Point) -> u8 {
        if !self.options.uncovered_lines {
            return 0;
        }
        let left = |row: &&Row| {
            row.ends.contains(from)
                && row.is_filled(own)
                && row.is_exact(own)
                && !row.points.contains(to)
        };
        self.rows[seat(side)]
            .all
            .iter()
            .filter(left)
            .fold(0, |lines, _| lines.saturating_add(1))
    }

    /// A side's pieces that stand in lines.
    pub(super) fn lined(&self, state: &State, side: Side) -> PointSet {
        let own = state.pieces[seat(side)];
        let lines = self.rows[seat(side)]
            .all
            .iter()
            .filter(|row| self.is_line(row, own));
        lines.fold(PointSet::EMPTY, |lined, row| lined | row.points)
    }

    /// The opponent's pieces that the mover may remove.
    pub(super) fn removable(&self, state: &State) -> PointSet {
        let (victim, options) = (state.mover ^ 1, &self.options);
        let pieces = state.pieces[seat(victim)];
        if !options.protected_lines {
            return pieces;
        }
        let loose = pieces & !self.lined(state, victim);
        let lapses = match options.all_protected {
            AllProtected::None => false,
            AllProtected::Any => true,
            AllProtected::Last => state.left[seat(victim)] <= options.beaten_at + 1,
        };
        if loose.is_empty() && lapses {
            pieces
        } else {
            loose
        }
    }

    /// Plays an action on the board, and gives the number of lines that it makes.
    #[inline]
    fn shift(&self, state: &mut State, action: Action) -> u8 {
        let (side, own) = (state.mover, state.pieces[seat(state.mover)]);
        match action {
            Action::Place(to) => {
                let own = own | PointSet::only(to);
                state.pieces[seat(side)] = own;
                state.hands[seat(side)] -= 1;
                if self.options.placed_lines == LineWorth::Count {
                    self.lines_through(side, own, to)
                } else {
                    0
                }
            }
            Action::Move(from, to) => {
                let own = moved(own, from, to);
                state.pieces[seat(side)] = own;
                self.lines_through(side, own, to)
                    .saturating_add(self.lines_uncovered(side, own, from, to))
            }
            Action::Remove(point) => {
                state.pieces[seat(side ^ 1)].remove(point);
                state.left[seat(side ^ 1)] -= 1;
                state.owed -= 1;
                0
            }
            Action::Pass => 0,
        }
    }

    #[inline]
    fn hand_on(&self, state: &mut State) {
        (state.owed, state.mover) = (0, state.mover ^ 1);
        if self.can_move(state, state.mover) {
            return;
        }
        state.ending = match (self.options.movement, self.options.blocked) {
            (Movement::None, _) | (_, Blocked::Passes) => {
                (!self.can_move(state, state.mover ^ 1)).then_some(Ending::Deadlock)
            }
            _ => Some(Ending::Blocked),
        };
    }
}

impl Game for Alignment {
    type State = State;
    type Action = Action;

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.ending {
            None => Turn::Choice(state.mover),
            Some(Ending::Line | Ending::Captures) => Turn::Over(Outcome::Win(state.mover)),
            Some(Ending::Blocked) if self.options.blocked == Blocked::Loses => {
                Turn::Over(Outcome::Win(state.mover ^ 1))
            }
            Some(Ending::Blocked | Ending::Deadlock) => Turn::Over(Outcome::Draw),
        }
    }

    #[inline]
    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        if state.owed > 0 {
            return self
                .removable(state)
                .for_each(|point| actions.push(Action::Remove(point)));
        }
        let before = actions.len();
        let _ = self.each_move(state, state.mover, |action| {
            actions.push(action);
            ControlFlow::Continue(())
        });
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let (lines, options) = (self.shift(state, action), &self.options);
        if lines > 0 && options.line_wins {
            state.ending = Some(Ending::Line);
        } else if state.left[seat(state.mover ^ 1)] <= options.beaten_at {
            state.ending = Some(Ending::Captures);
        } else {
            state.owed += if options.each_line_captures {
                lines
            } else {
                lines.min(1)
            };
            if state.owed == 0 || self.removable(state).is_empty() {
                self.hand_on(state);
            }
        }
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        self.guess(state, random)
            .or_else(|| self.random_listed_action(state, random, scratch))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.lead(state, side)
    }

    fn captures(&self, state: &State) -> u32 {
        state
            .left
            .iter()
            .map(|&left| u32::from(self.options.pieces - left))
            .sum()
    }
}
