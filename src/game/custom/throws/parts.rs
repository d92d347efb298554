//! The parts of races and tables games, and the values of those that only look.

use super::steered::{State, Steered};
use super::{DiceEngine, Way};
use crate::game::Side;
use crate::game::custom::{Call, Places};
use crate::game::dice::is_doubles;
use crate::game::track::Span;

macro_rules! parts {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Part { $($name,)* }
    };
}

parts! {
    Reach Throw PassOver Land Home
    Doubles CanUse Resting
    Thrown Die Shows Throws Numbers NumbersOf NumbersTotal FromStep HereStep Distance Group Foremost Hindmost Lost Route
    Stretch Passed Arrived Crossed Pinned
    Stay Go MayGo GoTo MayGoTo GoToStep MayGoToStep GoBy MayGoBy MayGoAny MayDivide Together MayTogether
    GiveNumbers DropNumber DropNumbers ThrowAgain ThrowNoMore ThrowNow
    Advance JumpTo JumpToStep SwitchRoute Spare Swap Send SendToStep Push Hit Remove
}

impl<G: DiceEngine> Steered<G> {
    pub(super) fn reckon(&self, state: &State<G::State>, part: Part, call: &Call) -> i32 {
        let (own, mover, way) = (&state.own, call.at().mover, Way::of(call.at()));
        let (numbers, faces) = (G::purse(own).values(), || self.0.last_fall(own).0);
        let player = || Side::try_from(call.number(0)).ok();
        let how_many = |all: &[u8]| {
            let sought = call.number(0);
            all.iter().filter(|&&own| i32::from(own) == sought).count() as i32
        };
        match part {
            Part::Doubles => is_doubles(&faces()).into(),
            Part::CanUse => {
                let number = u8::try_from(call.number(1))
                    .ok()
                    .filter(|&number| number > 0);
                let asked = player().zip(number);
                asked
                    .is_some_and(|(side, number)| self.0.has_use_for(own, side, number))
                    .into()
            }
            Part::Resting => {
                let is_plain = |span: &Span| span.all().contains(&way.from);
                let is_on_board = self.0.point(own, mover, way.from).is_some();
                (is_on_board && !self.0.spans(mover).iter().any(is_plain)).into()
            }
            Part::Thrown => self.0.last_fall(own).1.into(),
            Part::Die => {
                let index = usize::try_from(call.number(0).saturating_sub(1)).ok();
                index
                    .and_then(|index| faces().get(index).copied())
                    .map_or(0, i32::from)
            }
            Part::Shows => how_many(&faces()),
            Part::Throws if state.throws.0 == mover => state.throws.1.into(),
            Part::Numbers => numbers.len() as i32,
            Part::NumbersOf => how_many(numbers),
            Part::NumbersTotal => numbers.iter().copied().map(i32::from).sum(),
            Part::FromStep => self.step_of(mover, way.from),
            Part::HereStep => self.step_of(mover, way.to),
            Part::Distance => way.distance.into(),
            Part::Group => way.pieces.into(),
            Part::Route => self.route_of(mover, way.from) as i32 + 1,
            Part::Foremost | Part::Hindmost => player().map_or(0, |side| {
                let steps = self
                    .among(own, side, call.places(1))
                    .map(|own| self.step_of(side, own.0));
                let found = if part == Part::Foremost {
                    steps.max()
                } else {
                    steps.min()
                };
                found.unwrap_or(0)
            }),
            Part::Lost => player().map_or(0, |side| {
                let kept: i32 = self.0.stands(own, side).map(|own| i32::from(own.1)).sum();
                i32::from(self.0.pieces_each()) - kept
            }),
            _ => 0,
        }
    }

    pub(super) fn select(&self, state: &State<G::State>, part: Part, call: &Call) -> Places {
        let (own, mover) = (&state.own, call.at().mover);
        let place = |progress| self.place_of(own, mover, progress);
        match part {
            Part::Stretch => {
                let last = self.0.spans(mover)[0].length.into();
                let steps = call.number(0).max(1)..=call.number(1).min(last);
                steps.map(|step| place(step as u8)).collect()
            }
            Part::Passed => self
                .passed(own, mover, Way::of(call.at()))
                .map(place)
                .collect(),
            Part::Arrived => Places::only(place(state.moving.to)),
            _ => self.0.singled_out(own),
        }
    }

    /// A side's pieces in some places.
    pub(super) fn among(
        &self,
        state: &G::State,
        side: Side,
        places: Places,
    ) -> impl Iterator<Item = (u8, u8)> {
        let stands = self.0.stands(state, side);
        stands.filter(move |own| places.has(self.place_of(state, side, own.0)))
    }
}
