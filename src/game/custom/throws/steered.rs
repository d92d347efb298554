//! An engine with dice as the wrapper of custom rules sees it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::moving::Stage;
use super::ways::Ways;
use super::{DiceEngine, HAND, HOME, Part, Way};
use crate::game::custom::{Arguments, At, Call, Offers, Place, Places, Run};
use crate::game::track::Span;
use crate::game::{Game, Gesture, Point, Side, Spot, Turn};

pub struct Steered<G>(pub(super) G);

impl<G> From<G> for Steered<G> {
    fn from(engine: G) -> Steered<G> {
        Steered(engine)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<S> {
    pub(super) own: S,
    pub(super) ways: Ways,
    pub(super) stage: Stage,
    /// The move under way, which ends where its pieces now stand.
    pub(super) moving: Way,
    /// It captures nothing.
    pub(super) spares: bool,
    /// Whether a step has given another throw, or taken it away.
    pub(super) again: Option<bool>,
    /// Who threw last, and how often in that turn.
    pub(super) throws: (Side, u8),
    /// Throws since anybody had a choice.
    pub(super) idle: u8,
    /// The steps forbid every move.
    pub(super) is_blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<A> {
    Own(A),
    Way(Way),
}

impl<G: DiceEngine> Steered<G> {
    pub(super) fn is_choosing(&self, state: &State<G::State>) -> bool {
        matches!(self.0.turn(&state.own), Turn::Choice(_))
    }

    pub(super) fn way(&self, action: Action<G::Action>) -> Option<Way> {
        match action {
            Action::Own(action) => self.0.way(action),
            Action::Way(way) => Some(way),
        }
    }
}

impl<G: DiceEngine> Game for Steered<G> {
    type State = State<G::State>;
    type Action = Action<G::Action>;

    fn sides(&self) -> Side {
        self.0.sides()
    }

    fn team(&self, side: Side) -> Side {
        self.0.team(side)
    }

    fn action_limit(&self) -> u32 {
        self.0.action_limit()
    }

    fn start(&self) -> Self::State {
        State {
            own: self.0.start(),
            ways: Ways::default(),
            stage: Stage::Ready,
            moving: Way::default(),
            spares: false,
            again: None,
            throws: (0, 0),
            idle: 0,
            is_blocked: false,
        }
    }

    fn turn(&self, state: &Self::State) -> Turn {
        self.0.turn(&state.own)
    }

    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>) {
        self.list(state, actions);
    }

    fn probability(&self, state: &Self::State, throw: Self::Action) -> f64 {
        match throw {
            Action::Own(throw) => self.0.probability(&state.own, throw),
            Action::Way(_) => 1.0,
        }
    }

    /// Without steps there are only the engine's own actions. With them, see [`Offers::play`].
    fn apply(&self, state: &mut Self::State, action: Self::Action) {
        if let Action::Own(action) = action {
            self.0.apply(&mut state.own, action);
        }
    }

    fn evaluate(&self, state: &Self::State, side: Side) -> f32 {
        self.0.evaluate(&state.own, side)
    }

    fn captures(&self, state: &Self::State) -> u32 {
        self.0.captures(&state.own)
    }
}

impl<G: DiceEngine> Offers for Steered<G> {
    type Part = Part;

    /// Seats may lie round the board in any way, so a square is known by its step on the route.
    fn seen(&self, side: Side, point: Point) -> Option<Point> {
        let (start, mut steps) = (
            self.0.start(),
            self.0.spans(0).iter().copied().flat_map(Span::all),
        );
        let found = steps.find(|&step| self.0.point(&start, 0, step) == Some(point));
        match found {
            Some(step) => self.0.point(&start, side, step),
            None if side == 0 => Some(point),
            None => self.0.board().opposite(point),
        }
    }

    fn track(&self, side: Side) -> Vec<Place> {
        let (start, steps) = (self.0.start(), self.0.spans(side)[0].all());
        steps
            .map(|step| self.place_of(&start, side, step))
            .collect()
    }

    /// Only the ends of a route need more than the track: entering, coming home, and going round again.
    fn step(&self, state: &Self::State, at: At, place: Place, on: bool) -> Option<Place> {
        let (side, last) = (at.mover, self.0.spans(at.mover)[0].goal - 1);
        let ends = if on { [HAND, last] } else { [HOME, 1] };
        let &end = ends
            .iter()
            .find(|&&end| self.place_of(&state.own, side, end) == place)?;
        let next = self.along(side, end, if on { 1 } else { -1 })?;
        Some(self.place_of(&state.own, side, next))
    }

    fn held(&self, state: &Self::State, side: Side) -> Places {
        let stands = self.0.stands(&state.own, side);
        let points = stands.filter_map(|(progress, _)| self.0.point(&state.own, side, progress));
        points
            .filter_map(|point| self.place(Spot::Point(point)))
            .collect()
    }

    fn contents(&self, state: &Self::State, places: Places, side: Option<Side>) -> i32 {
        let (sides, mut sum) = (side.map_or(0..self.sides(), |side| side..side + 1), 0);
        let is_square = |&place: &Place| usize::from(place) < self.0.board().places.len();
        let lone = places
            .first()
            .filter(|&first| places == Places::only(first));
        if let Some(point) = lone.filter(is_square) {
            return sides
                .map(|side| i32::from(self.0.count_on(&state.own, side, point)))
                .sum();
        }
        for side in sides {
            for (progress, count) in self.0.stands(&state.own, side) {
                let is_there = places.has(self.place_of(&state.own, side, progress));
                sum += i32::from(is_there) * i32::from(count);
            }
        }
        sum
    }

    fn fingerprint(&self, state: &Self::State) -> u64 {
        let mut hasher = DefaultHasher::new();
        for side in 0..self.sides() {
            self.0
                .stands(&state.own, side)
                .for_each(|stand| (side, stand).hash(&mut hasher));
        }
        hasher.finish()
    }

    fn describe(&self, state: &Self::State, mover: Side, action: Self::Action) -> Option<At> {
        let mut at = self.at(&state.own, mover, self.way(action)?);
        // Only the engine knows where a move ends that chooses the way round a loop.
        if let Action::Own(action) = action
            && let Gesture::Move(_, end) = self.0.gesture(&state.own, action)
        {
            at.here = self.place(end);
        }
        Some(at)
    }

    fn give_turn(&self, state: &mut Self::State, side: Side) {
        if self.turn(state) == Turn::Choice(side) {
            state.again = Some(true);
        } else if self.mover(state) != Some(side) || state.throws.1 == 0 {
            self.0.give_dice(&mut state.own, side);
            (state.stage, state.again, state.throws) = (Stage::Ready, None, (side, 0));
            state.ways.clear();
        }
    }

    fn number(&self, state: &Self::State, part: Part, call: &Call) -> i32 {
        self.reckon(state, part, call)
    }

    fn places(&self, state: &Self::State, part: Part, call: &Call) -> Places {
        self.select(state, part, call)
    }

    fn effect(&self, state: &mut Self::State, part: Part, given: &Arguments, run: &mut Run) {
        self.carry_out(state, part, given, run);
    }

    fn play(&self, state: &mut Self::State, action: Self::Action, run: &mut Run) {
        self.begin(state, action, run);
    }

    fn resume(&self, state: &mut Self::State, run: &mut Run) -> bool {
        self.go_further(state, run)
    }

    fn prepare(&self, state: &mut Self::State) {
        state.stage = state.stage.woken();
    }

    fn block(&self, state: &mut Self::State) {
        state.is_blocked = true;
    }

    fn has_deadlock_rule(&self) -> bool {
        self.0.draws_when_locked()
    }

    fn deadlock(&self, state: &mut Self::State, by_named_rules: bool) {
        self.0.draw_locked(&mut state.own, by_named_rules);
    }

    /// Each side's squares, or steps of its route, as in `a1 b1*2 hand off*3,17 20`. Other pieces are out of the game.
    #[cfg(test)]
    fn set_up(&self, state: &mut Self::State, position: &str) {
        let own = &mut state.own;
        for (side, pieces) in (0..).zip(position.split(',')) {
            for (progress, count) in self.0.stands(&{ *own }, side) {
                (0..count).for_each(|_| self.0.shift(own, side, progress, super::OUT));
            }
            for piece in pieces.split_whitespace() {
                let (name, count) = piece.split_once('*').unwrap_or((piece, "1"));
                let spot = Spot::named(name, self.0.board(), side);
                let to = match spot.and_then(|spot| self.place(spot)) {
                    Some(place) => self.locate(own, side, HAND, place, true),
                    None => self.at_step(side, HAND, name.parse().unwrap()),
                };
                (0..count.parse::<u8>().unwrap())
                    .for_each(|_| self.0.shift(own, side, super::OUT, to.unwrap()));
            }
        }
        self.0.give_dice(own, 0);
    }
}
