//! A game as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use super::rules_in_play::{RuleInPlay, rules_in_play};
use crate::archive::Trace;
use crate::game::{Account, Outcome, Spot, Turn};
use crate::play::{Legal, PlaySession, Source, Step};
use crate::ruleset::{Ruleset, Texts};
use crate::web::reconstructions::Summary;

#[derive(Serialize, ToSchema)]
pub struct PlayData {
    ruleset: String,
    revision: String,
    engine: u32,
    game: String,
    family: String,
    evidence: Option<String>,
    /// Who or what read the rules out of the record.
    labelled: Option<String>,
    /// Null for any other ruleset.
    reconstruction: Option<Summary>,
    reading: String,
    seed: u64,
    /// The replay address of this position.
    address: String,
    sides: Vec<String>,
    status: String,
    /// The side to move or to throw; null once the game is over.
    mover: Option<String>,
    /// win, draw or unfinished; null while the game goes on.
    outcome: Option<String>,
    winners: Vec<String>,
    /// Why the game is over, or what the side to move should know.
    remark: Option<PlayAccount>,
    pieces: Vec<PlayPieces>,
    moves: Vec<PlayedMove>,
    /// Add one's notation as `move` to play it. At a throw, `move=t` lets the seed decide. `resign` and `draw` are always open too.
    legal: Vec<LegalMove>,
    rules: Vec<RuleInPlay>,
}

#[derive(Serialize, ToSchema)]
struct PlayAccount {
    text: String,
    /// Names among `rules`.
    rules: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct PlayPieces {
    /// A point, or what a tray beside the board holds.
    place: String,
    side: Option<String>,
    count: u32,
}

#[derive(Serialize, ToSchema)]
struct PlayedMove {
    side: String,
    /// Whether it is a throw that was entered by hand.
    by_hand: bool,
    #[serde(flatten)]
    action: LegalMove,
}

#[derive(Serialize, ToSchema)]
struct LegalMove {
    notation: String,
    /// Only for a throw.
    probability: Option<f64>,
    #[serde(flatten)]
    account: PlayAccount,
}

impl PlayData {
    pub fn traced(mut self, ruleset: &Ruleset, trace: &Trace) -> PlayData {
        (self.rules.iter_mut()).for_each(|rule| rule.trace(ruleset, trace));
        self.reconstruction = Summary::of(ruleset, trace);
        self
    }

    pub fn of(session: &PlaySession, texts: Option<Texts>) -> PlayData {
        let PlaySession {
            ruleset,
            link,
            replay,
            ..
        } = session;
        let (side, scene) = (|side| ruleset.names().side(side), replay.scene());
        let rules = rules_in_play(ruleset, &link.variant, texts);
        let account = |account: &Account| PlayAccount {
            text: account.text.clone(),
            rules: account
                .rules
                .iter()
                .filter(|&name| rules.iter().any(|rule| rule.name == *name))
                .map(|&name| name.to_owned())
                .collect(),
        };
        let legal = |legal: &Legal| LegalMove {
            notation: legal.notation.clone(),
            probability: legal.probability,
            account: account(&legal.account),
        };
        let on_board = scene
            .stacks
            .iter()
            .map(|stack| (replay.board().name(stack.point), stack.side, stack.count));
        let beside = scene.trays.iter().map(|tray| match tray.spot {
            Spot::Hand(owner) | Spot::Store(owner) => {
                (tray.label, tray.pieces.or(Some(owner)), tray.count)
            }
            Spot::Point(_) => (tray.label, tray.pieces, tray.count),
        });
        let (outcome, winners) = match replay.turn() {
            Turn::Over(Outcome::Win(winner)) => (Some("win"), replay.team(winner)),
            Turn::Over(Outcome::Draw) => (Some("draw"), Vec::new()),
            Turn::Over(Outcome::Unfinished) => (Some("unfinished"), Vec::new()),
            _ => (None, Vec::new()),
        };
        let played = |step: &Step| PlayedMove {
            side: side(step.side),
            by_hand: step.source == Source::ThrowByHand,
            action: legal(&step.action),
        };
        PlayData {
            ruleset: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            engine: ruleset.engine_version(),
            game: ruleset.game_name().to_owned(),
            family: ruleset.family_name().to_owned(),
            evidence: ruleset.evidence().map(str::to_owned),
            labelled: ruleset.labelled().map(str::to_owned),
            reconstruction: None,
            reading: ruleset.reading_name(link.variant.reading),
            seed: link.seed,
            address: link.permanent(""),
            sides: (0..replay.sides()).map(side).collect(),
            status: session.status(),
            mover: replay.mover().map(side),
            outcome: outcome.map(str::to_owned),
            winners: winners.into_iter().map(side).collect(),
            remark: session.remark().as_ref().map(account),
            pieces: on_board
                .chain(beside)
                .map(|(place, owner, count)| PlayPieces {
                    place: place.to_owned(),
                    side: owner.map(side),
                    count,
                })
                .collect(),
            moves: replay.steps().iter().map(played).collect(),
            legal: replay.legal().iter().map(legal).collect(),
            rules,
        }
    }
}
