//! A hunt in words and as a scene.

use super::engine::{Action, End, FailedBlock, Hunt, State};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Point, Scene, Spot, Stack, Tray, listed,
};

impl Hunt {
    fn say(&self, template: &str, rules: &[&'static str]) -> Account {
        Account::new(self.names.fill(template), rules)
    }

    fn step_account(&self, state: &State, from: Point, to: Point) -> Account {
        let (piece, from_name, to_name) = (
            self.names.piece(state.mover),
            self.board.name(from),
            self.board.name(to),
        );
        let mut account = Account::new(
            format!("A {piece} moves from {from_name} to {to_name}."),
            &["step"],
        );
        if state.height(to) > 0 {
            account.add(
                &format!("It makes a stack of {}.", state.height(to) + 1),
                &["stacking", "restacking"],
            );
        }
        if *state == self.start {
            account.rules.push("first");
        }
        account
    }

    fn hop_account(&self, state: &State, after: &State, [from, over, to]: [Point; 3]) -> Account {
        let [from_name, over_name, to_name] = [from, over, to].map(|point| self.board.name(point));
        let taken = self
            .names
            .count(PREY, u32::from(after.captured - state.captured));
        let (hunter, chain) = (self.names.piece(HUNTERS), state.hopper.is_some());
        let opening = if chain {
            format!("The {hunter} hops on")
        } else {
            format!("A {hunter} hops")
        };
        let text = format!(
            "{opening} from {from_name} over {over_name} to {to_name}, and captures {taken}."
        );
        let mut account = Account::new(
            text,
            if chain {
                &["chained-captures", "capture"]
            } else {
                &["capture"]
            },
        );
        if state.height(over) > 1 {
            account.rules.push("stack-capture");
        }
        if after.end.is_none() && after.hopper.is_none() && self.can_hop_from(after, to) {
            let rule = if self.options.chained {
                "hop-back"
            } else {
                "chained-captures"
            };
            account.add("It may not take the next hop in this turn.", &[rule]);
        }
        account.captured.push(over);
        account
    }

    fn move_refusal(&self, state: &State, from: Point, to: Point) -> Account {
        let (from_name, to_name) = (self.board.name(from), self.board.name(to));
        let rays = self.board.rays().swap_remove(usize::from(from));
        let over = rays
            .iter()
            .find(|ray| ray.beyond == Some(to))
            .map(|ray| ray.next);
        let neighbour = rays.iter().any(|ray| ray.next == to);
        if !neighbour && over.is_none() {
            return Account::new(
                format!("No line leads from {from_name} to {to_name} in one step."),
                &["step", "board"],
            );
        }
        if state.mover == HUNTERS && self.closed.contains(to) {
            return self.say(
                &format!("A {{piece0}} may not stand on {to_name}."),
                &["hunters-on-prey-start"],
            );
        }
        if neighbour
            && state.mover == PREY
            && state.of(PREY).contains(to)
            && !self.joinable.contains(to)
        {
            let rule = if self.stack_points.contains(to) {
                "restacking"
            } else {
                "stacking"
            };
            return self.say(
                &format!("A {{piece1}} may not join another on {to_name}."),
                &[rule, "step"],
            );
        }
        if state.height(to) > 0 && (state.mover == HUNTERS || state.of(HUNTERS).contains(to)) {
            return Account::new(
                format!("{to_name} is not vacant."),
                if neighbour { &["step"] } else { &["capture"] },
            );
        }
        match over.filter(|_| !neighbour) {
            Some(_) if state.mover == PREY => self.say(
                "A {piece1} moves one step, and never hops.",
                &["step", "capture"],
            ),
            Some(over) if state.crossed.contains(over) => Account::new(
                format!("This chain has already crossed {}.", self.board.name(over)),
                &["hop-back"],
            ),
            Some(over) if state.of(PREY).contains(over) => {
                Account::new("There is no hopping in this game.", &["capture"])
            }
            Some(over) => self.say(
                &format!(
                    "There is no {{piece1}} on {} to hop over.",
                    self.board.name(over)
                ),
                &["capture"],
            ),
            None if state.hopper.is_some() => {
                Account::new("Only another hop can follow a hop.", &["chained-captures"])
            }
            None if self.steps(state, state.mover, from).contains(to) => {
                Account::new("A capture is open, and must be made.", &["forced-capture"])
            }
            None => Account::new("A piece may not step in that direction.", &["step"]),
        }
    }

    fn blocked_names(&self, state: &State) -> String {
        listed(state.blocked.map(|point| self.board.name(point)), "and")
    }
}

impl Explain for Hunt {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let stacks = [HUNTERS, PREY].into_iter().flat_map(|side| {
            state.of(side).map(move |point| Stack {
                point,
                side: Some(side),
                count: state.height(point).into(),
                promoted: false,
            })
        });
        let ringed = if self.stack_points == self.start.of(PREY) {
            self.stack_points
        } else {
            PointSet::EMPTY
        };
        Scene {
            marks: ringed.map(|point| (point, Mark::Ring)).collect(),
            stacks: stacks.collect(),
            trays: vec![Tray {
                spot: Spot::Store(HUNTERS),
                label: "captured",
                pieces: Some(PREY),
                count: state.captured.into(),
            }],
            ..Scene::default()
        }
    }

    fn gesture(&self, _state: &State, action: Action) -> Gesture {
        match action {
            Action::Step { from, to } | Action::Hop { from, to, .. } => {
                Gesture::Move(Spot::Point(from), Spot::Point(to))
            }
            Action::Stop => Gesture::Button("Stop".to_owned()),
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.apply(&mut after, action);
        let mut account = match action {
            Action::Step { from, to } => self.step_account(state, from, to),
            Action::Hop { from, over, to } => self.hop_account(state, &after, [from, over, to]),
            Action::Stop => self.say(
                "The {piece0} stops, though it could hop again.",
                &["stop-chain", "chained-captures"],
            ),
            Action::Pass if state.mover == PREY => self.say(
                "No {piece1} can move, so the turn passes.",
                &["blocked-prey"],
            ),
            Action::Pass => {
                let rule = if state.overdue {
                    "failed-block"
                } else {
                    "blocked-hunters"
                };
                self.say("No {piece0} can move, so the turn passes.", &[rule])
            }
        };
        if after.end.is_none() && state.blocked.is_empty() != after.blocked.is_empty() {
            let (sentence, rule) = if state.blocked.is_empty() {
                (
                    format!(
                        "This blocks the {{piece0}} on {}.",
                        self.blocked_names(&after)
                    ),
                    "second-block",
                )
            } else {
                (
                    "The blocked {piece0} is free again.".to_owned(),
                    "freed-block",
                )
            };
            account.add(&self.names.fill(&sentence), &[rule]);
        }
        account
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        let piece = self.names.piece(state.mover);
        let (Spot::Point(from), None | Some(Spot::Point(_))) = (from, to) else {
            return Account::new("Pieces move from point to point on the board.", &["step"]);
        };
        let name = self.board.name(from);
        if !state.of(state.mover).contains(from) {
            let text = format!(
                "There is no {piece} on {name}, and it is the turn of the {}.",
                self.names.pieces(state.mover)
            );
            return Account::new(text, &["first"]);
        }
        match (state.hopper, to) {
            (Some(hopper), _) if hopper != from => Account::new(
                format!("Only the {piece} on {} may go on.", self.board.name(hopper)),
                &["chained-captures"],
            ),
            (_, Some(Spot::Point(to))) => self.move_refusal(state, from, to),
            _ if self.steps(state, state.mover, from).is_empty() => {
                Account::new(format!("The {piece} on {name} is blocked."), &["step"])
            }
            _ => Account::new("A capture is open, and must be made.", &["forced-capture"]),
        }
    }

    fn notice(&self, state: &State) -> Option<Account> {
        if let Some(hopper) = state.hopper {
            let choice = if self.options.stop_chain {
                "may hop again, or stop"
            } else {
                "must hop again"
            };
            let text = format!("The {{piece0}} on {} {choice}.", self.board.name(hopper));
            return Some(self.say(&text, &["chained-captures", "stop-chain", "hop-back"]));
        }
        if state.blocked.is_empty() {
            return None;
        }
        let demand = if state.overdue {
            "The second block came too late: the {pieces1} cannot win until they let it go."
        } else {
            "The {pieces1} must complete the block with their next move."
        };
        let text = format!(
            "The {{piece0}} on {} was blocked. {demand}",
            self.blocked_names(state)
        );
        Some(self.say(&text, &["second-block", "failed-block", "freed-block"]))
    }

    fn ending(&self, state: &State) -> Account {
        match state.end {
            Some(End::Blocked(HUNTERS)) => self.say(
                "No {piece0} can move.",
                &["blocked-hunters", "second-block"],
            ),
            Some(End::Blocked(_)) => self.say("No {piece1} can move.", &["blocked-prey"]),
            Some(End::BlockFailed) => {
                let cost = if self.options.failed_block == Some(FailedBlock::Draw) {
                    "draws"
                } else {
                    "loses"
                };
                let text = format!(
                    "One {{piece0}} was blocked, and the next turn did not complete the block. That {cost} the game."
                );
                self.say(&text, &["second-block", "failed-block"])
            }
            _ if state.captured == self.options.prey => {
                self.say("Every {piece1} has been captured.", &["hunters-win"])
            }
            _ => self.say(
                &format!("Captures have reached {}.", state.captured),
                &["hunters-win"],
            ),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact {
                name: "points",
                title: "Points on the board",
                count: self.board.places.len(),
            },
            Fact {
                name: "prey-start-points",
                title: "Starting points of the {pieces1}",
                count: self.start.of(PREY).count(),
            },
        ]
    }
}
