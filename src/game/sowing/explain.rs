//! A sowing game in words and as a scene.

use super::engine::Sowing;
use super::holes::Hole;
use super::layout::{HANDFUL, Way, reserve};
use super::narration::Narration;
use super::options::{Opening, Rounds};
use super::state::{Action, Halt, Phase, State};
use crate::game::{
    Account, Board, Explain, Fact, Gesture, Mark, Outcome, Scene, Spot, Stack, Stage, StoreSide,
    Tray,
};
use crate::rule::listed;

impl Sowing {
    fn spot(&self, hole: Hole) -> Spot {
        self.layout.point(hole).map_or(Spot::Store(0), Spot::Point)
    }

    /// Also for a position in the middle of a move, when counters may be in hand.
    pub(super) fn picture(&self, state: &State, in_hand: u8) -> Scene {
        let mut scene = Scene {
            stores: self
                .layout
                .has_stores
                .then_some(match self.layout.stores_left {
                    true => StoreSide::Left,
                    false => StoreSide::Right,
                }),
            ..Scene::default()
        };
        for hole in self.layout.all.iter() {
            let Some(point) = self.layout.point(hole) else {
                continue;
            };
            let (side, count) = (state.claimant(hole), state.count(hole).into());
            let closed = (!state.open.has(hole)).then_some(Mark::Cross);
            let mark = state.holder(hole).map(Mark::Owned).or(closed);
            scene.marks.extend(mark.map(|mark| (point, mark)));
            scene.marks.extend(side.map(|_| (point, Mark::Ring)));
            scene
                .stacks
                .extend((count > 0).then_some(Stack::new(point, side, count)));
        }
        let tray = |spot, label, count: u8| Tray::new(spot, label, None, count.into());
        for side in self.layout.sides() {
            let (stored, waiting) = (state.stored(side), state.count(reserve(side)));
            if !self.capture.resown || stored > 0 {
                scene
                    .trays
                    .push(tray(Spot::Store(side), "in store", stored));
            }
            if waiting > 0 {
                scene
                    .trays
                    .push(tray(Spot::Hand(side), "in reserve", waiting));
            }
        }
        scene
            .trays
            .extend((in_hand > 0).then(|| tray(Spot::Hand(state.mover), "in hand", in_hand)));
        scene
    }

    /// Whether the duty to leave the opponent a move rules out some sowings, and leaves others.
    pub(super) fn feeding_binds(&self, state: &State) -> bool {
        let some = |feeds| {
            self.sowings(state)
                .any(|action| self.feeds(state, action) == feeds)
        };
        state.phase == Phase::Sowing && self.must_feed(state) && some(true) && some(false)
    }

    fn hole_refusal(&self, state: &State, hole: Hole) -> Option<Account> {
        let (name, side, count) = (
            self.name(hole),
            self.names.side(state.mover),
            state.count(hole),
        );
        let (text, rules): (_, &[_]) = if !state.open.has(hole) {
            (
                format!("The hole {name} is closed for this round."),
                &["rounds"],
            )
        } else if let Some(claimant) = state.claimant(hole) {
            (
                format!(
                    "{} has claimed {name}, and it cannot be lifted.",
                    self.names.side(claimant)
                ),
                &["claim-counts", "opposite-claim"],
            )
        } else if state.holder(hole).is_none() {
            (format!("The hole {name} belongs to nobody."), &["owners"])
        } else if !state.holes(state.mover).has(hole) {
            (
                format!("{side} is to move, and {name} is the opponent's hole."),
                &["board", "rounds"],
            )
        } else if count == 0 {
            (format!("The hole {name} is empty."), &["board"])
        } else if state.choices.has(hole) {
            return None;
        } else if state.choices.is_empty() && self.sowable(state, state.mover).has(hole) {
            (format!("{side} has no move, and must pass."), &["no-move"])
        } else if state.phase == Phase::Opening && !self.start.holes[0].is_empty() {
            (
                format!("The opening must start from {}.", self.choices(state)),
                &["opening-holes"],
            )
        } else if count == 1 && !self.movement.single_counters {
            (
                format!("A single {} cannot be sown.", self.names.piece(state.mover)),
                &["single-counters"],
            )
        } else if self.movement.barred.has(count) {
            (
                format!("A move cannot start from a hole of {count}."),
                &["barred-counts"],
            )
        } else if state.phase == Phase::Opening && self.start.opening == Opening::TwoHoles {
            (
                format!(
                    "The opening lifts two of the player's holes, and {name} has none after it."
                ),
                &["opening"],
            )
        } else {
            (
                format!("{side} must first sow from {}.", self.choices(state)),
                &["each-hole-first"],
            )
        };
        Some(Account::new(text, rules))
    }

    fn choices(&self, state: &State) -> String {
        listed(state.choices.iter().map(|hole| self.name(hole)), "or")
    }

    fn listed_label(&self, state: &State, index: u8) -> String {
        let name = |&hole: &Hole| self.name(self.layout.seen_by(state.mover, hole));
        let opening = &self.start.listed[usize::from(index)];
        format!(
            "{} into {}",
            name(&opening.from),
            listed(opening.into.iter().map(name), "and")
        )
    }
}

impl Explain for Sowing {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        self.picture(state, state.count(HANDFUL))
    }

    fn gesture(&self, state: &State, action: Action) -> Gesture {
        match action {
            Action::Sow(hole, _) | Action::Take(hole) => Gesture::Touch(self.spot(hole)),
            Action::Shift(hole, way) => Gesture::Button(format!(
                "Move {} onto {}",
                self.name(hole),
                self.name(self.neighbour(state, hole, way))
            )),
            Action::Listed(index) => {
                Gesture::Button(format!("Open with {}", self.listed_label(state, index)))
            }
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn notation(&self, _state: &State, action: Action) -> String {
        let suffix = |way| if way == Way::Clockwise { "_cw" } else { "" };
        match action {
            Action::Sow(hole, way) => format!("{}{}", self.name(hole), suffix(way)),
            Action::Shift(hole, way) => format!("shift-{}{}", self.name(hole), suffix(way)),
            Action::Listed(index) => format!("opening-{}", index + 1),
            Action::Take(hole) => format!("take-{}", self.name(hole)),
            Action::Pass => "pass".to_owned(),
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        Narration::new(self, state, action).account()
    }

    fn stages(&self, state: &State, action: Action) -> Vec<Stage> {
        Narration::new(self, state, action).stages()
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        let must_choose = matches!(state.phase, Phase::Taking(_) | Phase::Copying(_))
            || (state.phase == Phase::Opening && !self.start.listed.is_empty());
        if must_choose && let Some(notice) = self.notice(state) {
            return notice;
        }
        let hole = match from {
            Spot::Point(point) => self.layout.hole(point),
            Spot::Hand(_) | Spot::Store(_) => None,
        };
        let Some(hole) = hole else {
            return Account::new("A move starts from one of the player's holes.", &["board"]);
        };
        self.hole_refusal(state, hole).unwrap_or_else(|| {
            if to.is_none() && self.feeding_binds(state) {
                let text = format!(
                    "Sowing {} would leave the opponent no move, and another hole would not.",
                    self.name(hole)
                );
                Account::new(text, &["feeding"])
            } else {
                Account::new(
                    "Choose only the hole to lift: the rules decide where its counters fall.",
                    &["direction"],
                )
            }
        })
    }

    fn notice(&self, state: &State) -> Option<Account> {
        let side = self.names.side(state.mover);
        let (text, rules): (_, &[_]) = match (state.phase, self.start.opening) {
            (Phase::Taking(_), _) => (
                format!("{side} may now take a further occupied hole of the opponent's, or pass."),
                &["extra-holes"],
            ),
            (Phase::Copying(_), _) => (
                format!("{side} must copy the opening."),
                &["opening-reply", "opening-moves"],
            ),
            (Phase::Opening, _) if !self.start.listed.is_empty() => (
                format!("{side} must choose one of the set openings."),
                &["opening-moves"],
            ),
            (Phase::Opening, Opening::Shift) => (
                format!("{side} may sow, or open by moving a whole hole onto the next."),
                &["opening"],
            ),
            (Phase::Opening, opening)
                if opening != Opening::None || !self.start.holes[0].is_empty() =>
            {
                (
                    format!("{side} opens from {}.", self.choices(state)),
                    &["opening-holes", "opening"],
                )
            }
            _ if self.feeding_binds(state) => (
                format!("{side} must leave the opponent a move."),
                &["feeding"],
            ),
            _ => return None,
        };
        Some(Account::new(text, rules))
    }

    fn ending(&self, state: &State) -> Account {
        let Phase::Over(outcome, halt) = state.phase else {
            return Account::default();
        };
        let mut account = self.halt_sentence(halt, self.end.rounds != Rounds::One);
        match (outcome, halt) {
            (Outcome::Unfinished, _) => {}
            (Outcome::Win(side), _)
                if self.end.rounds != Rounds::One && halt != Halt::LastRound =>
            {
                let text = format!(
                    "{} {} is left without a hole for another round.",
                    self.score(state),
                    self.names.side(1 - side)
                );
                account.add(&text, &["rounds", "win", "remainder"]);
            }
            _ if self.end.most_wins => account.add(&self.score(state), &["win", "remainder"]),
            (Outcome::Win(_), _) => account.add("The player who cannot move loses.", &["win"]),
            (Outcome::Draw, Halt::Blocked(side)) => {
                let counters = self.names.count(side, state.stored(side).into());
                account.add(
                    &format!(
                        "With {counters} captured, {} saves the game.",
                        self.names.side(side)
                    ),
                    &["saving-store"],
                );
            }
            (Outcome::Draw, _) => account.add("Neither has outlasted the other.", &["win"]),
        }
        account
    }

    fn facts(&self) -> Vec<Fact> {
        let (holes, total) = (self.layout.all.len(), usize::from(self.total));
        let each = total / usize::from(self.layout.players);
        vec![
            Fact::new("holes", "Holes on the board, without the stores", holes),
            Fact::new("counters", "Counters in the game", total),
            Fact::new("counters-each", "Counters for each player", each),
        ]
    }
}
