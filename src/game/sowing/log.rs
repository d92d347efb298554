//! The events of an action, kept part by part so that it can be told.

use super::event::{Event, Watcher};
use super::holes::{Hole, Holes};
use super::state::State;
use crate::game::Account;
use crate::game::custom::Run;

/// A lap, the piling of an opening, the end of a round or the start of the next, with the position that it leaves.
pub struct Part {
    pub events: Vec<Event>,
    pub counts: Vec<(Hole, u8)>,
    pub after: State,
}

impl Part {
    pub fn is_lap(&self) -> bool {
        matches!(self.events.first(), Some(Event::Lift(..)))
    }

    pub fn drops(&self) -> impl Iterator<Item = Hole> {
        self.events.iter().filter_map(|event| match event {
            Event::Drop(hole) => Some(*hole),
            _ => None,
        })
    }
}

/// Keeps the events of an action, if it is to be told.
#[derive(Default)]
pub struct Log {
    /// The holes that have been sown since this was last cleared.
    pub sown: Holes,
    is_kept: bool,
    pub parts: Vec<Part>,
    pub notes: Vec<Account>,
}

impl Log {
    pub fn new(is_kept: bool) -> Log {
        Log {
            is_kept,
            ..Log::default()
        }
    }

    /// Takes in what custom rules have just told.
    #[inline]
    pub fn add_notes(&mut self, run: &mut Run, state: &State) {
        if self.is_kept {
            for note in run.take_notes() {
                self.keep(Event::Note(self.notes.len()), state);
                self.notes.push(note);
            }
        }
    }

    fn keep(&mut self, event: Event, state: &State) {
        let begins = matches!(event, Event::Lift(..) | Event::Halt(..) | Event::NewRound);
        let changed = match event {
            Event::Lift(holes, ..) | Event::Capture { holes, .. } => holes,
            Event::Drop(hole) | Event::Pile { from: hole, .. } => Holes::only(hole),
            _ => Holes::NONE,
        };
        let counts = changed.iter().map(|hole| (hole, state.count(hole)));
        match self.parts.last_mut().filter(|_| !begins) {
            Some(part) => {
                part.events.push(event);
                part.counts.extend(counts);
                part.after = *state;
            }
            None => self.parts.push(Part {
                events: vec![event],
                counts: counts.collect(),
                after: *state,
            }),
        }
    }
}

impl Watcher for Log {
    #[inline]
    fn see(&mut self, event: Event, state: &State) {
        if let Event::Drop(hole) = event {
            self.sown = self.sown | Holes::only(hole);
        }
        if self.is_kept {
            self.keep(event, state);
        }
    }
}
