//! The play page, which is the same for every family.

use askama::Template;
use itertools::Itertools;

use super::beside::{Seat, scattered, seat};
use super::divergence::Divergence;
use super::rules_in_play::{RuleInPlay, rules_in_play};
use crate::archive::Dossier;
use crate::game::{Account, Die, Gesture, Spot, Stage, Turn};
use crate::play::address::Link;
use crate::play::diagram::{Controls, Diagram};
use crate::play::{Legal, PlaySession, SEEDED_THROW, Source, Step, Strength};
use crate::rule::capitalised;
use crate::ruleset::{Reading, Ruleset};
use crate::web::{Failure, Frame, address};

/// How many moves of the last turn are told beside the board.
const LATEST: usize = 4;
/// A longer list of legal moves stays folded.
const FEW_MOVES: usize = 8;
/// Each link repeats the whole game, so thousands would make a huge page. This is enough for any one piece or throw.
const MOST_MOVES: usize = 256;

/// What is shown of a position, without being part of the game.
pub struct View {
    /// The piece that has been picked up.
    pub from: Option<String>,
    /// The rule whose values are set side by side.
    pub divergence: Option<String>,
    /// How many moves a change of rules has cost.
    pub dropped: Option<usize>,
    /// The part of the last move to show, from 1, in place of the position that the move left.
    pub stage: Option<usize>,
}

#[derive(Template)]
#[template(path = "play/page.html")]
pub struct Page<'a> {
    frame: Frame,
    session: &'a PlaySession<'a>,
    ruleset: &'a Ruleset,
    link: &'a Link,
    dossier: Option<&'a Dossier>,
    superseded: bool,
    dropped: Option<usize>,
    divergence: Option<Divergence>,
    rules_in_play: Vec<RuleInPlay>,
    diagram: Diagram,
    seats: Vec<Seat>,
    /// Each with the angle at which it lies.
    dice: Vec<(Die, i32)>,
    /// With the address that plays each.
    moves: Vec<(Legal, String)>,
    /// How many more there are.
    unlisted: usize,
    has_selection: bool,
    stages: Vec<Stage>,
    stage: Option<usize>,
}

impl<'a> Page<'a> {
    pub fn new(
        frame: Frame,
        session: &'a PlaySession,
        dossier: Option<&'a Dossier>,
        view: &View,
        superseded: bool,
    ) -> Result<Page<'a>, Failure> {
        let PlaySession {
            ruleset,
            link,
            replay,
            ..
        } = session;
        let (board, legal, stages) = (replay.board(), replay.legal(), replay.stages());
        let stage = view
            .stage
            .and_then(|number| stages.get(number.checked_sub(1)?));
        let scene = stage.map_or_else(|| replay.scene(), |stage| stage.scene.clone());
        let person = replay
            .mover()
            .filter(|_| !session.is_computers_turn() && stage.is_none());
        let chosen = view
            .from
            .as_deref()
            .zip(person)
            .and_then(|(name, side)| Spot::named(name, board, side));
        let controls = person
            .map(|_| Controls::new(board, &legal, link.href(), chosen, !scene.dice.is_empty()));
        let listed = controls.as_ref().map(Controls::listed).unwrap_or_default();
        let moves = listed
            .iter()
            .take(MOST_MOVES)
            .filter_map(|&legal| Some((legal.clone(), controls.as_ref()?.play(&legal.notation))));
        Ok(Page {
            divergence: view
                .divergence
                .as_deref()
                .map(|rule| Divergence::at(ruleset, link, rule))
                .transpose()?,
            rules_in_play: rules_in_play(ruleset, &link.variant, dossier.and_then(Dossier::texts)),
            diagram: match stage {
                Some(stage) => {
                    Diagram::labelled(ruleset.names(), board, &scene, &stage.account.text)
                }
                None => Diagram::playable(session, controls.as_ref()),
            },
            seats: (0..replay.sides())
                .map(|side| seat(session, &scene, controls.as_ref(), side))
                .collect(),
            dice: scattered(scene.dice, link.seed, replay.steps()),
            moves: moves.collect(),
            unlisted: listed.len().saturating_sub(MOST_MOVES),
            has_selection: controls.is_some_and(|controls| controls.selected.is_some()),
            dropped: view.dropped,
            stage: stage.and(view.stage),
            stages,
            frame,
            session,
            ruleset,
            link,
            dossier,
            superseded,
        })
    }

    fn must_throw(&self) -> bool {
        matches!(self.session.replay.turn(), Turn::Chance(_))
    }

    /// Passes, stops and the like, or the throws that may be entered by hand.
    fn buttons(&self) -> Vec<(String, &Legal, &str)> {
        let buttons = self
            .moves
            .iter()
            .filter_map(|(legal, href)| match &legal.gesture {
                Gesture::Button(label) => Some((capitalised(label), legal, href.as_str())),
                _ => None,
            });
        buttons.collect()
    }

    fn prompt(&self) -> &'static str {
        let any = |wanted: fn(&Gesture) -> bool| {
            self.moves.iter().any(|(legal, _)| wanted(&legal.gesture))
        };
        match (
            any(|gesture| matches!(gesture, Gesture::Move(..))),
            any(|gesture| matches!(gesture, Gesture::Touch(_))),
        ) {
            (false, true) if self.has_selection => "Choose one of the legal moves below.",
            (true, _) if self.has_selection => "Choose where it goes.",
            (true, _) => "Choose one of the highlighted pieces.",
            (false, true) => "Choose a marked place on the board.",
            (false, false) => "",
        }
    }

    /// Elsewhere the board shows the moves better than a list does.
    fn lists_moves_openly(&self) -> bool {
        self.moves.len() <= FEW_MOVES && (self.has_selection || !self.dice.is_empty())
    }

    fn latest(&self) -> &[Step] {
        let turn = self.session.replay.last_turn();
        &turn[turn.len().saturating_sub(LATEST)..]
    }

    /// The rules that an account names, of those that this ruleset has.
    fn behind(&self, account: &Account) -> Vec<&RuleInPlay> {
        account
            .rules
            .iter()
            .filter_map(|&name| {
                self.rules_in_play
                    .iter()
                    .find(|in_play| in_play.name == name)
            })
            .collect()
    }

    fn behind_latest(&self) -> Vec<&RuleInPlay> {
        self.latest()
            .iter()
            .rev()
            .flat_map(|step| self.behind(&step.action.account))
            .unique_by(|in_play| &in_play.name)
            .collect()
    }

    fn unplayed(&self) -> Vec<&RuleInPlay> {
        self.rules_in_play
            .iter()
            .filter(|in_play| in_play.value.is_none())
            .collect()
    }

    fn departures(&self) -> Vec<&RuleInPlay> {
        self.rules_in_play
            .iter()
            .filter(|in_play| in_play.departs)
            .collect()
    }

    /// Back to before the last thing that a person did.
    fn undo(&self) -> Option<String> {
        let by_a_person = |step: &Step| {
            step.source != Source::Forced && self.link.human.is_none_or(|human| human == step.side)
        };
        Some(
            self.link
                .cut(self.session.replay.steps().iter().rposition(by_a_person)?)
                .href(),
        )
    }

    /// With a new seed, and so with new throws.
    fn restart(&self) -> String {
        format!(
            "{}?{}&go=1",
            self.link.path(),
            self.link.query(&["seed", "moves", "at"])
        )
    }

    fn readings(&self) -> [(Reading, &'static str, String); 3] {
        Reading::ALL.map(|reading| {
            let words = match reading {
                Reading::Described => "As described",
                Reading::Quoted => "As quoted",
                Reading::Emended => "Emended",
            };
            (
                reading,
                words,
                format!("{}&keep=1", self.link.clone().under(reading.into()).href()),
            )
        })
    }

    fn about_reading(&self) -> &'static str {
        match self.link.variant.reading {
            Reading::Described => "The editors’ description to the letter, slips included.",
            Reading::Quoted => "The source’s own words, as far as they go.",
            Reading::Emended
                if self
                    .ruleset
                    .entries()
                    .iter()
                    .any(|entry| entry.emended.is_some()) =>
            {
                "The description, with its slips corrected."
            }
            Reading::Emended => "This ruleset corrects nothing, so this is the game as described.",
        }
    }
}

/// "1 in 128", "27%".
fn odds(legal: &Legal) -> String {
    match legal.probability {
        Some(probability) if probability < 0.02 => format!("1 in {:.0}", 1.0 / probability),
        Some(probability) => format!("{:.0}%", 100.0 * probability),
        None => String::new(),
    }
}
