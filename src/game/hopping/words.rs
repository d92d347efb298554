//! Sentences that both families need.

use super::Action;
use crate::game::{Account, Board, Point, Side};
use crate::rule::Names;

/// `subject` is what moves: "A goat", or "White’s king" where the sides' pieces have one name.
pub fn step(board: &Board, subject: &str, from: Point, to: Point) -> Account {
    let text = format!(
        "{subject} moves from {} to {}.",
        board.name(from),
        board.name(to)
    );
    Account::new(text, &["step"])
}

/// `chained` is for a hop that follows another, and `taken` says what it captures.
pub fn hop(
    board: &Board,
    subject: &str,
    points: [Point; 3],
    chained: bool,
    taken: &str,
) -> Account {
    let [from, over, to] = points.map(|point| board.name(point));
    let rest = format!("from {from} over {over} to {to}, and captures {taken}.");
    if chained {
        Account::new(
            format!("{subject} hops on {rest}"),
            &["chained-captures", "capture"],
        )
    } else {
        Account::new(format!("{subject} hops {rest}"), &["capture"])
    }
}

pub fn stop(subject: &str) -> Account {
    Account::new(
        format!("{subject} stops, though it could hop again."),
        &["stop-chain", "chained-captures"],
    )
}

pub fn chain_notice(board: &Board, piece: &str, hopper: Point, may_stop: bool) -> Account {
    let choice = if may_stop {
        "may hop again, or stop"
    } else {
        "must hop again"
    };
    Account::new(
        format!("The {piece} on {} {choice}.", board.name(hopper)),
        &["chained-captures", "stop-chain"],
    )
}

pub fn off_the_board() -> Account {
    Account::new("Pieces move from point to point on the board.", &["step"])
}

pub fn no_piece(board: &Board, names: &Names, mover: Side, point: Point) -> Account {
    let text = format!(
        "The move is with {}, and no {} of that side is on {}.",
        names.side(mover),
        names.piece(mover),
        board.name(point)
    );
    Account::new(text, &["first"])
}

pub fn other_hopper(board: &Board, piece: &str, hopper: Point) -> Account {
    Account::new(
        format!("Only the {piece} on {} may go on.", board.name(hopper)),
        &["chained-captures"],
    )
}

pub fn step_in_chain() -> Account {
    Account::new("Only another hop can follow a hop.", &["chained-captures"])
}

pub fn capture_owed() -> Account {
    Account::new("A capture is open, and must be made.", &["forced-capture"])
}

pub fn blocked(board: &Board, piece: &str, point: Point) -> Account {
    Account::new(
        format!("The {piece} on {} is blocked.", board.name(point)),
        &["step"],
    )
}

pub fn occupied(board: &Board, point: Point, rule: &'static str) -> Account {
    Account::new(
        format!("The point {} is not vacant.", board.name(point)),
        &[rule],
    )
}

pub fn no_line(board: &Board, from: Point, to: Point) -> Account {
    let text = format!(
        "No step or hop along a line leads from {} to {}.",
        board.name(from),
        board.name(to)
    );
    Account::new(text, &["step", "board"])
}

/// The step or the hop that a player means by a move, whether or not it is allowed.
pub fn meant(board: &Board, from: Point, to: Point) -> Option<Action> {
    match board.between(from, to)?[..] {
        [_] => Some(Action::Step { from, to }),
        [over, _] => Some(Action::Hop { from, over, to }),
        _ => None,
    }
}
