//! A position in words, and what lies beside the board.

use itertools::Itertools;

use crate::game::{Scene, Spot, Stack, Tray};
use crate::play::PlaySession;
use crate::rule::Names;

/// "4 to enter", "1 goat captured", "2 of Black’s pieces captured".
pub fn tray_in_words(names: &Names, tray: &Tray) -> String {
    let pieces = match tray.taken() {
        Some((holder, owner)) if names.piece(holder) == names.piece(owner) => {
            format!(
                "{} of {} {}",
                tray.count,
                names.whose(owner),
                names.pieces(owner)
            )
        }
        Some((_, owner)) => names.count(owner, tray.count),
        None => tray.count.to_string(),
    };
    format!("{pieces} {}", tray.label)
}

/// "Goats: to enter", "Tigers: goats captured".
pub fn tray_name(names: &Names, tray: &Tray) -> String {
    let (Spot::Hand(holder) | Spot::Store(holder)) = tray.spot else {
        return tray.label.to_owned();
    };
    let pieces = match tray.taken() {
        Some((_, owner)) if names.piece(holder) == names.piece(owner) => {
            format!("{} {} ", names.whose(owner), names.pieces(owner))
        }
        Some((_, owner)) => format!("{} ", names.pieces(owner)),
        None => String::new(),
    };
    format!("{}: {pieces}{}", names.side(holder), tray.label)
}

/// The picture's text, for those who cannot see it.
pub fn position_in_words(session: &PlaySession, scene: &Scene) -> String {
    let (names, board) = (session.ruleset.names(), session.replay.board());
    let Scene {
        stacks, figures, ..
    } = scene;
    let what = |stack: &Stack| {
        let figure = figures.iter().find(|figure| figure.point == stack.point);
        let kind = figure.and_then(|figure| names.kinds().get(usize::from(figure.kind)));
        kind.map_or(stack.count.to_string(), |kind| kind.name.clone())
    };
    let stacks = stacks
        .iter()
        .copied()
        .filter(|stack| stack.count > 0)
        .into_group_map_by(|stack| stack.side);
    let sides = stacks
        .into_iter()
        .sorted_by_key(|(side, _)| *side)
        .map(|(side, stacks)| {
            let mut places = stacks
                .iter()
                .map(|stack| format!("{} on {}", what(stack), board.name(stack.point)));
            format!(
                " {}: {}.",
                side.map_or("Counters".to_owned(), |side| names.side(side)),
                places.join(", ")
            )
        });
    format!(
        "The board of {}.{}",
        session.ruleset.game_name(),
        sides.collect::<String>()
    )
}
