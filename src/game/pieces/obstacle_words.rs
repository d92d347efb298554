//! A sentence for each obstacle, with its rule.

use super::Pieces;
use super::legality::Obstacle;
use super::options::{Gait, Partners};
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
        use Obstacle::*;
        let rules = &self.kind(piece).rules;
        let moves = gait.map_or(rules.moves, |gait| gait.rule);
        let rule = match obstacle {
            Spared if gait.is_none_or(|gait| gait.written.takes.is_empty()) => rules.spares,
            Crosses(_) if self.options.castling.is_some() => "castling",
            NoPartner | NoScreen | HasMoved | Unless(_) | Blocked(_) | Own => moves,
            OnlyCaptures | NeverCaptures | Spared | Crosses(_) => moves,
            Occupied => "capture",
            Confined => rules.region,
            Reserved => "reserved",
            NotFoe if self.options.partners != Partners::None => "partners",
            NotFoe => "targets",
            Safe => "safe",
            Passing => "en-passant",
            Unpromotable => rules.promotion,
            KingStays | Exposes(_) => "win",
            Opening => "opening",
            Mates if piece.is_among(self.options.no_mate_by) => "no-mate-by",
            NotHere | FileTaken | Mates => rules.drop,
            KingMustAnswer => "check-answer",
            MustCapture if state.phase == Phase::Moving => "forced-capture",
            MustCapture => "after-capture",
            Stalemates => "stalemate",
            Repeats => "repetition",
        };
        let (name, king) = (
            self.kind_name(piece.side(), piece.kind()),
            self.king_name(piece.side()),
        );
        let there = self.board.name(to);
        let other = match obstacle {
            Blocked(point) | Crosses(point) | Exposes(point) => self.the(state, point),
            _ => String::new(),
        };
        let text: &str = match obstacle {
            NoPartner => &format!("The {name} has no piece on {there} to change places with."),
            NoScreen => &format!("To reach {there}, the {name} needs just one piece to hop."),
            HasMoved => &format!("The {name} could go to {there} only on its first move."),
            Unless(when) => &format!("The {name} has that move only {}.", when.words()),
            Blocked(_) => &format!("The way to {there} is blocked by {other}."),
            Own => &format!("A piece of the same side stands on {there}."),
            OnlyCaptures => &format!("The {name} moves that way only to capture."),
            NeverCaptures => &format!("The {name} cannot capture on {there} by that move."),
            Occupied => &format!("A piece already stands on {there}."),
            Confined => &format!("The {name} may not leave its region for {there}."),
            Reserved => &format!("The {name} may not enter a reserved square."),
            NotFoe => "That piece is not of a player who may be attacked.",
            Spared => &format!("The {name} cannot capture that kind of piece by that move."),
            Safe => "That piece stands on a safe square.",
            Passing => &format!("The {name} may not pass a square that an enemy {name} attacks."),
            Unpromotable => &format!("The {name} has nothing to become on {there}."),
            KingStays => "A king is never captured, but only checkmated.",
            Opening => "An opening move captures nothing, and stays within its region.",
            NotHere => &format!("The {name} may not be placed on {there}."),
            FileTaken => &format!("The player has another {name} on that file."),
            Crosses(_) => &format!("The {name} would cross a square that {other} attacks."),
            Exposes(_) => &format!("That would leave the {king} in check from {other}."),
            KingMustAnswer => &format!("Only the {king} itself can answer a check."),
            MustCapture if state.phase == Phase::Moving => "A capture is open, and must be made.",
            MustCapture => &format!("The {name} goes on only by capturing."),
            Stalemates => "That would leave the opponent without a move.",
            Mates => &format!("The {name} may not give checkmate in that way."),
            Repeats => "That would bring about the same position for the third time.",
        };
        Account::new(text, &[rule])
    }
}
