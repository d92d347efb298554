//! Works out conditions, numbers and players. Nothing here changes the position.

use std::cell::Cell;

use super::host::{Hosted, OwnAction};
use super::memory::Memory;
use super::program::{Node, Op, Program};
use super::scratch::{ACTIONS, Scratch};
use super::world::{Seat, World};
use super::{At, Place, Places, Run};
use crate::game::Side;
use crate::rule::Sort;

/// All that a part can ask about.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub program: &'a Program,
    pub memory: &'a Memory,
    pub world: &'a dyn World,
    pub fuel: &'a Fuel,
    pub at: At,
    pub it: Option<Place>,
    /// The move that is being judged.
    pub action: Option<OwnAction>,
}

/// How many more parts may be worked out. Whatever repeats a part pays for it each time.
pub struct Fuel {
    left: Cell<u32>,
    /// What there was at first, less what has been withheld.
    given: Cell<u32>,
    /// What the step in hand costs.
    pub price: Cell<u32>,
}

impl Fuel {
    pub fn new(amount: u32) -> Fuel {
        Fuel {
            left: Cell::new(amount),
            given: Cell::new(amount),
            price: Cell::new(1),
        }
    }

    #[inline]
    pub fn spend(&self, amount: u32) -> bool {
        self.left.set(self.left.get().saturating_sub(amount));
        !self.is_spent()
    }

    /// Takes away fuel that stands for no work done.
    pub fn withhold(&self, amount: u32) {
        self.given.set(self.given.get().saturating_sub(amount));
        self.spend(amount);
    }

    pub fn used(&self) -> u32 {
        self.given.get().saturating_sub(self.left.get())
    }

    /// For one more time round a loop.
    #[inline]
    pub fn repeat(&self) -> bool {
        self.spend(self.price.get())
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}

/// The arguments of a family's own part, worked out when they are asked for.
pub struct Call<'a> {
    scope: &'a Scope<'a>,
    arguments: &'a [Node],
}

impl Call<'_> {
    pub fn at(&self) -> At {
        self.scope.at
    }

    /// Also a direction, a word, a condition (1 or 0) or a player (-1 for nobody).
    pub fn number(&self, index: usize) -> i32 {
        self.scope.value(&self.arguments[index])
    }

    /// The arguments from `index` on, for a part whose last one repeats.
    pub fn numbers(&self, index: usize) -> impl Iterator<Item = i32> {
        (index..self.arguments.len()).map(|index| self.number(index))
    }

    pub fn places(&self, index: usize) -> Places {
        self.scope.places(&self.arguments[index])
    }

    /// Counts work of the family's own against the limit. False once that is reached.
    pub fn spend(&self, parts: u32) -> bool {
        self.scope.fuel.spend(parts)
    }

    /// Whether a condition would hold of `it` in another position.
    pub fn holds_of<G: Hosted>(
        &self,
        it: Place,
        index: usize,
        game: &G,
        state: &mut G::State,
    ) -> bool {
        let (it, world) = (Some(it), &Seat(game, state));
        let scope = Scope {
            it,
            world,
            ..*self.scope
        };
        scope.fuel.repeat() && scope.holds(&self.arguments[index])
    }
}

impl<'a> Scope<'a> {
    pub fn call(&'a self, node: &'a Node) -> Call<'a> {
        Call {
            scope: self,
            arguments: &node.arguments,
        }
    }

    pub fn as_player(&self, mover: Side) -> Scope<'a> {
        let at = At { mover, ..self.at };
        Scope { at, ..*self }
    }

    pub fn value(&self, node: &Node) -> i32 {
        match node.sort {
            Sort::Condition => self.holds(node).into(),
            Sort::Player => self.player(node).map_or(-1, i32::from),
            _ => self.number(node),
        }
    }

    fn own(&self, node: &Node) -> i32 {
        self.world.number(node.value as usize, &self.call(node))
    }

    pub fn contents(&self, places: Places) -> i32 {
        self.world.contents(places, None)
    }

    pub fn holds(&self, node: &Node) -> bool {
        let all = node.arguments.as_slice();
        let number = |index: usize| self.number(&all[index]);
        let places = |index: usize| self.places(&all[index]);
        match node.op {
            Op::Equal => number(0) == number(1),
            Op::Unequal => number(0) != number(1),
            Op::Less => number(0) < number(1),
            Op::AtMost => number(0) <= number(1),
            Op::More => number(0) > number(1),
            Op::AtLeast => number(0) >= number(1),
            Op::OneOf => {
                let sought = number(0);
                (1..all.len()).any(|index| number(index) == sought)
            }
            Op::Even => number(0) % 2 == 0,
            Op::Odd => number(0) % 2 != 0,
            Op::Not => !self.holds(&all[0]),
            Op::Any => all.iter().any(|node| self.holds(node)),
            Op::All => all.iter().all(|node| self.holds(node)),
            Op::Exists => !places(0).is_empty(),
            Op::Empty => self.contents(places(0)) == 0,
            Op::In => {
                let sought = places(0);
                !sought.is_empty() && (sought - places(1)).is_empty()
            }
            Op::Is => self.player(&all[0]) == self.player(&all[1]),
            Op::Phase => i32::from(self.memory.of(self.at.mover).phase) == all[0].value + 1,
            Op::HoldsFor => self
                .player(&all[0])
                .is_some_and(|side| self.as_player(side).holds(&all[1])),
            Op::CanMove => self.player(&all[0]).is_some_and(|side| self.can_move(side)),
            Op::Would => self.would(&all[0]),
            _ => self.own(node) != 0,
        }
    }

    #[inline(never)]
    fn can_move(&self, side: Side) -> bool {
        let (mut can, mut actions) = (false, Scratch::new(&ACTIONS));
        self.world.on_trial(&mut |world| {
            world.give_turn(side);
            if world.mover().is_some() && self.fuel.spend(100) {
                world.actions(false, &mut actions);
                let mut each = actions.iter();
                can = each.any(|&action| world.describe(side, action).is_some());
            }
        });
        can
    }

    #[inline(never)]
    fn would(&self, condition: &Node) -> bool {
        let (Some(action), true) = (self.action, self.fuel.spend(100)) else {
            return false;
        };
        let (mut holds, mut memory) = (false, *self.memory);
        memory.captured_before = [self.world.totals()[0]; 2];
        self.world.on_trial(&mut |world| {
            let mut run = Run::new(self.program, &mut memory, self.fuel);
            world.play(action, &mut run);
            while !run.is_interrupted() && self.fuel.spend(1) && world.resume(&mut run) {}
            let after = Scope {
                memory: &memory,
                world: &*world,
                action: None,
                ..*self
            };
            holds = after.holds(condition);
        });
        holds
    }

    #[inline]
    pub fn number(&self, node: &Node) -> i32 {
        match node.op {
            Op::Literal => node.value,
            _ => self.reckon(node),
        }
    }

    fn reckon(&self, node: &Node) -> i32 {
        let (all, memory) = (node.arguments.as_slice(), self.memory);
        let number = |index: usize| self.number(&all[index]);
        let places = |index: usize| self.places(&all[index]);
        let player = || self.player(&all[0]);
        let tally = |side, name: &Node| memory.of(side).tallies[name.value as usize].into();
        match node.op {
            Op::Plus => number(0).saturating_add(number(1)),
            Op::Minus => number(0).saturating_sub(number(1)),
            Op::Times => number(0).saturating_mul(number(1)),
            Op::Divided => number(0).checked_div(number(1)).unwrap_or(0),
            Op::Remainder => number(0).checked_rem_euclid(number(1)).unwrap_or(0),
            Op::Least => number(0).min(number(1)),
            Op::Greatest => number(0).max(number(1)),
            Op::Count => places(0).len() as i32,
            Op::Contents => self.contents(places(0)),
            Op::Pieces => player().map_or(0, |side| self.world.contents(places(1), Some(side))),
            Op::Position => {
                let positions = &self.program.view(self.at.mover).positions;
                let each = places(0).iter().map(|place| positions[usize::from(place)]);
                each.filter(|&at| at > 0).min().map_or(0, i32::from)
            }
            Op::Amount => self.at.amount.into(),
            Op::Taken => self.world.totals()[0].saturating_sub(memory.captured_before[0]) as i32,
            Op::Moves => memory.moves.into(),
            Op::Turn => memory.turn.into(),
            Op::OwnTurn => memory.of(self.at.mover).turns.into(),
            Op::Round => i32::from(memory.rounds) + 1,
            Op::Players => self.program.sides().into(),
            Op::Tally => tally(self.at.mover, &all[0]),
            Op::TallyOf => player().map_or(0, |side| tally(side, &all[1])),
            Op::Points => player().map_or(0, |side| memory.of(side).points.into()),
            Op::Answer => memory.answer.into(),
            Op::Repeats if self.fuel.spend(100) => {
                let now = fingerprint(self.world);
                memory.recent.iter().filter(|&&then| then == now).count() as i32
            }
            Op::Repeats => 0,
            _ => self.own(node),
        }
    }

    pub fn player(&self, node: &Node) -> Option<Side> {
        let (program, memory, mover) = (self.program, self.memory, self.at.mover);
        let (sides, first) = (program.sides(), || &node.arguments[0]);
        let seated = |number: i32| Side::try_from(number).ok().filter(|&side| side < sides);
        match node.op {
            Op::Mover => Some(mover),
            Op::Next => Some(program.after(mover)),
            Op::Previous => Some((mover + sides - 1) % sides),
            Op::After => self.player(first()).map(|side| program.after(side)),
            Op::Partner => (0..sides)
                .find(|&side| side != mover && program.view(side).team == program.view(mover).team),
            Op::Player => seated(self.number(first()).saturating_sub(1)),
            Op::Owner => {
                let place = self.places(first()).first()?;
                (0..sides).find(|&side| self.world.held(side).has(place))
            }
            Op::Starter => memory.starter,
            Op::LastCaptor => memory.last_captor,
            Op::Winner => memory.winner,
            Op::Loser => program.rival(memory.winner?),
            Op::Drawn => memory.drawn,
            Op::Nobody => None,
            _ => seated(self.own(node)),
        }
    }
}

/// Of a position and who is to move in it. Never 0, which stands for no turn at all.
pub fn fingerprint(world: &dyn World) -> u32 {
    let (bits, mover) = (world.fingerprint(), world.mover().unwrap_or_default());
    ((bits ^ (bits >> 32)) as u32 ^ (u32::from(mover) << 1)) | 1
}
