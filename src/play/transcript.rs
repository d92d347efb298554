//! A random game in full, for another program to check move by move.

use itertools::Itertools;

use super::table;
use crate::game::{AnyGame, Board, Outcome, Random, Scene, Spot, Turn};

/// Game number `index` of a seed. Each line has the side, its action, all that were open and the position after it,
/// with tabs between. The last line has the result.
pub fn transcript(game: &AnyGame, seed: u64, index: u64) -> String {
    let (mut table, mut random) = (table(game), Random::new(seed, index));
    let (mut lines, mut choices) = (String::new(), 0);
    while let turn @ (Turn::Choice(side) | Turn::Chance(side)) = table.turn()
        && choices < game.action_limit()
        && let Some(action) = table.drawn(&mut random)
    {
        let open: Vec<String> = (0..table.open()).map(|own| table.notation(own)).collect();
        lines += &format!("{side}\t{}\t{}\t", open[action], open.join(" "));
        choices += u32::from(turn == Turn::Choice(side));
        table.play(action);
        lines += &position(game.board(), &table.scene());
    }
    match table.turn() {
        Turn::Over(Outcome::Win(side)) => lines + &format!("won\t{side}"),
        Turn::Over(Outcome::Draw) => lines + "drawn",
        _ => lines + "unfinished",
    }
}

/// As `place:owner:count`, where counters have no owner.
fn position(board: &Board, scene: &Scene) -> String {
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
                format!("{}:{}:{count}", spot.name(board), side.iter().join(""))
            });
    all.join(" ") + "\n"
}
