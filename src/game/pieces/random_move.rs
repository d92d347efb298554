//! Draws a move without listing them all.

use std::ops::ControlFlow::{Break, Continue};

use super::Pieces;
use super::state::{Action, Phase, Piece, State};
use crate::game::{Point, Random};

const TRIES: usize = 40;

impl Pieces {
    /// Each move that a piece has on an empty board gets one lot, and lots are drawn until one is legal.
    /// `None` where other actions are open too, or after too many blanks.
    pub(super) fn drawn_move(&self, state: &State, random: &mut Random) -> Option<Action> {
        if !self.has_only_moves(state) {
            return None;
        }
        let (own, kinds) = (state.of(state.mover), self.thrown(state));
        let lots = |from: Point| {
            let (piece, reach) = (state.piece(from), self.reach(state.piece(from), from));
            usize::from(piece.is_among(kinds)) * reach.targets.len() * reach.choices
        };
        let all: usize = own.map(lots).sum();
        (0..TRIES).take_while(|_| all > 0).find_map(|_| {
            let mut lot = random.below(all);
            let mut pieces = own;
            let mut from = pieces.next()?;
            while let Some(rest) = lot.checked_sub(lots(from)) {
                (lot, from) = (rest, pieces.next()?);
            }
            let action = self.move_by_lot(state, from, lot)?;
            let is_legal = self.obstacle(state, action).is_none()
                && self.soft_obstacle(state, action).is_none();
            is_legal.then_some(action)
        })
    }

    fn has_only_moves(&self, state: &State) -> bool {
        let options = &self.options;
        let king = state.king(state.mover).map(|king| state.piece(king));
        let may_castle =
            options.castling.is_some() && king.is_none_or(|king| !king.has(Piece::MOVED));
        state.phase == Phase::Moving
            && state.in_hand[usize::from(state.mover)] == 0
            && !(options.forced_capture || options.may_pass || may_castle || self.promotes_later)
    }

    fn move_by_lot(&self, state: &State, from: Point, lot: usize) -> Option<Action> {
        let reach = self.reach(state.piece(from), from);
        let (index, mut choice) = (lot / reach.choices, lot % reach.choices);
        let to = reach.targets[index].to;
        // Of several ways to one point only the first has a lot, which stands for them all.
        if index > 0 && reach.targets[index - 1].to == to {
            return None;
        }
        let mut drawn = None;
        let _ = self.moves_to(state, from, reach.to(to), &mut |action| {
            if choice == 0 {
                drawn = Some(action);
                return Break(());
            }
            choice -= 1;
            Continue(())
        });
        drawn
    }
}
