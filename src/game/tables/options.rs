//! The rules of a tables game as plain values, checked against each other.

use crate::game::purse::Values;
use crate::rule::{Settings, Unplayable};

choices! {
    Opener: FirstSide | SecondSide | HigherDie | HigherDieThrowsAnew;
    Doubles: Once | Twice | AndOpposite | AndHigher;
    Duty: MostPossible | EachIfPossible | Optional;
    Order: Any | HigherIfOne | HighestFirst | LowestFirst;
    Sum: BySteps | MayLeap | Only;
    Unplayed: Lost | Opponent | LoseGame;
    EnterFirst: All | Hit | None;
    Capture: Landing | Pinning | None;
    Finish: BearOff | Stay | RoundAgain;
    BearingOff: ExactOrRearmost | Exact | Any;
    Win: AllHome | OneHome | Gathered | Capture | Other;
    Rout: Never | NoneOff | NotGathered | FirstQuarter | Waiting;
}

pub struct Options {
    pub pieces: u8,
    pub first: Opener,
    pub moving: Values,
    pub added: u8,
    pub doubles: Doubles,
    pub again_on_doubles: bool,
    pub advance: bool,
    pub duty: Duty,
    pub order: Order,
    pub sum: Sum,
    pub unplayed: Unplayed,
    pub enter_first: EnterFirst,
    pub entry_gate: u8,
    pub lead: u8,
    pub limit: u8,
    pub limited: Values,
    pub closed_by: u8,
    pub capture: Capture,
    pub captured_out: bool,
    pub finish: Finish,
    pub home: u8,
    pub gather_first: bool,
    pub bearing_off: BearingOff,
    pub win: Win,
    pub beaten_at: u8,
    pub double_win: Rout,
    pub triple_win: Rout,
    pub match_points: u8,
    pub lock_draws: bool,
    pub action_limit: u32,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Options, Unplayable> {
        let options = Options {
            pieces: settings.number("pieces")?,
            first: settings.choice("first")?,
            moving: Values::read(settings, "moving-numbers")?,
            added: settings.number("added-number")?,
            doubles: settings.choice("doubles")?,
            again_on_doubles: settings.flag("doubles-throw-again"),
            advance: settings.flag("advance"),
            duty: settings.choice("use-of-dice")?,
            order: settings.choice("order-of-dice")?,
            sum: settings.choice("sum-of-dice")?,
            unplayed: settings.choice("unplayed-numbers")?,
            enter_first: settings.choice("enter-first")?,
            entry_gate: settings.number("entry-gate")?,
            lead: settings.number("lead-piece")?,
            limit: settings.number("point-limit")?,
            limited: Values::read(settings, "limited-points")?,
            closed_by: settings.number("closed-by")?,
            capture: settings.choice("capture")?,
            captured_out: settings.is("captured-piece", "out")?,
            finish: settings.choice("finish")?,
            home: settings.number("home")?,
            gather_first: settings.flag("gather-first"),
            bearing_off: settings.choice("bearing-off")?,
            win: settings.choice("win")?,
            beaten_at: settings.number("beaten-at")?,
            double_win: settings.choice("double-win")?,
            triple_win: settings.choice("triple-win")?,
            match_points: settings.number("match")?,
            lock_draws: settings.is("deadlock", "draw")?,
            action_limit: settings.number("action-limit")?,
        };
        options.without_clashes()
    }

    fn without_clashes(self) -> Result<Options, Unplayable> {
        let by_capture = self.win == Win::Capture;
        clashes! {
            "finish" if matches!(self.win, Win::AllHome | Win::OneHome)
                && self.finish != Finish::BearOff
                => "the game is won by bearing off, so pieces must be borne off";
            "capture" if by_capture && self.capture != Capture::Landing
                => "a win by capture needs pieces to be hit";
            "captured-piece" if by_capture && !self.captured_out
                => "a win by capture needs the pieces that are hit to stay out";
            "beaten-at" if self.beaten_at >= self.pieces
                => "each player would be beaten from the start";
            "closed-by" if self.capture == Capture::Pinning && self.closed_by == 0
                => "a pinned piece could get free unless some number of pieces closes a point";
        }
        Ok(self)
    }
}
