//! The game, as search and simulation see it.

use super::enclosing::Axis;
use super::grid::{Grid, Zone};
use super::options::{KindRules, Options, Partners, Repetition, Stalemate, Targets, Win};
use super::reach::Reaches;
use super::squares::Squares;
use super::state::{Action, Facing, Kind, Kinds, Phase, Piece, State};
use crate::game::{Board, Game, Point, Random, Side, Turn};
use crate::rule::{Names, Unplayable};

pub struct Pieces {
    pub(super) names: Names,
    pub(super) board: Board,
    pub(super) grid: Grid,
    pub(super) all: Squares,
    pub(super) marks: Vec<Point>,
    /// Those that custom rules can name, if the board has them.
    pub(super) regions: [Option<Zone>; 7],
    /// Which way each side faces.
    pub(super) seats: Vec<Facing>,
    pub(super) kinds: Vec<KindRules>,
    pub(super) royal: Kinds,
    pub(super) options: Options,
    /// The pieces as they start, before the first turn has begun.
    pub(super) setup: State,
    pub(super) reaches: Reaches,
    /// For each point, in a game with enclosing.
    pub(super) axes: Vec<Vec<Axis>>,
    /// The sides that each side may capture, by the sides that are out.
    pub(super) foes: [[u8; 4]; 16],
    /// The sides that start with a king.
    pub(super) crowned: u8,
    /// Whether [`Pieces::soft_obstacle`] can object to anything.
    pub(super) has_soft_obstacles: bool,
    /// Whether some piece can be promoted where it stands.
    pub(super) promotes_later: bool,
}

impl Pieces {
    /// Fills in what follows from the rules.
    pub(super) fn derive(&mut self) {
        let (options, sides) = (&self.options, self.sides());
        self.has_soft_obstacles = options.stalemate == Stalemate::Forbidden
            || matches!(
                options.repetition,
                Repetition::Forbidden | Repetition::NoPerpetualCheck
            )
            || options.no_mate_by != 0
            || self.kinds.iter().any(|kind| kind.drop.0.no_mate);
        let mut promotions = self.kinds.iter().flat_map(|kind| &kind.promotions);
        self.promotes_later = promotions.any(|promotion| promotion.written.later);
        if options.encloses {
            self.axes = self
                .board
                .points()
                .map(|point| self.axes_through(point))
                .collect();
        }
        for side in 0..sides {
            self.crowned |= u8::from(self.has_king(&self.setup, side)) << side;
            for out in 0..16u8 {
                let others = (1..sides).map(|turn| (side + turn) % sides);
                let mut rivals = others
                    .filter(|&other| out >> other & 1 == 0 && self.team(other) != self.team(side));
                let foes = match self.options.targets {
                    Targets::All => rivals.map(|other| 1 << other).sum(),
                    Targets::Next => rivals.next().map_or(0, |other| 1 << other),
                    Targets::Previous => rivals.next_back().map_or(0, |other| 1 << other),
                };
                self.foes[usize::from(out)][usize::from(side)] = foes | out;
            }
        }
    }

    /// Rules that can be played together, but are surely a slip.
    pub fn flaw(&self) -> Option<Unplayable> {
        let options = &self.options;
        let (rule, message) = match options.win {
            Win::Checkmate | Win::KingCaptured if self.crowned == 0 => (
                "win",
                "no side has a king; give one of the [kinds] `royal = true`",
            ),
            Win::Checkmate if !options.lands => (
                "win",
                "there is no check unless pieces `capture` by landing",
            ),
            Win::Goal if options.goals.is_empty() => ("win", "it needs [rules.goal]"),
            _ if matches!(self.start().phase, Phase::Over(..)) => {
                ("start", "the game is over before it begins")
            }
            _ => return None,
        };
        Some(Unplayable::new(rule, message))
    }

    #[inline(always)]
    pub(super) fn kind(&self, piece: Piece) -> &KindRules {
        &self.kinds[piece.kind() as usize]
    }

    #[inline(always)]
    pub(super) fn foes(&self, state: &State, side: Side) -> u8 {
        self.foes[state.out as usize][side as usize]
    }

    pub(super) fn fresh(&self, side: Side, kind: Kind) -> Piece {
        Piece::new(side, self.seats[usize::from(side)], kind)
    }

    pub(super) fn has_king(&self, state: &State, side: Side) -> bool {
        let mut royal = super::state::each_kind(self.royal);
        !(state.kings & state.of(side)).is_empty()
            || royal.any(|kind| state.hands[usize::from(side)][usize::from(kind)] > 0)
    }
}

impl Game for Pieces {
    type State = State;
    type Action = Action;

    fn sides(&self) -> Side {
        self.seats.len() as Side
    }

    fn team(&self, side: Side) -> Side {
        match self.options.partners {
            Partners::None => side,
            _ => side % 2,
        }
    }

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.opened()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.phase {
            Phase::Over(outcome, _) => Turn::Over(outcome),
            Phase::Throwing => Turn::Chance(state.mover),
            _ => Turn::Choice(state.mover),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        match (state.phase, &self.options.throws) {
            (Phase::Throwing, Some(throws)) => {
                actions.extend((0..throws.kinds.len() as u8).map(Action::Throw));
            }
            (Phase::Stuck, _)
                if self.options.stalemate == Stalemate::Removes
                    && !self.removable(state).is_empty() =>
            {
                actions.extend(self.removable(state).map(Action::Remove));
            }
            _ => self.list_choices(state, actions),
        }
    }

    fn probability(&self, _state: &State, throw: Action) -> f64 {
        match (throw, &self.options.throws) {
            (Action::Throw(fall), Some(throws)) => throws.dice.probability(fall),
            _ => 1.0,
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        self.play(state, action);
    }

    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        self.drawn_move(state, random)
            .or_else(|| self.random_listed_action(state, random, scratch))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.estimate(state, side)
    }

    fn captures(&self, state: &State) -> u32 {
        state.captured.iter().copied().map(u32::from).sum()
    }
}
