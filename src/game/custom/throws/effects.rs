//! The effects that change the numbers in hand, or move pieces.

use itertools::Itertools;

use super::steered::{State, Steered};
use super::{DiceEngine, HAND, HOME, OUT, Part, Progress};
use crate::game::custom::{Arguments, Places, Run};
use crate::game::purse::Purse;
use crate::game::{Account, Side};
use crate::rule::{capitalised, listed};

/// A higher one could not be told from a move backwards.
const MAX_NUMBER: i32 = 127;

impl<G: DiceEngine> Steered<G> {
    pub(super) fn carry_out(
        &self,
        state: &mut State<G::State>,
        part: Part,
        given: &Arguments,
        run: &mut Run,
    ) {
        let side = || self.0.names().side(given.at.mover);
        match part {
            Part::GiveNumbers | Part::DropNumber | Part::DropNumbers => {
                self.change_numbers(state, part, given, run);
            }
            Part::ThrowAgain | Part::ThrowNoMore => {
                let again = part == Part::ThrowAgain;
                if state.again.replace(again) != Some(again) {
                    let what = if again {
                        "is to throw again"
                    } else {
                        "gets no other throw for it"
                    };
                    run.tell(|| format!("{} {what}.", side()));
                }
            }
            Part::ThrowNow => {
                self.0.reopen(&mut state.own);
                run.tell(|| format!("{} throws again before moving.", side()));
            }
            Part::Spare => {
                state.spares = true;
                run.tell(String::new);
            }
            Part::Advance | Part::JumpTo | Part::JumpToStep | Part::SwitchRoute => {
                self.divert(state, part, given, run);
            }
            Part::Swap => {
                let (mover, own) = (given.at.mover, state.own);
                let start = self.place_of(&own, mover, state.moving.from);
                for side in
                    (0..self.0.sides()).filter(|&side| self.0.team(side) != self.0.team(mover))
                {
                    for (from, count) in self.among(&own, side, given.places[0]) {
                        let to = match state.moving.from {
                            HAND => Some(HAND),
                            _ => self.locate(&own, side, from, start, false),
                        };
                        self.carry(state, side, [from, to.unwrap_or(from)], count, run);
                    }
                }
            }
            Part::Send | Part::SendToStep | Part::Push | Part::Hit | Part::Remove => {
                if let Some(side) = given.player(0) {
                    self.dispatch(state, side, part, given, run);
                }
            }
            _ => self.offer(state, part, given, run),
        }
    }

    fn change_numbers(
        &self,
        state: &mut State<G::State>,
        part: Part,
        given: &Arguments,
        run: &mut Run,
    ) {
        let (purse, [first, second, ..]) = (G::purse_mut(&mut state.own), given.numbers);
        let before = *purse;
        match part {
            Part::DropNumbers => *purse = Purse::EMPTY,
            Part::DropNumber => purse.spend(first.try_into().unwrap_or(0)),
            _ if second > 0 => {
                (0..first.min(Purse::CAPACITY as i32))
                    .for_each(|_| purse.add(second.min(MAX_NUMBER) as u8));
            }
            _ => {}
        }
        if *purse != before {
            run.tell(|| match purse.values() {
                [] => "That leaves no number in hand.".to_owned(),
                values => format!("That makes the numbers in hand {}.", listed(values, "and")),
            });
        }
    }

    /// Takes the moving pieces elsewhere.
    fn divert(&self, state: &mut State<G::State>, part: Part, given: &Arguments, run: &mut Run) {
        let (mover, number, from) = (given.at.mover, given.numbers[0], state.moving.to);
        let to = match part {
            _ if from == OUT => None,
            Part::Advance => self.pushed(mover, from, number),
            Part::JumpToStep => self.at_step(mover, from, number),
            Part::SwitchRoute => self.on_route(&state.own, mover, from, number),
            _ => self.locate_first(&state.own, mover, from, given.places[0]),
        };
        if let Some(to) = to {
            self.carry(state, mover, [from, to], state.moving.pieces, run);
            state.moving.to = to;
        }
    }

    fn pushed(&self, side: Side, from: Progress, steps: i32) -> Option<Progress> {
        let first = || self.at_step(side, from, 1).filter(|_| from != HAND);
        self.along(side, from, steps).or_else(first)
    }

    /// Of several places, that which comes first on the side's route.
    fn locate_first(
        &self,
        state: &G::State,
        side: Side,
        piece: Progress,
        places: Places,
    ) -> Option<Progress> {
        let each = places.iter();
        each.filter_map(|place| self.locate(state, side, piece, place, false))
            .min()
    }

    fn dispatch(
        &self,
        state: &mut State<G::State>,
        side: Side,
        part: Part,
        given: &Arguments,
        run: &mut Run,
    ) {
        let (own, [_, count, third, fourth]) = (state.own, given.numbers);
        let (mut left, places) = match part {
            Part::Push | Part::Hit => (i32::MAX, given.places[1]),
            _ => (count, given.places[2]),
        };
        let stands = self.among(&own, side, places);
        for (from, count) in stands.sorted_by_key(|own| self.step_of(side, own.0)) {
            let count = left.clamp(0, count.into()) as u8;
            left -= i32::from(count);
            let to = match part {
                Part::Send => self.locate_first(&own, side, from, given.places[3]),
                Part::SendToStep => self.at_step(side, from, fourth),
                Part::Push => self.pushed(side, from, third),
                Part::Hit => (0..count).fold(None, |_, _| Some(self.0.count_hit(&mut state.own))),
                _ => Some(OUT),
            };
            self.carry(state, side, [from, to.unwrap_or(from)], count, run);
        }
    }

    /// Moves up to so many pieces, and tells of it.
    fn carry(
        &self,
        state: &mut State<G::State>,
        side: Side,
        [from, to]: [Progress; 2],
        most: u8,
        run: &mut Run,
    ) {
        let there = self.0.stands(&state.own, side).find(|own| own.0 == from);
        let there = there.map_or(0, |own| own.1);
        let count = there.min(most);
        if from == to || count == 0 {
            return;
        }
        (0..count).for_each(|_| self.0.shift(&mut state.own, side, from, to));
        if side == run.memory.mover
            && state.moving.to == from
            && there - count < state.moving.pieces
        {
            match there - count {
                0 => state.moving.to = to,
                left => state.moving.pieces = left,
            }
        }
        if run.is_told() {
            let [start, end] = [from, to].map(|progress| self.0.point(&state.own, side, progress));
            let name = |point| self.0.board().name(point);
            let origin = match start {
                Some(point) => format!("on {}", name(point)),
                None => (if from == HOME {
                    "at home"
                } else {
                    "off the board"
                })
                .to_owned(),
            };
            let fate = match (end, to) {
                (Some(_), _) if start == end => "put on another stretch of route".to_owned(),
                (Some(point), _) => format!("sent to {}", name(point)),
                (None, HAND) => "sent off the board, to enter again".to_owned(),
                (None, HOME) => "sent home".to_owned(),
                (None, _) => "put out of the game".to_owned(),
            };
            let (names, verb) = (self.0.names(), if count == 1 { "is" } else { "are" });
            let pieces = match count {
                1 => format!("{} {}", names.whose(side), names.piece(side)),
                _ => names.owned(side, count.into()),
            };
            let text = capitalised(&format!("{pieces} {origin} {verb} {fate}."));
            run.note(Account::new(text, &[run.rule()]));
        }
    }
}
