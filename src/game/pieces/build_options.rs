//! From settings to the rules that hold for all kinds of piece.

use itertools::Itertools;

use super::build::{Builder, kind};
use super::options::{Goal, Limit, Options, Partners, Reserved, Stalemate, Throws, Win};
use super::state::Kinds;
use super::written::{self, Ways};
use crate::game::dice::{Dice, Fall, Kit};
use crate::rule::{ACTION_LIMIT, Unplayable};

impl Builder<'_> {
    pub(super) fn options(&self) -> Result<Options, Unplayable> {
        let settings = self.settings;
        let (win, both) = (settings.choice("win")?, settings.is("capture", "both")?);
        let encloses = both || settings.is("capture", "enclosing")?;
        let counting = self.read("counting", written::Counting::read)?;
        Ok(Options {
            chequered: settings.flag("chequered"),
            reserved: self.read("reserved", |value| {
                written::Reserved::read(value)?
                    .iter()
                    .map(|one| self.reserved(one))
                    .collect()
            })?,
            partners: match self.survey.seats.len() {
                4 => settings.choice("partners")?,
                _ => Partners::None,
            },
            throws: self.throws()?,
            placing: settings.number("placing")?,
            placing_captures: settings.flag("placing-captures"),
            next_moves_first: settings.is("first-to-move", "next")?,
            opening: self.read("opening", |value| {
                let opening = written::Opening::read(value)?;
                opening
                    .map(|opening| Ok((opening.moves, self.survey.zone(&opening.within)?)))
                    .transpose()
            })?,
            castling: self.read("castling", |value| {
                let castling = written::Castling::read(value)?;
                castling
                    .map(|castling| {
                        kind(&settings.names, &castling.with).map(|with| (castling, with))
                    })
                    .transpose()
            })?,
            may_pass: settings.flag("may-pass"),
            king_answers: settings.is("check-answer", "king")?,
            repetition: settings.choice("repetition")?,
            lands: both || settings.is("capture", "landing")?,
            en_passant: settings.choice("en-passant")?,
            targets: settings.choice("targets")?,
            enclosing: self.read("enclosing", |value| match Ways::read(value)? {
                ways if encloses => self.ways(ways),
                ways => Ok(ways),
            })?,
            enclosed_rows: settings.flag("enclosed-rows"),
            corner_capture: settings.flag("corner-capture"),
            moving_between: settings.choice("moving-between")?,
            hostile: self.zone("hostile")?,
            safe: self.zone("safe")?,
            forced_capture: settings.flag("forced-capture"),
            after_capture: settings.choice("after-capture")?,
            captives: settings.choice("captives")?,
            goals: self.goals("goal")?,
            refuges: self.goals("refuge")?,
            stalemate: match win {
                Win::Blocking => Stalemate::Loses,
                _ => settings.choice("stalemate")?,
            },
            no_mate_by: self.read("no-mate-by", |value| self.kinds(&written::names(value)?))?,
            bare_king: settings.choice("bare-king")?,
            two_kings: settings.flag("two-kings"),
            limits: counting
                .limits
                .iter()
                .map(|limit| self.limit(limit))
                .try_collect()
                .map_err(Unplayable::blame("counting"))?,
            less_pieces: counting.less_pieces,
            beaten_at: settings.number("beaten-at")?,
            beaten: settings.choice("beaten")?,
            quiet_moves: settings.number("quiet-moves")?,
            action_limit: settings.number(ACTION_LIMIT)?,
            encloses,
            win,
        })
    }

    fn goals(&self, rule: &'static str) -> Result<Vec<Goal>, Unplayable> {
        let goal = |written: &written::Goal| {
            Ok(Goal {
                kinds: self.kinds_or_all(&written.kinds)?,
                reach: self.survey.zone(&written.reach)?,
                count: written.count,
                words: self.settings.names.fill(&written.to_string()),
            })
        };
        self.read(rule, |value| {
            written::Goal::read(value)?.iter().map(goal).collect()
        })
    }

    fn throws(&self) -> Result<Option<Throws>, Unplayable> {
        if self.settings.value("dice").as_bool() == Some(false) {
            return Ok(None);
        }
        let dice = self.read("dice", |value| Dice::new(Kit::read(value)?, 50, &[]))?;
        let table = self.read("throws", written::throws)?;
        let moved = |number: &u8| match table.iter().find(|(thrown, _)| thrown == number) {
            Some((_, ids)) if ids.iter().any(|id| id == "any") => Ok(Kinds::MAX),
            Some((_, ids)) => self.kinds(ids),
            None => Ok(0),
        };
        let of_fall = |(fall, _): &(Fall, f64)| match fall {
            Fall::Faces(faces) => faces.iter().map(moved).collect(),
            Fall::Up(number) | Fall::Lone(number) => moved(number).map(|kinds| vec![kinds]),
        };
        let kinds: Vec<Vec<Kinds>> = dice
            .falls
            .iter()
            .map(of_fall)
            .try_collect()
            .map_err(Unplayable::blame("throws"))?;
        if kinds.iter().flatten().all(|&kinds| kinds == 0) {
            return Err(Unplayable::new(
                "throws",
                "no throw of these `dice` moves a piece",
            ));
        }
        let each_die = self.settings.flag("each-die");
        Ok(Some(Throws {
            dice,
            kinds,
            each_die,
        }))
    }

    fn limit(&self, written: &written::Limit) -> Result<Limit, String> {
        let with = written
            .with
            .iter()
            .map(|(id, count)| Ok((kind(&self.settings.names, id)?, *count)));
        Ok(Limit {
            with: with.collect::<Result<_, String>>()?,
            only: written.only,
            moves: written.moves,
        })
    }

    fn reserved(&self, written: &written::Reserved) -> Result<Reserved, String> {
        Ok(Reserved {
            squares: self.survey.zone(&written.squares)?,
            kinds: self.kinds(&written.kinds)?,
            blocks: written.blocks,
        })
    }
}
