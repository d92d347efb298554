//! A family's rule for a game in which nobody can move, with the steps having their say on what a move is.

use super::engine::{Action, Custom, State};
use super::memory::{Agenda, PlayerMemory};
use super::run::{FUEL, Log};
use super::values::Fuel;
use crate::game::{Game, Turn};

/// So many passes without a throw have come round to the first player again.
const PASSES: u8 = 4;

impl Custom {
    pub(super) fn is_pass(&self, state: &State, action: Action) -> bool {
        let (Action::Own(own), Turn::Choice(side)) = (action, self.turn(state)) else {
            return action == Action::Pass;
        };
        self.within(state, |world| world.describe(side, own).is_none())
    }

    /// After a pass. Gives a bit for each step that fired.
    pub(super) fn end_if_locked(&self, state: &mut State, log: Option<&mut Log>) -> u128 {
        if !self.only_passes_follow(state) {
            return 0;
        }
        // A step that counts turns may yet lift its ban, so only the named rules can then say that nothing will change.
        let by_named_rules = self.program.counts_turns || self.program.counts_repeats;
        self.host.lock(&mut state.position, by_named_rules);
        if !matches!(self.turn(state), Turn::Over(_)) {
            return 0;
        }
        state.memory.agenda = Agenda::RoundEnd;
        self.work(state, None, log, &Fuel::new(FUEL))
    }

    /// Whether, whatever is thrown, each player can only pass, and no step changes anything.
    fn only_passes_follow(&self, start: &State) -> bool {
        let standing = |state: &State| {
            let memory = &state.memory;
            let players = memory.players.map(|own| PlayerMemory { turns: 0, ..own });
            let position = self.within(state, |world| world.fingerprint());
            (position, players, memory.marks, memory.rounds)
        };
        let (first, mut open, mut seen) = (standing(start), vec![(*start, 0)], Vec::new());
        while let Some((state, passes)) = open.pop() {
            let (turn, mut actions) = (self.turn(&state), Vec::new());
            if matches!(turn, Turn::Over(_)) || state.memory.question.is_some() {
                return false;
            }
            self.actions(&state, &mut actions);
            let is_throw = matches!(turn, Turn::Chance(_));
            for action in actions {
                if !is_throw && !self.is_pass(&state, action) {
                    return false;
                }
                let mut after = state;
                self.work(&mut after, Some(action), None, &Fuel::new(FUEL));
                if standing(&after) != first {
                    return false;
                }
                let turns = (turn, self.turn(&after));
                match turns.1 {
                    Turn::Chance(_) if seen.contains(&turns) => {}
                    Turn::Chance(_) => {
                        seen.push(turns);
                        open.push((after, 0));
                    }
                    Turn::Choice(_) if passes == PASSES => {}
                    // A player who can move is mostly found at the first throw.
                    Turn::Choice(_) if self.choices(&after, |own| own.has_move(false)) => {
                        return false;
                    }
                    _ => open.push((after, passes + 1)),
                }
            }
        }
        true
    }
}
