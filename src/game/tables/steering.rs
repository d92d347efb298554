//! A tables game as custom rules see and steer it.

use arrayvec::ArrayVec;

use super::engine::Tables;
use super::options::{Duty, Finish};
use super::state::{Action, Numbers, Phase, State};
use crate::game::custom::throws::{
    self, DiceEngine, HAND, HOME, OUT, Part, Progress, Steered, Way,
};
use crate::game::custom::{At, Places, Run};
use crate::game::purse::Purse;
use crate::game::track::Span;
use crate::game::{Account, Point, Side};
use crate::rule::Names;

impl DiceEngine for Tables {
    const PASS: Action = Action::Pass;

    fn fire(
        game: &Steered<Tables>,
        state: &mut throws::State<State>,
        run: &mut Run,
        event: Part,
        at: At,
    ) {
        run.fire(game, state, event, at);
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn pieces_each(&self) -> u8 {
        self.options.pieces
    }

    fn goes_round(&self) -> bool {
        self.options.finish == Finish::RoundAgain
    }

    fn may_decline(&self) -> bool {
        self.options.duty == Duty::Optional
    }

    fn spans(&self, side: Side) -> &[Span] {
        std::slice::from_ref(&self.course(side).span)
    }

    fn step(&self, _side: Side, progress: Progress) -> u8 {
        progress
    }

    #[inline]
    fn point(&self, _state: &State, side: Side, progress: Progress) -> Option<Point> {
        self.course(side).point(progress)
    }

    #[inline]
    fn stands(&self, state: &State, side: Side) -> impl Iterator<Item = (Progress, u8)> {
        let force = state.force(side);
        let in_play = force.places().map(move |place| (place, force.on(place)));
        in_play.chain((force.off > 0).then_some((HOME, force.off)))
    }

    #[inline]
    fn count_on(&self, state: &State, side: Side, point: Point) -> u8 {
        let place = self.course(side).place(point);
        place.map_or(0, |place| state.force(side).on(place))
    }

    fn singled_out(&self, state: &State) -> Places {
        let pinned = |side: Side| {
            let force = state.force(side);
            let places = force.places().filter(move |&place| force.is_pinned(place));
            places.filter_map(move |place| self.course(side).point(place))
        };
        pinned(0).chain(pinned(1)).collect()
    }

    fn purse(state: &State) -> &Purse {
        &state.purse
    }

    fn purse_mut(state: &mut State) -> &mut Purse {
        &mut state.purse
    }

    fn last_fall(&self, state: &State) -> (ArrayVec<u8, 4>, u8) {
        let mut faces: ArrayVec<u8, 4> = state.shown().iter().copied().collect();
        faces.sort_unstable_by(|one, other| other.cmp(one));
        (faces, state.shown().iter().sum())
    }

    fn is_contest(&self, action: Action) -> bool {
        matches!(action, Action::Contest(_))
    }

    fn way(&self, action: Action) -> Option<Way> {
        let Action::Move(step) = action else {
            return None;
        };
        let number = step.numbers.sum();
        Some(Way::new(step.from, step.to, number, 1, number.into()))
    }

    fn has_use_for(&self, state: &State, mover: Side, number: u8) -> bool {
        self.can_use(&State { mover, ..*state }, number)
    }

    fn goes(&self, state: &State, from: Progress, distance: u8) -> Option<Progress> {
        Some(self.attempt(state, from, Numbers::one(distance)).ok()?.to)
    }

    fn admits(&self, state: &State, from: Progress, to: Progress) -> bool {
        !state.force(state.mover).is_pinned(from)
            && (to == HOME || to == HAND || self.may_land(state, from, to).is_ok())
    }

    fn pay(&self, state: &mut State, action: Action) {
        if let Action::Move(step) = action {
            step.numbers
                .each()
                .for_each(|number| state.purse.spend(number));
        }
    }

    fn shift(&self, state: &mut State, side: Side, from: Progress, to: Progress) {
        self.relocate(state, side, from, to);
        let force = state.force_mut(side);
        // The engine takes any place beyond the route for home.
        force.off -= u8::from(from == HOME) + u8::from(to == OUT);
        force.hit += u8::from(to == HAND);
    }

    fn count_hit(&self, state: &mut State) -> Progress {
        state.captures += 1;
        if self.options.captured_out { OUT } else { HAND }
    }

    fn arrive(&self, state: &mut State, way: Way, spares: bool, told: Option<&mut Account>) {
        if !spares && self.point(state, state.mover, way.to).is_some() {
            told.into_iter()
                .for_each(|account| self.add_meeting(account, state, way.to));
            self.meet(state, way.to);
        }
    }

    fn judge_position(&self, state: &mut State, told: Option<&mut Account>) {
        let mut sides = [state.mover, state.mover ^ 1].into_iter();
        if let Some(side) = sides.find(|&side| self.has_won(state, side)) {
            state.phase = Phase::Won(side);
            told.into_iter()
                .for_each(|account| self.add_sequel(account, state, state));
            self.score_game(state, side);
        }
    }

    fn go_on(
        &self,
        state: &mut State,
        passes: bool,
        again: Option<bool>,
        told: Option<&mut Account>,
    ) {
        let before = *state;
        state.again = again.unwrap_or(state.again);
        if passes {
            // Steps may give or forbid moves, so their wrapper looks for a deadlock.
            self.pass(state, false);
        } else {
            self.carry_on(state);
        }
        if let Some(account) = told.filter(|_| again.is_none() || state.phase != Phase::Throw) {
            self.add_sequel(account, &before, state);
        }
        if let Phase::Won(side) = state.phase {
            self.score_game(state, side);
        }
    }

    fn draws_when_locked(&self) -> bool {
        self.options.lock_draws
    }

    fn draw_locked(&self, state: &mut State, by_named_rules: bool) {
        if !by_named_rules || self.is_locked(state) {
            state.phase = Phase::Locked;
        }
    }

    fn reopen(&self, state: &mut State) {
        state.phase = Phase::Throw;
    }

    fn give_dice(&self, state: &mut State, side: Side) {
        (state.seat, state.again) = (side, true);
        super::engine::hand_on(state);
    }

    fn opening_words(&self, state: &State, action: Action) -> Account {
        match action {
            Action::Move(step) => self.travel_account(state, step),
            _ => self.pass_account(state),
        }
    }
}
