//! Playing a hunt.

use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::{Board, Game, Names, Outcome, Point, Random, Side, Turn};

/// A point of no board. It is never vacant and never holds prey, so ways that lead there need no test.
pub const NOWHERE: Point = 127;

/// Guesses at a random move before all the moves are listed instead.
const GUESSES: usize = 24;

#[derive(Debug)]
pub struct Hunt {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) start: State,
    pub(super) stack_points: PointSet,
    /// Where prey may step onto other prey.
    pub(super) joinable: PointSet,
    /// Where hunters may not stand.
    pub(super) closed: PointSet,
    /// By side and point.
    pub(super) steps: Box<[[PointSet; PointSet::CAPACITY]; 2]>,
    /// By side, `stride` for each point.
    pub(super) ways: [Vec<Way>; 2],
    pub(super) stride: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub prey: u8,
    /// The captures that win.
    pub target: u8,
    pub whole_stack: bool,
    pub forced_capture: bool,
    pub chained: bool,
    pub hop_back: bool,
    pub stop_chain: bool,
    /// By side.
    pub blocked_loses: [bool; 2],
    /// Set when the second block is owed on the next turn.
    pub failed_block: Option<FailedBlock>,
    pub block_lapses: bool,
    pub action_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum FailedBlock {
    PreyLose,
    Draw,
    NoWin,
}

/// One direction from a point. What is not allowed that way is [`NOWHERE`].
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub step: Point,
    pub over: Point,
    pub landing: Point,
}

impl Way {
    pub const NONE: Way = Way {
        step: NOWHERE,
        over: NOWHERE,
        landing: NOWHERE,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) heights: [u8; PointSet::CAPACITY],
    /// By side.
    pub(super) pieces: [PointSet; 2],
    /// Points that the present chain may not cross again.
    pub(super) crossed: PointSet,
    /// Hunters that the prey's last move left blocked, while the second block is owed.
    pub(super) blocked: PointSet,
    /// The second block came too late, so blocking does not win for now.
    pub(super) overdue: bool,
    /// The hunter in the middle of a chain.
    pub(super) hopper: Option<Point>,
    pub(super) mover: Side,
    pub(super) captured: u8,
    pub(super) end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Captured,
    Blocked(Side),
    BlockFailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step { from: Point, to: Point },
    Hop { from: Point, over: Point, to: Point },
    Stop,
    Pass,
}

#[inline]
fn index(point: Point) -> usize {
    usize::from(point) % PointSet::CAPACITY
}

#[inline]
fn seat(side: Side) -> usize {
    usize::from(side & 1)
}

impl State {
    pub(super) fn empty(mover: Side) -> State {
        State {
            heights: [0; PointSet::CAPACITY],
            pieces: [PointSet::EMPTY; 2],
            crossed: PointSet::EMPTY,
            blocked: PointSet::EMPTY,
            overdue: false,
            hopper: None,
            mover,
            captured: 0,
            end: None,
        }
    }

    #[inline]
    pub(super) fn of(&self, side: Side) -> PointSet {
        self.pieces[seat(side)]
    }

    #[inline]
    pub(super) fn height(&self, point: Point) -> u8 {
        self.heights[index(point)]
    }

    #[inline]
    pub(super) fn put(&mut self, side: Side, point: Point, count: u8) {
        self.heights[index(point)] += count;
        self.pieces[seat(side)].insert(point);
    }

    #[inline]
    fn lift(&mut self, side: Side, point: Point, count: u8) {
        self.heights[index(point)] -= count;
        // Without a branch, which random play could not predict.
        self.pieces[seat(side)].remove(if self.height(point) == 0 {
            point
        } else {
            NOWHERE
        });
    }

    #[inline]
    fn vacant(&self) -> PointSet {
        !(self.of(HUNTERS) | self.of(PREY) | PointSet::only(NOWHERE))
    }

    #[inline]
    fn can_hop(&self, way: Way) -> bool {
        (self.of(PREY) & !self.crossed).contains(way.over) & (self.height(way.landing) == 0)
    }
}

impl Hunt {
    #[inline]
    pub(super) fn ways(&self, side: Side, from: Point) -> &[Way] {
        &self.ways[seat(side)][index(from) * self.stride..][..self.stride]
    }

    /// Where a step of this side may end.
    #[inline]
    fn open(&self, state: &State, side: Side) -> PointSet {
        if side == PREY {
            state.vacant() | (self.joinable & state.of(PREY))
        } else {
            state.vacant()
        }
    }

    #[inline]
    pub(super) fn steps(&self, state: &State, side: Side, from: Point) -> PointSet {
        self.steps[seat(side)][index(from)] & self.open(state, side)
    }

    #[inline]
    pub(super) fn can_hop_from(&self, state: &State, from: Point) -> bool {
        self.ways(HUNTERS, from)
            .iter()
            .fold(false, |any, &way| any | state.can_hop(way))
    }

    #[inline]
    fn is_blocked(&self, state: &State, side: Side, point: Point) -> bool {
        self.steps(state, side, point).is_empty()
            && (side == PREY || !self.can_hop_from(state, point))
    }

    #[inline]
    pub(super) fn can_move(&self, state: &State, side: Side) -> bool {
        state
            .of(side)
            .any(|point| !self.is_blocked(state, side, point))
    }

    #[inline]
    fn blocked_hunters(&self, state: &State) -> PointSet {
        state
            .of(HUNTERS)
            .filter(|&point| self.is_blocked(state, HUNTERS, point))
            .collect()
    }

    /// Plays a hop, and says whether the same hunter goes on.
    #[inline]
    fn hop(&self, state: &mut State, from: Point, over: Point, to: Point) -> bool {
        let taken = if self.options.whole_stack {
            state.height(over)
        } else {
            1
        };
        state.lift(HUNTERS, from, 1);
        state.put(HUNTERS, to, 1);
        state.lift(PREY, over, taken);
        state.captured += taken;
        if state.captured >= self.options.target {
            state.end = Some(End::Captured);
            return false;
        }
        if !self.options.hop_back {
            state.crossed.insert(over);
        }
        self.options.chained && self.can_hop_from(state, to)
    }

    #[inline]
    fn end_hunters_turn(&self, state: &mut State) {
        (state.hopper, state.crossed, state.mover) = (None, PointSet::EMPTY, PREY);
        if !state.blocked.is_empty() && (self.options.block_lapses || state.overdue) {
            state.blocked = state.blocked & self.blocked_hunters(state);
            state.overdue &= !state.blocked.is_empty();
        }
        if self.options.blocked_loses[seat(PREY)]
            && state.end.is_none()
            && !self.can_move(state, PREY)
        {
            state.end = Some(End::Blocked(PREY));
        }
    }

    #[inline]
    fn end_preys_turn(&self, state: &mut State) {
        state.mover = HUNTERS;
        let blocked = self.blocked_hunters(state);
        if !(blocked | state.blocked).is_empty() {
            self.judge_block(state, blocked);
        }
    }

    #[cold]
    fn judge_block(&self, state: &mut State, blocked: PointSet) {
        let still_blocked = !(blocked & state.blocked).is_empty();
        let owed = still_blocked || (!self.options.block_lapses && !state.blocked.is_empty());
        state.overdue &= still_blocked;
        if blocked == state.of(HUNTERS) && !state.overdue {
            if self.options.blocked_loses[seat(HUNTERS)] {
                state.end = Some(End::Blocked(HUNTERS));
            }
        } else if let Some(cost) = self.options.failed_block {
            state.blocked = blocked;
            match cost {
                FailedBlock::NoWin => state.overdue = still_blocked,
                FailedBlock::PreyLose | FailedBlock::Draw => {
                    state.end = owed.then_some(End::BlockFailed)
                }
            }
        }
    }

    /// Guesses a piece and a direction until they make a move. A direction gives at most one move,
    /// so all moves are equally likely.
    #[inline]
    fn guess(&self, state: &State, side: Side, random: &mut Random) -> Option<Action> {
        let mut points = [NOWHERE; PointSet::CAPACITY];
        let mut count = 0;
        for point in state.of(side) {
            points[count % PointSet::CAPACITY] = point;
            count += 1;
        }
        let open = self.open(state, side);
        for _ in 0..GUESSES {
            let bits = random.bits();
            let from = points[(((bits >> 32) * count as u64) >> 32) as usize % PointSet::CAPACITY];
            let way =
                self.ways(side, from)[(((bits & 0xffff_ffff) * self.stride as u64) >> 32) as usize];
            if open.contains(way.step) {
                return Some(Action::Step { from, to: way.step });
            }
            if side == HUNTERS && state.can_hop(way) {
                return Some(Action::Hop {
                    from,
                    over: way.over,
                    to: way.landing,
                });
            }
        }
        None
    }
}

impl Game for Hunt {
    type State = State;
    type Action = Action;

    fn sides(&self) -> Side {
        2
    }

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.end {
            None => Turn::Choice(state.mover),
            Some(End::Blocked(HUNTERS)) => Turn::Over(Outcome::Win(PREY)),
            Some(End::BlockFailed) if self.options.failed_block == Some(FailedBlock::Draw) => {
                Turn::Over(Outcome::Draw)
            }
            Some(_) => Turn::Over(Outcome::Win(HUNTERS)),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        let before = actions.len();
        if state.mover == HUNTERS {
            for from in state.hopper.map_or(state.of(HUNTERS), PointSet::only) {
                for way in self
                    .ways(HUNTERS, from)
                    .iter()
                    .filter(|&&way| state.can_hop(way))
                {
                    actions.push(Action::Hop {
                        from,
                        over: way.over,
                        to: way.landing,
                    });
                }
            }
        }
        if state.hopper.is_some() {
            actions.extend(self.options.stop_chain.then_some(Action::Stop));
        } else if !self.options.forced_capture || actions.len() == before {
            for from in state.of(state.mover) {
                for to in self.steps(state, state.mover, from) {
                    actions.push(Action::Step { from, to });
                }
            }
        }
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        match action {
            Action::Step { from, to } => {
                state.lift(state.mover, from, 1);
                state.put(state.mover, to, 1);
            }
            Action::Hop { from, over, to } => {
                if self.hop(state, from, over, to) {
                    state.hopper = Some(to);
                    return;
                }
            }
            Action::Stop | Action::Pass => {}
        }
        if state.mover == HUNTERS {
            self.end_hunters_turn(state)
        } else {
            self.end_preys_turn(state)
        }
    }

    #[inline]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        let guessed = if state.mover == PREY {
            self.guess(state, PREY, random)
        } else if state.hopper.is_none() && !self.options.forced_capture {
            self.guess(state, HUNTERS, random)
        } else {
            None
        };
        guessed.or_else(|| self.random_listed_action(state, random, scratch))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let hunters = state.of(HUNTERS);
        let room: u32 = hunters
            .map(|point| self.steps(state, HUNTERS, point).len())
            .sum();
        let room = room as f32 / (hunters.len() as usize * self.stride) as f32;
        let for_hunters =
            0.9 * f32::from(state.captured) / f32::from(self.options.target) + 0.2 * (room - 0.6);
        if side == HUNTERS {
            for_hunters
        } else {
            -for_hunters
        }
    }

    fn captures(&self, state: &State) -> u32 {
        u32::from(state.captured)
    }
}
