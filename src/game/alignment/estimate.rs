//! How an alignment game stands: pieces, lines that lack one piece, and freedom to move.

use super::engine::Alignment;
use super::state::State;
use crate::game::board::PointSet;
use crate::game::{Side, seat};

// In pieces.
const NEAR_LINE: f32 = 0.25;
const BEGUN_LINE: f32 = 0.02;
const STANDING_LINE: f32 = 0.2;
const FREE_STEP: f32 = 0.02;
/// The lead that counts as half a win.
const HALF_WON: f32 = 3.0;

impl Alignment {
    pub(super) fn lead(&self, state: &State, side: Side) -> f32 {
        let lead = self.strength(state, side) - self.strength(state, side ^ 1);
        lead / (lead.abs() + HALF_WON)
    }

    fn strength(&self, state: &State, side: Side) -> f32 {
        let (own, empty) = (state.pieces[seat(side)], self.empty(state));
        let roams = state.hands[seat(side)] > 0 || self.flies(state, side);
        let reaches = |gap: PointSet, helpers: PointSet| {
            roams
                || gap
                    .into_iter()
                    .any(|point| !(self.neighbours[usize::from(point)] & helpers).is_empty())
        };
        let open = self.rows[seat(side)]
            .all
            .iter()
            .filter(|row| (row.points & state.pieces[seat(side ^ 1)]).is_empty());
        let lines = open.map(|row| match (row.points & empty).len() {
            0 => STANDING_LINE,
            1 if reaches(row.points & empty, own & !row.points) => NEAR_LINE,
            gaps => BEGUN_LINE * ((self.options.line_length - gaps) as f32).powi(2),
        });
        let steps: u32 = own
            .map(|point| (self.neighbours[usize::from(point)] & empty).len())
            .sum();
        let owed = if side == state.mover { state.owed } else { 0 };
        f32::from(state.left[seat(side)])
            + f32::from(owed)
            + lines.sum::<f32>()
            + FREE_STEP * steps as f32
    }
}
