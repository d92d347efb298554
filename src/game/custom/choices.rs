//! Which of an engine's moves the steps at `choice` leave open.

use super::engine::Action;
use super::host::OwnAction;
use super::memory::Memory;
use super::program::{Event, Op, Program};
use super::run::FUEL;
use super::scratch::{ACTIONS, INDEXES, Scratch};
use super::values::{Fuel, Scope};
use super::world::World;
use crate::game::{Random, Turn};

/// An earlier step counts for more than all later ones.
pub fn rank_of(step: u8) -> u128 {
    1 << (127 - step)
}

/// Whether it is more than a pass, and its rank.
pub type Standing = (bool, u128);

/// What the steps make of one move.
#[derive(Clone, Copy, Default)]
pub struct Ruling {
    pub is_pass: bool,
    pub has_place: bool,
    /// By the named rules.
    pub is_offered: bool,
    pub is_open: bool,
    pub forbidden_by: Option<u8>,
    pub allowed_by: Option<u8>,
    /// Only the open moves of the highest rank can be chosen.
    pub rank: u128,
    /// A bit for each step that fired.
    pub fired: u128,
    /// The step at which the fuel ran out. It and the later ones have no say.
    pub spent_at: Option<u8>,
    /// The fuel that it took.
    pub work: u32,
}

pub struct Choices<'a> {
    program: &'a Program,
    memory: &'a Memory,
    world: &'a dyn World,
    steps: &'a [u8],
    pub actions: Scratch<OwnAction>,
    /// Those after so many are not offered by the named rules.
    offered: usize,
}

impl<'a> Choices<'a> {
    /// Only for a game that is not over.
    pub fn new(program: &'a Program, memory: &'a Memory, world: &'a dyn World) -> Choices<'a> {
        let is_choice = matches!(world.turn(), Turn::Choice(_));
        let mut actions = Scratch::new(&ACTIONS);
        let offered = world.actions(program.allows && is_choice, &mut actions);
        let steps = program.steps_at(Event::Choice as usize);
        Choices {
            steps: if is_choice { steps } else { &[] },
            program,
            memory,
            world,
            actions,
            offered,
        }
    }

    pub fn ruling(&self, index: usize) -> Ruling {
        let action = self.actions[index];
        let at = self.world.describe(self.memory.mover, action);
        let mut ruling = Ruling {
            is_pass: at.is_none(),
            is_offered: index < self.offered,
            is_open: index < self.offered,
            ..Ruling::default()
        };
        let Some(at) = at.filter(|at| at.from.or(at.here).is_some()) else {
            return ruling;
        };
        ruling.has_place = true;
        // Each move has a share of its own, so that its ruling does not depend on which were judged before it.
        let fuel = &Fuel::new(FUEL / self.actions.len() as u32);
        let scope = Scope {
            program: self.program,
            memory: self.memory,
            world: self.world,
            it: None,
            action: Some(action),
            fuel,
            at,
        };
        // Most of the further moves are allowed by no step, and need no more thought.
        let may_allow = |&number: &u8| {
            let step = &self.program.steps[usize::from(number)];
            step.effects.iter().any(|effect| effect.op == Op::Allow) && {
                fuel.price.set(step.cost);
                let mut first = step.conditions.iter().take(2);
                first.all(|node| scope.holds(node)) || fuel.is_spent()
            }
        };
        if !ruling.is_offered && !self.steps.iter().any(may_allow) {
            ruling.work = fuel.used();
            return ruling;
        }
        let mut has_fired = false;
        for &number in self.steps {
            let step = &self.program.steps[usize::from(number)];
            if step.otherwise && has_fired {
                continue;
            }
            fuel.price.set(step.cost);
            has_fired = fuel.repeat() && step.conditions.iter().all(|node| scope.holds(node));
            ruling.work = fuel.used();
            if fuel.is_spent() {
                ruling.spent_at = Some(number);
                break;
            }
            for effect in step.effects.iter().filter(|_| has_fired) {
                ruling.fired |= 1 << number;
                match effect.op {
                    Op::Prefer => ruling.rank |= rank_of(number),
                    Op::Allow if ruling.is_open => {}
                    Op::Allow => (ruling.is_open, ruling.allowed_by) = (true, Some(number)),
                    _ => {
                        (ruling.is_open, ruling.forbidden_by) = (false, Some(number));
                        return ruling;
                    }
                }
            }
        }
        ruling
    }

    /// Midway through a turn, stopping is no move.
    pub fn has_move(&self, is_midway: bool) -> bool {
        (0..self.actions.len()).any(|index| {
            let ruling = self.ruling(index);
            ruling.is_open && !ruling.is_pass && (ruling.has_place || !is_midway)
        })
    }

    /// Each action with its ruling, and the best of the open ones' standings.
    pub fn judged(&self) -> (Vec<(OwnAction, Ruling)>, Option<Standing>) {
        let rulings = (0..self.actions.len()).map(|index| self.ruling(index));
        let judged: Vec<_> = self.actions.iter().copied().zip(rulings).collect();
        let standings = judged
            .iter()
            .filter_map(|(_, ruling)| self.standing(ruling));
        let best = standings.max();
        (judged, best)
    }

    /// `None` for a move that is not open. A pass yields to a move that a step has allowed.
    pub fn standing(&self, ruling: &Ruling) -> Option<Standing> {
        let is_move = !(ruling.is_pass && self.program.allows && self.offered == 1);
        ruling.is_open.then_some((is_move, ruling.rank))
    }

    /// Appends the moves that can be chosen.
    pub fn legal(&self, legal: &mut Vec<Action>) {
        if self.steps.is_empty() {
            return legal.extend(self.actions.iter().copied().map(Action::Own));
        }
        let (before, mut best) = (legal.len(), None);
        for (index, &action) in self.actions.iter().enumerate() {
            let standing = self.standing(&self.ruling(index));
            if standing > best {
                legal.truncate(before);
                best = standing;
            }
            if standing.is_some() && standing == best {
                legal.push(Action::Own(action));
            }
        }
    }

    /// A throw by its probability.
    pub fn thrown(&self, random: &mut Random) -> Option<OwnAction> {
        let probability = |throw: usize| self.world.probability(self.actions[throw]);
        Some(self.actions[random.throw(self.actions.len(), probability)?])
    }

    /// Judges moves in a random order, and stops at one that nothing can outrank.
    pub fn random(&self, random: &mut Random) -> Option<OwnAction> {
        if self.steps.is_empty() {
            return random.pick(&self.actions);
        }
        let mut left = Scratch::new(&INDEXES);
        left.extend(0..self.actions.len() as u32);
        let (mut best, mut chosen) = (None, None);
        while !left.is_empty() && best != Some((true, self.program.top_rank)) {
            let drawn = random.below(left.len());
            let index = left.swap_remove(drawn) as usize;
            let standing = self.standing(&self.ruling(index));
            if standing > best {
                (best, chosen) = (standing, Some(self.actions[index]));
            }
        }
        chosen
    }
}
