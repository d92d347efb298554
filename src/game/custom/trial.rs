//! Random games that show which steps ever fire.

use super::engine::Custom;
use super::program::Event;
use super::run::FUEL;
use super::values::Fuel;
use crate::game::{Game, Outcome, Random, Turn};

/// The parts that an action may take on average. Dearer games get fewer actions.
const WORK_PER_ACTION: usize = 100;

/// What trial games showed of one step.
pub struct Tried {
    pub rule: &'static str,
    /// Its place in its rule, from 0.
    pub index: usize,
    pub has_fired: bool,
    pub ran_out_of_fuel: bool,
}

impl Custom {
    /// Plays the same games each time, for at most so many actions in all, and for a like amount of work.
    pub fn try_steps(&self, mut actions: usize) -> Vec<Tried> {
        let steps = &self.program.steps;
        let is_judged = self.program.judges_moves();
        let (mut fired, mut spent, mut random) = (0u128, 0u128, Random::new(0, 0));
        let mut work = actions * WORK_PER_ACTION;
        while actions > 0 && work > 0 && spent == 0 && (fired.count_ones() as usize) < steps.len() {
            let mut state = self.blank();
            let fuel = Fuel::new(FUEL);
            fired |= self.run(&mut state, None, None, &fuel);
            work = work.saturating_sub(fuel.used() as usize);
            actions -= 1;
            for _ in 0..(self.action_limit() as usize).min(actions) {
                if matches!(self.turn(&state), Turn::Over(_)) || spent != 0 || work == 0 {
                    break;
                }
                if is_judged && state.memory.question.is_none() {
                    for (_, ruling) in self.choices(&state, |choices| choices.judged().0) {
                        fired |= ruling.fired;
                        work = work.saturating_sub(1 + ruling.work as usize);
                        spent |= ruling.spent_at.map_or(0, |step| 1 << step);
                    }
                }
                let action = self.random_action(&state, &mut random, &mut Vec::new());
                let fuel = Fuel::new(FUEL);
                fired |= self.run(&mut state, action, None, &fuel);
                work = work.saturating_sub(fuel.used() as usize);
                actions -= 1;
            }
            if let Some((Outcome::Unfinished, step)) = state.memory.ending
                && (steps.get(usize::from(step)))
                    .is_some_and(|own| own.event != Event::Choice as usize)
            {
                spent |= 1 << step;
            }
        }
        let tried = |(number, step): (usize, &super::program::Compiled)| Tried {
            rule: step.rule.name,
            index: step.index,
            // Trials that were broken off show nothing of the other steps.
            has_fired: fired >> number & 1 == 1 || spent != 0,
            ran_out_of_fuel: spent >> number & 1 == 1,
        };
        steps.iter().enumerate().map(tried).collect()
    }
}
