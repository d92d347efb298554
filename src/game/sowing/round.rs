//! Between moves: whose turn it is, when play stops, who has won, and how the next round is set out.

use std::cmp::Ordering;

use super::engine::Sowing;
use super::event::{Event, Stop, Watcher};
use super::holes::{Holes, MAX_HOLES};
use super::layout::store;
use super::options::{NoMove, Remainder, Reply, Rounds};
use super::state::{Action, Halt, Phase, State};
use crate::game::{Outcome, Side};

impl Sowing {
    /// A round about to begin. `spare` stays in the stores.
    pub(super) fn set_out(&self, held: [Holes; 2], spare: [u8; 2], starter: Side) -> State {
        let mut state = State {
            counters: [0; MAX_HOLES + 2],
            claimed: [Holes::NONE; 2],
            unsown: if self.start.each_hole_first {
                self.layout.all
            } else {
                Holes::NONE
            },
            choices: Holes::NONE,
            phase: Phase::Opening,
            mover: starter,
            last_captor: None,
            turns: 0,
            early_captures: [0; 2],
            idle: 0,
            captured: 0,
            relay_laps: 0,
            held,
            starter,
        };
        for hole in state.open().iter() {
            state.add(
                hole,
                self.start.counters[usize::from(hole % self.layout.per_side)],
            );
        }
        for (side, count) in (0..).zip(spare) {
            state.add(store(side), count);
        }
        state.choices = self.opening_choices(&state);
        state
    }

    /// Hands the turn on after an action, or ends the round.
    #[inline]
    pub(super) fn settle(
        &self,
        state: &mut State,
        action: Action,
        stop: Stop,
        watcher: &mut impl Watcher,
    ) {
        if stop == Stop::Limit && !self.end.play_on_after_limit {
            state.phase = Phase::Over(Outcome::Unfinished, Halt::EndlessRelay);
            return;
        }
        if stop == Stop::Choosing {
            let left = match state.phase {
                Phase::Taking(left) => left - 1,
                _ => self.capture.extra_holes,
            };
            state.choices = state.occupied(state.holes(1 - state.mover) - state.claims());
            if left > 0 && !state.choices.is_empty() {
                state.phase = Phase::Taking(left);
                return;
            }
        }
        state.phase = Phase::Sowing;
        if !matches!(stop, Stop::Again(_)) {
            state.mover = 1 - state.mover;
        }
        state.choices = self.sowable(state, state.mover);
        if state.turns == 0 || !state.unsown.is_empty() {
            self.apply_opening_rules(state, action);
        }
        if let Some(halt) = self.halt(state) {
            self.finish_round(state, halt, watcher);
        }
    }

    fn apply_opening_rules(&self, state: &mut State, action: Action) {
        state.turns += 1;
        if state.turns == 1 && state.mover != state.starter && self.start.reply != Reply::None {
            state.choices = self.opening_choices(state);
            state.phase = match (self.start.reply, action) {
                (Reply::Copy, Action::Listed(index)) => Phase::Copying(index),
                _ => Phase::Opening,
            };
        }
        if let Action::Sow(hole, _) = action {
            state.unsown = state.unsown - Holes::only(hole);
        }
        if state.turns >= 2 * self.layout.per_side {
            state.unsown = Holes::NONE;
        }
        state.choices = (state.choices & state.unsown).or(state.choices);
    }

    #[inline]
    fn halt(&self, state: &State) -> Option<Halt> {
        if state.choices.is_empty() {
            let empty = || {
                state
                    .occupied(state.holes(state.mover) - state.claims())
                    .is_empty()
            };
            match self.end.no_move {
                NoMove::Ends => return Some(Halt::Blocked(state.mover)),
                NoMove::PassUnlessEmpty if empty() => return Some(Halt::Blocked(state.mover)),
                _ if self.sowable(state, 1 - state.mover).is_empty() => {
                    return Some(Halt::BothBlocked);
                }
                _ => {}
            }
        }
        if self.end.few_left > 0
            && self.total - state.stored(0) - state.stored(1) <= self.end.few_left
        {
            return Some(Halt::FewLeft);
        }
        (state.idle >= self.end.idle_limit).then_some(Halt::Idle)
    }

    fn finish_round(&self, state: &mut State, halt: Halt, watcher: &mut impl Watcher) {
        watcher.see(Event::Halt(halt), state);
        if !self.end.most_wins {
            let saved = |side| (1..=state.stored(side)).contains(&self.end.saving_store);
            let outcome = match halt {
                Halt::Blocked(side) if !saved(side) => Outcome::Win(1 - side),
                Halt::Idle => Outcome::Unfinished,
                _ => Outcome::Draw,
            };
            state.phase = Phase::Over(outcome, halt);
            return;
        }
        let shares = self.share_out(state);
        watcher.see(Event::Share(shares), state);
        let leader = match state.stored(0).cmp(&state.stored(1)) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        };
        let next = self.refill(state, leader.unwrap_or(0));
        let Some((held, spare)) = next.filter(|(held, _)| !held.contains(&Holes::NONE)) else {
            state.phase = Phase::Over(leader.map_or(Outcome::Draw, Outcome::Win), halt);
            return;
        };
        let yields = leader
            .filter(|_| self.end.loser_begins)
            .unwrap_or(state.starter);
        *state = State {
            captured: state.captured,
            relay_laps: state.relay_laps,
            ..self.set_out(held, spare, 1 - yields)
        };
        watcher.see(Event::NewRound, state);
    }

    /// Moves what is left on the board into the stores, and says how much each got.
    fn share_out(&self, state: &mut State) -> [u8; 2] {
        [0, 1].map(|side| {
            let unclaimed = match (self.end.remainder, state.last_captor) {
                (Remainder::LastCaptor, Some(captor)) if captor == side => state.open(),
                (Remainder::LastCaptor, Some(_)) | (Remainder::Uncounted, _) => Holes::NONE,
                _ => state.holes(side),
            } - state.claims();
            let share = state.lift_all(unclaimed | state.claimed[usize::from(side)]);
            state.add(store(side), share);
            share
        })
    }

    /// Each side's holes and spare counters for another round, if the game has rounds.
    fn refill(&self, state: &State, leader: Side) -> Option<([Holes; 2], [u8; 2])> {
        let (layout, holeful) = (&self.layout, self.start.counters[0]);
        match self.end.rounds {
            Rounds::One => None,
            Rounds::WinHoles => {
                // The lead is twice what was gained. Exactly half a holeful wins nothing.
                let (lead, holeful) = (
                    usize::from(state.stored(0).abs_diff(state.stored(1))),
                    usize::from(holeful),
                );
                let won = layout
                    .home(1 - leader)
                    .take((lead + holeful - 1) / (2 * holeful));
                let leaders: Holes = layout.home(leader).chain(won).collect();
                let held = [0, 1].map(|side| {
                    if side == leader {
                        leaders
                    } else {
                        layout.all - leaders
                    }
                });
                Some((held, [0; 2]))
            }
            Rounds::CloseHoles => {
                let filled = |side| (state.stored(side) / holeful).min(layout.per_side);
                Some((
                    [0, 1].map(|side| layout.home(side).take(filled(side).into()).collect()),
                    [0, 1].map(|side| state.stored(side) - filled(side) * holeful),
                ))
            }
        }
    }
}
