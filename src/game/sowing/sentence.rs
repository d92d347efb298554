//! Each event of a move in words, with the rules behind it.

use super::engine::Sowing;
use super::event::{Cause, Event, Skip, Stop};
use super::holes::{Hole, Holes};
use super::layout::{HANDFUL, MAX_SIDES, Way, is_store, reserve};
use super::options::{Remainder, Rounds};
use super::state::{Halt, State};
use crate::game::{Account, Side};
use crate::rule::listed;

impl Sowing {
    pub(super) fn name(&self, hole: Hole) -> &str {
        match self.layout.point(hole) {
            Some(point) => self.board.name(point),
            None if hole < reserve(0) => "the store",
            None if hole < HANDFUL => "the reserve",
            None => "the handful",
        }
    }

    pub(super) fn way_words(&self, way: Way) -> String {
        match (self.movement.along_track, way) {
            (false, _) => way.to_string(),
            (true, Way::Anticlockwise) => "along the track".to_owned(),
            (true, Way::Clockwise) => "back along the track".to_owned(),
        }
    }

    pub(super) fn list(&self, holes: Holes) -> String {
        listed(holes.iter().map(|hole| self.name(hole)), "and")
    }

    /// Empty for the events that a lap's first sentence covers. Only the end of a round reads `after`.
    pub(super) fn sentence(&self, event: Event, mover: Side, after: &State) -> Account {
        let (side, piece) = (self.names.side(mover), self.names.piece(mover));
        let name = |hole| self.name(hole);
        match event {
            Event::Lift(..) | Event::Drop(_) | Event::Pile { .. } | Event::Note(_) => {
                Account::default()
            }
            Event::Skip(hole, why) => {
                let (reason, rule) = match why {
                    Skip::Origin => ("where it began", "skip-origin"),
                    Skip::Count => ("because of its count", "skipped-counts"),
                    Skip::Closed => ("which is closed", "rounds"),
                };
                Account::new(format!("The lap skips {}, {reason}.", name(hole)), &[rule])
            }
            Event::Land(hole, _) if is_store(hole) => Account::new(
                format!("The last {piece} falls into the store."),
                &["sow-store"],
            ),
            Event::Land(hole, 1) => {
                Account::new(format!("The last {piece} finds {} empty.", name(hole)), &[])
            }
            Event::Land(hole, count) => Account::new(
                format!("The last {piece} makes {count} in {}.", name(hole)),
                &[],
            ),
            Event::Capture {
                holes,
                count,
                captor,
                cause,
            } => self.capture_sentence(holes, count, captor, cause),
            Event::Spare(hole, rule) => {
                let reason = match rule {
                    "claim-holes" => "that hole cannot be claimed",
                    "capture-side" => "the player does not capture there",
                    "first-captures" => "the first captures must be of other counts",
                    "grand-slam" => "it would leave the opponent with nothing",
                    "opposite-holes" => "one of the two opposite holes is empty",
                    _ => "its count cannot be captured",
                };
                Account::new(
                    format!("Nothing is taken from {}: {reason}.", name(hole)),
                    &[rule],
                )
            }
            Event::Claim(hole) => Account::new(
                format!("{side} claims {}.", name(hole)),
                &["claim-counts", "claim-holes"],
            ),
            Event::ClaimPair { own, opposite } => {
                let text = format!(
                    "One {piece} crosses from {} to {}, and {side} claims both holes.",
                    name(opposite),
                    name(own)
                );
                Account::new(text, &["opposite-claim"])
            }
            Event::SowOn(hole, rule) => {
                Account::new(format!("The move goes on from {}.", name(hole)), &[rule])
            }
            Event::Stop(stop) => self.stop_sentence(stop, &side),
            Event::Halt(halt, has_rounds) => self.halt_sentence(halt, has_rounds),
            Event::Share(shares) => self.share_sentence(shares, after),
            Event::NewRound => self.round_sentence(after),
        }
    }

    fn capture_sentence(&self, holes: Holes, count: u8, captor: Side, cause: Cause) -> Account {
        let (side, counters, from) = (
            self.names.side(captor),
            self.names.count(captor, count.into()),
            self.list(holes),
        );
        let (lead, rules): (_, &[_]) = match cause {
            Cause::Count if holes.len() > 1 => (
                "",
                &[
                    "capture-counts",
                    "capture-chain",
                    "capture-place",
                    "capture-side",
                ],
            ),
            Cause::Count => (
                "",
                &[
                    "capture-counts",
                    "capture-place",
                    "capture-side",
                    "first-captures",
                ],
            ),
            Cause::Passing => ("On the way, ", &["passing-counts", "passing-captor"]),
            Cause::AfterMove => (
                "With the move over, ",
                &["passing-counts", "passing-time", "passing-captor"],
            ),
            Cause::Across => (
                "Across the board, ",
                &[
                    "opposite-capture",
                    "opposite-holes",
                    "capturing-row",
                    "opposite-counts",
                    "opposite-sweep",
                    "take-last-counter",
                ],
            ),
            Cause::Following => ("Past the empty hole, ", &["following-capture"]),
            Cause::FromClaim => ("As the hole is the opponent's claim, ", &["claimed-ending"]),
            Cause::Chosen => ("As a further hole, ", &["extra-holes"]),
        };
        let text = format!("{lead}{side} captures {counters} from {from}.");
        let points = holes.iter().filter_map(|hole| self.layout.point(hole));
        Account::new(text, rules).capturing(points.collect())
    }

    fn stop_sentence(&self, stop: Stop, side: &str) -> Account {
        match stop {
            Stop::SingleLap => Account::new("", &["relay"]),
            Stop::EmptyHole => Account::new("An empty hole ends the move.", &["relay"]),
            Stop::Gap(hole) => Account::new(
                format!(
                    "The next hole, {}, has nothing to lift, so the move ends.",
                    self.name(hole)
                ),
                &["relay"],
            ),
            Stop::ClaimedHole => Account::new("A claimed hole ends the move.", &["claimed-ending"]),
            Stop::Store => Account::new("That ends the move.", &["store-ending"]),
            Stop::Capture => Account::new("", &["after-capture"]),
            Stop::Again(rule) => Account::new(format!("{side} moves again."), &[rule.into()]),
            Stop::Ruled => Account::new("That ends the sowing.", &[]),
            Stop::EmptyHand => Account::new("There is nothing more to sow.", &[]),
            Stop::Choosing => Account::new("", &["extra-holes"]),
            Stop::Opening => Account::new("That ends the opening move.", &["opening"]),
            Stop::Limit => Account::new(
                format!("The move is cut short after {} laps.", self.end.relay_limit),
                &["relay-limit", "endless-relay"],
            ),
        }
    }

    pub(super) fn halt_sentence(&self, halt: Halt, has_rounds: bool) -> Account {
        let (pieces, limits) = (self.names.pieces(0), &self.end);
        let what = if has_rounds { "the round" } else { "play" };
        let ends = |why: &str, rule| Account::new(format!("{why}, so {what} ends."), &[rule]);
        match halt {
            Halt::Blocked(side) => {
                let why = format!("{} has nothing to sow", self.names.side(side));
                ends(&why, "no-move")
            }
            Halt::AllBlocked if self.layout.players > 2 => {
                ends("Nobody has anything to sow", "no-move")
            }
            Halt::AllBlocked => ends("Neither player has anything to sow", "no-move"),
            Halt::FewLeft => {
                let few = limits.few_left;
                let why = format!("The {pieces} on the board are down to {few} or fewer");
                ends(&why, "few-left")
            }
            Halt::Idle => {
                let why = format!("Nothing has been captured for {} moves", limits.idle_limit);
                ends(&why, "idle-limit")
            }
            Halt::LastRound => {
                let rounds = limits.round_limit;
                let text = format!("Round {rounds} is the last that the program plays.");
                Account::new(text, &["round-limit"])
            }
            Halt::Called => ends("A rule of this game calls a halt", "win"),
            Halt::EndlessRelay => Account::new(
                format!(
                    "A relay had not ended after {} laps, so the game is left unfinished.",
                    self.end.relay_limit
                ),
                &["relay-limit", "endless-relay"],
            ),
        }
    }

    fn share_sentence(&self, shares: [u8; MAX_SIDES], after: &State) -> Account {
        let takers = (0..).zip(shares).filter(|&(_, share)| share > 0);
        let taken = listed(
            takers.map(|(side, share)| format!("{} takes {share}", self.names.side(side))),
            "and",
        );
        let mut text = if taken.is_empty() {
            String::new()
        } else {
            format!("From the board, {taken}. ")
        };
        if self.end.remainder == Remainder::Uncounted && after.sum(after.open) > 0 {
            text += &format!(
                "The {}{} left on the board count for nobody. ",
                if taken.is_empty() { "" } else { "other " },
                self.names.pieces(0)
            );
        }
        Account::new(text + &self.score(after), &["remainder", "win"])
    }

    pub(super) fn score(&self, state: &State) -> String {
        let has = |side| match (self.names.side(side), state.stored(side)) {
            (name, count) if side == 0 => {
                format!("{name} has {}", self.names.count(0, count.into()))
            }
            (name, count) => format!("{name} has {count}"),
        };
        listed(self.layout.sides().map(has), "and") + "."
    }

    fn round_sentence(&self, state: &State) -> Account {
        let holes =
            [0, 1].map(|side| format!("{} for {}", state.holes(side).len(), self.names.side(side)));
        let kind = if self.end.rounds == Rounds::CloseHoles {
            "Open holes"
        } else {
            "Holes"
        };
        let text = format!(
            "A new round is set out, and {} begins. {kind}: {}.",
            self.names.side(state.mover),
            listed(holes, "and")
        );
        Account::new(text, &["rounds", "next-round"])
    }
}
