//! The custom rules of one reading, bound to a board and ready to be run.

use super::{Place, Places};
use crate::game::{Point, Side, Spot};
use crate::rule::{Names, Rule, Sort, Vocabulary, listed};

/// The shared events. A family's own are numbered after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::EnumCount)]
#[strum(serialize_all = "kebab-case")]
pub enum Event {
    RoundStart,
    TurnStart,
    Choice,
    Move,
    Capture,
    TurnEnd,
    Stuck,
    RoundEnd,
}

macro_rules! operations {
    ($($name:ident)*) => {
        /// The shared parts, by their names in `rules/custom.toml`, and what the rest is compiled to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Op { $($name,)* }
    };
}

operations! {
    Literal Region Family
    Equal Unequal Less AtMost More AtLeast OneOf Even Odd Not Any All Exists Empty In Is Phase HoldsFor CanMove Would
    Plus Minus Times Divided Remainder Least Greatest Count Contents Pieces Position Amount Taken Moves Turn OwnTurn
    Round Players Tally TallyOf Points Answer Repeats
    Mover Next Previous After Partner Player Owner Starter LastCaptor Winner Loser Drawn Nobody
    Here From It Chosen LastFrom LastTo Board Own Enemy Store Hand At Seen Row Column Marked Of Join Both Except Either
    Where Occupied Holding Fullest Emptiest First Last Nth FirstFew LastFew Every Ahead Behind RunAhead RunBehind Turned
    Neighbours
    Forbid Prefer Allow May Choose MayChoose ChooseSome ChooseNumber DrawLots ThrowDie Arrange Transfer TransferAll Take
    TakeSome Fill Deal Swap Mark Unmark Set Add Score Begin For EachPlayer Each Again EndTurn TurnTo WinRound PlayAgain
    Win Lose Draw
}

pub struct Node {
    pub op: Op,
    pub sort: Sort,
    /// A literal's number, or the index of a region or of a family's part.
    pub value: i32,
    pub arguments: Vec<Node>,
}

impl Node {
    /// Whether it scores, or changes the mark or tally with this index, or an effect inside it does.
    pub fn has(&self, op: Op, index: usize) -> bool {
        let name = || &self.arguments[usize::from(op == Op::Mark)];
        let is_meant = || op == Op::Score || name().value as usize == index;
        (self.op == op && is_meant()) || self.arguments.iter().any(|node| node.has(op, index))
    }
}

pub struct Compiled {
    pub rule: &'static Rule,
    /// Its place in its rule, from 0.
    pub index: usize,
    pub event: usize,
    pub otherwise: bool,
    pub decides: bool,
    /// How many parts it has.
    pub cost: u32,
    pub conditions: Vec<Node>,
    pub effects: Vec<Node>,
}

/// The board from one side's seat.
pub struct View {
    pub team: Side,
    pub hand: Option<Place>,
    pub store: Option<Place>,
    pub track: Vec<Place>,
    /// For each place, its position on the track from 1, or 0.
    pub positions: Vec<u16>,
    pub regions: Vec<Places>,
}

pub struct Program {
    pub names: Names,
    pub vocabulary: &'static Vocabulary,
    pub steps: Vec<Compiled>,
    /// For each event, the indexes of its steps.
    pub by_event: Vec<Vec<u8>>,
    pub views: Vec<View>,
    pub board: Places,
    /// Each place's spot and name.
    pub spots: Vec<Option<(Spot, String)>>,
    /// By place, and only if a step asks for them.
    pub turned: Vec<Places>,
    pub neighbours: Vec<Places>,
    pub tallies: Vec<String>,
    pub marks: Vec<String>,
    pub phases: Vec<String>,
    /// The rank of a move that every step prefers.
    pub top_rank: u128,
    pub allows: bool,
    pub scores: bool,
    pub counts_repeats: bool,
    pub counts_turns: bool,
}

impl Program {
    #[inline]
    pub fn steps_at(&self, event: usize) -> &[u8] {
        self.by_event.get(event).map_or(&[], Vec::as_slice)
    }

    /// Whether any step has a say in which moves can be chosen.
    #[inline]
    pub fn judges_moves(&self) -> bool {
        !self.steps_at(Event::Choice as usize).is_empty()
    }

    /// Whether every capture goes straight on from the store, as where a hole of the board serves for one.
    pub fn bypasses_stores(&self) -> bool {
        let empties = |node: &Node| node.op == Op::TransferAll && node.arguments[0].op == Op::Store;
        self.steps.iter().any(|step| {
            let is_always = step.conditions.is_empty() && !step.otherwise;
            step.event == Event::Capture as usize && is_always && step.effects.iter().any(empties)
        })
    }

    pub fn sides(&self) -> Side {
        self.views.len() as Side
    }

    #[inline]
    pub fn view(&self, side: Side) -> &View {
        self.views.get(usize::from(side)).unwrap_or(&self.views[0])
    }

    #[inline]
    pub fn after(&self, side: Side) -> Side {
        if side + 1 < self.sides() { side + 1 } else { 0 }
    }

    /// The next player of another team.
    pub fn rival(&self, side: Side) -> Option<Side> {
        let mut others = (1..self.sides()).map(|on| (side + on) % self.sides());
        others.find(|&other| self.view(other).team != self.view(side).team)
    }

    /// In the order of a side's track, and then those that are not on it.
    pub fn in_order(&self, side: Side, places: Places) -> impl Iterator<Item = Place> {
        let view = self.view(side);
        let is_one = places.iter().nth(1).is_none();
        let track = if is_one { &[] } else { view.track.as_slice() };
        let is_left = move |&place: &Place| is_one || view.positions[usize::from(place)] == 0;
        let on_track = track.iter().copied();
        on_track
            .filter(move |&place| places.has(place))
            .chain(places.iter().filter(is_left))
    }

    pub fn spot(&self, place: Place) -> Option<Spot> {
        Some(self.spots.get(usize::from(place))?.as_ref()?.0)
    }

    pub fn points(&self, places: Places) -> Vec<Point> {
        let point = |place| match self.spot(place)? {
            Spot::Point(point) => Some(point),
            _ => None,
        };
        places.iter().filter_map(point).collect()
    }

    pub fn name(&self, place: Place) -> &str {
        let known = self.spots.get(usize::from(place)).and_then(Option::as_ref);
        known.map_or("the handful", |(_, name)| name)
    }

    pub fn list(&self, places: Places) -> String {
        listed(places.iter().map(|place| self.name(place)), "and")
    }

    /// "3 counters".
    pub fn count(&self, count: i32) -> String {
        let plural = if count == 1 { "" } else { "s" };
        format!("{count} {}{plural}", self.vocabulary.piece)
    }

    pub fn rule(&self, step: u8) -> &'static Rule {
        self.steps[usize::from(step)].rule
    }

    /// For a sentence that names the rule of a step.
    pub fn title(&self, step: u8) -> String {
        let title = self.rule(step).title.replace(['{', '?'], "");
        format!("the rule “{title}”")
    }
}
