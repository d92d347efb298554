//! What custom rules remember beside the position.

use super::{At, Place, Places};
use crate::game::{Outcome, Side};

pub const MAX_SIDES: usize = 8;
pub const MAX_TALLIES: usize = 6;
pub const MAX_MARKS: usize = 4;
pub const MAX_PHASES: usize = 8;
const RECENT_TURNS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    pub players: [PlayerMemory; MAX_SIDES],
    pub marks: [Places; MAX_MARKS],
    pub chosen: Places,
    pub answer: i16,
    pub drawn: Option<Side>,
    pub question: Option<Question>,
    pub agenda: Agenda,
    /// Whose turn it is. The engine may already have handed it on.
    pub mover: Side,
    /// Whom an effect has made the next to move.
    pub next: Option<Side>,
    pub last_move: At,
    pub moves: u16,
    pub turn: u16,
    /// Rounds that are over.
    pub rounds: u16,
    pub starter: Option<Side>,
    pub last_captor: Option<Side>,
    pub winner: Option<Side>,
    pub plays_again: bool,
    /// The result by a custom rule, with the step that gave it.
    pub ending: Option<(Outcome, u8)>,
    /// The engine's count of captures when the turn began, and when the last move was over.
    pub captured_before: [u32; 2],
    /// The engine's totals in rounds that it has forgotten.
    pub earlier_totals: [u32; 2],
    /// Fingerprints of the positions with which the last turns began, if a step asks for them.
    pub recent: [u32; RECENT_TURNS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayerMemory {
    pub tallies: [i16; MAX_TALLIES],
    pub points: i16,
    pub turns: u16,
    /// Counted from 1.
    pub phase: u8,
}

/// What happens next between two actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Agenda {
    #[default]
    RoundStart,
    Moved,
    Captured,
    TurnEnd,
    HandOver,
    TurnStart,
    Look,
    LookAgain,
    Blocked,
    RoundEnd,
    NextRound,
    Wait,
}

/// A step that waits for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub asks: Asks,
    pub side: Side,
    /// What may be chosen, or is still to be filled.
    pub places: Places,
    pub step: u8,
    /// The index of the effect that follows the answer.
    pub effect: u8,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asks {
    Whether,
    Place {
        left: u8,
        optional: bool,
    },
    Number {
        least: i16,
        most: i16,
    },
    Lots,
    Die {
        faces: i16,
    },
    Share {
        source: Place,
        least: i16,
        most: i16,
    },
}

impl Memory {
    pub fn of(&self, side: Side) -> &PlayerMemory {
        &self.players[usize::from(side) % MAX_SIDES]
    }

    pub fn of_mut(&mut self, side: Side) -> &mut PlayerMemory {
        &mut self.players[usize::from(side) % MAX_SIDES]
    }

    /// Forgets all that lasts for one round.
    pub fn begin_round(&mut self) {
        *self = Memory {
            players: self.players.map(|player| PlayerMemory {
                turns: 0,
                phase: 0,
                ..player
            }),
            rounds: self.rounds.saturating_add(1),
            starter: self.starter,
            winner: self.winner,
            next: self.next,
            earlier_totals: self.earlier_totals,
            ..Memory::default()
        };
    }
}

/// A number as it is remembered.
pub fn short(number: i32) -> i16 {
    number.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
