//! A random game in full, for another program to check move by move.

use itertools::Itertools;

use crate::game::{Explain, Outcome, Random, Spot, Turn};

/// Game number `index` of a seed. Each line has the side, its action, all that were open and the position after it,
/// with tabs between. The last line has the result.
pub fn transcript<G: Explain>(game: &G, seed: u64, index: u64) -> String {
    let (mut state, mut random, mut open) = (game.start(), Random::new(seed, index), Vec::new());
    let (mut lines, mut choices) = (String::new(), 0);
    while let turn @ (Turn::Choice(side) | Turn::Chance(side)) = game.turn(&state)
        && choices < game.action_limit()
        && let Some(action) = game.random_listed_action(&state, &mut random, &mut open)
    {
        let names = open
            .iter()
            .map(|&action| game.notation(&state, action))
            .join(" ");
        lines += &format!("{side}\t{}\t{names}\t", game.notation(&state, action));
        choices += u32::from(turn == Turn::Choice(side));
        game.apply(&mut state, action);
        lines += &position(game, &state);
    }
    match game.turn(&state) {
        Turn::Over(Outcome::Win(side)) => lines + &format!("won\t{side}"),
        Turn::Over(Outcome::Draw) => lines + "drawn",
        _ => lines + "unfinished",
    }
}

/// As `place:owner:count`, where counters have no owner.
fn position<G: Explain>(game: &G, state: &G::State) -> String {
    let scene = game.scene(state);
    let stacks = scene
        .stacks
        .iter()
        .map(|stack| (Spot::Point(stack.point), stack.side, stack.count));
    let trays = scene.trays.iter().filter_map(|tray| match tray.spot {
        Spot::Hand(side) | Spot::Store(side) => Some((tray.spot, Some(side), tray.count)),
        Spot::Point(_) => None,
    });
    let mut all =
        stacks
            .chain(trays)
            .filter(|&(.., count)| count > 0)
            .map(|(spot, side, count)| {
                format!(
                    "{}:{}:{count}",
                    spot.name(game.board()),
                    side.iter().join("")
                )
            });
    all.join(" ") + "\n"
}
