//! What a reader needs from a game: words, rule names and a picture. None of it is on the hot path.

use itertools::Itertools;

use super::{Board, Game, Point, Scene, Side};

/// Somewhere that a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Point(Point),
    /// A side's pieces that wait to come onto the board.
    Hand(Side),
    /// What a side has captured or brought home.
    Store(Side),
}

impl Spot {
    /// The name in notation, where a hand or a store is always the mover's own.
    pub fn name(self, board: &Board) -> &str {
        match self {
            Spot::Point(point) => board.name(point),
            Spot::Hand(_) => "hand",
            Spot::Store(_) => "off",
        }
    }

    pub fn named(name: &str, board: &Board, mover: Side) -> Option<Spot> {
        match name {
            "hand" => Some(Spot::Hand(mover)),
            "off" => Some(Spot::Store(mover)),
            _ => board.point(name).map(Spot::Point),
        }
    }
}

/// How a player makes an action on the page. Actions that share a gesture are offered as buttons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Pick a piece up, then put it down.
    Move(Spot, Spot),
    /// One touch: place a piece, remove one, or sow a hole.
    Touch(Spot),
    /// A button with this label: a pass, a stop or a throw.
    Button(String),
}

impl Gesture {
    /// `b2-c3`, `b2`, or the label in small letters with hyphens.
    pub fn notation(&self, board: &Board) -> String {
        match self {
            Gesture::Move(from, to) => format!("{}-{}", from.name(board), to.name(board)),
            Gesture::Touch(spot) => spot.name(board).to_owned(),
            Gesture::Button(label) => label.to_lowercase().replace(' ', "-"),
        }
    }
}

/// Whole sentences about an action, a refusal or an ending, and the rules behind them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Account {
    pub text: String,
    /// Names from the family's table, the most telling first. Pages skip those that a ruleset leaves out.
    pub rules: Vec<&'static str>,
    /// Where an action captured, to be shown on the board.
    pub captured: Vec<Point>,
}

impl Account {
    pub fn new(text: impl Into<String>, rules: &[&'static str]) -> Account {
        Account {
            text: text.into(),
            rules: rules.to_vec(),
            captured: Vec::new(),
        }
    }

    pub fn capturing(self, captured: Vec<Point>) -> Account {
        Account { captured, ..self }
    }

    /// All of them as one, with nothing said twice.
    pub fn joined(accounts: impl Iterator<Item = Account>) -> Option<Account> {
        let distinct = accounts.unique_by(|account| account.text.clone());
        distinct.reduce(|mut all, next| {
            all.join(next);
            all
        })
    }

    /// Adds another account, which may have rules but no words.
    pub fn join(&mut self, more: Account) {
        self.add(&more.text, &more.rules);
        self.text = self.text.trim().to_owned();
        for point in more.captured {
            if !self.captured.contains(&point) {
                self.captured.push(point);
            }
        }
    }

    /// Adds a sentence and its rules.
    pub fn add(&mut self, sentence: &str, rules: &[&'static str]) {
        self.text.push(' ');
        self.text.push_str(sentence);
        for rule in rules {
            if !self.rules.contains(rule) {
                self.rules.push(rule);
            }
        }
    }
}

/// One part of a long action, such as a lap of a relay, and the position that it leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub account: Account,
    pub scene: Scene,
    /// Holes with their new counts, in the order in which they change.
    pub counts: Vec<(Point, u32)>,
}

/// Something counted from the built game, which a ruleset can set against a text's own figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: &'static str,
    pub title: &'static str,
    pub count: usize,
}

impl Fact {
    pub(super) fn new(name: &'static str, title: &'static str, count: usize) -> Fact {
        Fact { name, title, count }
    }

    pub(super) fn points(board: &Board) -> Fact {
        Fact::new("points", "Points on the board", board.places.len())
    }
}

/// In each method that takes an action, `state` is the state before it.
pub trait Explain: Game {
    fn board(&self) -> &Board;

    fn scene(&self, state: &Self::State) -> Scene;

    fn gesture(&self, state: &Self::State, action: Self::Action) -> Gesture;

    /// The action in a replay address: letters, digits, `-` and `_`, distinct among the actions of
    /// one state, and never to be changed. The same move has the same notation under every reading.
    fn notation(&self, state: &Self::State, action: Self::Action) -> String {
        self.gesture(state, action).notation(self.board())
    }

    fn account(&self, state: &Self::State, action: Self::Action) -> Account;

    /// The action part by part, where its account is only a summary.
    fn stages(&self, _state: &Self::State, _action: Self::Action) -> Vec<Stage> {
        Vec::new()
    }

    /// Why no legal action goes from `from` to `to`; without `to`, why none starts at `from`.
    fn refusal(&self, state: &Self::State, from: Spot, to: Option<Spot>) -> Account;

    /// What the side to move should know, such as a capture that is owed.
    fn notice(&self, _state: &Self::State) -> Option<Account> {
        None
    }

    /// Why the game is over. Only for a game that is.
    fn ending(&self, state: &Self::State) -> Account;

    fn facts(&self) -> Vec<Fact>;
}
