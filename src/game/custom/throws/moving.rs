//! A throw or a move from event to event.

use arrayvec::ArrayVec;

use super::steered::{Action, State, Steered};
use super::{DiceEngine, HAND, HOME, OUT, Part, Way};
use crate::game::custom::memory::Agenda;
use crate::game::custom::run::FUEL;
use crate::game::custom::{At, Offers, Run};
use crate::game::{Account, Side};

/// Throws count towards no limit, so steps that never let anybody choose are stopped here.
const MAX_IDLE: u8 = 200;

/// What is to be done next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Ready,
    Listing,
    /// The throw that settled who begins waits for that player's turn.
    Contested,
    Thrown,
    Landed,
    Arriving,
    /// The dice stay with the mover until the steps at `move` and `capture` have run.
    Moved,
    GoingOn,
}

impl Stage {
    /// When the wrapper comes to look at the mover's actions.
    pub fn woken(self) -> Stage {
        match self {
            Stage::Ready => Stage::Listing,
            Stage::Contested => Stage::Thrown,
            Stage::Moved => Stage::GoingOn,
            stage => stage,
        }
    }
}

/// Adds to the action's account, if one is kept.
fn told(run: &mut Run, work: impl FnOnce(Option<&mut Account>)) {
    if run.is_told() {
        let mut account = Account::default();
        work(Some(&mut account));
        account.text = account.text.trim().to_owned();
        run.record(account, &Vec::new);
    } else {
        work(None);
    }
}

impl<G: DiceEngine> Steered<G> {
    pub(super) fn begin(
        &self,
        state: &mut State<G::State>,
        action: Action<G::Action>,
        run: &mut Run,
    ) {
        let Some(mover) = self.mover(state) else {
            return;
        };
        run.narrate(self, state, action);
        state.ways.clear();
        state.is_blocked = false;
        match (self.way(action), action) {
            (None, Action::Own(throw)) if !self.is_choosing(state) => {
                return self.throw(state, throw, run);
            }
            (Some(way), Action::Own(action)) => {
                self.0.pay(&mut state.own, action);
                self.set_out(state, mover, way, run);
            }
            (Some(way), Action::Way(_)) => {
                G::purse_mut(&mut state.own).spend(way.number);
                if way.rest > 0 {
                    G::purse_mut(&mut state.own).add(way.rest);
                }
                self.set_out(state, mover, way, run);
            }
            (None, _) => self.go_on(state, true, run),
        }
        state.idle = 0;
    }

    fn throw(&self, state: &mut State<G::State>, throw: G::Action, run: &mut Run) {
        self.0.apply(&mut state.own, throw);
        state.idle = state.idle.saturating_add(1);
        if state.idle > MAX_IDLE {
            run.spend(FUEL);
        }
        if !self.0.is_contest(throw) {
            state.stage = Stage::Thrown;
            return;
        }
        // It was nobody's turn, so the first begins only now.
        run.memory
            .players
            .iter_mut()
            .for_each(|player| player.turns = 0);
        (run.memory.turn, run.memory.agenda) = (0, Agenda::TurnStart);
        if self.is_choosing(state) {
            state.stage = Stage::Contested;
        }
    }

    fn set_out(&self, state: &mut State<G::State>, mover: Side, way: Way, run: &mut Run) {
        let mut starts: ArrayVec<_, 64> = self.beside(&state.own, mover, way.from).collect();
        starts.sort_unstable_by_key(|&(from, _)| from != way.from);
        let each = starts
            .into_iter()
            .flat_map(|(from, count)| std::iter::repeat_n(from, count.into()));
        for from in each.take(way.pieces.into()) {
            self.0.shift(&mut state.own, mover, from, way.to);
        }
        (state.moving, state.spares, state.stage) = (way, false, Stage::Landed);
        if run.listens(Part::PassOver) {
            for to in self.passed(&{ state.own }, mover, way) {
                let at = self.at(&state.own, mover, Way { to, ..way });
                G::fire(self, state, run, Part::PassOver, at);
                if state.moving != way || run.is_interrupted() {
                    break;
                }
            }
        }
        if ![HAND, OUT, HOME].contains(&state.moving.to) && !run.is_interrupted() {
            let at = self.at(&state.own, mover, state.moving);
            G::fire(self, state, run, Part::Land, at);
        }
    }

    fn go_on(&self, state: &mut State<G::State>, passes: bool, run: &mut Run) {
        told(run, |account| {
            self.0.go_on(&mut state.own, passes, state.again, account);
        });
        if !self.is_choosing(state) {
            state.again = None;
        }
    }

    /// False when nothing more follows until somebody acts.
    pub(super) fn go_further(&self, state: &mut State<G::State>, run: &mut Run) -> bool {
        let (Some(mover), stage) = (self.mover(state), state.stage) else {
            return false;
        };
        match stage {
            Stage::Ready | Stage::Contested | Stage::Moved => return false,
            Stage::Thrown => {
                let before = if state.throws.0 == mover {
                    state.throws.1
                } else {
                    0
                };
                (state.stage, state.throws) = (Stage::Ready, (mover, before.saturating_add(1)));
                let amount = self.0.last_fall(&state.own).1.into();
                G::fire(
                    self,
                    state,
                    run,
                    Part::Throw,
                    At {
                        amount,
                        ..At::of(mover)
                    },
                );
            }
            Stage::Landed => {
                state.stage = Stage::Arriving;
                if state.moving.to == HOME {
                    let at = self.at(&state.own, mover, state.moving);
                    G::fire(self, state, run, Part::Home, at);
                }
            }
            Stage::Arriving => {
                state.stage = Stage::Moved;
                run.moved(self.at(&state.own, mover, state.moving));
                told(run, |mut account| {
                    self.0.arrive(
                        &mut state.own,
                        state.moving,
                        state.spares,
                        account.as_deref_mut(),
                    );
                    self.0.judge_position(&mut state.own, account);
                });
            }
            Stage::GoingOn => {
                (state.stage, state.moving) = (Stage::Ready, Way::default());
                told(run, |account| {
                    self.0.judge_position(&mut state.own, account);
                });
                if self.is_choosing(state) {
                    self.go_on(state, false, run);
                }
            }
            Stage::Listing => {
                state.stage = Stage::Ready;
                state.ways.clear();
                told(run, |account| {
                    self.0.judge_position(&mut state.own, account);
                });
                if self.is_choosing(state) && run.listens(Part::Reach) {
                    self.find_ways(state, mover, run);
                }
                return self.mover(state) != Some(mover);
            }
        }
        true
    }
}
