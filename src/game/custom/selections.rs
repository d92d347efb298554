//! Works out which places a part selects.

use super::program::{Node, Op};
use super::values::Scope;
use super::{Place, Places};

impl Scope<'_> {
    #[inline]
    pub fn places(&self, node: &Node) -> Places {
        match node.op {
            Op::Here => self.at.here.into(),
            Op::From => self.at.from.into(),
            Op::It => self.it.into(),
            Op::Region => self.program.view(self.at.mover).regions[node.value as usize],
            _ => self.select(node),
        }
    }

    fn select(&self, node: &Node) -> Places {
        let (all, program, mover) = (node.arguments.as_slice(), self.program, self.at.mover);
        let places = |index: usize| self.places(&all[index]);
        let view = || self.player(&all[0]).map(|side| program.view(side));
        match node.op {
            Op::Chosen => self.memory.chosen,
            Op::LastFrom => self.memory.last_move.from.into(),
            Op::LastTo => self.memory.last_move.here.into(),
            Op::Board => program.board,
            Op::Own => self.world.held(mover),
            Op::Enemy => (0..program.sides())
                .filter(|&side| program.view(side).team != program.view(mover).team)
                .fold(Places::NONE, |held, side| held | self.world.held(side)),
            Op::Store => view().and_then(|view| view.store).into(),
            Op::Hand => view().and_then(|view| view.hand).into(),
            Op::Marked => self.memory.marks[all[0].value as usize],
            Op::Of => self
                .player(&all[0])
                .map_or(Places::NONE, |side| self.as_player(side).places(&all[1])),
            Op::Join => (0..all.len()).fold(Places::NONE, |joined, index| joined | places(index)),
            Op::Both => places(0) & places(1),
            Op::Except => places(0) - places(1),
            Op::Either => places(if self.holds(&all[0]) { 1 } else { 2 }),
            Op::Family => self.world.places(node.value as usize, &self.call(node)),
            _ => self.sift(node),
        }
    }

    /// The parts that go through places one by one.
    #[inline(never)]
    fn sift(&self, node: &Node) -> Places {
        let (all, program) = (node.arguments.as_slice(), self.program);
        let each = |index: usize| {
            let places = self.places(&all[index]).iter();
            places.take_while(|_| self.fuel.spend(1))
        };
        let ordered = |index: usize| program.in_order(self.at.mover, self.places(&all[index]));
        let number = |index: usize| usize::try_from(self.number(&all[index])).unwrap_or(0);
        let count = |place: &Place| self.contents(Places::only(*place));
        let related = |table: &[Places]| {
            each(0).fold(Places::NONE, |all, place| all | table[usize::from(place)])
        };
        match node.op {
            Op::Where => each(0).filter(|&it| self.holds_of(it, &all[1])).collect(),
            Op::Occupied => each(0).filter(|place| count(place) > 0).collect(),
            Op::Holding => {
                let places = self.places(&all[0]);
                let holding = |index| {
                    let sought = self.number(&all[index]);
                    let each = places.iter().take_while(|_| self.fuel.spend(1));
                    each.filter(move |place| count(place) == sought)
                };
                (1..all.len()).flat_map(holding).collect()
            }
            Op::Fullest | Op::Emptiest => {
                let (places, counts) = (self.places(&all[0]), each(0).map(|place| count(&place)));
                let sought = match node.op {
                    Op::Fullest => counts.max(),
                    _ => counts.min(),
                };
                places
                    .iter()
                    .filter(|at| Some(count(at)) == sought)
                    .collect()
            }
            Op::First => ordered(0).next().into(),
            Op::Last => ordered(0).last().into(),
            Op::Nth => (number(0).checked_sub(1))
                .and_then(|index| ordered(1).nth(index))
                .into(),
            Op::FirstFew => ordered(1).take(number(0)).collect(),
            Op::LastFew => {
                let places = self.places(&all[1]);
                let before = places.len().saturating_sub(number(0));
                let ordered = program.in_order(self.at.mover, places);
                ordered.skip(before).collect()
            }
            Op::Every => ordered(1).step_by(number(0).max(1)).collect(),
            Op::Ahead | Op::Behind => {
                let steps = self.number(&all[1]);
                let on = (node.op == Op::Ahead) == (steps >= 0);
                let moved = |place| {
                    (0..steps.unsigned_abs()).try_fold(place, |place, _| self.step(place, on))
                };
                each(0).filter_map(moved).collect()
            }
            Op::RunAhead | Op::RunBehind => each(0).fold(Places::NONE, |mut run, start| {
                let mut next = Some(start);
                while let Some(it) = next.filter(|&it| !run.has(it) && self.holds_of(it, &all[1])) {
                    run = run | Places::only(it);
                    next = self.step(it, node.op == Op::RunAhead);
                }
                run
            }),
            Op::Turned => related(&program.turned),
            Op::Neighbours => related(&program.neighbours),
            _ => Places::NONE,
        }
    }

    fn holds_of(&self, it: Place, condition: &Node) -> bool {
        let it = Some(it);
        self.fuel.repeat() && Scope { it, ..*self }.holds(condition)
    }

    fn step(&self, place: Place, on: bool) -> Option<Place> {
        self.fuel.spend(1).then_some(())?;
        self.world.step(self.at, place, on).or_else(|| {
            let view = self.program.view(self.at.mover);
            let index = usize::from(view.positions[usize::from(place)]).checked_sub(1)?;
            let next = if on { index + 1 } else { index.checked_sub(1)? };
            view.track.get(next).copied()
        })
    }
}
