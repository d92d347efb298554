//! Playing a hunt.

use super::ending::Endings;
use super::state::{End, State};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::hopping::{Action, Ways, index};
use crate::game::{Board, Game, Point, Random, Side, Turn, seat};
use crate::rule::Names;

pub struct Hunt {
    pub(super) board: Board,
    pub(super) names: Names,
    pub(super) options: Options,
    pub(super) endings: Endings,
    pub(super) start: State,
    pub(super) stack_points: PointSet,
    /// Where prey may step onto other prey.
    pub(super) joinable: PointSet,
    /// Where each side may stand.
    pub(super) ground: [PointSet; 2],
    /// By side.
    pub(super) ways: [Ways; 2],
    /// For each point, the steps from it that capture if both flanks hold prey. Empty unless hunters capture so.
    pub(super) wedges: Vec<Vec<Wedge>>,
    /// By side and point: how much a piece there is thought to help its side.
    pub(super) lures: [[f32; PointSet::CAPACITY]; 2],
}

pub struct Options {
    pub prey: u8,
    pub placing: Placing,
    pub whole_stack: bool,
    pub forced_capture: bool,
    pub chained: bool,
    pub hop_back: bool,
    pub stop_chain: bool,
    pub action_limit: u32,
}

choices! {
    Placing: OwnFirst | AllFirst | AnyTime;
}

#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    pub to: Point,
    pub flanks: [Point; 2],
}

impl Wedge {
    #[inline]
    pub fn captures(self, state: &State) -> bool {
        let (prey, [one, other]) = (state.of(PREY), self.flanks);
        state.vacant().contains(self.to) & prey.contains(one) & prey.contains(other)
    }
}

impl Hunt {
    /// Where a step of this side may end.
    #[inline]
    pub(super) fn open(&self, state: &State, side: Side) -> PointSet {
        if side == PREY {
            state.vacant() | (self.joinable & state.of(PREY))
        } else {
            state.vacant()
        }
    }

    #[inline]
    pub(super) fn steps(&self, state: &State, side: Side, from: Point) -> PointSet {
        self.ways[seat(side)].steps(from) & self.open(state, side)
    }

    #[inline]
    pub(super) fn can_hop_from(&self, state: &State, from: Point) -> bool {
        self.ways[seat(HUNTERS)].can_hop(from, state.exposed(), state.vacant())
    }

    #[inline]
    pub(super) fn is_blocked(&self, state: &State, side: Side, point: Point) -> bool {
        self.steps(state, side, point).is_empty()
            && (side == PREY || !self.can_hop_from(state, point))
    }

    /// Whether pieces in hand keep this side's other pieces from moving.
    #[inline]
    pub(super) fn is_waiting(&self, state: &State, side: Side) -> bool {
        match self.options.placing {
            Placing::OwnFirst => state.hand(side) > 0,
            Placing::AllFirst => state.hands != [0; 2],
            Placing::AnyTime => false,
        }
    }

    #[inline]
    pub(super) fn places(&self, state: &State, side: Side) -> PointSet {
        if state.hand(side) == 0 {
            PointSet::EMPTY
        } else {
            self.open(state, side) & self.ground[seat(side)]
        }
    }

    pub(super) fn can_act(&self, state: &State, side: Side) -> bool {
        !self.places(state, side).is_empty()
            || !self.is_waiting(state, side)
                && state
                    .of(side)
                    .any(|point| !self.is_blocked(state, side, point))
    }

    /// The steps from a point that lead between two others.
    #[inline]
    pub(super) fn wedges(&self, from: Point) -> &[Wedge] {
        self.wedges.get(index(from)).map_or(&[], |own| own)
    }

    /// The two points that [`Action::Wedge`] captures.
    pub(super) fn flanks(
        &self,
        state: &State,
        [from, flank, to]: [Point; 3],
    ) -> Option<[Point; 2]> {
        let is_it =
            |wedge: &&Wedge| (wedge.flanks[0], wedge.to) == (flank, to) && wedge.captures(state);
        Some(self.wedges(from).iter().find(is_it)?.flanks)
    }

    #[inline]
    fn list_hunters_moves(&self, state: &State, actions: &mut Vec<Action>) {
        let (ways, before) = (&self.ways[seat(HUNTERS)], actions.len());
        let (over, onto) = (state.exposed(), state.vacant());
        if let Some(hopper) = state.hopper {
            ways.each_hop(hopper, over, onto, |hop| actions.push(hop));
            if self.options.stop_chain {
                actions.push(Action::Stop);
            }
            return;
        }
        let mut captures = false;
        for from in state.of(HUNTERS) {
            let (first, mut quiet) = (actions.len(), onto);
            ways.each_hop(from, over, onto, |hop| actions.push(hop));
            for wedge in self.wedges(from) {
                if wedge.captures(state) {
                    let (flank, to) = (wedge.flanks[0], wedge.to);
                    actions.push(Action::Wedge { from, flank, to });
                    quiet.remove(to);
                }
            }
            captures |= actions.len() > first;
            ways.list_steps(PointSet::only(from), quiet, actions);
        }
        if captures && self.options.forced_capture {
            let mut listed = 0..;
            actions.retain(|action| {
                listed.next() < Some(before) || !matches!(action, Action::Step { .. })
            });
        }
    }

    #[inline]
    fn capture(&self, state: &mut State, point: Point) {
        let taken = if self.options.whole_stack {
            state.height(point)
        } else {
            1
        };
        state.lift(PREY, point, taken);
        state.captured += taken;
        if state.captured >= self.endings.target {
            state.end = Some(End::Captured);
        }
    }

    /// Plays a hop, and says whether the same hunter goes on.
    #[inline]
    fn hop(&self, state: &mut State, from: Point, over: Point, to: Point) -> bool {
        state.shift(HUNTERS, from, to);
        self.capture(state, over);
        if !self.options.hop_back {
            state.crossed.insert(over);
        }
        self.options.chained && state.end.is_none() && self.can_hop_from(state, to)
    }

    #[inline(never)]
    fn wedge(&self, state: &mut State, [from, flank, to]: [Point; 3]) {
        for point in self.flanks(state, [from, flank, to]).into_iter().flatten() {
            self.capture(state, point);
        }
        state.shift(HUNTERS, from, to);
    }
}

impl Game for Hunt {
    type State = State;
    type Action = Action;

    fn action_limit(&self) -> u32 {
        self.options.action_limit
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        state.end.map_or(Turn::Choice(state.mover), |end| {
            Turn::Over(self.endings.outcome(end))
        })
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        let before = actions.len();
        match state.mover {
            side if self.is_waiting(state, side) => {}
            HUNTERS => self.list_hunters_moves(state, actions),
            _ => self.ways[seat(PREY)].list_steps(state.of(PREY), self.open(state, PREY), actions),
        }
        let captures = matches!(
            actions.get(before),
            Some(Action::Hop { .. } | Action::Wedge { .. })
        );
        if state.hopper.is_none() && !(captures && self.options.forced_capture) {
            for point in self.places(state, state.mover) {
                actions.push(Action::Place(point));
            }
        }
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, action: Action) {
        match action {
            Action::Step { from, to } => state.shift(state.mover, from, to),
            Action::Hop { from, over, to } => {
                if self.hop(state, from, over, to) {
                    state.hopper = Some(to);
                    return;
                }
            }
            Action::Wedge { from, flank, to } => self.wedge(state, [from, flank, to]),
            Action::Place(point) => {
                state.hands[seat(state.mover)] -= 1;
                state.put(state.mover, point, 1);
            }
            Action::Huff(_) | Action::Stop | Action::Pass => {}
        }
        if state.mover == HUNTERS {
            self.end_hunters_turn(state);
        } else {
            self.end_preys_turn(state);
        }
    }

    #[inline(always)]
    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        self.guess(state, random)
            .or_else(|| self.random_listed_action(state, random, scratch))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        if side == HUNTERS {
            self.hunters_prospects(state)
        } else {
            -self.hunters_prospects(state)
        }
    }

    fn captures(&self, state: &State) -> u32 {
        u32::from(state.captured)
    }
}
