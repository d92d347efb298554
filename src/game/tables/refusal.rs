//! Why a piece at tables cannot move, or not that way.

use itertools::Itertools;

use super::account::spent;
use super::engine::Tables;
use super::moves::Obstacle;
use super::options::Order;
use super::state::{HAND, Move, Numbers, OFF, Phase, Place, State};
use crate::game::{Account, Spot};
use crate::rule::{capitalised, listed};

impl Tables {
    pub(super) fn refuse(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        let (mover, side) = (state.mover, self.names.side(state.mover));
        if state.phase != Phase::Play {
            return Account::new("The dice must be thrown first.", &["dice"]);
        }
        let Some(place) = state
            .force(mover)
            .places()
            .find(|&place| self.spot(mover, place) == from)
        else {
            let piece = self.names.piece(mover);
            return Account::new(
                format!("{side} is to move, and has no {piece} in play there."),
                &["routes"],
            );
        };
        let (demand, all) = (self.demand(state), self.spendable(state));
        let leads_there = |numbers: &Numbers| {
            let reached = place.saturating_add(numbers.sum());
            Some(self.spot(mover, reached)) == to
        };
        let meant = all.iter().any(leads_there);
        let reasons = all
            .iter()
            .filter(|numbers| !meant || leads_there(numbers))
            .map(|&numbers| match self.judge(state, demand, place, numbers) {
                Ok(step) => self.only_way(state, step),
                Err(obstacle) => self.obstacle(state, place, obstacle),
            });
        Account::joined(reasons).unwrap_or_else(|| self.pass_account(state))
    }

    /// What keeps every piece from moving, with all the closed points in one sentence.
    pub(super) fn add_obstacles(&self, account: &mut Account, state: &State) {
        let tries = state
            .force(state.mover)
            .places()
            .cartesian_product(self.spendable(state));
        let obstacles = tries
            .filter_map(|(from, numbers)| Some((from, self.attempt(state, from, numbers).err()?)));
        let (mut closed, mut reasons) = (Vec::new(), Vec::new());
        for (from, obstacle) in obstacles {
            match obstacle {
                Obstacle::Closed(place) => closed.push(place),
                _ => reasons.push(self.obstacle(state, from, obstacle)),
            }
        }
        if !closed.is_empty() {
            reasons.push(self.closed(state, &closed));
        }
        for reason in reasons
            .into_iter()
            .unique_by(|reason| reason.rules.first().copied())
        {
            account.add(&reason.text, &reason.rules);
        }
    }

    fn closed(&self, state: &State, places: &[Place]) -> Account {
        let names = places
            .iter()
            .sorted()
            .dedup()
            .map(|&place| self.name(state.mover, place));
        let text = format!(
            "{} has closed {}.",
            self.names.side(state.mover ^ 1),
            listed(names, "and")
        );
        Account::new(text, &["closed-by", "capture"])
    }

    fn obstacle(&self, state: &State, from: Place, obstacle: Obstacle) -> Account {
        let (options, mover) = (&self.options, state.mover);
        let (side, piece, here) = (
            self.names.side(mover),
            self.names.piece(mover),
            self.name(mover, from),
        );
        let (text, rules): (String, &[&str]) = match obstacle {
            Obstacle::Closed(place) => return self.closed(state, &[place]),
            Obstacle::Pinned => (format!("The {piece} on {here} is pinned."), &["capture"]),
            Obstacle::MustEnter => (
                format!("{side} must enter a {piece} before any other moves."),
                &["enter-first"],
            ),
            Obstacle::LeadPiece => (
                format!(
                    "Only the foremost {piece} may move until it has come as far as {}.",
                    self.name(mover, options.lead)
                ),
                &["lead-piece"],
            ),
            Obstacle::EntryGate => (
                format!(
                    "No {piece} may go beyond {} while another waits to enter.",
                    self.name(mover, options.entry_gate)
                ),
                &["entry-gate"],
            ),
            Obstacle::NoAdvance => (
                format!("A {piece} does not move from point to point."),
                &["advance"],
            ),
            Obstacle::EndOfRoute => (
                format!("That would take a {piece} beyond the end of its route."),
                &["finish", "routes"],
            ),
            Obstacle::NotGathered => (
                format!(
                    "No {piece} may be borne off until all are on the last {} points.",
                    options.home
                ),
                &["gather-first", "home"],
            ),
            Obstacle::NotExact => (
                format!(
                    "The {piece} on {here} needs exactly {} to be borne off.",
                    self.way_out(mover, from)
                ),
                &["bearing-off"],
            ),
            Obstacle::NotRearmost => (
                format!(
                    "A number that is too high bears off only the {piece} that needs the most."
                ),
                &["bearing-off"],
            ),
            Obstacle::Full(place) => (
                format!(
                    "{side} may have no more than {} on {}.",
                    self.names.count(mover, options.limit.into()),
                    self.name(mover, place)
                ),
                &["point-limit", "limited-points"],
            ),
            Obstacle::Wasteful => (
                "That would leave a number unplayed which can be played in another way.".to_owned(),
                &["use-of-dice"],
            ),
            Obstacle::OutOfOrder(number) if options.order == Order::HigherIfOne => (
                format!("Only one number can be played, so it must be the {number}."),
                &["order-of-dice"],
            ),
            Obstacle::OutOfOrder(number) => (
                format!("The {number} must be played first."),
                &["order-of-dice"],
            ),
        };
        Account::new(text, rules)
    }

    fn only_way(&self, state: &State, step: Move) -> Account {
        let end = match step.to {
            OFF => "off the board".to_owned(),
            to => format!("to {}", self.name(state.mover, to)),
        };
        let which = if step.from == HAND {
            "a waiting"
        } else {
            "that"
        };
        let (with, piece) = (
            capitalised(&spent(step.numbers)),
            self.names.piece(state.mover),
        );
        Account::new(
            format!("{with} would take {which} {piece} {end}."),
            &["routes", "sum-of-dice"],
        )
    }
}
