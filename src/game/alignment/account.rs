//! Actions and refusals in words, each with the rules behind it.

use super::engine::{Action, Alignment, State, moved, seat};
use super::options::{Movement, Standing};
use crate::game::board::PointSet;
use crate::game::{Account, Point, Side, Spot};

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
            "{side} removes the {} on {}.",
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
        if made > 0 && from.is_none() && self.options.placed_lines == Standing::Idle {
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

    pub(super) fn refuse(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        let own = state.pieces[seat(state.mover)];
        let placing = state.hands[seat(state.mover)] > 0;
        match (from, to) {
            _ if state.owed > 0 => self.refuse_removal(state, from),
            (Spot::Point(point), None) | (Spot::Hand(_), Some(Spot::Point(point))) if placing => {
                self.refuse_arrival(state, None, point)
            }
            _ if placing => Account::new(
                format!("{side} must place a {piece}, by choosing an empty point."),
                &["pieces"],
            ),
            _ if self.options.movement == Movement::None => {
                Account::new("Pieces never move.", &["movement"])
            }
            (Spot::Point(from), Some(Spot::Point(to))) if own.contains(from) => {
                self.refuse_arrival(state, Some(from), to)
            }
            (Spot::Point(from), None) if own.contains(from) => {
                let text = format!(
                    "The {piece} on {} has nowhere to go.",
                    self.board.name(from)
                );
                Account::new(text, &["movement", "long-lines"])
            }
            _ => Account::new(
                format!(
                    "{side} is to move, and must take one of their own {} from point to point.",
                    self.names.pieces(state.mover)
                ),
                &["movement"],
            ),
        }
    }

    fn refuse_removal(&self, state: &State, spot: Spot) -> Account {
        let victim = state.mover ^ 1;
        match spot {
            Spot::Point(point) if state.pieces[seat(victim)].contains(point) => {
                let text = format!(
                    "The {} on {} stands in a line.",
                    self.names.piece(victim),
                    self.board.name(point)
                );
                Account::new(text, &["protected-lines"])
            }
            _ => self.removal_notice(state),
        }
    }

    pub(super) fn removal_notice(&self, state: &State) -> Account {
        let owed = self.names.count(state.mover ^ 1, state.owed.into());
        let text = format!(
            "{} has made a line, and must remove {owed} of the opponent's.",
            self.names.side(state.mover)
        );
        Account::new(
            text,
            if state.owed > 1 {
                &["line-effect", "double-lines"]
            } else {
                &["line-effect"]
            },
        )
    }

    fn refuse_arrival(&self, state: &State, from: Option<Point>, to: Point) -> Account {
        let (own, name) = (state.pieces[seat(state.mover)], self.board.name(to));
        let own = from.map_or(own | PointSet::only(to), |from| moved(own, from, to));
        if !self.empty(state).contains(to) {
            return Account::new(
                format!("The point {name} is taken."),
                &[if from.is_some() { "movement" } else { "pieces" }],
            );
        }
        if from.is_none() && !self.openings(state).contains(to) {
            return Account::new(
                format!("Other points must be filled before {name}."),
                &["opening-points"],
            );
        }
        let within_reach = from.is_none_or(|from| {
            self.flies(state, state.mover) || self.neighbours[usize::from(from)].contains(to)
        });
        match self
            .forbids(state.mover, own, to, from.is_none())
            .filter(|_| within_reach)
        {
            Some(rule @ "long-lines") => Account::new(
                format!("A piece on {name} would make too long a row."),
                &[rule],
            ),
            Some(rule) => Account::new(
                format!("A piece on {name} would make a line, which placing may not do."),
                &[rule],
            ),
            None => Account::new(
                format!("The point {name} is not one step away along a line."),
                &["movement", "flying"],
            ),
        }
    }
}
