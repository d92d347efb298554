//! When a side is beaten, and when the game is over.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;

use super::Pieces;
use super::options::{BareKing, Beaten, Goal, Partners, Win};
use super::state::{End, Kinds, Phase, State};
use crate::game::{Game, Outcome, Point, Side};

impl Pieces {
    /// Ends the game if the last action has decided it, and says whether it has.
    pub(super) fn settle(&self, state: &mut State) -> bool {
        let (mover, options) = (state.mover, &self.options);
        for side in (1..=self.sides()).map(|turn| (mover + turn) % self.sides()) {
            let victor = Some(mover).filter(|&mover| mover != side);
            if state.is_out(side) || matches!(state.phase, Phase::Over(..)) {
                continue;
            }
            let needs_king = matches!(options.win, Win::Checkmate | Win::KingCaptured)
                && self.crowned >> side & 1 == 1;
            if needs_king && !self.has_king(state, side) {
                self.beat(state, side, End::KingTaken(side), victor);
            } else if state.strength(side) <= options.beaten_at
                && state.strength(side) < self.setup.strength(side)
            {
                self.beat(state, side, End::Reduced(side), victor);
            }
        }
        match state.phase {
            Phase::Over(..) | Phase::Placing => {}
            _ if self.reached(state, mover, &options.goals).is_some() => {
                state.phase = Phase::Over(Outcome::Win(self.team(mover)), End::Goal(mover));
            }
            _ if self.reached(state, mover, &options.refuges).is_some() => {
                state.phase = Phase::Over(Outcome::Draw, End::Refuge(mover));
            }
            _ => {}
        }
        matches!(state.phase, Phase::Over(..))
    }

    pub(super) fn reached<'a>(
        &self,
        state: &State,
        side: Side,
        goals: &'a [Goal],
    ) -> Option<&'a Goal> {
        goals.iter().find(|goal| {
            let runners = state
                .of(side)
                .filter(|&point| state.piece(point).is_among(goal.kinds));
            let (all, there) = runners.fold((0, 0), |(all, there), point: Point| {
                (
                    all + 1,
                    there + u8::from(goal.reach.holds(state.piece(point), point)),
                )
            });
            there > 0 && there >= goal.count.unwrap_or(all)
        })
    }

    pub(super) fn is_bare(&self, state: &State, side: Side) -> bool {
        state.strength(side) == 1 && state.king(side).is_some() && self.setup.strength(side) > 1
    }

    /// As a turn begins: whether too few pieces or too many moves put the mover out, or end the game.
    pub(super) fn ends_by_count(&self, state: &mut State) -> bool {
        let (side, options) = (state.mover, &self.options);
        if options.two_kings && state.occupied == state.kings && state.in_hand == [0; 4] {
            self.finish(state, Outcome::Draw, End::TwoKings);
        } else if options.quiet_moves > 0 && state.quiet >= options.quiet_moves {
            self.finish(state, Outcome::Draw, End::Quiet);
        } else if !self.is_bare(state, side) {
            return false;
        } else if options.bare_king == BareKing::Draws {
            self.finish(state, Outcome::Draw, End::Bare(side));
        } else if options.bare_king == BareKing::LosesUnlessMatched && self.can_bare(state) {
            self.finish(state, Outcome::Draw, End::BareMatched(side));
        } else if options.bare_king != BareKing::PlaysOn {
            self.beat(state, side, End::Bare(side), None);
        } else {
            match self.allowance(state, side) {
                Some(moves) if state.counted >= moves => {
                    self.finish(state, Outcome::Draw, End::Counted(side, moves));
                }
                _ => {
                    state.counted = state
                        .counted
                        .saturating_add(u8::from(!options.limits.is_empty()));
                    return false;
                }
            }
        }
        true
    }

    fn can_bare(&self, state: &State) -> bool {
        let other = self.next_side(state, state.mover);
        let mut bares = |action| {
            let is_bared = self.obstacle(state, action).is_none()
                && self.is_bare(&self.after(state, action), other);
            if is_bared { Break(()) } else { Continue(()) }
        };
        self.candidates(state, Kinds::MAX, &mut bares).is_break()
    }

    /// In how many moves this lone king must be mated.
    pub(super) fn allowance(&self, state: &State, bare: Side) -> Option<u8> {
        let other = self.next_side(state, bare);
        let limit = self.options.limits.iter().find(|limit| {
            let named: u32 = limit.with.iter().map(|&(_, count)| u32::from(count)).sum();
            let has = |&(kind, count): &(u8, u8)| state.count(other, kind) >= usize::from(count);
            limit.with.iter().all(has)
                && (!limit.only || (state.of(other) - state.kings).size() == named)
        })?;
        let pieces = if self.options.less_pieces {
            state.occupied.size() as u8
        } else {
            0
        };
        Some(limit.moves.saturating_sub(pieces))
    }

    /// Puts a side out, and ends the game if only one team is left.
    pub(super) fn beat(&self, state: &mut State, side: Side, why: End, victor: Option<Side>) {
        state.out |= 1 << side;
        (state.untold, state.victor) = (state.untold | 1 << side, victor);
        state.last_strength[usize::from(side)] = state.strength(side).min(255) as u8;
        state.in_check &= !(1 << side);
        state.beaten[usize::from(side)] = Some(why);
        let left = (0..self.sides()).filter(|&other| !state.is_out(other));
        let mut teams = left.map(|other| self.team(other));
        if self.options.partners == Partners::EitherFalls {
            return self.finish(state, Outcome::Win((side + 1) % 2), why);
        }
        if let Ok(winner) = teams.all_equal_value() {
            return self.finish(state, Outcome::Win(winner), why);
        }
        for point in state
            .of(side)
            .filter(|_| self.options.beaten != Beaten::Stay)
        {
            let piece = state.lift(point);
            if let Some(victor) = victor
                && self.options.beaten == Beaten::JoinVictor
                && !piece.is_among(self.royal)
            {
                state.put(point, piece.owned_by(victor), self.royal);
            }
        }
    }

    pub(super) fn finish(&self, state: &mut State, mut outcome: Outcome, why: End) {
        if self.options.win == Win::MostCaptured {
            let scores = || {
                (0..self.sides())
                    .filter(|&side| self.team(side) == side)
                    .map(|team| (self.score(state, team), team))
            };
            let best = scores().max().unwrap_or_default();
            let is_alone = scores().filter(|(score, _)| *score == best.0).count() == 1;
            outcome = if is_alone {
                Outcome::Win(best.1)
            } else {
                Outcome::Draw
            };
        }
        state.phase = Phase::Over(outcome, why);
    }

    pub(super) fn score(&self, state: &State, team: Side) -> u32 {
        let members = (0..self.sides()).filter(|&side| self.team(side) == team);
        members
            .map(|side| u32::from(state.score[usize::from(side)]))
            .sum()
    }
}
