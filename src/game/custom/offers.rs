//! What a family offers to custom rules.

use super::{Call, Place, Places, Run};
use crate::game::{Explain, Gesture, Point, Random, Side, Spot};

/// Unless a family numbers its own places, they are its points, then eight hands, and then eight stores.
const FIRST_HAND: Place = 240;
const FIRST_STORE: Place = 248;

/// The particulars of an event, or of a move that could be chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct At {
    pub mover: Side,
    pub from: Option<Place>,
    pub here: Option<Place>,
    pub amount: i16,
    /// In the family's own numbers.
    pub direction: Option<u8>,
    /// Whatever else the family needs to know of it.
    pub own: [u8; 4],
}

impl At {
    pub fn of(mover: Side) -> At {
        At {
            mover,
            ..At::default()
        }
    }
}

/// The arguments of a family's own effect, each at its index in the list for its sort.
#[derive(Default)]
pub struct Arguments {
    pub at: At,
    /// Also players, directions and words.
    pub numbers: [i32; 4],
    pub places: [Places; 4],
}

impl Arguments {
    pub fn player(&self, index: usize) -> Option<Side> {
        self.numbers[index].try_into().ok()
    }
}

pub trait Offers: Explain + Sized {
    /// The events, conditions, numbers, selections and effects of its own.
    type Part: Copy + PartialEq + strum::VariantArray + Into<&'static str>;

    /// `None` for a point that there is no number for.
    fn place(&self, spot: Spot) -> Option<Place> {
        match spot {
            Spot::Point(point) => (point < FIRST_HAND).then_some(point),
            Spot::Hand(side) => Some(FIRST_HAND + side % 8),
            Spot::Store(side) => Some(FIRST_STORE + side % 8),
        }
    }

    /// The point that is to `side` what `point` is to the first player.
    fn seen(&self, side: Side, point: Point) -> Option<Point> {
        match side % 2 {
            0 => Some(point),
            _ => self.board().opposite(point),
        }
    }

    /// A side's places in order, for `first`, `position` and `ahead`.
    fn track(&self, side: Side) -> Vec<Place> {
        let points = self.board().points();
        let seen = points.filter_map(|point| self.seen(side, point));
        seen.filter_map(|point| self.place(Spot::Point(point)))
            .collect()
    }

    /// The next place on or back, if that is not simply the next on the mover's track.
    fn step(&self, _state: &Self::State, _at: At, _place: Place, _on: bool) -> Option<Place> {
        None
    }

    /// The selection `own`.
    fn held(&self, state: &Self::State, side: Side) -> Places;

    /// How many pieces lie there: of one side, or of any.
    fn contents(&self, state: &Self::State, places: Places, side: Option<Side>) -> i32;

    /// The same for positions that count as repeated, whoever is to move.
    fn fingerprint(&self, state: &Self::State) -> u64;

    /// Where an action starts and ends, or `None` for a pass. Steps leave alone one that has neither place.
    fn describe(&self, state: &Self::State, mover: Side, action: Self::Action) -> Option<At> {
        let (from, here) = match self.gesture(state, action) {
            Gesture::Move(from, to) => (self.place(from), self.place(to)),
            Gesture::Touch(spot) => (self.place(spot), self.place(spot)),
            Gesture::Button(label) if label == "Pass" => return None,
            Gesture::Button(_) => (None, None),
        };
        Some(At {
            from,
            here,
            ..At::of(mover)
        })
    }

    /// For a family whose moves are dear to list: true if the mover is sure to have one. Asked only where no step judges moves.
    fn surely_moves(&self, _state: &Self::State) -> bool {
        false
    }

    /// Likewise: any of the mover's actions with equal chance, if one can be drawn without a list.
    fn drawn(&self, _state: &Self::State, _random: &mut Random) -> Option<Self::Action> {
        None
    }

    /// With `can = ["further-moves"]`: appends moves that the named rules do not offer, but a step might `allow`.
    fn further_actions(&self, _state: &Self::State, _actions: &mut Vec<Self::Action>) {}

    /// With `can = ["transfers"]`: moves at most so many pieces, and says how many it moved.
    fn transfer(&self, _state: &mut Self::State, _from: Place, _to: Place, _most: i32) -> i32 {
        0
    }

    /// Counts pieces that have just been transferred to a side's store as captured.
    fn count_capture(&self, _state: &mut Self::State, _captor: Side, _count: i32) {}

    /// Lets a side begin a move, in a game that is not over.
    fn give_turn(&self, state: &mut Self::State, side: Side);

    /// The number for an argument of the sort `word`, or why there is none.
    fn word(&self, word: &str) -> Result<i32, String> {
        Err(format!("`{word}` means nothing in this family"))
    }

    /// A number, a direction, a condition (1 or 0) or a player (-1 for nobody).
    fn number(&self, state: &Self::State, part: Self::Part, call: &Call) -> i32;

    fn places(&self, state: &Self::State, part: Self::Part, call: &Call) -> Places;

    fn effect(&self, state: &mut Self::State, part: Self::Part, given: &Arguments, run: &mut Run);

    /// Plays and tells an action.
    fn play(&self, state: &mut Self::State, action: Self::Action, run: &mut Run);

    /// Goes on with whatever a question interrupted or an effect began. False if there is nothing of the kind.
    fn resume(&self, _state: &mut Self::State, _run: &mut Run) -> bool {
        false
    }

    /// Called before the mover's actions are looked at, to bring up to date whatever effects may have outdated.
    fn prepare(&self, state: &mut Self::State);

    /// The mover has no move that the steps allow, so the family's own rule for that applies.
    fn block(&self, state: &mut Self::State);

    /// Whether the mover has moved, and may or must go on with the same piece. `block` then ends the turn.
    fn is_midway(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether the named rules draw a game in which nobody can move.
    fn has_deadlock_rule(&self) -> bool {
        false
    }

    /// Draws the game by that rule. With `by_named_rules`, only if they too leave nobody a move.
    fn deadlock(&self, _state: &mut Self::State, _by_named_rules: bool) {}

    /// After `round-end`: sets out another round if the family's own rules have one.
    fn next_round(&self, _state: &mut Self::State, _run: &mut Run) -> bool {
        false
    }

    /// Reads a position of `tests/positions/`.
    #[cfg(test)]
    fn set_up(&self, state: &mut Self::State, position: &str);

    fn mover(&self, state: &Self::State) -> Option<Side> {
        self.turn(state).mover()
    }
}
