//! Between steps along a route, and the places that custom rules name.

use super::{DiceEngine, HAND, HOME, Progress, Steered, Way};
use crate::game::custom::{At, Offers, Place};
use crate::game::track::Span;
use crate::game::{Side, Spot};

impl Way {
    /// The move that an event is about.
    pub(super) fn of(at: At) -> Way {
        let [from, to, pieces, distance] = at.own;
        Way::new(from, to, at.amount as u8, pieces, (distance as i8).into())
    }
}

impl<G: DiceEngine> Steered<G> {
    pub(super) fn at(&self, state: &G::State, mover: Side, way: Way) -> At {
        At {
            from: Some(self.place_of(state, mover, way.from)),
            here: Some(self.place_of(state, mover, way.to)),
            amount: way.number.into(),
            own: [way.from, way.to, way.pieces, way.distance as u8],
            ..At::of(mover)
        }
    }

    #[inline]
    pub(super) fn spot(&self, state: &G::State, side: Side, progress: Progress) -> Spot {
        match self.0.point(state, side, progress) {
            Some(point) => Spot::Point(point),
            None if progress == HAND => Spot::Hand(side),
            None => Spot::Store(side),
        }
    }

    /// A board with more points than there are places has been refused.
    #[inline]
    pub(super) fn place_of(&self, state: &G::State, side: Side, progress: Progress) -> Place {
        self.place(self.spot(state, side, progress)).unwrap_or(0)
    }

    /// The route that a piece is on, counted from 0.
    pub(super) fn route_of(&self, side: Side, progress: Progress) -> usize {
        let mut spans = self.0.spans(side).iter();
        spans
            .position(|span| span.all().contains(&progress))
            .unwrap_or(0)
    }

    fn span(&self, side: Side, progress: Progress) -> Span {
        self.0.spans(side)[self.route_of(side, progress)]
    }

    pub(super) fn step_of(&self, side: Side, progress: Progress) -> i32 {
        match progress {
            HOME => self.span(side, HAND).goal.into(),
            _ => self.0.step(side, progress).into(),
        }
    }

    /// A step of the route that `piece` is on. Step 0 is off the board, and all beyond the last are home.
    pub(super) fn at_step(&self, side: Side, piece: Progress, step: i32) -> Option<Progress> {
        let span = self.span(side, piece);
        match step {
            ..0 => None,
            0 => Some(HAND),
            _ if step < i32::from(span.goal) => Some(span.base + step as u8),
            _ if self.0.goes_round() => {
                Some(span.base + ((step - 1) % i32::from(span.length)) as u8 + 1)
            }
            _ => Some(HOME),
        }
    }

    /// So many steps on or back, on an empty board.
    pub(super) fn along(&self, side: Side, from: Progress, distance: i32) -> Option<Progress> {
        let step = self.step_of(side, from).saturating_add(distance);
        let step = match step {
            1.. => step,
            _ if from == HAND || !self.0.goes_round() => return None,
            _ => (step.max(-9999) - 1).rem_euclid(self.span(side, from).length.into()) + 1,
        };
        self.at_step(side, from, step)
    }

    /// The squares between those that a move leaves and reaches.
    pub(super) fn passed(
        &self,
        state: &G::State,
        side: Side,
        way: Way,
    ) -> impl Iterator<Item = Progress> {
        let (route, distance) = (self.route_of(side, way.to), i32::from(way.distance));
        let switched = (way.to != HOME && route != self.route_of(side, way.from))
            .then(|| self.on_route(state, side, way.from, route as i32 + 1));
        let from = switched.flatten().unwrap_or(way.from);
        (1..distance.abs()).map_while(move |steps| {
            let passed = self.along(side, from, steps * distance.signum());
            passed.filter(|&passed| passed != way.to && passed != HOME)
        })
    }

    /// The same square on the route of this number.
    pub(super) fn on_route(
        &self,
        state: &G::State,
        side: Side,
        piece: Progress,
        number: i32,
    ) -> Option<Progress> {
        let span = self
            .0
            .spans(side)
            .get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        let point = self.0.point(state, side, piece)?;
        let is_there = |&own: &Progress| self.0.point(state, side, own) == Some(point);
        let found = span
            .all()
            .filter(is_there)
            .min_by_key(|&own| own != piece)?;
        self.at_step(side, found, self.step_of(side, found))
    }

    /// A place as a piece would come to it: on its own route if it can, and there at the nearest passing on or back.
    pub(super) fn locate(
        &self,
        state: &G::State,
        side: Side,
        piece: Progress,
        place: Place,
        on: bool,
    ) -> Option<Progress> {
        let (route, step) = (self.route_of(side, piece), self.step_of(side, piece));
        let squares = self.0.spans(side).iter().copied().flat_map(Span::all);
        let all = squares.chain([HAND, HOME]);
        let found = all
            .filter(|&own| self.place_of(state, side, own) == place)
            .min_by_key(|&own| {
                let steps = self.step_of(side, own) - step;
                (
                    self.route_of(side, own) != route,
                    (steps > 0) != on,
                    steps.abs(),
                )
            })?;
        match found {
            HOME => Some(HOME),
            _ => self.at_step(side, found, self.step_of(side, found)),
        }
    }

    /// A side's pieces in the same place as one of them, however far they have come.
    pub(super) fn beside(
        &self,
        state: &G::State,
        side: Side,
        piece: Progress,
    ) -> impl Iterator<Item = (Progress, u8)> {
        let (point, stands) = (self.0.point(state, side, piece), self.0.stands(state, side));
        stands.filter(move |&(own, _)| {
            own == piece || (point.is_some() && self.0.point(state, side, own) == point)
        })
    }
}
