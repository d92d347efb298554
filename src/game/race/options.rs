//! The rules of a race as plain values, checked against each other.

use crate::game::Side;
use crate::game::purse::Values;
use crate::rule::{Settings, Unplayable};

choices! {
    ThirdThrow: Counts | Void | Cancels | BonusCancels;
    Captured: EntersAgain | FirstSquare | Out;
    Finish: Beyond | LastSquare | RoundAgain;
    Win: AllHome | OneHome | Capture | Other;
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub sides: Side,
    pub first: Side,
    pub pieces: u8,
    pub teams: bool,
    pub throws_on: bool,
    pub saved: bool,
    pub third_throw: ThirdThrow,
    pub again_unused: bool,
    pub again_on_capture: bool,
    pub again_on_doubles: bool,
    pub opening: Values,
    pub first_move: Values,
    pub entering: Values,
    pub forced_entry: Values,
    pub enter_by_throw: bool,
    pub entry_clearance: u8,
    pub chosen_direction: bool,
    pub pairs: Values,
    pub triples: Values,
    pub must_move: bool,
    pub share_squares: bool,
    pub overtaking: bool,
    pub blockades: bool,
    pub gate: u8,
    pub capture: bool,
    pub captured: Captured,
    pub pairs_protected: bool,
    pub safe_shared: bool,
    pub finish: Finish,
    pub exact_finish: bool,
    pub last_step: Values,
    pub win: Win,
    pub beaten_at: u8,
    pub action_limit: u32,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Options, Unplayable> {
        let options = Options {
            sides: settings.number("players")?,
            first: settings.number::<Side>("first")?.saturating_sub(1),
            pieces: settings.number("pieces")?,
            teams: settings.flag("teams"),
            throws_on: settings.is("finished-partner", "throws-on")?,
            saved: settings.is("use-of-throws", "saved")?,
            third_throw: settings.choice("third-throw")?,
            again_unused: settings.flag("extra-throw-unused"),
            again_on_capture: settings.flag("capture-throws-again"),
            again_on_doubles: settings.flag("doubles-throw-again"),
            opening: Values::read(settings, "opening-throws")?,
            first_move: Values::read(settings, "first-move-throws")?,
            entering: Values::read(settings, "entry-throws")?,
            forced_entry: Values::read(settings, "forced-entry")?,
            enter_by_throw: settings.is("entry-square", "by-throw")?,
            entry_clearance: settings.number("entry-clearance")?,
            chosen_direction: settings.is("loop-direction", "chosen")?,
            pairs: Values::read(settings, "pair-throws")?,
            triples: Values::read(settings, "triple-throws")?,
            must_move: settings.flag("must-move"),
            share_squares: settings.flag("share-squares"),
            overtaking: settings.flag("overtaking"),
            blockades: settings.flag("blockades"),
            gate: settings.number("capture-gate")?,
            capture: settings.is("capture", "landing")?,
            captured: settings.choice("captured-piece")?,
            pairs_protected: settings.is("stack-capture", "protected")?,
            safe_shared: settings.is("held-safe-square", "shared")?,
            finish: settings.choice("finish")?,
            exact_finish: settings.flag("exact-finish"),
            last_step: Values::read(settings, "last-step-throws")?,
            win: settings.choice("win")?,
            beaten_at: settings.number("beaten-at")?,
            action_limit: settings.number("action-limit")?,
        };
        options.without_clashes()
    }

    /// Partners sit opposite.
    #[inline]
    pub fn team(&self, side: Side) -> Side {
        if self.teams { side & 1 } else { side }
    }

    pub fn opponents(&self, side: Side) -> Vec<Side> {
        (0..self.sides)
            .filter(|&other| self.team(other) != self.team(side))
            .collect()
    }

    fn without_clashes(self) -> Result<Options, Unplayable> {
        let (by_capture, is_named) = (self.win == Win::Capture, self.win != Win::Other);
        clashes! {
            "first" if self.first >= self.sides => "there are not so many players";
            "teams" if self.teams && self.sides != 4 => "partners need four players";
            "win" if by_capture && self.sides != 2 => "a win by capture is for two players";
            "capture" if by_capture && !self.capture => "a win by capture needs captures";
            "capture-gate" if self.gate > 0 && !self.capture => "without captures the gate never opens";
            "captured-piece" if is_named && by_capture != (self.captured == Captured::Out)
                => "\"out\" and `win = \"capture\"` need each other, or the game could not be won";
            "finish" if is_named && by_capture != (self.finish == Finish::RoundAgain)
                => "\"round-again\" and `win = \"capture\"` need each other, or the game could not be won";
            "beaten-at" if by_capture && self.beaten_at >= self.pieces
                => "each player would be beaten from the start";
        }
        Ok(self)
    }
}
