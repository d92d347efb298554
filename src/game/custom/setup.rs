//! Positions for tests that would take long to reach by play.

use super::engine::{Custom, State};
use super::memory::Agenda;

impl Custom {
    /// The position as the family reads it, in a later turn of a round, with the first player to move.
    ///
    /// Of the steps at `round-start`, only those of a rule named `given` are run.
    pub fn set_up(&self, position: &str, round: u16, turn: u16) -> State {
        let mut state = self.blank();
        let memory = &mut state.memory;
        (memory.rounds, memory.turn, memory.agenda) = (round - 1, turn - 1, Agenda::HandOver);
        memory.starter = Some(0);
        for player in &mut memory.players {
            player.turns = (turn - 1) / u16::from(self.program.sides());
        }
        let fuel = super::values::Fuel::new(super::run::FUEL);
        let mut run = super::Run::new(&self.program, memory, &fuel);
        let given = (0..).zip(&self.program.steps);
        let given = given.filter(|(_, step)| step.rule.name == "given");
        let given: Vec<u8> = given.map(|(number, _)| number).collect();
        self.host.enter(&mut state.position, &mut |world| {
            world.set_up(position);
            run.run_steps(world, &given, super::At::of(0), false);
            run.proceed(world);
        });
        state
    }
}
