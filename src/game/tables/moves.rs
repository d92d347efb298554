//! Which moves the numbers in hand allow. Every move that is listed or refused goes through [`Tables::judge`].

use arrayvec::ArrayVec;

use super::engine::Tables;
use super::options::{BearingOff, Duty, EnterFirst, Finish, Order, Sum};
use super::state::{Action, Force, HAND, Move, Numbers, OFF, Phase, Place, State};
use crate::game::Side;

/// How many numbers ahead the duty to play them all is looked into.
const HORIZON: u8 = 4;
/// Sums are made only of the highest few numbers in hand.
const SUMMED: usize = 4;

/// Why a piece cannot use a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Pinned,
    MustEnter,
    LeadPiece,
    EntryGate,
    NoAdvance,
    EndOfRoute,
    NotGathered,
    NotExact,
    NotRearmost,
    Closed(Place),
    Full(Place),
    /// Another move would let more numbers be played.
    Wasteful,
    /// This other number has to be played instead.
    OutOfOrder(u8),
}

/// What the dice as a whole ask of the next move.
#[derive(Clone, Copy)]
pub struct Demand {
    /// How many numbers must be played, this move's included.
    pub count: u8,
    /// The number with which it must be made.
    pub number: Option<u8>,
}

impl Tables {
    pub(super) fn judge(
        &self,
        state: &State,
        demand: Demand,
        from: Place,
        numbers: Numbers,
    ) -> Result<Move, Obstacle> {
        let step = self.attempt(state, from, numbers)?;
        if let Some(number) = demand
            .number
            .filter(|&number| numbers.each().all(|own| own != number))
        {
            return Err(Obstacle::OutOfOrder(number));
        }
        if self.reach(state, step, demand.count) < demand.count {
            return Err(Obstacle::Wasteful);
        }
        Ok(step)
    }

    pub(super) fn list_moves(&self, state: &State, actions: &mut Vec<Action>) {
        let demand = self.demand(state);
        for numbers in self.spendable(state) {
            for from in state.force(state.mover).places() {
                if let Ok(step) = self.judge(state, demand, from, numbers) {
                    actions.push(Action::Move(step));
                }
            }
        }
    }

    /// Each number in hand, the highest first, and then each sum that may be played at one leap.
    #[inline]
    pub(super) fn spendable(&self, state: &State) -> ArrayVec<Numbers, 32> {
        let values = state.purse.values();
        let mut all: ArrayVec<_, 32> = values
            .chunk_by(u8::eq)
            .map(|equal| Numbers::one(equal[0]))
            .collect();
        if self.options.sum == Sum::MayLeap {
            let values = &values[..values.len().min(SUMMED)];
            for (index, &first) in values.iter().enumerate() {
                for (index, &second) in values.iter().enumerate().skip(index + 1) {
                    let thirds = values[index + 1..].iter().filter(|_| state.faces.1 > 2);
                    for &third in [0].iter().chain(thirds) {
                        let sum = Numbers([first, second, third]);
                        if !all.contains(&sum) {
                            all.push(sum);
                        }
                    }
                }
            }
        }
        all
    }

    pub(super) fn demand(&self, state: &State) -> Demand {
        let values = state.purse.values();
        let count = match self.options.duty {
            Duty::MostPossible => self.playable(state, (values.len() as u8).min(HORIZON)),
            Duty::EachIfPossible | Duty::Optional => 0,
        };
        let number = match self.options.order {
            Order::HigherIfOne if values.len() > 1 && self.playable(state, 2) == 1 => values
                .iter()
                .copied()
                .find(|&number| self.can_use(state, number)),
            _ => self.next_in_order(state),
        };
        Demand { count, number }
    }

    #[inline]
    fn next_in_order(&self, state: &State) -> Option<u8> {
        let mut values = state.purse.values().iter().copied();
        match self.options.order {
            Order::HighestFirst => values.find(|&number| self.can_use(state, number)),
            Order::LowestFirst => values.rfind(|&number| self.can_use(state, number)),
            Order::Any | Order::HigherIfOne => None,
        }
    }

    pub(super) fn can_use(&self, state: &State, number: u8) -> bool {
        let mut places = state.force(state.mover).places();
        places.any(|from| self.attempt(state, from, Numbers::one(number)).is_ok())
    }

    /// How many numbers can be played one after another, counting no further than `wanted`.
    fn playable(&self, state: &State, wanted: u8) -> u8 {
        let (mut most, due) = (0, self.next_in_order(state));
        for numbers in self.spendable(state) {
            if due.is_some_and(|due| numbers.each().all(|own| own != due)) {
                continue;
            }
            for from in state.force(state.mover).places() {
                if let Ok(step) = self.attempt(state, from, numbers) {
                    most = most.max(self.reach(state, step, wanted));
                    if most >= wanted {
                        return wanted;
                    }
                }
            }
        }
        most
    }

    /// The same, starting with this move. One that wins leaves nothing unplayed.
    #[inline]
    fn reach(&self, state: &State, step: Move, wanted: u8) -> u8 {
        let spent = step.numbers.count();
        if spent >= wanted {
            return wanted;
        }
        let mut after = *state;
        self.advance(&mut after, step);
        match after.phase {
            Phase::Won(_) => wanted,
            _ => spent + self.playable(&after, wanted - spent),
        }
    }

    /// The move of one of the mover's pieces, leaving aside what else is in hand.
    #[inline]
    pub(super) fn attempt(
        &self,
        state: &State,
        from: Place,
        numbers: Numbers,
    ) -> Result<Move, Obstacle> {
        let (options, force) = (&self.options, state.force(state.mover));
        if force.is_pinned(from) {
            return Err(Obstacle::Pinned);
        }
        let owes_entry = match options.enter_first {
            EnterFirst::All => force.on(HAND) > 0,
            EnterFirst::Hit => force.hit > 0,
            EnterFirst::None => false,
        };
        if owes_entry && from != HAND {
            return Err(Obstacle::MustEnter);
        }
        if !force.led && from != force.front() && force.hit == 0 {
            return Err(Obstacle::LeadPiece);
        }
        let to = self.destination(state, from, numbers.sum())?;
        if options.entry_gate > 0
            && from != HAND
            && (from..=to).contains(&options.entry_gate)
            && to > options.entry_gate
            && force.on(HAND) > 0
        {
            return Err(Obstacle::EntryGate);
        }
        if to != OFF {
            self.may_land(state, from, to)?;
        }
        Ok(Move { from, to, numbers })
    }

    #[inline]
    fn destination(&self, state: &State, from: Place, distance: u8) -> Result<Place, Obstacle> {
        let (options, length) = (&self.options, self.course(state.mover).length());
        let to = from.saturating_add(distance);
        match options.finish {
            _ if to <= length && (options.advance || from == HAND) => Ok(to),
            Finish::BearOff if from != HAND => {
                self.may_bear_off(state, from, distance).map(|()| OFF)
            }
            _ if !options.advance && from != HAND => Err(Obstacle::NoAdvance),
            Finish::RoundAgain => Ok((to - 1) % length + 1),
            Finish::BearOff | Finish::Stay => Err(Obstacle::EndOfRoute),
        }
    }

    /// The number that takes a piece exactly off the board.
    #[inline]
    pub(super) fn way_out(&self, side: Side, from: Place) -> u8 {
        if self.options.advance {
            self.course(side).length() + 1 - from
        } else {
            from
        }
    }

    #[inline]
    pub(super) fn is_gathered(&self, force: &Force, side: Side) -> bool {
        force.rear() > self.course(side).length().saturating_sub(self.options.home)
    }

    #[inline]
    fn may_bear_off(&self, state: &State, from: Place, distance: u8) -> Result<(), Obstacle> {
        let (options, force) = (&self.options, state.force(state.mover));
        let needed = self.way_out(state.mover, from);
        let furthest = if options.advance {
            force.rear()
        } else {
            force.front()
        };
        match options.bearing_off {
            _ if distance < needed => Err(Obstacle::NoAdvance),
            _ if options.gather_first && !self.is_gathered(force, state.mover) => {
                Err(Obstacle::NotGathered)
            }
            BearingOff::Exact if distance > needed => Err(Obstacle::NotExact),
            BearingOff::ExactOrRearmost if distance > needed && from != furthest => {
                Err(Obstacle::NotRearmost)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn may_land(&self, state: &State, from: Place, to: Place) -> Result<(), Obstacle> {
        let (options, own) = (&self.options, state.force(state.mover));
        let (rival, facing) = (
            state.force(state.mover ^ 1),
            self.course(state.mover).facing(to),
        );
        let held = options.closed_by > 0 && rival.on(facing) >= options.closed_by;
        if held || own.is_pinned(to) {
            return Err(Obstacle::Closed(to));
        }
        if options.limit > 0
            && from != to
            && own.on(to) >= options.limit
            && options.limited.allows(to)
        {
            return Err(Obstacle::Full(to));
        }
        Ok(())
    }
}
