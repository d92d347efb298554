//! A game told move by move: a seed and a list of notations, with the words and rules behind each.

use std::time::Instant;

use super::Player;
use super::table::{Table, table};
use crate::game::{
    Account, AnyGame, Board, Die, Gesture, Outcome, Random, Scene, Side, Spot, Stage, Turn,
};
use crate::rule::{ACTION_LIMIT, listed};

/// Stands in a list of moves for "let the seed decide this throw". A throw by hand has its own notation.
pub const SEEDED_THROW: &str = "t";

/// These end a game by the players' will, whatever its rules.
pub const RESIGN: &str = "resign";
pub const DRAW: &str = "draw";

/// Keeps the computer's streams apart from those of the throws.
const FIRST_CHOICE_STREAM: u64 = 1 << 32;

pub struct Replay<'a> {
    game: &'a AnyGame,
    table: Box<dyn Table + 'a>,
    seed: u64,
    steps: Vec<Step>,
    throws: u64,
    choices: u32,
    /// Set by a resignation or an agreed draw, which is then the last step.
    conceded: Option<Outcome>,
}

/// An action that is open, or a way in which the dice can fall.
#[derive(Clone, Debug, PartialEq)]
pub struct Legal {
    pub notation: String,
    pub gesture: Gesture,
    pub account: Account,
    /// Only for a throw.
    pub probability: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub side: Side,
    pub source: Source,
    pub action: Legal,
    /// Only for a throw.
    pub dice: Vec<Die>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Chosen,
    /// A pass, or the sequel of the same side's move, with nothing else to choose.
    Forced,
    SeededThrow,
    ThrowByHand,
}

/// Why a move was not played.
pub type Refusal = Account;

impl Step {
    /// As it stands in a list of moves.
    pub fn token(&self) -> &str {
        if self.source == Source::SeededThrow {
            SEEDED_THROW
        } else {
            &self.action.notation
        }
    }

    /// Neither a throw nor a pass.
    pub fn is_on_board(&self) -> bool {
        !matches!(self.action.gesture, Gesture::Button(_))
    }

    pub fn is_throw(&self) -> bool {
        matches!(self.source, Source::SeededThrow | Source::ThrowByHand)
    }
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a AnyGame, seed: u64) -> Replay<'a> {
        Replay {
            game,
            table: table(game),
            seed,
            steps: Vec::new(),
            throws: 0,
            choices: 0,
            conceded: None,
        }
    }

    /// Plays the moves up to the first that is refused.
    pub fn follow<S: AsRef<str>>(&mut self, tokens: &[S]) -> Result<(), Refusal> {
        tokens
            .iter()
            .try_for_each(|token| self.play(token.as_ref()))
    }

    pub fn play(&mut self, token: &str) -> Result<(), Refusal> {
        let (side, is_throw) = match self.turn() {
            Turn::Choice(side) => (side, false),
            Turn::Chance(side) => (side, true),
            Turn::Over(_) => {
                return Err(Account::new(
                    "The game is over, so no move can follow.",
                    &[],
                ));
            }
        };
        let (is_seeded, open) = (is_throw && token == SEEDED_THROW, self.table.open());
        let index = if is_seeded {
            self.table.drawn(&mut Random::new(self.seed, self.throws))
        } else {
            (0..open).find(|&index| self.table.notation(index) == token)
        };
        let Some(index) = index else {
            return self.concede(token, side);
        };
        let action = self.table.explained(index);
        let source = match is_throw {
            true if is_seeded => Source::SeededThrow,
            true => Source::ThrowByHand,
            false if self.is_forced() => Source::Forced,
            false => Source::Chosen,
        };
        self.table.play(index);
        self.throws += u64::from(is_throw);
        self.choices += u32::from(!is_throw);
        let dice = if is_throw {
            self.table.scene().dice
        } else {
            Vec::new()
        };
        self.steps.push(Step {
            side,
            source,
            action,
            dice,
        });
        Ok(())
    }

    fn concede(&mut self, token: &str, side: Side) -> Result<(), Refusal> {
        let (outcome, text) = match token {
            DRAW => (Outcome::Draw, "The players agree on a draw."),
            RESIGN => match self.rivals(side)[..] {
                [only] => (Outcome::Win(only), "The player resigns."),
                _ => (Outcome::Unfinished, "The player resigns."),
            },
            _ => return Err(self.refusal(token, side)),
        };
        self.conceded = Some(outcome);
        self.steps.push(Step {
            side,
            source: Source::Chosen,
            action: Legal {
                notation: token.to_owned(),
                gesture: Gesture::Button(token.to_owned()),
                account: Account::new(text, &[]),
                probability: None,
            },
            dice: Vec::new(),
        });
        Ok(())
    }

    /// The first side of each team but this side's own.
    fn rivals(&self, side: Side) -> Vec<Side> {
        let is_rival =
            |&other: &Side| self.game.team(other) == other && other != self.game.team(side);
        (0..self.sides()).filter(is_rival).collect()
    }

    /// The best that any other team can hope for, at a glance: from -1 to 1.
    pub fn best_hope_against(&self, side: Side) -> f32 {
        let hopes = self.rivals(side).into_iter();
        hopes.fold(-1.0, |best, rival| self.table.evaluate(rival).max(best))
    }

    /// The side that gave the game up.
    pub fn resigned(&self) -> Option<Side> {
        let last = self.conceded.and(self.steps.last())?;
        (last.token() == RESIGN).then_some(last.side)
    }

    /// A lone move at the start of a turn is still left to the player, who should see it coming.
    fn is_forced(&self) -> bool {
        let (Turn::Choice(side), 1) = (self.turn(), self.table.open()) else {
            return false;
        };
        let is_sequel = |last: &Step| last.side == side && !last.is_throw();
        matches!(self.table.gesture(0), Gesture::Button(_))
            || self.steps.last().is_some_and(is_sequel)
    }

    /// Plays forced passes and sequels, such as the laps of a relay.
    pub fn play_forced(&mut self) {
        while self.is_forced() && self.play(&self.table.notation(0)).is_ok() {}
    }

    /// Lets the computer make one choice or throw for the side to move.
    pub fn play_computer(&mut self, player: Player, deadline: Instant) -> Result<(), Refusal> {
        let mut random = Random::new(self.seed, FIRST_CHOICE_STREAM + u64::from(self.choices));
        let choice = match (self.turn(), player) {
            (Turn::Choice(_), Player::Search { nodes }) => {
                self.table.search(nodes, deadline, &mut random)
            }
            (Turn::Choice(_), Player::Random) => self.table.drawn(&mut random),
            _ => None,
        };
        let notation = choice.map(|index| self.table.notation(index));
        self.play(notation.as_deref().unwrap_or(SEEDED_THROW))
    }

    /// Why the side to move cannot play `token`.
    pub fn refusal(&self, token: &str, side: Side) -> Refusal {
        const SHOWN: usize = 12;
        let gesture = token.split('_').next().unwrap_or(token);
        let spots: Option<Vec<Spot>> = gesture
            .split('-')
            .map(|name| Spot::named(name, self.board(), side))
            .collect();
        let legal = self.legal();
        let lacks_detail = legal
            .iter()
            .any(|legal| legal.gesture.notation(self.board()) == gesture);
        let starts_a_move = |spot| {
            legal
                .iter()
                .any(|legal| matches!(legal.gesture, Gesture::Move(from, _) if from == spot))
        };
        match spots.as_deref().filter(|_| !lacks_detail) {
            Some(&[spot]) if !starts_a_move(spot) => self.table.refusal(spot, None),
            Some(&[from, to]) if from != to => self.table.refusal(from, Some(to)),
            _ => {
                let more =
                    (legal.len() > SHOWN).then(|| format!("one of {} others", legal.len() - SHOWN));
                let open = listed(
                    legal
                        .iter()
                        .take(SHOWN)
                        .map(|legal| legal.notation.clone())
                        .chain(more),
                    "or",
                );
                let token: String = token.chars().take(24).collect();
                Account::new(
                    format!("“{token}” is not a move that can be made here. Play {open}."),
                    &[],
                )
            }
        }
    }

    pub fn turn(&self) -> Turn {
        if let Some(outcome) = self.conceded {
            return Turn::Over(outcome);
        }
        match self.table.turn() {
            Turn::Choice(_) | Turn::Chance(_) if self.choices >= self.game.action_limit() => {
                Turn::Over(Outcome::Unfinished)
            }
            turn => turn,
        }
    }

    /// The side that is to move or to throw.
    pub fn mover(&self) -> Option<Side> {
        self.turn().mover()
    }

    pub fn legal(&self) -> Vec<Legal> {
        let open = self.mover().map_or(0, |_| self.table.open());
        (0..open).map(|index| self.table.explained(index)).collect()
    }

    /// Why the game is over, or else what the side to move should know.
    pub fn remark(&self) -> Option<Account> {
        match (self.turn(), self.table.turn()) {
            _ if self.conceded.is_some() => Some(self.steps.last()?.action.account.clone()),
            (_, Turn::Over(_)) => Some(self.table.ending()),
            (Turn::Over(_), _) => Some(Account::new(
                format!(
                    "The game was stopped after {} moves, with no winner.",
                    self.choices
                ),
                &[ACTION_LIMIT],
            )),
            _ => self.table.notice(),
        }
    }

    /// The last move part by part, if it has parts.
    pub fn stages(&self) -> Vec<Stage> {
        self.stages_of(self.steps.len().saturating_sub(1))
    }

    pub fn stages_of(&self, step: usize) -> Vec<Stage> {
        self.table.stages(step)
    }

    /// The position after so many steps.
    pub fn scene_after(&self, steps: usize) -> Scene {
        self.table.scene_after(steps)
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn tokens(&self) -> Vec<String> {
        self.steps
            .iter()
            .map(|step| step.token().to_owned())
            .collect()
    }

    pub fn sides(&self) -> Side {
        self.game.sides()
    }

    /// The sides that win together with this one.
    pub fn team(&self, side: Side) -> Vec<Side> {
        (0..self.sides())
            .filter(|&other| self.game.team(other) == self.game.team(side))
            .collect()
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn scene(&self) -> Scene {
        self.table.scene()
    }
}
