//! How a tables game stands: the way that each side has to go, the points that it holds, and what its lone pieces risk.

use itertools::Itertools;

use super::engine::Tables;
use super::options::{Capture, Doubles, Finish, Options, Sum, Win};
use super::state::{HAND, State};
use crate::game::dice::{Dice, Fall, is_doubles};
use crate::game::{Side, seat};

/// All in steps along the route.
const HELD_POINT: f32 = 2.0;
const BORNE_OFF: f32 = 3.0;
const LOST_TURN: f32 = 5.0;
const LOST_PIECE: f32 = 30.0;
/// A lead of so many steps is worth half a win.
const HALF_WON: f32 = 50.0;

/// By distance, the chance that one throw can take a piece that far over open points.
pub struct Shots([f32; 64]);

impl Shots {
    pub fn new(options: &Options, dice: &Dice) -> Shots {
        let mut shots = [0.0; 64];
        for (fall, chance) in &dice.falls {
            let Fall::Faces(faces) = fall else { continue };
            let twice = is_doubles(faces) && options.doubles != Doubles::Once;
            let numbers = faces
                .repeat(1 + usize::from(twice))
                .into_iter()
                .filter(|&face| options.moving.allows(face));
            let sums = numbers.fold(1u64, |sums, face| sums | sums << face);
            for (distance, shot) in shots.iter_mut().enumerate().skip(1) {
                *shot += (sums >> distance & 1) as f32 * *chance as f32;
            }
        }
        Shots(shots)
    }
}

/// Every number that a throw can give, alone or as a sum where sums are played.
pub fn numbers(options: &Options, dice: &Dice, die: &[u8]) -> Vec<u8> {
    let singles = die
        .iter()
        .copied()
        .filter(|&face| options.moving.allows(face));
    let shots = Shots::new(options, dice).0;
    let sums = (1..64).filter(|&sum| options.sum != Sum::BySteps && shots[usize::from(sum)] > 0.0);
    singles
        .chain(sums)
        .chain([options.added])
        .filter(|&number| number > 0)
        .unique()
        .collect()
}

impl Tables {
    pub(super) fn lead(&self, state: &State, side: Side) -> f32 {
        let steps = self.standing(state, side) - self.standing(state, side ^ 1);
        let game = steps / (steps.abs() + HALF_WON);
        let points = f32::from(state.scores[seat(side)]) - f32::from(state.scores[seat(side ^ 1)]);
        (game + points) / f32::from(self.options.match_points + 1)
    }

    fn standing(&self, state: &State, side: Side) -> f32 {
        let (options, force) = (&self.options, state.force(side));
        let length = f32::from(self.course(side).length());
        let races = options.finish != Finish::RoundAgain && options.win != Win::Capture;
        let piece = if options.captured_out {
            LOST_PIECE
        } else {
            0.0
        };
        let mut sum =
            f32::from(force.off) * (length + BORNE_OFF + piece) - f32::from(force.hit) * LOST_TURN;
        for place in force.places() {
            let (count, come) = (force.on(place), if races { f32::from(place) } else { 0.0 });
            // Steps within the home are of less use than those that bring a piece there.
            let wasted = (come - (length - f32::from(options.home)) - 1.0).max(0.0) / 2.0;
            sum += f32::from(count) * (come - wasted + piece);
            if force.is_pinned(place) {
                sum -= length - come + LOST_TURN;
            } else if place == HAND {
                continue;
            } else if options.closed_by > 0 && count >= options.closed_by {
                sum += HELD_POINT * self.threat(state, side, place).min(0.25) * 4.0;
            } else if options.capture != Capture::None || options.win == Win::Other {
                let stake = if options.capture == Capture::Pinning {
                    length - come
                } else {
                    come + piece
                };
                sum -= f32::from(count) * (stake + LOST_TURN) * self.threat(state, side, place);
            }
        }
        sum
    }

    /// The chance that the other side's next throw could land on a place.
    fn threat(&self, state: &State, side: Side, place: u8) -> f32 {
        let (facing, length) = (
            self.course(side).facing(place),
            self.course(side ^ 1).length(),
        );
        let laps = self.options.finish == Finish::RoundAgain;
        let missed = state.force(side ^ 1).places().map(|from| {
            let distance = match facing.checked_sub(from) {
                Some(distance) => distance,
                None if laps => facing + length - from,
                None => 0,
            };
            1.0 - self.shots.0.get(usize::from(distance)).unwrap_or(&0.0)
        });
        1.0 - missed.product::<f32>()
    }
}
