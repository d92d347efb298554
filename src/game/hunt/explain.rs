//! A hunt in words and as a scene.

use super::ending::FailedBlock;
use super::engine::Hunt;
use super::state::{End, State};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::hopping::{Action, words};
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Point, Scene, Side, Spot, Stack, Tray, seat,
};
use crate::rule::listed;

impl Hunt {
    pub(super) fn say(&self, template: &str, rules: &[&'static str]) -> Account {
        Account::new(self.names.fill(template), rules)
    }

    fn action_account(&self, state: &State, after: &State, action: Action) -> Account {
        let piece = self.names.piece(state.mover);
        let subject = format!(
            "{} {piece}",
            if state.hopper.is_some() { "The" } else { "A" }
        );
        let taken = self
            .names
            .count(PREY, u32::from(after.captured - state.captured));
        match action {
            Action::Step { from, to } => {
                let mut account = words::step(&self.board, &subject, from, to);
                if state.height(to) > 0 {
                    account.add(
                        &format!("It makes a stack of {}.", after.height(to)),
                        &["stacking", "restacking"],
                    );
                }
                account
            }
            Action::Hop { from, over, to } => {
                let mut account = words::hop(
                    &self.board,
                    &subject,
                    [from, over, to],
                    state.hopper.is_some(),
                    &taken,
                );
                account
                    .rules
                    .extend((state.height(over) > 1).then_some("stack-capture"));
                if after.end.is_none() && after.hopper.is_none() && self.can_hop_from(after, to) {
                    let rule = if self.options.chained {
                        "hop-back"
                    } else {
                        "chained-captures"
                    };
                    account.add("It may not take the next hop in this turn.", &[rule]);
                }
                if self.options.hop_back && after.hopper.is_some() && after.height(over) > 0 {
                    account.rules.push("hop-back");
                }
                account.captured.push(over);
                account
            }
            Action::Wedge { from, flank, to } => {
                let mut account = words::step(&self.board, &subject, from, to);
                account
                    .captured
                    .extend(self.flanks(state, [from, flank, to]).into_iter().flatten());
                let flanks = listed(
                    account.captured.iter().map(|&point| self.board.name(point)),
                    "and",
                );
                account.add(
                    &format!("It stands between {flanks}, and captures {taken}."),
                    &["capture"],
                );
                account
            }
            Action::Place(point) => Account::new(
                format!("A {piece} is placed on {}.", self.board.name(point)),
                &[start_rule(state.mover), "placing"],
            ),
            Action::Stop => words::stop(&subject),
            Action::Pass | Action::Huff(_) => self.pass_account(state),
        }
    }

    fn pass_account(&self, state: &State) -> Account {
        let rule = match state.mover {
            side if self.is_waiting(state, side) => "placing",
            PREY => "blocked-prey",
            _ if state.overdue => "failed-block",
            _ => "blocked-hunters",
        };
        let piece = self.names.piece(state.mover);
        Account::new(format!("No {piece} can move, so the turn passes."), &[rule])
    }

    fn point_names(&self, points: PointSet) -> String {
        listed(points.map(|point| self.board.name(point)), "and")
    }

    /// Says when a hunter begins or ceases to count as blocked, and whether this move is the cause.
    fn add_block(&self, account: &mut Account, state: &State, after: &State) {
        let points = self.point_names(after.blocked);
        let (sentence, rule) = match (state.blocked.is_empty(), after.blocked.is_empty()) {
            (true, false) if (after.blocked & !self.blocked_hunters(state)).is_empty() => (
                format!(
                    "The {{piece0}} on {points}, which was shut in already, now counts as blocked."
                ),
                "second-block",
            ),
            (true, false) => (
                format!("This blocks the {{piece0}} on {points}."),
                "second-block",
            ),
            (false, true) => (
                "The blocked {piece0} is free again.".to_owned(),
                "freed-block",
            ),
            _ => return,
        };
        account.add(&self.names.fill(&sentence), &[rule]);
    }

    /// Warns the prey of a hunter that its own side has shut in, since almost any move would then begin the block.
    fn block_warning(&self, state: &State) -> Option<Account> {
        let shut_in = self.blocked_hunters(state);
        let counts = self.endings.failed_block.is_some()
            && state.hand(HUNTERS) == 0
            && !self.is_waiting(state, HUNTERS);
        (counts && state.mover == PREY && !shut_in.is_empty() && shut_in != state.of(HUNTERS)).then(|| {
            let text = format!(
                "The {{piece0}} on {} has no move. Unless this move frees it, it counts as blocked, and the {{pieces1}} \
                 must complete the block with their next.",
                self.point_names(shut_in)
            );
            self.say(&text, &["second-block", "failed-block"])
        })
    }

    fn marks(&self) -> Vec<(Point, Mark)> {
        let regions = self.endings.regions.unwrap_or_default();
        let ringed = if self.stack_points == self.start.of(PREY) {
            self.stack_points
        } else {
            PointSet::EMPTY
        };
        let marked = [
            (ringed | regions.prison, Mark::Ring),
            (regions.goals[seat(HUNTERS)], Mark::Owned(HUNTERS)),
            (regions.goals[seat(PREY)], Mark::Owned(PREY)),
        ];
        marked
            .into_iter()
            .flat_map(|(points, mark)| points.map(move |point| (point, mark)))
            .collect()
    }
}

impl Explain for Hunt {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let sides = [HUNTERS, PREY].into_iter();
        let stacks = sides.clone().flat_map(|side| {
            state
                .of(side)
                .map(move |point| Stack::new(point, side, state.height(point).into()))
        });
        let hands = sides
            .filter(|&side| self.start.hand(side) > 0 || state.hand(side) > 0)
            .map(|side| {
                Tray::new(
                    Spot::Hand(side),
                    "to place",
                    Some(side),
                    state.hand(side).into(),
                )
            });
        let store = Tray::new(
            Spot::Store(HUNTERS),
            "captured",
            Some(PREY),
            state.captured.into(),
        );
        Scene {
            marks: self.marks(),
            stacks: stacks.collect(),
            trays: hands.chain([store]).collect(),
            ..Scene::default()
        }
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
        let mut account = self.action_account(state, &after, action);
        account
            .rules
            .extend((*state == self.start).then_some("first"));
        if after.end.is_none() {
            self.add_block(&mut account, state, &after);
        }
        account
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        match (from, to) {
            (Spot::Point(from), None) => self.refuse(state, from, None),
            (Spot::Point(from), Some(Spot::Point(to))) => self.refuse(state, from, Some(to)),
            _ if state.hand(state.mover) > 0 => Account::new(
                "To place a piece, choose a vacant point.",
                &["placing", "prey-start"],
            ),
            _ => words::off_the_board(),
        }
    }

    fn notice(&self, state: &State) -> Option<Account> {
        let piece = self.names.piece(state.mover);
        if let Some(hopper) = state.hopper {
            let mut notice =
                words::chain_notice(&self.board, piece, hopper, self.options.stop_chain);
            notice.rules.push("hop-back");
            return Some(notice);
        }
        if state.blocked.is_empty() {
            let rule = start_rule(state.mover);
            let left = state.hand(state.mover);
            let placing = (left > 0).then(|| {
                Account::new(
                    format!("Choose a point for a {piece}: {left} still to place."),
                    &[rule, "placing"],
                )
            });
            return self.block_warning(state).or(placing);
        }
        let demand = if state.overdue {
            "The second block came too late: the {pieces1} cannot win until they let it go."
        } else {
            "The {pieces1} must complete the block with their next move."
        };
        let text = format!(
            "The {{piece0}} on {} was blocked. {demand}",
            self.point_names(state.blocked)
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
            Some(End::Confined) => self.say(
                "Every {piece0} is confined to the ringed points.",
                &["prison", "confinement"],
            ),
            Some(End::Goal(HUNTERS)) => {
                self.say("A {piece0} has reached its goal.", &["hunter-goal"])
            }
            Some(End::Goal(_)) => self.say("The {pieces1} have filled their goal.", &["prey-goal"]),
            Some(End::BlockFailed) => {
                let cost = if self.endings.failed_block == Some(FailedBlock::Draw) {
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
                &format!(
                    "The {{pieces1}} have lost {} of their {}, which is enough to beat them.",
                    state.captured, self.options.prey
                ),
                &["hunters-win"],
            ),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::points(&self.board),
            Fact::new(
                "prey-start-points",
                "Starting points of the {pieces1}",
                self.start.of(PREY).count(),
            ),
        ]
    }
}

fn start_rule(side: Side) -> &'static str {
    ["hunter-start", "prey-start"][seat(side)]
}
