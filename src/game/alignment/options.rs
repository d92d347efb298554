//! The rules of an alignment game as plain values.

use crate::game::Board;
use crate::game::board::PointSet;
use crate::rule::{Settings, Unplayable};

choices! {
    LineWorth: Count | Idle | Forbidden;
    Movement: Step | Anywhere | None;
    AllProtected: None | Any | Last;
    Blocked: Loses | Passes | Draws;
}

pub struct Options {
    pub pieces: u8,
    /// 0 in a game without lines.
    pub line_length: u32,
    pub opening_points: PointSet,
    pub placed_lines: LineWorth,
    pub long_lines: LineWorth,
    pub uncovered_lines: bool,
    pub movement: Movement,
    pub flying: u8,
    pub line_wins: bool,
    pub each_line_captures: bool,
    pub protected_lines: bool,
    pub all_protected: AllProtected,
    pub beaten_at: u8,
    pub blocked: Blocked,
    pub action_limit: u32,
}

impl Options {
    pub fn read(settings: &Settings, board: &Board) -> Result<Options, Unplayable> {
        let line_wins = settings.is("line-effect", "wins")?;
        Ok(Options {
            pieces: settings.number("pieces")?,
            line_length: if settings.is("line-effect", "none")? {
                0
            } else {
                settings.number("line-length")?
            },
            opening_points: settings.point_set("opening-points", board)?,
            placed_lines: settings.choice("lines-in-placing")?,
            long_lines: settings.choice("long-lines")?,
            uncovered_lines: settings.flag("uncovered-lines"),
            movement: settings.choice("movement")?,
            flying: settings.number("flying")?,
            each_line_captures: settings.is("double-lines", "each")?,
            protected_lines: settings.flag("protected-lines"),
            all_protected: settings.choice("all-protected")?,
            beaten_at: settings.number("beaten-at")?,
            blocked: settings.choice("blocked")?,
            action_limit: settings.number("action-limit")?,
            line_wins,
        })
    }
}
