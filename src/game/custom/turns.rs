//! What happens between two actions: the shared events, in their order.

use super::choices::Choices;
use super::host::OwnAction;
use super::memory::{Agenda, short};
use super::program::Event;
use super::values::fingerprint;
use super::world::World;
use super::{At, Run};
use crate::game::{Outcome, Turn};

/// Fuel for judging all moves in vain, or for a new round, so that one action can bring only a few of either.
const DEAR: u32 = super::run::FUEL / 16;

impl Run<'_> {
    pub(super) fn play(&mut self, world: &mut dyn World, action: OwnAction) {
        let described = match world.turn() {
            Turn::Choice(side) => world.describe(side, action),
            _ => None,
        };
        match described {
            Some(at) => self.moved(at),
            None => self.memory.agenda = Agenda::TurnEnd,
        }
        world.play(action, self);
    }

    /// For a player whom the steps leave no action at all.
    pub(super) fn pass(&mut self) {
        self.memory.next = Some(self.program.after(self.memory.mover));
        self.memory.agenda = Agenda::TurnEnd;
    }

    /// Goes on until somebody must act, or the game is over.
    pub(super) fn proceed(&mut self, world: &mut dyn World) {
        loop {
            self.flush(world);
            if !self.fuel.spend(1) {
                return self.give_up();
            }
            if self.memory.question.is_some() {
                return;
            }
            if self.memory.ending.is_none() && world.resume(self) {
                continue;
            }
            if self.memory.agenda == Agenda::Wait {
                return;
            }
            while self.advance(world) {}
        }
    }

    /// Takes up the next item. True if no step has run and the engine has begun nothing, so that the next can follow.
    #[inline]
    fn advance(&mut self, world: &mut dyn World) -> bool {
        let (last_move, memory) = (self.memory.last_move, &mut *self.memory);
        let mover = At::of(memory.mover);
        let (agenda, event) = match memory.agenda {
            Agenda::RoundStart => {
                memory.mover = world.mover().unwrap_or_default();
                memory.captured_before = [world.totals()[0]; 2];
                let at = At::of(memory.mover);
                (Agenda::HandOver, Some((Event::RoundStart, at)))
            }
            Agenda::Moved => {
                memory.moves = memory.moves.saturating_add(1);
                (Agenda::Captured, Some((Event::Move, last_move)))
            }
            Agenda::Captured => {
                let now = world.totals()[0];
                let before = std::mem::replace(&mut memory.captured_before[1], now);
                let amount = short(now.saturating_sub(before) as i32);
                if amount > 0 {
                    memory.last_captor = Some(last_move.mover);
                }
                let at = At {
                    amount,
                    ..last_move
                };
                (
                    Agenda::TurnEnd,
                    (amount > 0).then_some((Event::Capture, at)),
                )
            }
            Agenda::TurnEnd => {
                let goes_on = memory.next.or(world.mover()) == Some(memory.mover);
                if goes_on && world.mover().is_some() {
                    if let Some(side) = memory.next.take() {
                        world.give_turn(side);
                    }
                    (Agenda::Look, None)
                } else {
                    (Agenda::HandOver, Some((Event::TurnEnd, mover)))
                }
            }
            Agenda::HandOver => {
                if let Some(side) = memory.next.take() {
                    world.give_turn(side);
                }
                (Agenda::TurnStart, None)
            }
            Agenda::TurnStart => self.begin_turn(world),
            Agenda::Look | Agenda::LookAgain | Agenda::Blocked => return self.look(world),
            Agenda::RoundEnd => {
                let outcome = match (memory.ending, world.turn()) {
                    (Some((outcome, _)), _) | (None, Turn::Over(outcome)) => outcome,
                    _ => Outcome::Unfinished,
                };
                memory.next = None;
                memory.winner = match outcome {
                    Outcome::Win(side) => Some(side),
                    _ => None,
                };
                match outcome {
                    Outcome::Unfinished => (Agenda::Wait, None),
                    _ => (Agenda::NextRound, Some((Event::RoundEnd, mover))),
                }
            }
            Agenda::NextRound => {
                self.next_round(world);
                return false;
            }
            Agenda::Wait => return false,
        };
        self.memory.agenda = agenda;
        match event {
            Some((event, at)) if !self.program.steps_at(event as usize).is_empty() => {
                self.raise(world, event, at);
                false
            }
            _ => true,
        }
    }

    fn begin_turn(&mut self, world: &dyn World) -> (Agenda, Option<(Event, At)>) {
        let Some(mover) = world.mover() else {
            return (Agenda::RoundEnd, None);
        };
        let memory = &mut *self.memory;
        (memory.mover, memory.moves) = (mover, 0);
        memory.captured_before = [world.totals()[0]; 2];
        memory.turn = memory.turn.saturating_add(1);
        memory.of_mut(mover).turns = memory.of(mover).turns.saturating_add(1);
        if memory.turn == 1 {
            memory.starter = Some(mover);
        }
        if self.program.counts_repeats {
            memory.recent.rotate_right(1);
            memory.recent[0] = fingerprint(world);
            self.fuel.spend(100);
        }
        (Agenda::Look, Some((Event::TurnStart, At::of(mover))))
    }

    /// Sees whether the mover has a move: at first, after the steps at `stuck`, and after the family's own rule.
    fn look(&mut self, world: &mut dyn World) -> bool {
        let (agenda, mover) = (self.memory.agenda, self.memory.mover);
        if world.mover().is_none() {
            self.memory.agenda = Agenda::RoundEnd;
            return true;
        }
        if self.memory.next == Some(mover) {
            self.memory.next = None;
        }
        if self.memory.next.is_some() || world.mover() != Some(mover) {
            self.memory.agenda = Agenda::TurnEnd;
            return false;
        }
        if agenda == Agenda::Blocked {
            self.memory.agenda = Agenda::Wait;
            return false;
        }
        world.prepare();
        if world.resume(self) || world.mover().is_none() {
            return false;
        }
        let is_throw = matches!(world.turn(), Turn::Chance(_));
        let is_sure = !self.program.judges_moves() && world.surely_moves();
        let is_midway = world.is_midway();
        if is_throw || is_sure || Choices::new(self.program, self.memory, world).has_move(is_midway)
        {
            self.memory.agenda = Agenda::Wait;
        } else if is_midway {
            self.break_off(world);
        } else if agenda == Agenda::Look {
            self.fuel.withhold(DEAR);
            self.memory.agenda = Agenda::LookAgain;
            self.raise(world, Event::Stuck, At::of(mover));
        } else {
            self.memory.agenda = Agenda::Blocked;
            world.block();
        }
        false
    }

    /// Ends a turn whose piece the steps let go no further. The player has moved, and so is not stuck.
    fn break_off(&mut self, world: &mut dyn World) {
        let (judged, _) = Choices::new(self.program, self.memory, world).judged();
        if let Some(step) = judged.iter().find_map(|own| own.1.forbidden_by) {
            let program = self.program;
            self.step = step;
            self.tell(|| format!("By {}, it goes no further.", program.title(step)));
        }
        world.block();
    }

    fn next_round(&mut self, world: &mut dyn World) {
        if self.memory.plays_again {
            let totals = self.memory.earlier_totals.iter_mut().zip(world.totals());
            totals.for_each(|(earlier, more)| *earlier = earlier.saturating_add(more));
            world.restart();
        } else if !world.next_round(self) {
            self.memory.agenda = Agenda::Wait;
            return;
        }
        self.fuel.withhold(DEAR);
        self.memory.begin_round();
    }
}
