//! An action told lap by lap, and in short, from the events of playing it.

use itertools::Itertools;

use super::engine::Sowing;
use super::event::Event;
use super::holes::Hole;
use super::layout::{HANDFUL, is_store};
use super::log::{Log, Part};
use super::options::Opening;
use super::state::{Action, Phase, State};
use crate::game::{Account, Route, Stage};
use crate::rule::listed;

/// A longer lap is told by its ends.
const MOST_HOLES_NAMED: usize = 12;
/// Of custom rules, in the summary of a relay.
const MOST_NOTES: usize = 6;

pub struct Narration<'a> {
    game: &'a Sowing,
    before: &'a State,
    /// `None` for what follows an answer, or is begun by a custom rule.
    action: Option<Action>,
    parts: Vec<Part>,
    notes: Vec<Account>,
}

impl<'a> Narration<'a> {
    pub fn new(game: &'a Sowing, before: &'a State, action: Action) -> Self {
        let mut log = Log::new(true);
        game.play(&mut { *before }, action, &mut log);
        Narration::of(game, before, Some(action), log)
    }

    pub fn of(game: &'a Sowing, before: &'a State, action: Option<Action>, log: Log) -> Self {
        Narration {
            game,
            before,
            action,
            parts: log.parts,
            notes: log.notes,
        }
    }

    pub fn stages(&self) -> Vec<Stage> {
        let in_sight = |state: &State| state.counters.iter().sum::<u8>() - state.count(HANDFUL);
        let total = self.before.counters.iter().sum::<u8>();
        let stage = |part: &Part| {
            let in_hand = total.saturating_sub(in_sight(&part.after));
            let mut scene = self.game.picture(&part.after, in_hand);
            let lifted = match part.events.first() {
                Some(Event::Lift(holes, ..)) if holes.len() == 1 => holes.iter().next(),
                _ => None,
            };
            let path = lifted
                .into_iter()
                .chain(part.drops())
                .filter_map(|hole| self.game.layout.point(hole));
            // A lap of more than a circuit would be drawn over itself.
            let mut points: Vec<_> = path.dedup().collect();
            points.drain(..points.len().saturating_sub(self.game.layout.circuit.into()));
            scene.routes = Vec::from_iter((points.len() > 1).then_some(Route {
                side: self.before.mover,
                points,
            }));
            let count =
                |&(hole, count): &(Hole, u8)| Some((self.game.layout.point(hole)?, count.into()));
            Stage {
                account: self.told(part),
                counts: part.counts.iter().filter_map(count).collect(),
                scene,
            }
        };
        let stages = self.parts.iter().map(stage);
        stages.filter(|own| !own.account.text.is_empty()).collect()
    }

    pub fn account(&self) -> Account {
        let mut account = self.preface();
        let laps = self.parts.iter().filter(|part| part.is_lap()).count();
        let first_lap = self.parts.iter().position(Part::is_lap);
        for (index, part) in self.parts.iter().enumerate() {
            if laps < 2 || !part.is_lap() {
                account.join(self.told(part));
            } else if first_lap == Some(index) {
                account.join(self.relay_in_short(laps));
            }
        }
        account
    }

    /// Why this action was open, where that is not plain.
    fn preface(&self) -> Account {
        let (game, state) = (self.game, self.before);
        let side = game.names.side(state.mover);
        let Some(action) = self.action else {
            return Account::default();
        };
        match (action, state.phase) {
            (Action::Pass, Phase::Taking(_)) => {
                Account::new(format!("{side} takes no further hole."), &["extra-holes"])
            }
            (Action::Pass, _) if game.sowable(state, state.mover).is_empty() => Account::new(
                format!("{side} has nothing to sow, and passes."),
                &["no-move"],
            ),
            (Action::Pass, _) => Account::new(
                format!("{side} has no move that the rules allow, and passes."),
                &["no-move"],
            ),
            (_, Phase::Copying(_)) => Account::new(
                format!("{side} copies the opening."),
                &["opening-reply", "opening-moves"],
            ),
            (Action::Listed(_), _) => Account::new(
                format!("{side} chooses one of the set openings."),
                &["opening-moves"],
            ),
            (Action::Sow(..), Phase::Opening)
                if !matches!(game.start.opening, Opening::None | Opening::Shift) =>
            {
                Account::new(
                    format!("{side} plays the set opening."),
                    &["opening", "opening-holes", "opening-captures"],
                )
            }
            (Action::Sow(hole, _), _) if !self.parts.iter().any(Part::is_lap) => Account::new(
                format!("{side} chooses to move from {}.", game.name(hole)),
                &["direction"],
            ),
            _ if game.feeding_binds(state) => Account::new(
                format!("{side} must leave the opponent a move."),
                &["feeding"],
            ),
            _ => Account::default(),
        }
    }

    fn relay_in_short(&self, laps: usize) -> Account {
        let (game, mover) = (self.game, self.before.mover);
        let sown = || self.parts.iter().filter(|part| part.is_lap());
        let events = || sown().flat_map(|part| &part.events);
        let Some(&Event::Lift(holes, _, way)) = events().next() else {
            return Account::default();
        };
        let from = match game.list(holes) {
            _ if holes.is_empty() => "the capture".to_owned(),
            from if (holes & game.layout.all).is_empty() => {
                let first = sown().flat_map(Part::drops).next();
                format!("{from} into {}", first.map_or("", |hole| game.name(hole)))
            }
            from => from,
        };
        let is_over = events().any(|event| matches!(event, Event::Stop(_)));
        let end = sown()
            .flat_map(Part::drops)
            .last()
            .map(|hole| game.name(hole))
            .unwrap_or_default();
        let text = format!(
            "{} sows {} from {from}, and the move runs for {laps} laps, {} {end}.",
            game.names.side(mover),
            game.way_words(way),
            if is_over { "ending in" } else { "as far as" }
        );
        let mut account = Account::new(text, &["relay", "direction"]);
        for side in (mover..game.layout.players).chain(0..mover) {
            let (mut total, mut taken) = (0, Account::default());
            for event in events() {
                if let Event::Capture { count, captor, .. } = *event
                    && captor == side
                {
                    total += u32::from(count);
                    taken.join(game.sentence(*event, mover, self.before));
                }
            }
            if total > 0 {
                taken.text = format!(
                    "{} captures {}.",
                    game.names.side(side),
                    game.names.count(side, total)
                );
                account.join(taken);
            }
        }
        account.join(self.notes_in_short(events()));
        for event in events().filter(|event| {
            matches!(
                event,
                Event::Claim(_) | Event::ClaimPair { .. } | Event::Stop(_)
            )
        }) {
            account.join(game.sentence(*event, mover, self.before));
        }
        account
    }

    fn notes_in_short<'b>(&self, events: impl Iterator<Item = &'b Event>) -> Account {
        let notes = events.filter_map(|event| match event {
            Event::Note(index) => self.notes.get(*index),
            _ => None,
        });
        let (mut all, mut told) = (Account::default(), Vec::<&Account>::new());
        for note in notes {
            if !note.text.is_empty() && (!note.captured.is_empty() || !told.contains(&note)) {
                told.push(note);
            }
            all.join(note.clone());
        }
        let is_long = told.len() > MOST_NOTES;
        told.retain(|note| !is_long || !note.captured.is_empty());
        let texts = told.iter().take(MOST_NOTES).map(|note| note.text.as_str());
        let more = is_long.then_some("The laps tell the rest.");
        all.text = texts.chain(more).join(" ");
        all
    }

    fn told(&self, part: &Part) -> Account {
        let (game, mover) = (self.game, self.before.mover);
        let mut account = self
            .sowing(part)
            .or_else(|| self.piling(part))
            .unwrap_or_default();
        // A long lap can skip one hole several times.
        for (index, event) in part.events.iter().enumerate() {
            if let Event::Note(note) = event {
                account.join(self.notes[*note].clone());
            } else if !matches!(event, Event::Skip(..)) || !part.events[..index].contains(event) {
                account.join(game.sentence(*event, mover, &part.after));
            }
        }
        account
    }

    fn sowing(&self, part: &Part) -> Option<Account> {
        let &Event::Lift(holes, hand, way) = part.events.first()? else {
            return None;
        };
        let (game, mover) = (self.game, self.before.mover);
        let drops: Vec<&str> = part.drops().map(|hole| game.name(hole)).collect();
        let path = match drops.as_slice() {
            [first, .., last] if drops.len() > MOST_HOLES_NAMED => {
                format!("from {first} round to {last}")
            }
            _ => format!("into {}", listed(&drops, "and")),
        };
        let (side, counters) = (game.names.side(mover), game.names.count(mover, hand.into()));
        let way = game.way_words(way);
        let mut account = match self.action {
            Some(Action::Listed(_)) => {
                return Some(Account::new(
                    format!(
                        "{side} lifts {counters} from {} and deals {path}.",
                        game.list(holes)
                    ),
                    &["opening-moves"],
                ));
            }
            _ if drops.is_empty() => {
                Account::new(format!("{side} takes up {counters}."), &["direction"])
            }
            _ if holes.has(HANDFUL) => {
                Account::new(format!("{side} goes on sowing {path}."), &["direction"])
            }
            _ if holes.is_empty() => Account::new(
                format!("{side} sows the captured {counters} {way} {path}."),
                &["captured-counters"],
            ),
            _ => Account::new(
                format!(
                    "{side} lifts {counters} from {} and sows {way} {path}.",
                    game.list(holes)
                ),
                &["direction", "circuit"],
            ),
        };
        if game.movement.leave_one && !holes.is_empty() {
            account.rules.push("leave-one");
        }
        if part.drops().any(is_store) {
            account.rules.push("sow-store");
        }
        Some(account)
    }

    fn piling(&self, part: &Part) -> Option<Account> {
        let piles = part.events.iter().filter_map(|event| match *event {
            Event::Pile { from, onto, count } => Some(format!(
                "{count} from {} onto {}",
                self.game.name(from),
                self.game.name(onto)
            )),
            _ => None,
        });
        let (side, piles) = (
            self.game.names.side(self.before.mover),
            listed(piles, "and"),
        );
        (!piles.is_empty()).then(|| Account::new(format!("{side} moves {piles}."), &["opening"]))
    }
}
