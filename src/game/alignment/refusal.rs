//! Why an action in an alignment game is not allowed.

use super::engine::Alignment;
use super::options::Movement;
use super::state::{State, moved};
use crate::game::board::PointSet;
use crate::game::{Account, Point, Spot, seat};

impl Alignment {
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
