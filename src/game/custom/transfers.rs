//! The effects that move pieces, made of the one transfer that a family offers.

use super::program::Op;
use super::world::World;
use super::{Arguments, Place, Places, Run};
use crate::game::{Account, Side};

impl Run<'_> {
    pub(super) fn move_pieces(&mut self, world: &mut dyn World, op: Op, given: &Arguments) {
        let (mover, [one, two, three, _]) = (given.at.mover, given.places);
        match op {
            Op::Transfer => self.transfer(world, mover, given.numbers[0], two, three),
            Op::TransferAll => self.transfer(world, mover, i32::MAX, one, two),
            Op::Take => self.take(world, given, i32::MAX, two),
            Op::TakeSome => self.take(world, given, given.numbers[1], three),
            Op::Fill => self.fill(world, mover, one - three, given.numbers[1], three),
            Op::Deal => self.deal(world, mover, one - two, two),
            Op::Swap => self.swap(world, mover, one, two),
            _ => {}
        }
    }

    /// Gives how many were moved, and from where.
    fn gather(
        &self,
        world: &mut dyn World,
        mover: Side,
        most: i32,
        from: Places,
        to: Place,
    ) -> (i32, Places) {
        let (mut moved, mut emptied) = (0, Places::NONE);
        for place in self.program.in_order(mover, from - Places::only(to)) {
            if moved >= most || !self.fuel.spend(1) {
                break;
            }
            let count = world.transfer(place, to, most - moved);
            if count > 0 {
                (moved, emptied) = (moved + count, emptied | Places::only(place));
            }
        }
        (moved, emptied)
    }

    fn transfer(
        &mut self,
        world: &mut dyn World,
        mover: Side,
        most: i32,
        from: Places,
        to: Places,
    ) {
        let program = self.program;
        let Some(to) = program.in_order(mover, to).next() else {
            return;
        };
        let (moved, from) = self.gather(world, mover, most, from, to);
        if moved > 0 {
            let verb = if moved == 1 { "goes" } else { "go" };
            self.tell(|| {
                let (count, to) = (program.count(moved), program.name(to));
                let store = program.view(mover).store.map(Places::only);
                if store == Some(from) && program.bypasses_stores() {
                    return format!("The captured {count} {verb} to {to}.");
                }
                format!("{count} {verb} from {} to {to}.", program.list(from))
            });
        }
    }

    fn take(&mut self, world: &mut dyn World, given: &Arguments, most: i32, from: Places) {
        let program = self.program;
        let captor = given.player(0);
        let Some((captor, store)) = captor.and_then(|side| Some((side, program.view(side).store?)))
        else {
            return;
        };
        let (moved, from) = self.gather(world, given.at.mover, most, from, store);
        if moved == 0 {
            return;
        }
        world.count_capture(captor, moved);
        self.memory.last_captor = Some(captor);
        self.tell_capture(captor, moved, from);
    }

    pub fn tell_capture(&mut self, captor: Side, count: i32, from: Places) {
        if self.is_told() {
            let program = self.program;
            let (side, count) = (program.names.side(captor), program.count(count));
            let text = format!("{side} captures {count} from {}.", program.list(from));
            self.note(Account::new(text, &[self.rule()]).capturing(program.points(from)));
        }
    }

    fn fill(&mut self, world: &mut dyn World, mover: Side, all: Places, level: i32, from: Places) {
        let (program, mut filled) = (self.program, Places::NONE);
        for place in program.in_order(mover, all) {
            let lacking = level.saturating_sub(world.contents(Places::only(place), None));
            if lacking > world.contents(from, None) {
                break;
            }
            if self.gather(world, mover, lacking, from, place).0 > 0 {
                filled = filled | Places::only(place);
            }
        }
        if !filled.is_empty() {
            self.tell(|| {
                let (from, filled) = (program.list(from), program.list(filled));
                format!("From {from}, the count in {filled} is made up to {level}.")
            });
        }
    }

    fn deal(&mut self, world: &mut dyn World, mover: Side, from: Places, all: Places) {
        let (program, mut dealt, mut reached) = (self.program, 0, Places::NONE);
        let rounds = std::iter::repeat_n((), if all.is_empty() { 0 } else { usize::MAX });
        for place in rounds.flat_map(|()| program.in_order(mover, all)) {
            if self.gather(world, mover, 1, from, place).0 == 0 {
                break;
            }
            (dealt, reached) = (dealt + 1, reached | Places::only(place));
        }
        if dealt > 0 {
            let verb = if dealt == 1 { "is" } else { "are" };
            self.tell(|| {
                let (count, from) = (program.count(dealt), program.list(from));
                let reached = program.list(reached);
                format!("{count} from {from} {verb} dealt into {reached}.")
            });
        }
    }

    fn swap(&mut self, world: &mut dyn World, mover: Side, one: Places, other: Places) {
        let program = self.program;
        let pairs = program.in_order(mover, one);
        for (first, second) in pairs.zip(program.in_order(mover, other)) {
            let [here, there] = [first, second].map(|at| world.contents(Places::only(at), None));
            // Only the difference need move, since a family that transfers has pieces that are all alike.
            if here > there {
                world.transfer(first, second, here - there);
            } else if there > here {
                world.transfer(second, first, there - here);
            }
        }
        self.tell(|| {
            let (one, other) = (program.list(one), program.list(other));
            format!("The contents of {one} change places with those of {other}.")
        });
    }
}
