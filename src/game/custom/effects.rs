//! Carries out effects.

use super::memory::{Agenda, short};
use super::program::{Node, Op};
use super::world::World;
use super::{Arguments, At, Place, Places, Run};
use crate::game::{Outcome, Side};
use crate::rule::Sort;

impl Run<'_> {
    /// False for a question that has no answer to choose.
    pub(super) fn effect(
        &mut self,
        world: &mut dyn World,
        node: &Node,
        at: At,
        it: Option<Place>,
    ) -> bool {
        let (program, scope) = (self.program, self.scope(world, at, it));
        let mut given = Arguments {
            at,
            ..Arguments::default()
        };
        for (index, argument) in node.arguments.iter().enumerate().take(4) {
            match argument.sort {
                Sort::Effect => break,
                Sort::Places => given.places[index] = scope.places(argument),
                _ => given.numbers[index] = scope.value(argument),
            }
        }
        if self.fuel.is_spent() {
            return true;
        }
        let mut inner = |mover: Side, it: Option<Place>| {
            let effects = node.arguments.iter();
            for effect in effects.filter(|node| node.sort == Sort::Effect) {
                if self.fuel.repeat() {
                    self.effect(world, effect, At { mover, ..at }, it);
                }
            }
        };
        match node.op {
            Op::For => given.player(0).into_iter().for_each(|side| inner(side, it)),
            Op::EachPlayer => {
                (0..program.sides()).for_each(|on| inner((at.mover + on) % program.sides(), it));
            }
            Op::Each => program
                .in_order(at.mover, given.places[0])
                .for_each(|it| inner(at.mover, Some(it))),
            Op::Family => world.effect(node.value as usize, &given, self),
            Op::May
            | Op::Choose
            | Op::MayChoose
            | Op::ChooseSome
            | Op::ChooseNumber
            | Op::DrawLots
            | Op::ThrowDie
            | Op::Arrange => return self.ask(world, node.op, &given),
            Op::Mark | Op::Unmark | Op::Set | Op::Add | Op::Score | Op::Begin => {
                self.remember(node.op, &given);
            }
            Op::Again | Op::EndTurn | Op::TurnTo | Op::PlayAgain => self.direct(node.op, &given),
            Op::WinRound | Op::Win | Op::Lose | Op::Draw => self.end(node.op, given.player(0)),
            _ => self.move_pieces(world, node.op, &given),
        }
        true
    }

    fn remember(&mut self, op: Op, given: &Arguments) {
        let (program, mover) = (self.program, given.at.mover);
        let [first, second, ..] = given.numbers;
        match op {
            Op::Mark | Op::Unmark => {
                let (marked, name) = (
                    &mut self.memory.marks[second as usize],
                    &program.marks[second as usize],
                );
                let (before, places) = (*marked, given.places[0] & program.board);
                let (changed, done): (Places, _) = if op == Op::Mark {
                    *marked = before | places;
                    (places - before, "is put on")
                } else {
                    *marked = before - places;
                    (places & before, "is taken off")
                };
                if !changed.is_empty() {
                    self.tell(|| format!("The mark “{name}” {done} {}.", program.list(changed)));
                }
            }
            Op::Set | Op::Add => {
                let tally = &mut self.memory.of_mut(mover).tallies[first as usize];
                let before = *tally;
                *tally = short(second).saturating_add(if op == Op::Add { before } else { 0 });
                let (now, name) = (*tally, &program.tallies[first as usize]);
                if now != before {
                    self.tell(|| match op {
                        Op::Add => format!(
                            "{} tally “{name}” is now {now}.",
                            program.names.whose(mover)
                        ),
                        _ => String::new(),
                    });
                }
            }
            Op::Score => {
                let Some(side) = given.player(0).filter(|_| second != 0) else {
                    return;
                };
                let points = &mut self.memory.of_mut(side).points;
                *points = points.saturating_add(short(second));
                let (now, name) = (*points, || program.names.side(side));
                let verb = if second < 0 { "loses" } else { "scores" };
                let count = second.unsigned_abs();
                self.tell(|| format!("{} {verb} {count}, and has {now} in all.", name()));
            }
            _ => {
                let phase = first as u8 + 1;
                if std::mem::replace(&mut self.memory.of_mut(mover).phase, phase) != phase {
                    let name = &program.phases[first as usize];
                    let side = || program.names.side(mover);
                    self.tell(|| format!("{} enters the phase “{name}”.", side()));
                }
            }
        }
    }

    fn direct(&mut self, op: Op, given: &Arguments) {
        let (program, mover) = (self.program, given.at.mover);
        let (next, words) = match op {
            Op::Again => (Some(mover), "moves again"),
            Op::EndTurn => (Some(program.after(mover)), "is the next to move"),
            Op::TurnTo => (given.player(0), "is the next to move"),
            _ => {
                self.memory.plays_again = true;
                return self.tell(|| "Another round is set out.".to_owned());
            }
        };
        if let Some(side) = next {
            self.memory.next = next;
            self.tell(|| format!("{} {words}.", program.names.side(side)));
        }
    }

    fn end(&mut self, op: Op, player: Option<Side>) {
        let program = self.program;
        let winner = match (op, player) {
            (Op::Win | Op::Lose, None) => return,
            (Op::Lose, Some(side)) => program.rival(side),
            (Op::Draw, _) => None,
            _ => player,
        };
        let outcome = winner.map_or(Outcome::Draw, |side| Outcome::Win(program.view(side).team));
        self.memory.ending = Some((outcome, self.step));
        let (agenda, what) = match (op, self.memory.agenda) {
            (Op::WinRound, Agenda::NextRound) => (Agenda::NextRound, "round"),
            (Op::WinRound, _) => (Agenda::RoundEnd, "round"),
            _ => (Agenda::Wait, "game"),
        };
        (self.memory.agenda, self.memory.winner) = (agenda, winner);
        self.tell(|| match winner {
            Some(side) => format!("That decides the {what} for {}.", program.names.side(side)),
            None => format!("The {what} is drawn."),
        });
    }
}
