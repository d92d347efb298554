//! Between moves: whose turn it is, when play stops, who has won, and how the next round is set out.

use itertools::Itertools;

use super::engine::Sowing;
use super::event::{Event, Stop, Watcher};
use super::holes::Holes;
use super::layout::{DISCARDED, MAX_SIDES, SLOTS, Way, reserve, store};
use super::options::{NoMove, Remainder, Reply, Rounds};
use super::progress::Progress;
use super::state::{Action, Halt, Phase, State};
use crate::game::{Outcome, Side};

impl Sowing {
    /// A round about to begin, as yet without counters.
    pub(super) fn empty_round(
        &self,
        held: [Holes; MAX_SIDES],
        open: Holes,
        starter: Side,
    ) -> State {
        let is_clockwise = self.movement.ways[Way::Anticlockwise as usize].is_empty();
        let way = Way::BOTH[usize::from(is_clockwise)];
        State {
            counters: [0; SLOTS],
            claimed: [Holes::NONE; MAX_SIDES],
            unsown: if self.start.each_hole_first {
                self.layout.all
            } else {
                Holes::NONE
            },
            choices: Holes::NONE,
            phase: Phase::Opening,
            mover: starter,
            last_captor: None,
            turns: 0,
            early_captures: [0; MAX_SIDES],
            idle: 0,
            rounds: 0,
            captured: 0,
            relay_laps: 0,
            progress: Progress {
                first_way: way,
                way,
                ..Progress::default()
            },
            held,
            open,
            starter,
        }
    }

    /// Fills the open holes.
    pub(super) fn set_out(&self, mut state: State) -> State {
        for hole in state.open.iter() {
            state.add(hole, self.start.counters[usize::from(hole)]);
        }
        state.choices = self.opening_choices(&state);
        state
    }

    /// Hands the turn on after an action, or ends the round.
    #[inline]
    pub(super) fn settle(
        &self,
        state: &mut State,
        action: Action,
        stop: Stop,
        watcher: &mut impl Watcher,
    ) {
        if self.hand_on(state, action, stop)
            && let Some(halt) = self.halt(state)
        {
            self.count_round(state, halt, self.end.rounds != Rounds::One, watcher);
            self.refill_round(state, watcher);
        }
    }

    /// Leaves the game unfinished after an endless relay, unless the rules play on.
    #[inline]
    pub(super) fn gives_up(&self, state: &mut State) -> bool {
        if !self.end.play_on_after_limit {
            state.phase = Phase::Over(Outcome::Unfinished, Halt::EndlessRelay);
        }
        !self.end.play_on_after_limit
    }

    /// False if the game is over, or the mover has yet to choose further holes.
    #[inline]
    pub(super) fn hand_on(&self, state: &mut State, action: Action, stop: Stop) -> bool {
        if stop == Stop::Limit && self.gives_up(state) {
            return false;
        }
        if stop == Stop::Choosing {
            let left = match state.phase {
                Phase::Taking(left) => left - 1,
                _ => self.capture.extra_holes,
            };
            state.choices = state.occupied(state.theirs(state.mover) - state.claims());
            if left > 0 && !state.choices.is_empty() {
                state.phase = Phase::Taking(left);
                return false;
            }
        }
        state.phase = Phase::Sowing;
        if !matches!(stop, Stop::Again(_)) {
            state.mover = self.layout.after(state.mover);
        }
        state.choices = self.sowable(state, state.mover);
        if state.turns == 0 || !state.unsown.is_empty() {
            self.apply_opening_rules(state, action);
        }
        true
    }

    fn apply_opening_rules(&self, state: &mut State, action: Action) {
        state.turns += 1;
        if state.turns == 1 && state.mover != state.starter && self.start.reply != Reply::None {
            state.choices = self.opening_choices(state);
            state.phase = match (self.start.reply, action) {
                (Reply::Copy, Action::Listed(index)) => Phase::Copying(index),
                _ => Phase::Opening,
            };
        }
        if let Action::Sow(hole, _) = action {
            state.unsown = state.unsown - Holes::only(hole);
        }
        if state.turns >= self.layout.all.len() as u8 {
            state.unsown = Holes::NONE;
        }
        state.choices = (state.choices & state.unsown).or(state.choices);
    }

    #[inline]
    fn halt(&self, state: &State) -> Option<Halt> {
        let are_all = || (self.layout.sides()).all(|side| self.sowable(state, side).is_empty());
        if state.choices.is_empty()
            && let Some(halt) = self.blocked(state, are_all)
        {
            return Some(halt);
        }
        self.limit_reached(state)
    }

    fn is_bare(state: &State, side: Side) -> bool {
        let own = state.holes(side) - state.claims();
        state.occupied(own).is_empty()
    }

    /// Whether play stops for a mover who has no move. `are_all` says whether nobody has one.
    #[inline]
    pub(super) fn blocked(&self, state: &State, are_all: impl Fn() -> bool) -> Option<Halt> {
        let halt = Some(Halt::Blocked(state.mover));
        match self.end.no_move {
            NoMove::Ends | NoMove::AnyEmpty => halt,
            NoMove::PassUnlessEmpty if Self::is_bare(state, state.mover) => halt,
            _ => are_all().then_some(Halt::AllBlocked),
        }
    }

    #[inline]
    pub(super) fn limit_reached(&self, state: &State) -> Option<Halt> {
        if self.end.no_move == NoMove::AnyEmpty
            && let Some(side) = self.layout.sides().find(|&side| Self::is_bare(state, side))
        {
            return Some(Halt::Blocked(side));
        }
        let stored = || state.sum(self.layout.sides().map(store).chain([DISCARDED]).collect());
        if self.end.few_left > 0 && self.total.saturating_sub(stored()) <= self.end.few_left {
            return Some(Halt::FewLeft);
        }
        (state.idle >= self.end.idle_limit).then_some(Halt::Idle)
    }

    /// Decides the round, which is the game unless another is then set out.
    pub(super) fn count_round(
        &self,
        state: &mut State,
        halt: Halt,
        has_rounds: bool,
        watcher: &mut impl Watcher,
    ) {
        watcher.see(Event::Halt(halt, has_rounds), state);
        let saved = |side| (1..=state.stored(side)).contains(&self.end.saving_store);
        let outcome = match halt {
            _ if self.end.most_wins => {
                let shares = self.share_out(state);
                watcher.see(Event::Share(shares), state);
                self.leader(state).map_or(Outcome::Draw, Outcome::Win)
            }
            Halt::Blocked(side) if !saved(side) => Outcome::Win(1 - side),
            Halt::Idle => Outcome::Unfinished,
            _ => Outcome::Draw,
        };
        state.phase = Phase::Over(outcome, halt);
    }

    fn leader(&self, state: &State) -> Option<Side> {
        let most = self.layout.sides().map(|side| state.stored(side)).max();
        let sides = self.layout.sides();
        let leaders = sides.filter(|&side| Some(state.stored(side)) == most);
        leaders.exactly_one().ok()
    }

    /// The next round with these holes, and no counters yet.
    fn following_round(&self, state: &State, held: [Holes; MAX_SIDES], open: Holes) -> State {
        let leader = self.leader(state).filter(|_| self.end.loser_begins);
        let starter = self.layout.after(leader.unwrap_or(state.starter));
        State {
            rounds: state.rounds + u8::from(self.end.round_limit > 0),
            captured: state.captured,
            relay_laps: state.relay_laps,
            ..self.empty_round(held, open, starter)
        }
    }

    /// Sets out the next round by the rule `rounds`, if there is one and both sides have a hole for it.
    pub(super) fn refill_round(&self, state: &mut State, watcher: &mut impl Watcher) {
        let (leader, Phase::Over(_, halt)) = (self.leader(state), state.phase) else {
            return;
        };
        let Some(([south, north], spare)) = self.refill(state, leader.unwrap_or(0)) else {
            return;
        };
        if south.is_empty() || north.is_empty() {
            state.phase = Phase::Over(leader.map_or(Outcome::Draw, Outcome::Win), halt);
            return;
        }
        if self.stops_at_round_limit(state) {
            return;
        }
        let held = [south, north, Holes::NONE, Holes::NONE];
        *state = self.set_out(self.following_round(state, held, south | north));
        for (side, count) in (0..).zip(spare) {
            state.add(store(side), count);
        }
        watcher.see(Event::NewRound, state);
    }

    /// Ends a game that would go on to a round too many.
    pub(super) fn stops_at_round_limit(&self, state: &mut State) -> bool {
        let is_last = state.rounds + 1 == self.end.round_limit;
        if is_last {
            let outcome = self.leader(state).map_or(Outcome::Draw, Outcome::Win);
            state.phase = Phase::Over(outcome, Halt::LastRound);
        }
        is_last
    }

    /// Begins a round that custom rules will set out.
    pub(super) fn play_on_as_it_lies(&self, state: &mut State) {
        *state = State {
            counters: state.counters,
            ..self.following_round(state, self.layout.homes(), self.layout.all)
        };
    }

    /// Moves what is left on the board into the stores, and says how much each got.
    fn share_out(&self, state: &mut State) -> [u8; MAX_SIDES] {
        // The rule `rounds` needs every counter, even from holes that custom rules have closed.
        let strays = match self.end.rounds {
            Rounds::One => Holes::NONE,
            _ => self.layout.all - state.owned(),
        };
        std::array::from_fn(|index| {
            let side = index as Side;
            let unclaimed = match (self.end.remainder, state.last_captor) {
                (Remainder::LastCaptor, Some(captor)) if captor == side => state.open,
                (Remainder::LastCaptor, Some(_)) | (Remainder::Uncounted, _) => Holes::NONE,
                _ => state.holes(side),
            } | (strays & self.layout.home(side).collect());
            let own = state.claimed[index] | Holes::only(reserve(side));
            let share = state.lift_all((unclaimed - state.claims()) | own);
            state.add(store(side), share);
            share
        })
    }

    /// Each side's holes and spare counters for another round, if the game has rounds.
    fn refill(&self, state: &State, leader: Side) -> Option<([Holes; 2], [u8; 2])> {
        let (layout, holeful) = (&self.layout, self.start.counters[0]);
        match self.end.rounds {
            Rounds::One => None,
            Rounds::WinHoles => {
                // The lead is twice what was gained. Exactly half a holeful wins nothing.
                let (lead, holeful) = (
                    usize::from(state.stored(0).abs_diff(state.stored(1))),
                    usize::from(holeful),
                );
                let won = layout
                    .home(1 - leader)
                    .take((lead + holeful - 1) / (2 * holeful));
                let leaders: Holes = layout.home(leader).chain(won).collect();
                let held = [0, 1].map(|side| {
                    if side == leader {
                        leaders
                    } else {
                        layout.all - leaders
                    }
                });
                Some((held, [0; 2]))
            }
            Rounds::CloseHoles => {
                let filled = |side| (state.stored(side) / holeful).min(layout.per_side);
                Some((
                    [0, 1].map(|side| layout.home(side).take(filled(side).into()).collect()),
                    [0, 1].map(|side| state.stored(side) - filled(side) * holeful),
                ))
            }
        }
    }
}
