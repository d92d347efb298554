//! What an engine with dice and routes lets custom rules see and do.

use arrayvec::ArrayVec;

use super::{Part, State, Steered, Way};
use crate::game::custom::{At, Places, Run};
use crate::game::dice::MAX_DICE;
use crate::game::purse::Purse;
use crate::game::track::Span;
use crate::game::{Account, Explain, Point, Side};
use crate::rule::Names;

/// Where a piece is, in the engine's own numbers.
pub type Progress = u8;
pub const HAND: Progress = 0;
pub const OUT: Progress = 254;
pub const HOME: Progress = 255;

pub trait DiceEngine: Explain + Sized {
    const PASS: Self::Action;

    /// [`Run::fire`], which only a particular engine can name.
    fn fire(
        game: &Steered<Self>,
        state: &mut State<Self::State>,
        run: &mut Run,
        event: Part,
        at: At,
    );

    fn names(&self) -> &Names;
    fn pieces_each(&self) -> u8;
    fn goes_round(&self) -> bool;
    fn may_decline(&self) -> bool;
    /// The side's routes, the usual one first.
    fn spans(&self, side: Side) -> &[Span];
    /// The number of a square on its route. That of the hand is 0.
    fn step(&self, side: Side, progress: Progress) -> u8;
    fn point(&self, state: &Self::State, side: Side, progress: Progress) -> Option<Point>;
    /// Where a side has pieces that are not out of the game, and how many.
    fn stands(&self, state: &Self::State, side: Side) -> impl Iterator<Item = (Progress, u8)>;
    fn count_on(&self, state: &Self::State, side: Side, point: Point) -> u8;
    /// The squares that the named rules single out: crosses in a race, and pins at tables.
    fn singled_out(&self, state: &Self::State) -> Places;

    fn purse(state: &Self::State) -> &Purse;
    fn purse_mut(state: &mut Self::State) -> &mut Purse;
    /// The faces of the last throw, the highest first, and what it is worth.
    fn last_fall(&self, state: &Self::State) -> (ArrayVec<u8, { MAX_DICE as usize }>, u8);
    /// A throw that only settles who begins.
    fn is_contest(&self, _action: Self::Action) -> bool {
        false
    }
    fn way(&self, action: Self::Action) -> Option<Way>;
    fn has_use_for(&self, state: &Self::State, side: Side, number: u8) -> bool;
    /// Where the mover's piece gets by going so far on, whatever the dice show, if nothing is in its way.
    fn goes(&self, state: &Self::State, from: Progress, distance: u8) -> Option<Progress>;
    fn admits(&self, state: &Self::State, from: Progress, to: Progress) -> bool;

    /// Spends what one of the engine's own moves costs.
    fn pay(&self, state: &mut Self::State, action: Self::Action);
    /// Moves one piece, and meets nobody.
    fn shift(&self, state: &mut Self::State, side: Side, from: Progress, to: Progress);
    /// Counts a capture, and says where the piece goes.
    fn count_hit(&self, state: &mut Self::State) -> Progress;
    /// What the named rules do where the mover's pieces have come to rest.
    fn arrive(&self, state: &mut Self::State, way: Way, spares: bool, told: Option<&mut Account>);
    /// Ends the game if the named rules say that it is won.
    fn judge_position(&self, state: &mut Self::State, told: Option<&mut Account>);
    /// Goes on after a move or with a pass. `again` overrules whether the player throws again.
    fn go_on(
        &self,
        state: &mut Self::State,
        passes: bool,
        again: Option<bool>,
        told: Option<&mut Account>,
    );
    /// See [`Offers::has_deadlock_rule`](crate::game::custom::Offers::has_deadlock_rule).
    fn draws_when_locked(&self) -> bool {
        false
    }
    fn draw_locked(&self, _state: &mut Self::State, _by_named_rules: bool) {}
    /// Has the mover throw once more before moving.
    fn reopen(&self, state: &mut Self::State);
    fn give_dice(&self, state: &mut Self::State, side: Side);

    /// One of the engine's own moves or its pass, without what comes of it.
    fn opening_words(&self, state: &Self::State, action: Self::Action) -> Account;
}
