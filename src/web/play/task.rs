//! What the person is to do now, in words and buttons. Whatever the board offers on small squares is here at a finger's size.

use itertools::Itertools;

use crate::game::board::Style;
use crate::game::{Board, Gesture, Spot};
use crate::play::Legal;
use crate::play::diagram::Controls;
use crate::rule::capitalised;

/// More moves than these are left to the board, and more buttons are folded away.
const FEW: usize = 6;

#[derive(Default)]
pub struct Task {
    pub prompt: &'static str,
    /// Moves of the board, each with the words for its button.
    pub moves: Vec<(String, Legal)>,
    /// Passes, stops, openings and the like, or the throws that may be entered by hand.
    pub buttons: Vec<(String, Legal)>,
}

impl Task {
    pub fn new(board: &Board, controls: &Controls) -> Task {
        let (mut task, mut on_board) = (Task::default(), Vec::new());
        for legal in controls.listed() {
            match &legal.gesture {
                Gesture::Button(label) => task.buttons.push((capitalised(label), legal.clone())),
                _ => on_board.push(legal),
            }
        }
        let has_twin = |legal: &Legal| {
            on_board
                .iter()
                .filter(|other| other.gesture == legal.gesture)
                .count()
                > 1
        };
        if controls.needs_words() || (controls.one_touch && on_board.len() <= FEW) {
            let button = |&legal: &&Legal| {
                let short = in_short(board, legal).filter(|_| !has_twin(legal));
                (
                    short.unwrap_or_else(|| legal.account.text.clone()),
                    legal.clone(),
                )
            };
            task.moves = on_board.iter().map(button).collect_vec();
        }
        let carries = on_board
            .iter()
            .any(|legal| matches!(legal.gesture, Gesture::Move(..)));
        task.prompt = match (controls.chosen.from, carries) {
            _ if on_board.is_empty() => "",
            _ if controls.needs_words() => "Choose one of these moves.",
            _ if !task.moves.is_empty() => "Choose a move here, or its blue mark on the board.",
            (Some(_), _) => "Now choose where it goes: a blue mark on the board.",
            (None, true) => "Choose a piece with a blue ring.",
            (None, false) if board.style == Style::Holes => "Choose a hole with a blue ring.",
            (None, false) => "Choose a place with a blue ring.",
        };
        task
    }

    pub fn has_many_buttons(&self) -> bool {
        self.buttons.len() > FEW && !self.prompt.is_empty()
    }
}

fn in_short(board: &Board, legal: &Legal) -> Option<String> {
    let Gesture::Move(from, to) = legal.gesture else {
        return None;
    };
    let short = match from {
        Spot::Hand(_) => format!("Enter on {}", to.name(board)),
        _ => format!("{} → {}", from.name(board), to.name(board)),
    };
    let captures = !legal.account.captured.is_empty();
    Some(if captures {
        short + ", capturing"
    } else {
        short
    })
}

/// "1 in 128", "27%".
pub fn odds(legal: &Legal) -> String {
    match legal.probability {
        Some(probability) if probability < 0.02 => format!("1 in {:.0}", 1.0 / probability),
        Some(probability) => format!("{:.0}%", 100.0 * probability),
        None => String::new(),
    }
}
