//! The play page, which is the same for every family.
//!
//! The game's address is long, so it is written once, in a form whose buttons each add one wish to it.

use std::ops::Range;

use askama::Template;

use super::beside::{Seat, scattered, seat};
use super::divergence::Divergence;
use super::draft::Caveats;
use super::request::Unstored;
use super::shown_rules::{Behind, ShownRule, ShownRules};
use super::story::Story;
use super::task::{Task, odds};
use super::variants::{Offer, offers};
use crate::archive::{Dossier, Trace};
use crate::experiment::Design;
use crate::game::{Account, Die, Outcome, Spot, Stage, Turn};
use crate::play::address::Link;
use crate::play::diagram::{Chosen, Controls, Diagram};
use crate::play::{DRAW, Legal, PlaySession, RESIGN, SEEDED_THROW, Source, Step, Strength};
use crate::ruleset::{Reading, Ruleset};
use crate::web::reconstructions::Summary;
use crate::web::{Failure, Frame, address};

/// Enough for any one piece or throw.
const MOST_MOVES: usize = 256;
/// A longer list of legal moves goes without their rules.
const MOST_WITH_RULES: usize = 32;
/// Of the move list, and of the parts of a move, at one time.
const MOST_LISTED: usize = 50;

/// What is shown of a position, without being part of the game.
pub struct View {
    pub unstored: Option<Unstored>,
    /// The piece that has been picked up.
    pub from: Option<String>,
    /// Where a move is to end, or both its ends, if that leaves several to choose from.
    pub to: Option<String>,
    /// The rule whose values are set side by side.
    pub divergence: Option<String>,
    /// How many moves were taken back on the way here.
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
    /// What has become of a ruleset that the archive no longer offers.
    fate: Option<String>,
    unstored: Option<&'a Unstored>,
    caveats: Option<Caveats<'a>>,
    dropped: Option<usize>,
    divergence: Option<Divergence>,
    rules: ShownRules,
    variants: Vec<Offer<'a>>,
    diagram: Diagram,
    seats: Vec<Seat>,
    /// Each with the angle at which it lies.
    dice: Vec<(Die, i32)>,
    task: Task,
    story: Story<'a>,
    remark: Option<Account>,
    moves: Vec<Legal>,
    /// How many more there are.
    unlisted: usize,
    has_selection: bool,
    stages: Vec<Stage>,
    stage: Option<usize>,
    reconstruction: Option<Summary>,
    /// Of a reconstruction's game, if the archive has one.
    game_page: Option<String>,
}

impl View {
    fn chosen(&self, spot: &dyn Fn(&str) -> Option<Spot>) -> Chosen {
        let (from, to) = match self.to.as_deref().and_then(|ends| ends.split_once('-')) {
            Some((from, to)) => (Some(from), Some(to)),
            None => (self.from.as_deref(), self.to.as_deref()),
        };
        Chosen {
            from: from.and_then(spot),
            to: to.and_then(spot),
        }
    }
}

impl<'a> Page<'a> {
    pub fn new(
        frame: Frame,
        session: &'a PlaySession,
        dossier: Option<&'a Dossier>,
        view: &'a View,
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
        let may_move = !session.is_computers_turn() && stage.is_none() && link.at.is_none();
        let controls = replay.mover().filter(|_| may_move).map(|side| {
            let chosen = view.chosen(&|name| Spot::named(name, board, side));
            Controls::new(board, &legal, chosen, !scene.dice.is_empty())
        });
        let controls = controls.as_ref();
        let listed = controls.map(Controls::listed).unwrap_or_default();
        let on_board = controls.filter(|_| matches!(replay.turn(), Turn::Choice(_)));
        Ok(Page {
            divergence: view
                .divergence
                .as_deref()
                .map(|rule| Divergence::at(ruleset, link, rule))
                .transpose()?,
            rules: ShownRules::new(ruleset, &link.variant, dossier.and_then(Dossier::texts)),
            variants: offers(ruleset, &link.variant, dossier.and_then(Dossier::texts)),
            diagram: match stage {
                Some(stage) => {
                    Diagram::labelled(ruleset.names(), board, &scene, &stage.account.text)
                }
                None => Diagram::playable(session, on_board).animated(session),
            },
            seats: (0..replay.sides())
                .map(|side| seat(session, &scene, controls, side))
                .collect(),
            dice: scattered(scene.dice, link.seed, replay.steps()),
            task: controls
                .map(|controls| Task::new(board, controls))
                .unwrap_or_default(),
            story: Story::new(session),
            remark: session.remark(),
            moves: listed.iter().copied().take(MOST_MOVES).cloned().collect(),
            unlisted: listed.len().saturating_sub(MOST_MOVES),
            has_selection: controls.is_some_and(|controls| controls.chosen.from.is_some()),
            unstored: view.unstored.as_ref(),
            caveats: Caveats::of(ruleset, dossier.and_then(Dossier::texts)),
            dropped: view.dropped,
            stage: stage.and(view.stage),
            stages,
            reconstruction: None,
            game_page: None,
            frame,
            session,
            ruleset,
            link,
            dossier,
            superseded,
            fate: None,
        })
    }

    pub fn traced(mut self, trace: &Trace) -> Self {
        self.rules.trace(self.ruleset, trace);
        if self.dossier.is_some_and(|own| !own.figures.is_empty()) {
            self.rules.heed_figure();
        }
        self.reconstruction = Summary::of(self.ruleset, trace);
        self.game_page = (trace.finds_the_game()).then(|| address::game(self.ruleset.game_name()));
        self
    }

    fn behind<'r>(&self, rules: impl AsRef<[&'r ShownRule]>) -> Behind<'r> {
        Behind {
            rules: rules.as_ref().to_vec(),
            // No one record speaks for a reconstruction's rules.
            in_full: self.reconstruction.as_ref().map_or(2, |_| usize::MAX),
        }
    }

    pub fn with_fate(self, fate: Option<String>) -> Self {
        Self { fate, ..self }
    }

    fn must_throw(&self) -> bool {
        matches!(self.session.replay.turn(), Turn::Chance(_))
    }

    fn is_over(&self) -> bool {
        self.session.replay.mover().is_none()
    }

    /// The last captures are then part of why the game is over.
    fn ends_by_capture(&self) -> bool {
        let by_the_rules = self
            .session
            .replay
            .steps()
            .last()
            .is_some_and(Step::is_on_board);
        self.is_over() && by_the_rules && !self.story.totals.is_empty()
    }

    /// Whether leaving the page would leave a game.
    fn is_under_way(&self) -> bool {
        !self.link.moves.is_empty() && (!self.is_over() || self.link.at.is_some())
    }

    /// What the status means to the person who plays the computer.
    fn for_you(&self) -> Option<&'static str> {
        let (replay, human) = (&self.session.replay, self.link.human?);
        match replay.turn() {
            Turn::Over(Outcome::Win(side)) if replay.team(side).contains(&human) => Some("you win"),
            Turn::Over(Outcome::Win(_)) => Some("you lose"),
            Turn::Over(_) => None,
            _ if self.session.is_computers_turn() => Some("computer"),
            _ => Some("you"),
        }
    }

    /// The record's tabs, but that Play stays with this game and Cite cites it.
    fn tabs(&self, dossier: &Dossier) -> Vec<(&'static str, String)> {
        let mut tabs = address::tabs(&dossier.revision.record.id, &dossier.rulesets, None);
        tabs.retain(|(words, _)| *words != "Try a draft");
        match self.unstored {
            Some(Unstored::Draft { .. }) => tabs.insert(2, ("Try a draft", "#game".to_owned())),
            Some(Unstored::Trial { .. }) => tabs.insert(2, ("Trial game", "#game".to_owned())),
            None => {}
        }
        for (words, address) in tabs.iter_mut().filter(|_| self.unstored.is_none()) {
            match *words {
                "Play it" => "#game".clone_into(address),
                "Cite" if self.is_citable() => *address = self.citation(),
                _ => {}
            }
        }
        tabs
    }

    /// Only what is stored, and somebody's work, can be cited or experimented on.
    fn is_citable(&self) -> bool {
        self.unstored.is_none() && !self.ruleset.is_draft()
    }

    /// Where a trial game leads back to.
    fn back(&self) -> Option<&str> {
        match self.unstored? {
            Unstored::Trial { back, .. } => Some(back),
            Unstored::Draft { .. } => None,
        }
    }

    fn citation(&self) -> String {
        let link = self.link;
        match link.moves[..] {
            // A static edition has this one address.
            [] if link.variant == self.ruleset.readings()[0].into()
                && !self.superseded
                && self.fate.is_none() =>
            {
                format!("/cite{}", link.path())
            }
            [] => format!("/cite{}", link.of_rules()),
            _ => format!("/cite{}", link.permanent("")),
        }
    }

    /// The assumption that tells most, if any, and the other rules, but for those of the ending.
    fn behind_story(&self) -> (Option<&ShownRule>, Vec<&ShownRule>) {
        let mut rules = self.rules.behind_all(&self.story.accounts());
        if let Some(ending) = self.remark.as_ref().filter(|_| self.is_over()) {
            rules.retain(|rule| !ending.rules.contains(&rule.name.as_str()));
        }
        let is_assumed = rules.first().is_some_and(|rule| rule.is_assumed);
        (is_assumed.then(|| rules.remove(0)), rules)
    }

    /// The latest of the steps that lead to the position shown.
    fn listed_steps(&self) -> Range<usize> {
        let shown = self.session.replay.steps().len();
        shown.saturating_sub(MOST_LISTED)..shown
    }

    fn listed_stages(&self, stage: &usize) -> Range<usize> {
        let first = stage.saturating_sub(MOST_LISTED / 2);
        first..self.stages.len().min(first + MOST_LISTED)
    }

    /// Back to before the last thing that a person did.
    fn undo(&self) -> Option<String> {
        let by_a_person = |step: &Step| {
            step.source != Source::Forced && self.link.human.is_none_or(|human| human == step.side)
        };
        let last = self.session.replay.steps().iter().rposition(by_a_person)?;
        self.link.at.is_none().then(|| self.link.cut(last).href())
    }

    fn play_on(&self) -> String {
        format!("{}&go=1", self.link.cut(self.link.played().len()).href())
    }

    /// With a new seed, and so with new throws.
    fn restart(&self) -> String {
        let query = self.link.query(&["seed", "moves", "at"]);
        format!("{}?{query}&go=1", self.link.path())
    }

    fn parting(&self, rule: &str) -> String {
        let query = self.link.query(&["engine", "seed", "moves", "at"]);
        format!(
            "{}/parting/{}?{query}",
            self.link.path(),
            address::segment(rule)
        )
    }

    fn experiment(&self, rule: &str) -> String {
        let design = Design {
            reading: self.link.variant.reading,
            rules: [rule.to_owned()].into(),
            ..Design::default()
        };
        design.address(self.ruleset)
    }

    fn readings(&self) -> Vec<(Reading, &'static str, String)> {
        let mut offered = self.ruleset.readings();
        let entries = self.ruleset.entries();
        let is_read = |text| entries.iter().any(|own| own.statement(text).is_some());
        offered.retain(|own| !self.ruleset.is_draft() || is_read(own.text()));
        // An address may name a reading that is not offered.
        let is_shown = |own: &Reading| offered.contains(own) || *own == self.link.variant.reading;
        let shown = Reading::ALL.into_iter().filter(is_shown).map(|reading| {
            let words = match reading {
                Reading::Quoted if self.ruleset.is_draft() => "From the quotation",
                _ if self.ruleset.is_draft() => "From the description",
                Reading::Described => "As described",
                Reading::Quoted => "As quoted",
                Reading::Emended => "Emended",
            };
            let link = self.link.clone().under(reading.into());
            (reading, words, format!("{}&keep=1", link.href()))
        });
        shown.collect()
    }

    fn about_reading(&self) -> &'static str {
        let is_emended = self.ruleset.readings().contains(&Reading::Emended);
        match self.link.variant.reading {
            _ if self.ruleset.is_draft() => "As far as the program could read it.",
            Reading::Described | Reading::Quoted if self.ruleset.only_text().is_some() => {
                "The record’s only text, as far as it goes."
            }
            Reading::Emended if is_emended && self.ruleset.only_text().is_some() => {
                "The record’s only text, with its slips corrected."
            }
            Reading::Described => "The editors’ description, slips included.",
            Reading::Quoted => "The source’s own words, as far as they go.",
            Reading::Emended if is_emended => "The description, with its slips corrected.",
            Reading::Emended => "This ruleset corrects nothing, so this is the game as described.",
        }
    }
}
