//! One searching player for every family: alpha-beta, deepened step by step, which averages over
//! throws by their probability. With more than two teams it supposes that all others play against it.

use std::time::Instant;

use crate::game::{Game, Outcome, Random, Side, Turn};

/// A guess never counts as much as a sure result, however distant.
const BEST_GUESS: f32 = 0.9;
const COST_OF_DELAY: f32 = 0.0002;
/// Bounds the recursion, since forced actions cost no depth.
const MAX_PLY: u32 = 160;
const MAX_DEPTH: u32 = 40;
const NODES_PER_LOOK_AT_CLOCK: u32 = 256;

pub struct Search<'a, G: Game> {
    game: &'a G,
    /// The actions of every position on the current line, each with a value to order it by.
    stack: Vec<(G::Action, f32)>,
    listed: Vec<G::Action>,
    side: Side,
    nodes_left: u32,
    deadline: Option<Instant>,
    /// Some line was cut short by depth, so a deeper search may learn more.
    guessed: bool,
}

/// Where in the tree a position lies.
#[derive(Clone, Copy)]
struct Line {
    depth: u32,
    ply: u32,
    /// The side whose choice led here.
    mover: Option<Side>,
}

impl Line {
    fn after(self, mover: Option<Side>, cost: u32) -> Line {
        Line {
            depth: self.depth.saturating_sub(cost),
            ply: self.ply + 1,
            mover,
        }
    }
}

impl<'a, G: Game> Search<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let (stack, listed) = (Vec::with_capacity(4096), Vec::with_capacity(1024));
        Search {
            game,
            stack,
            listed,
            side: 0,
            nodes_left: 0,
            deadline: None,
            guessed: false,
        }
    }

    /// The best action found within both limits. Without a deadline, `random` alone decides among equals.
    pub fn choose(
        &mut self,
        state: &G::State,
        nodes: u32,
        deadline: Option<Instant>,
        random: &mut Random,
    ) -> Option<G::Action> {
        let Turn::Choice(side) = self.game.turn(state) else {
            return None;
        };
        (self.side, self.nodes_left, self.deadline) = (side, nodes, deadline);
        self.stack.clear();
        let count = self.list(state).len();
        for index in 1..count {
            self.stack.swap(index, random.below(index + 1));
        }
        for depth in (0..MAX_DEPTH).take_while(|_| count > 1) {
            self.guessed = false;
            let value = self.bring_best_to_front(
                state,
                count,
                Line {
                    depth,
                    ply: 1,
                    mover: Some(side),
                },
            );
            if value.is_none_or(|value| value.abs() > BEST_GUESS) || !self.guessed {
                break;
            }
        }
        self.stack.first().map(|&(action, _)| action)
    }

    /// How `side` stands after its move to `state`, from -1 (lost) to 1 (won), as far as so many positions show.
    pub fn worth(&mut self, state: &G::State, side: Side, nodes: u32) -> f32 {
        (self.side, self.nodes_left, self.deadline) = (side, nodes, None);
        self.stack.clear();
        let (mut worth, mover) = (self.standing(state, 1), Some(side));
        for depth in 0..MAX_DEPTH {
            self.guessed = false;
            let line = Line {
                depth,
                ply: 1,
                mover,
            };
            let Some(value) = self.value(state, line, -2.0, 2.0) else {
                break;
            };
            worth = value;
            if value.abs() > BEST_GUESS || !self.guessed {
                break;
            }
        }
        worth
    }

    /// Even when cut short it has done good, since the best action so far is always searched first.
    fn bring_best_to_front(&mut self, state: &G::State, count: usize, line: Line) -> Option<f32> {
        let mut best = -2.0;
        for index in 0..count {
            let value = self.value(&self.next(state, index), line, best, 2.0)?;
            if value > best {
                best = value;
                self.stack[..=index].rotate_right(1);
            }
        }
        Some(best)
    }

    fn list(&mut self, state: &G::State) -> std::ops::Range<usize> {
        let base = self.stack.len();
        self.listed.clear();
        self.game.actions(state, &mut self.listed);
        self.stack
            .extend(self.listed.iter().map(|&action| (action, 0.0)));
        base..self.stack.len()
    }

    fn next(&self, state: &G::State, index: usize) -> G::State {
        let mut next = *state;
        self.game.apply(&mut next, self.stack[index].0);
        next
    }

    /// `None` once the budget is spent.
    fn spend(&mut self) -> Option<()> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let late = self.nodes_left.is_multiple_of(NODES_PER_LOOK_AT_CLOCK)
            && self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline);
        (!late).then_some(())
    }

    fn is_ours(&self, side: Side) -> bool {
        self.game.team(side) == self.game.team(self.side)
    }

    fn standing(&self, state: &G::State, ply: u32) -> f32 {
        let won = 1.0 - COST_OF_DELAY * ply as f32;
        match self.game.turn(state) {
            Turn::Over(Outcome::Win(side)) => {
                if self.is_ours(side) {
                    won
                } else {
                    -won
                }
            }
            Turn::Over(_) => 0.0,
            _ => BEST_GUESS * self.game.evaluate(state, self.side).clamp(-1.0, 1.0),
        }
    }

    fn value(&mut self, state: &G::State, line: Line, low: f32, high: f32) -> Option<f32> {
        self.spend()?;
        let turn = self.game.turn(state);
        let mid_turn = line.mover.is_some_and(|side| turn == Turn::Choice(side));
        let base = self.stack.len();
        let value = match turn {
            Turn::Over(_) => Some(self.standing(state, line.ply)),
            _ if line.ply >= MAX_PLY || (line.depth == 0 && !mid_turn) => {
                self.guessed = true;
                Some(self.standing(state, line.ply))
            }
            Turn::Chance(_) => self.expected(state, line, low, high),
            Turn::Choice(side) => self.chosen(state, side, line, low, high),
        };
        self.stack.truncate(base);
        value
    }

    /// Stops early once the throws that are left cannot bring the mean between `low` and `high`.
    fn expected(&mut self, state: &G::State, line: Line, low: f32, high: f32) -> Option<f32> {
        let (mut sum, mut left) = (0.0, 1.0f32);
        for index in self.list(state) {
            let probability = self.game.probability(state, self.stack[index].0) as f32;
            left = (left - probability).max(0.0);
            sum += probability
                * self.value(&self.next(state, index), line.after(None, 0), -2.0, 2.0)?;
            if sum + left <= low {
                return Some(sum + left);
            }
            if sum - left >= high {
                return Some(sum - left);
            }
        }
        Some(sum)
    }

    fn chosen(
        &mut self,
        state: &G::State,
        side: Side,
        line: Line,
        mut low: f32,
        mut high: f32,
    ) -> Option<f32> {
        let (mut actions, ours) = (self.list(state), self.is_ours(side));
        let forced_sequel = actions.len() == 1 && line.mover == Some(side);
        if actions.len() > 1 && line.depth != 1 {
            self.order(state, actions.clone(), ours)?;
            if line.depth == 0 {
                // Past the horizon a turn is finished greedily, since its chains can be too many to list.
                actions.end = actions.start + 1;
                self.guessed = true;
            }
        }
        let line = line.after(Some(side), u32::from(!forced_sequel));
        let mut best: f32 = if ours { -2.0 } else { 2.0 };
        for index in actions {
            let value = self.value(&self.next(state, index), line, low, high)?;
            if ours {
                (best, low) = (best.max(value), low.max(value));
            } else {
                (best, high) = (best.min(value), high.min(value));
            }
            if low >= high {
                break;
            }
        }
        Some(best)
    }

    /// Puts first what looks best for the mover. An insertion sort is stable, and does not allocate.
    fn order(
        &mut self,
        state: &G::State,
        actions: std::ops::Range<usize>,
        ours: bool,
    ) -> Option<()> {
        for index in actions.clone() {
            self.spend()?;
            let value = self.standing(&self.next(state, index), 0) * if ours { 1.0 } else { -1.0 };
            self.stack[index].1 = value;
            let place =
                self.stack[actions.start..index].partition_point(|&(_, other)| other >= value);
            self.stack[actions.start + place..=index].rotate_right(1);
        }
        Some(())
    }
}
