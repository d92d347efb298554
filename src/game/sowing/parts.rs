//! The parts that sowing adds to custom rules, and those of them that only look at a position.

use super::engine::Sowing;
use super::holes::{Hole, Holes};
use super::layout::{HANDFUL, Way};
use super::relay::Move;
use super::state::State;
use crate::game::Side;
use crate::game::custom::{At, Call, Places};

/// `rules/sowing.toml` says what each means.
#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Lift,
    Reach,
    Drop,
    LapEnd,
    Resowing,
    Going,
    WouldLand,
    Lap,
    Idle,
    LastCaptor,
    Anticlockwise,
    Clockwise,
    Onward,
    Backward,
    AsBefore,
    Home,
    Neutral,
    Closed,
    Claimed,
    Claims,
    Opposite,
    Facing,
    Origin,
    Sown,
    Handful,
    Sow,
    SowAt,
    SowSome,
    Resow,
    Go,
    Stop,
    Spare,
    Skip,
    DropSome,
    DropIn,
    BeginIn,
    Discard,
    Give,
    Close,
    Reopen,
    Claim,
    Release,
    EndRound,
    AnotherRound,
}

pub fn way_numbered(number: i32) -> Way {
    Way::BOTH[usize::from(number != 0)]
}

/// That of the move being judged, or else that of the latest sowing.
pub fn way_at(state: &State, at: At) -> Way {
    let judged = at.direction.map(|number| way_numbered(number.into()));
    judged.unwrap_or(state.progress.way)
}

impl Sowing {
    pub(super) fn reckon(&self, state: &State, part: Part, call: &Call) -> i32 {
        let way = way_at(state, call.at());
        match part {
            Part::Going => (call.number(0) == way as i32).into(),
            Part::WouldLand => self.would_land(state, call).into(),
            Part::Lap => state.progress.lap().into(),
            Part::Idle => state.idle.into(),
            Part::LastCaptor => state.last_captor.map_or(-1, i32::from),
            Part::Clockwise => Way::Clockwise as i32,
            Part::Onward => way as i32,
            Part::Backward => way.reversed() as i32,
            Part::AsBefore => state.progress.first_way as i32,
            _ => Way::Anticlockwise as i32,
        }
    }

    pub(super) fn select(&self, state: &State, part: Part, call: &Call) -> Holes {
        let layout = &self.layout;
        let across = |pick: fn(Hole, Hole) -> [Hole; 2]| {
            let pairs = call.places(0).iter().map(|hole| layout.opposite(hole));
            layout.all & pairs.flat_map(|(near, far)| pick(near, far)).collect()
        };
        match part {
            Part::Home => layout.home(call.at().mover).collect(),
            Part::Neutral => state.open - state.owned(),
            Part::Closed => layout.all - state.open,
            Part::Claimed => state.claims(),
            Part::Claims => Side::try_from(call.number(0))
                .map_or(Holes::NONE, |side| state.claimed[usize::from(side)]),
            Part::Opposite => across(|near, far| [near, far]),
            Part::Facing => across(|near, _| [near; 2]),
            Part::Origin => Holes::only(state.progress.origin),
            Part::Sown => state.progress.sown & layout.all,
            _ => Holes::only(HANDFUL),
        }
    }

    fn would_land(&self, state: &State, call: &Call) -> bool {
        let (source, after) = (Holes::from(call.places(0)), call.places(1).first());
        let (Some(after), 1..) = (after, state.sum(source)) else {
            return false;
        };
        let (mut trial, way) = (*state, way_numbered(call.number(2)));
        trial.mover = call.at().mover;
        let origin = Some(after).filter(|&hole| self.movement.skip_origin && source.has(hole));
        let (hand, watcher) = (trial.lift_all(source), &mut ());
        let mut sowing = Move::new(self, &mut trial, way, watcher);
        sowing.may_capture = false;
        let last = sowing.drops(after, hand, origin, false);
        call.holds_of(last, 3, self, &mut trial)
    }
}

impl From<Places> for Holes {
    #[inline]
    fn from(places: Places) -> Holes {
        Holes(places.low())
    }
}
