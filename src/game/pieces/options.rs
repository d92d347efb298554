//! The rules of one game, with their regions and kinds resolved.

use super::grid::Zone;
use super::state::{Kind, Kinds};
use super::written::{self, Step};
use crate::game::dice::Dice;

pub struct KindRules {
    /// Ordinary moves come first, so that a special one is used only where it is needed.
    pub gaits: Vec<Gait>,
    pub region: Zone,
    pub spares: Kinds,
    pub promotions: Vec<Promotion>,
    pub drop: (written::Drop, Zone),
    pub surrounded: Vec<(written::Surrounded, Zone)>,
    /// What it is again when it goes into a hand after promotion.
    pub was: Kind,
    pub points: u8,
    /// A guess, for the computer player.
    pub worth: f32,
    /// How many each side starts with, on the board and in hand.
    pub army: [u8; 4],
    pub rules: RuleNames,
}

/// The names of one kind's own rules.
pub struct RuleNames {
    pub moves: &'static str,
    pub region: &'static str,
    pub spares: &'static str,
    pub promotion: &'static str,
    pub drop: &'static str,
    pub surrounded: &'static str,
}

pub struct Gait {
    pub written: written::Move,
    pub rule: &'static str,
    pub origin: Origin,
    pub courses: Vec<Vec<Step>>,
    pub from: Zone,
    pub to: Zone,
    pub takes: Kinds,
    pub screen: Option<Screen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Ordinary,
    First,
    Special,
}

/// What a hop may go over.
pub struct Screen {
    pub kinds: Kinds,
    pub own: bool,
    pub enemy: bool,
    pub lands_next: bool,
}

pub struct Promotion {
    pub written: written::Promotion,
    pub on: Zone,
    pub to: Kinds,
    pub kings_file: Kinds,
}

pub struct Reserved {
    pub squares: Zone,
    pub kinds: Kinds,
    pub blocks: bool,
}

pub struct Goal {
    pub kinds: Kinds,
    pub reach: Zone,
    pub count: Option<u8>,
    pub words: String,
}

pub struct Limit {
    pub with: Vec<(Kind, u8)>,
    pub only: bool,
    pub moves: u8,
}

pub struct Throws {
    pub dice: Dice,
    /// For each fall, the kinds that each of its dice lets move.
    pub kinds: Vec<Vec<Kinds>>,
    pub each_die: bool,
}

pub struct Options {
    pub chequered: bool,
    pub reserved: Vec<Reserved>,
    pub partners: Partners,
    pub throws: Option<Throws>,
    pub placing: u8,
    pub placing_captures: bool,
    pub next_moves_first: bool,
    pub opening: Option<(u8, Zone)>,
    pub castling: Option<(written::Castling, Kind)>,
    pub may_pass: bool,
    pub king_answers: bool,
    pub repetition: Repetition,
    pub lands: bool,
    pub encloses: bool,
    pub en_passant: EnPassant,
    pub targets: Targets,
    pub enclosing: written::Ways,
    pub enclosed_rows: bool,
    pub corner_capture: bool,
    pub moving_between: Between,
    pub hostile: Zone,
    pub safe: Zone,
    pub forced_capture: bool,
    pub after_capture: AfterCapture,
    pub captives: Captives,
    pub win: Win,
    pub goals: Vec<Goal>,
    pub refuges: Vec<Goal>,
    pub stalemate: Stalemate,
    pub no_mate_by: Kinds,
    pub bare_king: BareKing,
    pub two_kings: bool,
    pub limits: Vec<Limit>,
    pub less_pieces: bool,
    pub beaten_at: u32,
    pub beaten: Beaten,
    pub quiet_moves: u16,
    pub action_limit: u32,
}

choices! {
    Partners: None | BothMustFall | EitherFalls;
    Repetition: Allowed | Draws | Forbidden | NoPerpetualCheck;
    EnPassant: None | Capture | Barred;
    Targets: All | Next | Previous;
    Between: Safe | Captured | Captures;
    AfterCapture: TurnEnds | MayCapture | MustCapture | MovesAgain;
    Captives: Out | CaptorsHand | OwnersHand | Turned;
    Win: Checkmate | KingCaptured | AllCaptured | MostCaptured | Blocking | Goal;
    Stalemate: Draws | Loses | Wins | Passes | Forbidden | Removes;
    BareKing: PlaysOn | Loses | HalfLoses | LosesUnlessMatched | Draws;
    Beaten: Removed | Stay | JoinVictor;
}
