//! Set openings: which are on offer, and how each is played.

use super::engine::Sowing;
use super::event::{Event, Stop, Watcher};
use super::holes::{Counts, Hole, Holes};
use super::layout::Way;
use super::options::Opening;
use super::relay::Move;
use super::state::State;

impl Sowing {
    /// The holes from which the mover may open. In a later round, those that the rule names may be lost or closed:
    /// the nearest one that is left then stands in for them.
    pub(super) fn opening_choices(&self, state: &State) -> Holes {
        let own = state.holes(state.mover);
        let mut able = match self.start.opening {
            Opening::FreeRelay | Opening::Circuit => state.occupied(own - state.claims()),
            _ => self.sowable(state, state.mover),
        };
        if self.start.opening == Opening::TwoHoles {
            let has_partner = |&hole: &Hole| {
                self.ways(hole)
                    .all(|way| own.has(self.neighbour(state, hole, way)))
            };
            able = able.iter().filter(has_partner).collect::<Holes>().or(able);
        }
        let named = self.start.holes[usize::from(state.mover)];
        let Some(first) = named.iter().next() else {
            return able;
        };
        let nearest = able.iter().min_by_key(|hole| hole.abs_diff(first));
        (able & named).or(nearest.into_iter().collect())
    }
}

pub enum Opened {
    /// So many counters have been lifted, and are to be sown from this hole on.
    Lap(Hole, u8),
    Over(Stop),
}

impl<W: Watcher> Move<'_, W> {
    pub fn open(&mut self, hole: Hole) -> Opened {
        let opening = self.game.start.opening;
        self.may_capture = self.game.start.captures;
        if matches!(opening, Opening::FreeRelay | Opening::Circuit) {
            self.skipped = Counts::default();
        }
        let (from, hand) = match opening {
            Opening::Circuit => return Opened::Over(self.go_round(hole)),
            Opening::TwoHoles => self.gather(hole, 2),
            Opening::GatherRow => self.gather(hole, self.game.layout.circuit),
            Opening::PilePairs => self.pile_pairs(hole),
            Opening::None | Opening::Shift | Opening::FreeRelay => (hole, self.lift(hole)),
        };
        Opened::Lap(from, hand)
    }

    /// Lifts a run of the mover's own holes, and gives the last of them with the handful.
    fn gather(&mut self, mut hole: Hole, most: u8) -> (Hole, u8) {
        let mut holes = Holes::only(hole);
        for _ in 1..most {
            let next = self.after(hole);
            if !(self.state.holes(self.side) - self.state.claims() - holes).has(next) {
                break;
            }
            (hole, holes) = (next, holes | Holes::only(next));
        }
        let hand = self.state.lift_all(holes);
        self.tell(Event::Lift(holes, hand, self.way));
        (hole, hand)
    }

    /// Moves a whole hole into the next, and gives that one.
    pub fn pile(&mut self, from: Hole) -> Hole {
        let (onto, count) = (self.after(from), self.state.lift(from));
        self.state.add(onto, count);
        self.tell(Event::Pile { from, onto, count });
        onto
    }

    /// The last pile that has any counters is lifted.
    fn pile_pairs(&mut self, hole: Hole) -> (Hole, u8) {
        let mut pile = self.pile(hole);
        let mut last = pile;
        for _ in 1..self.open_circuit() / 2 {
            pile = self.pile(self.after(pile));
            if self.state.count(pile) > 0 {
                last = pile;
            }
        }
        (last, self.lift(last))
    }

    fn go_round(&mut self, mut from: Hole) -> Stop {
        let mut travelled = 0;
        let last = loop {
            let hand = self.lift(from);
            let last = self.lap(from, hand, true);
            travelled += usize::from(hand) + 1;
            from = self.after(last);
            if travelled >= self.open_circuit() || self.state.count(from) == 0 {
                break last;
            }
            self.tell(Event::SowOn(from, "opening"));
        };
        if self.game.layout.all.has(last) {
            self.tell(Event::SowOn(last, "opening"));
            let hand = self.lift(last);
            self.lap(last, hand, true);
        }
        self.end_opening()
    }

    /// Deals a listed opening's counters round its holes.
    pub fn deal(&mut self, index: u8) -> Stop {
        let (game, side) = (self.game, self.side);
        let listed = &game.start.listed[usize::from(index)];
        let hand = self.lift(game.layout.seen_by(side, listed.from));
        for &hole in listed.into.iter().cycle().take(hand.into()) {
            let hole = game.layout.seen_by(side, hole);
            self.state.add(hole, 1);
            self.tell(Event::Drop(hole));
        }
        self.end_opening()
    }

    pub fn end_opening(&mut self) -> Stop {
        self.tell(Event::Stop(Stop::Opening));
        Stop::Opening
    }

    /// How many holes of the mover's circuit are open.
    fn open_circuit(&self) -> usize {
        self.state.open.len().min(self.game.layout.circuit.into())
    }
}

/// Listed openings, passes and chosen holes go no way in particular.
pub const NO_WAY: Way = Way::Anticlockwise;
