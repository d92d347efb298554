//! Actions in words, each with the rules behind it.

use super::engine::Alignment;
use super::options::{LineWorth, Movement};
use super::state::{Action, State};
use crate::game::board::PointSet;
use crate::game::{Account, Point, Side, seat};

impl Alignment {
    pub(super) fn action_account(&self, state: &State, after: &State, action: Action) -> Account {
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        let name = |point| self.board.name(point);
        let (mut account, from, to) = match action {
            Action::Place(to) => {
                let rules: &[&str] = if self.options.opening_points.contains(to) {
                    &["opening-points", "pieces"]
                } else {
                    &["pieces"]
                };
                (
                    Account::new(format!("{side} places a {piece} on {}.", name(to)), rules),
                    None,
                    to,
                )
            }
            Action::Move(from, to) => {
                let flown = self.options.movement == Movement::Step
                    && !self.neighbours[usize::from(from)].contains(to);
                let text = format!("{side} moves from {} to {}.", name(from), name(to));
                (
                    Account::new(text, &[if flown { "flying" } else { "movement" }]),
                    Some(from),
                    to,
                )
            }
            Action::Remove(point) => return self.removal_account(state, point),
            Action::Pass => {
                return Account::new(format!("{side} has no move, and passes."), &["blocked"]);
            }
        };
        if *state == self.start {
            account.rules.push("first");
        }
        self.add_lines(&mut account, state.mover, after, from, to);
        account
    }

    fn removal_account(&self, state: &State, point: Point) -> Account {
        let (side, victim) = (self.names.side(state.mover), state.mover ^ 1);
        let text = format!(
            "{side} removes {} {} from {}.",
            self.names.whose(victim),
            self.names.piece(victim),
            self.board.name(point)
        );
        let mut account = Account::new(text, &["line-effect"]);
        if self.options.protected_lines && self.lined(state, victim).contains(point) {
            account.add(
                "It stands in a line, but so do all the others.",
                &["all-protected", "protected-lines"],
            );
        }
        account.captured.push(point);
        account
    }

    fn add_lines(
        &self,
        account: &mut Account,
        side: Side,
        after: &State,
        from: Option<Point>,
        to: Point,
    ) {
        let own = after.pieces[seat(side)];
        let made = self.lines_through(side, own, to);
        let uncovered = from.map_or(0, |from| self.lines_uncovered(side, own, from, to));
        if made > 0 && from.is_none() && self.options.placed_lines == LineWorth::Idle {
            return account.add(
                "A line made by placing has no effect.",
                &["lines-in-placing"],
            );
        }
        if uncovered > 0 {
            account.add(
                "It leaves a line behind.",
                &["uncovered-lines", "line-effect"],
            );
        }
        match made {
            0 => self.add_idle_row(account, side, own, to),
            1 => account.add("It makes a line.", &["line-effect", "line-length"]),
            _ => account.add(
                &format!("It makes {made} lines at once."),
                &["line-effect", "double-lines"],
            ),
        }
        if (made > 0 || uncovered > 0) && !self.options.line_wins && after.owed == 0 {
            let rules: &[&str] = if after.pieces[seat(side ^ 1)].is_empty() {
                &[]
            } else {
                &["protected-lines", "all-protected"]
            };
            account.add("There is nothing that may be removed.", rules);
        }
    }

    /// Says why something that looks like a line is none.
    fn add_idle_row(&self, account: &mut Account, side: Side, own: PointSet, to: Point) {
        let idle = self.idle_rows[seat(side)]
            .iter()
            .find(|(row, _)| row.points.contains(to) && row.is_filled(own));
        if let Some(&(_, rule)) = idle {
            account.add("The row that it makes is not one that counts.", &[rule]);
        } else if self.rows[seat(side)]
            .through(to)
            .iter()
            .any(|row| row.is_filled(own))
        {
            account.add(
                "The row that it makes is too long to count.",
                &["long-lines"],
            );
        }
    }
}
