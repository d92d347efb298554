//! What sowing's own effects do.

use super::engine::Sowing;
use super::event::Stop;
use super::holes::{Hole, Holes};
use super::layout::{DISCARDED, HANDFUL, MAX_SIDES};
use super::parts::{Part, way_numbered};
use super::progress::{Due, Progress};
use super::state::{Phase, State};
use crate::game::Side;
use crate::game::custom::{Arguments, Run};

impl Sowing {
    pub(super) fn carry_out(
        &self,
        state: &mut State,
        part: Part,
        given: &Arguments,
        run: &mut Run,
    ) {
        let here = given.at.here.unwrap_or_default();
        match part {
            Part::Sow | Part::SowAt | Part::SowSome | Part::Resow => {
                self.start_lap(state, part, given, run);
            }
            Part::Give | Part::Close | Part::Reopen | Part::Claim | Part::Release => {
                self.change_holes(state, part, given, run);
            }
            Part::Go => {
                let way = way_numbered(given.numbers[0]);
                if std::mem::replace(&mut state.progress.way, way) != way {
                    run.tell(|| format!("Sowing now goes {}.", self.way_words(way)));
                }
            }
            Part::Stop => {
                state.shift(HANDFUL, here, u8::MAX);
                state.progress.due = Due::Stop(Stop::Ruled);
                run.tell(String::new);
            }
            Part::Spare => {
                state.progress.is_spared = true;
                run.tell(String::new);
            }
            // If every hole refuses a counter, the first one that comes round again takes it.
            Part::Skip if state.progress.skips > self.layout.circuit => {}
            Part::Skip => {
                state.progress.skips += 1;
                state.progress.due = Due::Onward(here);
                run.tell(|| format!("The lap skips {}.", self.name(here)));
            }
            Part::DropSome => {
                state.progress.due = Due::Drop(here, given.numbers[0].clamp(1, 255) as u8);
                run.tell(String::new);
            }
            Part::DropIn => {
                if let Some(hole) = self.first_of(given, 0) {
                    state.progress.due = Due::Drop(hole, 1);
                    let (name, passed) = (self.name(hole), self.name(here));
                    run.tell(|| format!("A counter goes to {name} in place of {passed}."));
                }
            }
            Part::BeginIn => {
                if let Some(hole) = self.first_of(given, 0) {
                    state.progress.due = Due::LapInto(hole);
                    run.tell(String::new);
                }
            }
            Part::Discard => {
                let (most, holes) = (given.numbers[0].clamp(0, 255) as u8, given.places[1]);
                let each = holes.iter().map(|hole| state.shift(hole, DISCARDED, most));
                if let count @ 1.. = each.map(u32::from).sum::<u32>() {
                    run.tell(|| format!("Taken out of the game: {}.", self.names.count(0, count)));
                }
            }
            Part::EndRound => {
                state.progress.is_called = true;
                run.tell(String::new);
            }
            _ if self.stops_at_round_limit(state) => {}
            _ => {
                state.progress.has_another_round = true;
                run.tell(|| "Another round follows.".to_owned());
            }
        }
    }

    /// In the order of the mover's track, and then the stores and reserves.
    fn in_order(&self, side: Side, holes: Holes) -> impl Iterator<Item = Hole> {
        let order = self.layout.order(side).iter().copied();
        let several = (holes & self.layout.all).len() > 1;
        let (ordered, rest) = if several {
            (order.take(usize::MAX), holes - self.layout.all)
        } else {
            (order.take(0), holes)
        };
        let ordered = ordered.filter(move |&hole| holes.has(hole));
        ordered.chain((rest - Holes::only(HANDFUL)).iter())
    }

    fn first_of(&self, given: &Arguments, index: usize) -> Option<Hole> {
        let holes = given.places[index].into();
        self.in_order(given.at.mover, holes).next()
    }

    fn start_lap(&self, state: &mut State, part: Part, given: &Arguments, run: &mut Run) {
        let (side, offset) = (given.at.mover, usize::from(part == Part::SowSome));
        let source = Holes::from(given.places[offset]);
        let last = self.in_order(side, source).last();
        let start = match part {
            Part::Sow => last,
            _ => self.first_of(given, offset + 1),
        };
        let (Some(start), false) = (start, matches!(state.phase, Phase::Over(..))) else {
            return;
        };
        if state.progress.due == Due::Nothing {
            state.progress = Progress {
                waiting: std::mem::replace(&mut state.mover, side),
                action: None,
                origin: last.unwrap_or(start),
                last: start,
                laps: 0,
                may_capture: true,
                ignores_counts: false,
                ..state.progress
            };
        }
        run.tell(String::new);
        let is_lifting = matches!(state.progress.due, Due::Lifting(_));
        if part == Part::Sow && source.len() == 1 && !is_lifting {
            state.progress.due = Due::Lift(start);
            return;
        }
        let most = match part {
            Part::SowSome => given.numbers[0].clamp(0, 255) as u8,
            _ => u8::MAX,
        };
        let (mut lifted, mut count) = (Holes::NONE, 0);
        for hole in self.in_order(side, source) {
            let moved = state.shift(hole, HANDFUL, most - count);
            if moved > 0 {
                (lifted, count) = (lifted | Holes::only(hole), count + moved);
            }
        }
        if part == Part::Resow {
            state.progress.source = Holes::NONE;
            if count > 0 {
                state.count_capture(side, count);
                run.tell_capture(side, count.into(), lifted.0.into());
            }
        } else {
            state.progress.source = lifted;
            let on_board = last.filter(|&hole| self.layout.all.has(hole));
            state.progress.from = on_board.unwrap_or(start);
        }
        state.progress.due = match part {
            Part::Sow => Due::LapAfter(start),
            _ => Due::LapInto(start),
        };
    }

    fn change_holes(&self, state: &mut State, part: Part, given: &Arguments, run: &mut Run) {
        let takes_player = matches!(part, Part::Give | Part::Claim);
        let holes = Holes::from(given.places[usize::from(takes_player)]) & self.layout.all;
        let (player, before) = (given.player(0), (state.held, state.claimed, state.open));
        let only = |side: usize| match player {
            Some(player) if usize::from(player) == side => holes,
            _ => Holes::NONE,
        };
        for side in 0..MAX_SIDES {
            let (held, claimed) = (&mut state.held[side], &mut state.claimed[side]);
            match part {
                Part::Give => *held = (*held - holes) | only(side),
                Part::Close => *held = *held - holes,
                Part::Reopen => {
                    *held = (*held - holes) | (holes & self.layout.home(side as Side).collect());
                }
                Part::Claim if player.is_none() => {}
                Part::Claim => *claimed = (*claimed - holes) | only(side),
                _ => *claimed = *claimed - holes,
            }
        }
        match part {
            Part::Close => state.open = state.open - holes,
            Part::Give | Part::Reopen => state.open = state.open | holes,
            _ => {}
        }
        let differing = |one: Holes, other: Holes| Holes(one.0 ^ other.0);
        let changed = (0..MAX_SIDES).fold(differing(before.2, state.open), |changed, side| {
            changed
                | differing(before.0[side], state.held[side])
                | differing(before.1[side], state.claimed[side])
        });
        if changed.is_empty() {
            return;
        }
        if part == Part::Claim {
            state.idle = 0;
        }
        run.tell(|| {
            let (list, side) = (self.list(changed), player.map(|own| self.names.side(own)));
            match (part, side) {
                (Part::Give, Some(side)) => format!("{side} takes over {list}."),
                (Part::Give, None) => format!("Nobody now owns {list}."),
                (Part::Claim, Some(side)) => format!("{side} claims {list}."),
                (Part::Close, _) => format!("Closed: {list}."),
                (Part::Reopen, _) => format!("Open as at the start: {list}."),
                _ => format!("The claim on {list} is given up."),
            }
        });
    }
}
