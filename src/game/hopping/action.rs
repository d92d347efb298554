//! One action in a hunt or a leaping game.

use crate::game::{Explain, Gesture, Point, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub enum Action {
    Step {
        from: Point,
        to: Point,
    },
    Hop {
        from: Point,
        over: Point,
        to: Point,
    },
    /// A step that captures the piece on `flank`, and the one across `to` from it.
    Wedge {
        from: Point,
        flank: Point,
        to: Point,
    },
    Place(Point),
    /// Takes a piece that failed to capture.
    Huff(Point),
    Stop,
    Pass,
}

impl Action {
    pub fn gesture(self) -> Gesture {
        match self {
            Action::Step { from, to }
            | Action::Hop { from, to, .. }
            | Action::Wedge { from, to, .. } => Gesture::Move(Spot::Point(from), Spot::Point(to)),
            Action::Place(point) | Action::Huff(point) => Gesture::Touch(Spot::Point(point)),
            Action::Stop => Gesture::Button("Stop".to_owned()),
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    /// Where two moves join the same points, as they can round a ring, a capture adds what it passes.
    pub fn notation<G: Explain<Action = Action>>(self, game: &G, state: &G::State) -> String {
        let plain = self.gesture().notation(game.board());
        let (Action::Hop { over: passed, .. } | Action::Wedge { flank: passed, .. }) = self else {
            return plain;
        };
        let mut actions = Vec::new();
        game.actions(state, &mut actions);
        if actions
            .iter()
            .any(|&other| other != self && other.gesture() == self.gesture())
        {
            format!("{plain}_{}", game.board().name(passed))
        } else {
            plain
        }
    }
}
