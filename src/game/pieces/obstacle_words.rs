//! A sentence for each obstacle, with its rule.

use super::Pieces;
use super::legality::Obstacle;
use super::options::Gait;
use super::state::{Phase, Piece, State};
use crate::game::{Account, Point};

impl Pieces {
    pub(super) fn obstacle_words(
        &self,
        state: &State,
        obstacle: Obstacle,
        (piece, to): (Piece, Point),
        gait: Option<&Gait>,
    ) -> Account {
        let (rules, there) = (&self.kind(piece).rules, self.board.name(to));
        let (name, moves) = (
            self.kind_name(piece.side(), piece.kind()),
            gait.map_or(rules.moves, |gait| gait.rule),
        );
        let king = self.king_name(piece.side());
        let (text, rule) = match obstacle {
            Obstacle::NoPartner => (
                format!("The {name} has no piece on {there} to change places with."),
                moves,
            ),
            Obstacle::NoScreen => (
                format!(
                    "To reach {there}, the {name} needs exactly one piece between that it may hop."
                ),
                moves,
            ),
            Obstacle::HasMoved => (
                format!("The {name} could go to {there} only on its first move."),
                moves,
            ),
            Obstacle::Unless(when) => (
                format!("The {name} has that move only {}.", when.words()),
                moves,
            ),
            Obstacle::Blocked(point) => (
                format!(
                    "The way to {there} is blocked by {}.",
                    self.the(state, point)
                ),
                moves,
            ),
            Obstacle::Own => (
                format!("A piece of the same side stands on {there}."),
                moves,
            ),
            Obstacle::OnlyCaptures => {
                (format!("The {name} moves that way only to capture."), moves)
            }
            Obstacle::NeverCaptures => (
                format!("The {name} cannot capture on {there} by that move."),
                moves,
            ),
            Obstacle::Occupied => (
                format!("A piece stands on {there}, and none is captured by landing on it."),
                "capture",
            ),
            Obstacle::Confined => (
                format!("The {name} may not leave its region for {there}."),
                rules.region,
            ),
            Obstacle::Reserved => (
                format!("The {name} may not enter a reserved square."),
                "reserved",
            ),
            Obstacle::NotFoe if self.options.partners != super::options::Partners::None => (
                "That piece is not an opponent's that may be attacked.".to_owned(),
                "partners",
            ),
            Obstacle::NotFoe => (
                "That piece is not of the player who may be attacked.".to_owned(),
                "targets",
            ),
            Obstacle::Spared if gait.is_some_and(|gait| !gait.written.takes.is_empty()) => (
                format!("The {name} cannot capture that kind of piece by that move."),
                moves,
            ),
            Obstacle::Spared => (
                format!("The {name} cannot capture that kind of piece."),
                rules.spares,
            ),
            Obstacle::Safe => ("That piece stands on a safe square.".to_owned(), "safe"),
            Obstacle::Passing => (
                format!("The {name} may not pass a square that an enemy {name} attacks."),
                "en-passant",
            ),
            Obstacle::Unpromotable => (
                format!("The {name} may not go to {there} while it has nothing to become."),
                rules.promotion,
            ),
            Obstacle::KingStays => (
                "A king is never captured, but only checkmated.".to_owned(),
                "win",
            ),
            Obstacle::Opening => (
                "An opening move captures nothing, and stays within its region.".to_owned(),
                "opening",
            ),
            Obstacle::NotHere => (
                format!("The {name} may not be placed on {there}."),
                rules.drop,
            ),
            Obstacle::FileTaken => (
                format!("The player has another {name} on that file."),
                rules.drop,
            ),
            Obstacle::Crosses(point) => {
                let rule = if self.options.castling.is_some() {
                    "castling"
                } else {
                    moves
                };
                (
                    format!(
                        "The {name} would cross a square that {} attacks.",
                        self.the(state, point)
                    ),
                    rule,
                )
            }
            Obstacle::Exposes(point) => (
                format!(
                    "A move to {there} would leave the {king} in check from {}.",
                    self.the(state, point)
                ),
                "win",
            ),
            Obstacle::KingMustAnswer => (
                format!("Only the {king} itself can answer a check."),
                "check-answer",
            ),
            Obstacle::MustCapture if state.phase == Phase::Moving => (
                "A capture is open, and must be made.".to_owned(),
                "forced-capture",
            ),
            Obstacle::MustCapture => (
                format!("The {name} goes on only by capturing."),
                "after-capture",
            ),
            Obstacle::Stalemates => (
                "That would leave the opponent without a move.".to_owned(),
                "stalemate",
            ),
            Obstacle::Mates if piece.is_among(self.options.no_mate_by) => (
                format!("Checkmate may not be given by moving the {name}."),
                "no-mate-by",
            ),
            Obstacle::Mates => (
                format!("Checkmate may not be given by placing the {name}."),
                rules.drop,
            ),
            Obstacle::Repeats => (
                "That would bring about the same position for the third time.".to_owned(),
                "repetition",
            ),
        };
        Account::new(text, &[rule])
    }
}
