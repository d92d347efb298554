//! The rules of the sowing family.

mod capture;
mod count;
mod end;
mod movement;
mod start;

use crate::game::board::BOARD;
use crate::rule::{ACTION_LIMIT, Kind, Rule};

pub const RULES: &[Rule] = &[
    BOARD,
    start::COUNTERS,
    start::FILLED_HOLES,
    start::FIRST,
    start::OPENING,
    start::OPENING_MOVES,
    start::OPENING_HOLES,
    start::OPENING_REPLY,
    start::OPENING_CAPTURES,
    start::EACH_HOLE_FIRST,
    movement::CIRCUIT,
    movement::DIRECTION,
    movement::LEAVE_ONE,
    movement::SINGLE_COUNTERS,
    movement::BARRED_COUNTS,
    movement::SKIP_ORIGIN,
    movement::SKIPPED_COUNTS,
    movement::SOW_STORE,
    movement::STORE_ENDING,
    movement::RELAY,
    movement::FEEDING,
    count::CAPTURE_COUNTS,
    count::CAPTURE_PLACE,
    count::CAPTURE_SIDE,
    count::CAPTURE_CHAIN,
    count::FIRST_CAPTURES,
    count::FIRST_CAPTURES_BY,
    count::GRAND_SLAM,
    count::PASSING_COUNTS,
    count::PASSING_CAPTOR,
    count::PASSING_TIME,
    count::CLAIM_COUNTS,
    count::CLAIM_HOLES,
    count::CLAIMED_ENDING,
    capture::OPPOSITE_CAPTURE,
    capture::CAPTURING_ROW,
    capture::OPPOSITE_HOLES,
    capture::OPPOSITE_COUNTS,
    capture::OPPOSITE_SWEEP,
    capture::OPPOSITE_CLAIM,
    capture::TAKE_LAST_COUNTER,
    capture::EXTRA_HOLES,
    capture::FOLLOWING_CAPTURE,
    capture::CAPTURED_COUNTERS,
    capture::AFTER_CAPTURE,
    end::NO_MOVE,
    end::FEW_LEFT,
    end::REMAINDER,
    end::WIN,
    end::SAVING_STORE,
    end::ROUNDS,
    end::NEXT_ROUND,
    end::RELAY_LIMIT,
    end::ENDLESS_RELAY,
    end::IDLE_LIMIT,
    ACTION_LIMIT,
];

/// The largest count that a rule can name, so that a set of counts fits one word.
const MAX_COUNT: i64 = 60;

const fn counts(words: &'static str, none: &'static str) -> Kind {
    Kind::Numbers {
        min: 1,
        max: MAX_COUNT,
        words,
        none,
    }
}
