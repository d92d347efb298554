//! The rules of the race family.

mod capture;
mod dice;
mod end;
mod movement;
mod pieces;
mod start;

use crate::game::board::BOARD;
use crate::game::tally::BEATEN_AT;
use crate::rule::{ACTION_LIMIT, Rule};

pub const RULES: &[Rule] = &[
    BOARD,
    pieces::MARKS,
    pieces::PLAYERS,
    pieces::TEAMS,
    pieces::PIECES,
    dice::DICE,
    dice::THROW_VALUES,
    dice::LONE_LOT_VALUES,
    dice::LOT_ODDS,
    dice::ZERO_THROW,
    dice::EXTRA_THROWS,
    dice::DOUBLES_THROW_AGAIN,
    dice::EXTRA_THROW_SQUARES,
    dice::CAPTURE_THROWS_AGAIN,
    dice::EXTRA_THROW_UNUSED,
    dice::BONUS_THROWS,
    dice::THIRD_THROW,
    start::START,
    start::FIRST,
    start::OPENING_THROWS,
    start::FIRST_MOVE_THROWS,
    start::ENTRY_THROWS,
    start::ENTRY_SQUARE,
    start::FORCED_ENTRY,
    start::ENTRY_CLEARANCE,
    movement::ROUTES,
    movement::LOOP_DIRECTION,
    movement::USE_OF_THROWS,
    movement::PAIR_THROWS,
    movement::TRIPLE_THROWS,
    movement::MUST_MOVE,
    movement::SHARE_SQUARES,
    movement::OVERTAKING,
    movement::BLOCKADES,
    movement::CAPTURE_GATE,
    movement::TRAP_SQUARES,
    movement::FINISHED_PARTNER,
    capture::CAPTURE,
    capture::CAPTURED_PIECE,
    capture::STACK_CAPTURE,
    capture::SAFE_MARKS,
    capture::HELD_SAFE_SQUARE,
    end::FINISH,
    end::EXACT_FINISH,
    end::LAST_STEP_THROWS,
    end::WIN,
    Rule {
        help: "With `win = \"capture\"`: a player who is down to this many pieces has lost.",
        ..BEATEN_AT
    },
    ACTION_LIMIT,
];
