//! The rules of the hunt family.

mod capture;
mod end;
mod movement;
mod start;

use crate::game::board::BOARD;
use crate::game::hopping::rules::{CHAINED_CAPTURES, FORCED_CAPTURE, STOP_CHAIN};
use crate::rule::{ACTION_LIMIT, Rule};

pub const RULES: &[Rule] = &[
    BOARD,
    start::HUNTERS,
    start::PREY,
    start::HUNTER_START,
    start::PREY_START,
    start::EXTRA_PREY,
    start::START_STACKS,
    start::SMALLEST_STACK,
    start::PLACING,
    start::FIRST,
    movement::STEP,
    movement::PREY_DIRECTION,
    movement::HUNTERS_ONLY,
    movement::STACKING,
    movement::RESTACKING,
    movement::HUNTERS_ON_PREY_START,
    capture::CAPTURE,
    capture::STACK_CAPTURE,
    FORCED_CAPTURE,
    CHAINED_CAPTURES,
    capture::HOP_BACK,
    STOP_CHAIN,
    end::HUNTERS_WIN,
    end::HUNTER_GOAL,
    end::PREY_GOAL,
    end::BLOCKED_HUNTERS,
    end::PRISON,
    end::CONFINEMENT,
    end::SECOND_BLOCK,
    end::FAILED_BLOCK,
    end::FREED_BLOCK,
    end::BLOCKED_PREY,
    ACTION_LIMIT,
];
