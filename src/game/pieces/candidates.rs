//! Lists the actions of the side to move.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Pieces;
use super::landing::promotion;
use super::reach::Target;
use super::squares::Squares;
use super::state::{Action, Kind, Kinds, NOWHERE, Phase, Piece, Shift, State, each_kind};
use crate::game::Point;

type Visit<'a> = &'a mut dyn FnMut(Action) -> ControlFlow<()>;

impl Pieces {
    /// The actions with these kinds of piece that [`Pieces::obstacle`] has yet to judge.
    pub(super) fn candidates(&self, state: &State, kinds: Kinds, visit: Visit) -> ControlFlow<()> {
        match state.phase {
            Phase::Placing => return self.placements(state, kinds, visit),
            Phase::Sequel { capturing, .. } => {
                let mut wanted = |action| {
                    if capturing && !self.is_capture(state, action) {
                        Continue(())
                    } else {
                        visit(action)
                    }
                };
                return self.moves_from(state, state.last, &mut wanted);
            }
            _ => {}
        }
        for from in state.of(state.mover) {
            if state.piece(from).is_among(kinds) {
                self.moves_from(state, from, visit)?;
                self.in_place(state, from, visit)?;
            }
        }
        self.placements(state, kinds, visit)
    }

    pub(super) fn moves_from(&self, state: &State, from: Point, visit: Visit) -> ControlFlow<()> {
        self.moves_to(
            state,
            from,
            &self.reach(state.piece(from), from).targets,
            visit,
        )
    }

    pub(super) fn moves_to(
        &self,
        state: &State,
        from: Point,
        targets: &[Target],
        visit: Visit,
    ) -> ControlFlow<()> {
        let (piece, mut found) = (state.piece(from), NOWHERE);
        let rules = self.kind(piece);
        for target in targets {
            let (to, gait) = (target.to, target.gait);
            if to == found {
                continue;
            }
            let Ok(taken) = self.landing(state, from, target) else {
                continue;
            };
            found = to;
            let shift = |becomes| {
                Action::Move(Shift {
                    from,
                    to,
                    gait,
                    taken,
                    becomes,
                })
            };
            let Some(promotion) = promotion(rules, piece, from, to) else {
                visit(shift(None))?;
                continue;
            };
            let kinds = self.promotes_to(state, promotion, piece, to);
            each_kind(kinds).try_for_each(|kind| visit(shift(Some(kind))))?;
            if kinds == 0 || (promotion.written.optional && !self.reach(piece, to).all.is_empty()) {
                visit(shift(None))?;
            }
        }
        Continue(())
    }

    /// Castling, and promotion where the piece stands.
    pub(super) fn in_place(&self, state: &State, point: Point, visit: Visit) -> ControlFlow<()> {
        let piece = state.piece(point);
        if let Some(promotion) = promotion(self.kind(piece), piece, point, point)
            && promotion.written.later
        {
            let kinds = self.promotes_to(state, promotion, piece, point);
            each_kind(kinds).try_for_each(|kind| visit(Action::Promote(point, kind)))?;
        }
        let (Some((castling, with)), true) = (&self.options.castling, state.kings.contains(point))
        else {
            return Continue(());
        };
        let was_checked = castling.never_checked && state.checks[usize::from(piece.side())] > 0;
        if piece.has(Piece::MOVED | Piece::PROMOTED)
            || state.is_in_check(piece.side())
            || was_checked
        {
            return Continue(());
        }
        for way in [-1, 1] {
            let beside = |&point: &Point| self.grid.neighbour(point, piece.facing(), (way, 0));
            let rank = || std::iter::successors(Some(point), beside).take(usize::from(u8::MAX));
            let first = rank()
                .enumerate()
                .skip(1)
                .find(|&(_, other)| state.occupied.contains(other));
            let Some((distance, partner)) = first else {
                continue;
            };
            if state.piece(partner) != Piece::new(piece.side(), piece.facing(), *with) {
                continue;
            }
            for steps in castling
                .steps
                .iter()
                .map(|&steps| usize::from(steps))
                .filter(|&steps| steps <= distance)
            {
                let mut ends = rank().skip(steps - 1);
                if let (Some(behind), Some(to)) = (ends.next(), ends.next()) {
                    visit(Action::Castle {
                        king: [point, to],
                        partner: [partner, behind],
                    })?;
                }
            }
        }
        Continue(())
    }

    /// The kinds in the mover's hand that may be placed now.
    pub(super) fn placeable(&self, state: &State) -> Kinds {
        let (mut all, mut first) = (0, 0);
        for ((kind, rules), &held) in (0..)
            .zip(&self.kinds)
            .zip(&state.hands[usize::from(state.mover)])
        {
            all |= Kinds::from(held > 0) << kind;
            first |= Kinds::from(held > 0 && rules.drop.0.first) << kind;
        }
        if first == 0 { all } else { first }
    }

    fn placements(&self, state: &State, kinds: Kinds, visit: Visit) -> ControlFlow<()> {
        if state.in_hand[usize::from(state.mover)] == 0 {
            return Continue(());
        }
        each_kind(self.placeable(state) & kinds).try_for_each(|kind: Kind| {
            let mut open = (self.all - state.occupied)
                .filter(|&to| self.drop_obstacle(state, kind, to).is_none());
            open.try_for_each(|to| visit(Action::Place(kind, to)))
        })
    }

    /// Whether the side to move has a legal action with one of these kinds.
    pub(super) fn can_act(&self, state: &State, kinds: Kinds) -> bool {
        let mut is_legal = |action| {
            if self.obstacle(state, action).is_none() {
                Break(())
            } else {
                Continue(())
            }
        };
        self.candidates(state, kinds, &mut is_legal).is_break()
    }

    /// The kinds that the dice let move.
    pub(super) fn thrown(&self, state: &State) -> Kinds {
        match (&self.options.throws, state.throw) {
            (Some(throws), Some(fall)) if state.phase == Phase::Moving => {
                let dice = (0..).zip(&throws.kinds[usize::from(fall)]);
                dice.filter(|(die, _)| state.unspent >> die & 1 == 1)
                    .fold(0, |all, (_, kinds)| all | kinds)
            }
            _ => Kinds::MAX,
        }
    }

    /// The enemies that a player who cannot move may remove.
    pub(super) fn removable(&self, state: &State) -> Squares {
        state.of_sides(self.foes(state, state.mover)) - state.kings
    }

    pub(super) fn may_pass(&self, state: &State) -> bool {
        self.options.may_pass && state.phase == Phase::Moving && !state.is_in_check(state.mover)
    }

    pub(super) fn list_choices(&self, state: &State, actions: &mut Vec<Action>) {
        let (base, exposing) = (actions.len(), self.exposing(state));
        let _ = self.candidates(state, self.thrown(state), &mut |action| {
            if self.obstacle_near(state, action, &exposing).is_none() {
                actions.push(action);
            }
            Continue(())
        });
        if self.options.forced_capture {
            prefer(actions, base, &|action| self.is_capture(state, action));
        }
        if self.has_soft_obstacles {
            prefer(actions, base, &|action| {
                self.soft_obstacle(state, action).is_none()
            });
        }
        if matches!(state.phase, Phase::Sequel { optional: true, .. }) {
            actions.push(Action::Stop);
        } else if actions.len() == base || self.may_pass(state) {
            actions.push(Action::Pass);
        }
    }
}

/// Keeps only the wanted actions after `base`, unless there are none.
fn prefer(actions: &mut Vec<Action>, base: usize, is_wanted: &dyn Fn(Action) -> bool) {
    let mut kept = base;
    for index in base..actions.len() {
        if is_wanted(actions[index]) {
            actions[kept] = actions[index];
            kept += 1;
        }
    }
    if kept > base {
        actions.truncate(kept);
    }
}
