//! A leaping game in words and as a scene.

use super::engine::{Blocked, Duty, Leaping};
use super::state::{End, State};
use super::{FAR, NEAR};
use crate::game::hopping::{Action, words};
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Point, Scene, Spot, Stack, Tray, seat,
};
use crate::rule::listed;

impl Leaping {
    /// What the mover's piece on a point is called.
    pub(super) fn piece(&self, state: &State, point: Point) -> &str {
        if state.kings.contains(point) {
            "king"
        } else {
            self.names.piece(state.mover)
        }
    }

    /// "White’s king".
    fn subject(&self, state: &State, point: Point) -> String {
        format!(
            "{} {}",
            self.names.whose(state.mover),
            self.piece(state, point)
        )
    }

    fn step_account(&self, state: &State, after: &State, from: Point, to: Point) -> Account {
        let mut account = words::step(&self.board, &self.subject(state, from), from, to);
        if !after.huffable.is_empty() {
            account.add(
                "This passes over a capture.",
                &["forced-capture", "huffing"],
            );
        }
        account
    }

    fn hop_account(&self, state: &State, after: &State, [from, over, to]: [Point; 3]) -> Account {
        let victim = if self.options.over_own { to } else { over };
        let taken = if state.kings.contains(victim) {
            format!("a king of {}", self.names.whose(state.opponent()))
        } else {
            self.names.owned(state.opponent(), 1)
        };
        let mut account = words::hop(
            &self.board,
            &self.subject(state, from),
            [from, over, to],
            state.hopper.is_some(),
            &taken,
        );
        account
            .rules
            .extend((self.options.duty != Duty::Free).then_some("forced-capture"));
        account.rules.push(if state.kings.contains(from) {
            "king-landing"
        } else {
            "capture-direction"
        });
        let mut going_on = *after;
        going_on.mover = state.mover;
        if !self.options.chained && after.end.is_none() && self.can_hop_from(&going_on, to) {
            account.add(
                "It may not take the next hop in this turn.",
                &["chained-captures"],
            );
        }
        account.captured.push(victim);
        account
    }

    fn huff_account(&self, state: &State, point: Point) -> Account {
        let text = format!(
            "{} removes {} {} from {}, for failing to capture.",
            self.names.side(state.mover),
            self.names.whose(state.opponent()),
            self.names.piece(state.opponent()),
            self.board.name(point)
        );
        Account::new(text, &["huffing", "forced-capture"]).capturing(vec![point])
    }
}

impl Explain for Leaping {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let mut scene = Scene::default();
        for side in [NEAR, FAR] {
            let stack = |point| Stack {
                point,
                side: Some(side),
                count: 1,
                promoted: state.kings.contains(point),
            };

            scene.stacks.extend(state.of(side).map(stack));
            let (reserve, taken) = (state.reserve[seat(side)], state.lost[seat(side ^ 1)]);
            if self.start.reserve[seat(side)] > 0 || reserve > 0 {
                let hand = Tray::new(Spot::Hand(side), "in reserve", Some(side), reserve.into());
                scene.trays.push(hand);
            }
            let store = Tray::new(Spot::Store(side), "captured", Some(side ^ 1), taken.into());
            scene.trays.push(store);
        }
        scene
    }

    fn gesture(&self, _state: &State, action: Action) -> Gesture {
        action.gesture()
    }

    fn notation(&self, state: &State, action: Action) -> String {
        action.notation(self, state)
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.apply(&mut after, action);
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        let mut account = match (action, state.hopper) {
            (Action::Step { from, to }, _) => self.step_account(state, &after, from, to),
            (Action::Hop { from, over, to }, _) => {
                self.hop_account(state, &after, [from, over, to])
            }
            (Action::Huff(point), _) => self.huff_account(state, point),
            (Action::Place(point), _) => Account::new(
                format!(
                    "{side} places a {piece} from the reserve on {}.",
                    self.board.name(point)
                ),
                &["replacement", "replacement-place", "replacement-turn"],
            ),
            (Action::Stop, Some(hopper)) => words::stop(&self.subject(state, hopper)),
            _ => Account::new(
                format!("{side} cannot move, so the turn passes."),
                &["blocked"],
            ),
        };
        if matches!(action, Action::Step { from, .. } | Action::Hop { from, .. } if state.kings.contains(from))
        {
            account.rules.insert(0, "kings");
        }
        if (after.kings & after.of(state.mover)).len() > (state.kings & state.own()).len() {
            let rules: &[&str] = if after.hopper.is_some() {
                &["kings", "chain-promotion"]
            } else {
                &["kings"]
            };
            account.add("It becomes a king.", rules);
        }
        account
            .rules
            .extend((*state == self.start).then_some("first"));
        account
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        match (from, to) {
            (Spot::Point(from), None) => self.refuse(state, from, None),
            (Spot::Point(from), Some(Spot::Point(to))) => self.refuse(state, from, Some(to)),
            _ => self
                .notice(state)
                .filter(|_| state.owes_replacement())
                .unwrap_or_else(words::off_the_board),
        }
    }

    fn notice(&self, state: &State) -> Option<Account> {
        if let Some(hopper) = state.hopper {
            let mut notice = words::chain_notice(
                &self.board,
                self.piece(state, hopper),
                hopper,
                self.options.stop_chain,
            );
            notice
                .rules
                .extend(self.options.most_captures.then_some("most-captures"));
            return Some(notice);
        }
        if state.owes_replacement() {
            return Some(Account::new(
                "Choose a vacant point for a piece from the reserve.",
                &["replacement", "replacement-place"],
            ));
        }
        if !state.huffable.is_empty() {
            let points = listed(state.huffable.map(|point| self.board.name(point)), "or");
            return Some(Account::new(
                format!(
                    "A capture was passed over: the piece on {points} may be removed before moving."
                ),
                &["huffing"],
            ));
        }
        match self.options.duty {
            _ if self.hoppers(state).is_empty() => None,
            Duty::Free => None,
            Duty::Forced => Some(words::capture_owed()),
            Duty::Huffing => Some(Account::new(
                "A capture is open, and a piece that fails to make it may be removed.",
                &["forced-capture", "huffing"],
            )),
        }
    }

    fn ending(&self, state: &State) -> Account {
        match state.end {
            Some(End::Captured(side)) => {
                let left = self.options.pieces - self.options.target;
                let left = if left == 0 {
                    format!("no {}", self.names.pieces(side))
                } else {
                    format!("only {}", self.names.count(side, left.into()))
                };
                Account::new(
                    format!("That leaves {} with {left}.", self.names.side(side)),
                    &["capture-win"],
                )
            }
            _ => {
                let cost = if self.options.blocked == Blocked::Draw {
                    "draws"
                } else {
                    "loses"
                };
                Account::new(
                    format!(
                        "{} cannot move, which {cost} the game.",
                        self.names.side(state.mover)
                    ),
                    &["blocked"],
                )
            }
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let empty = self.points & self.start.vacant();
        vec![
            Fact::points(&self.board),
            Fact::new(
                "vacant-points",
                "Points left vacant at the start",
                empty.count(),
            ),
        ]
    }
}
