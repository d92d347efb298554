//! Random games that show which steps ever fire.

use super::engine::Custom;
use super::program::Event;
use crate::game::{Game, Outcome, Random, Turn};

/// What trial games showed of one step.
pub struct Tried {
    pub rule: &'static str,
    /// Its place in its rule, from 0.
    pub index: usize,
    pub has_fired: bool,
    pub ran_out_of_fuel: bool,
}

impl Custom {
    /// Plays the same games each time, for at most so many actions in all.
    pub fn try_steps(&self, mut actions: usize) -> Vec<Tried> {
        let steps = &self.program.steps;
        let is_judged = !self.program.steps_at(Event::Choice as usize).is_empty();
        let (mut fired, mut spent, mut random) = (0u128, 0u128, Random::new(0, 0));
        while actions > 0 && spent == 0 && (fired.count_ones() as usize) < steps.len() {
            let mut state = self.blank();
            fired |= self.run(&mut state, None, None);
            actions -= 1;
            for _ in 0..(self.action_limit() as usize).min(actions) {
                if matches!(self.turn(&state), Turn::Over(_)) || spent != 0 {
                    break;
                }
                if is_judged && state.memory.question.is_none() {
                    for (_, ruling) in self.choices(&state, |choices| choices.judged().0) {
                        fired |= ruling.fired;
                        spent |= ruling.spent_at.map_or(0, |step| 1 << step);
                    }
                }
                let action = self.random_action(&state, &mut random, &mut Vec::new());
                fired |= self.run(&mut state, action, None);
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
