//! The two stores of a sowing game. They lie beside the board, since not every board has holes for them.

use super::canvas::{At, Canvas};
use super::pieces::heap;
use crate::game::{Board, Scene, Spot, StoreSide};
use crate::rule::Names;

/// What each store adds to the picture's width.
pub const WIDTH: i32 = 66;

pub struct Store {
    pub at: At,
    pub side: String,
    pub count: u32,
    pub seeds: Vec<At>,
}

/// Each at its owner's right hand, or left if the scene says so.
pub fn stores(scene: &Scene, board: &Board, canvas: &Canvas, names: &Names) -> Vec<Store> {
    let trays = scene.trays.iter().filter(|tray| tray.pieces.is_none());
    let held = trays.filter_map(|tray| match tray.spot {
        Spot::Store(side) => Some((side, tray.count)),
        _ => None,
    });
    let held: Vec<_> = held.collect();
    if scene.stores.is_none() || held.len() != 2 {
        return Vec::new();
    }
    let store = |((side, count), x)| {
        let y = canvas.height / 2;
        Store {
            at: At { x, y },
            side: names.side(side).chars().take(8).collect(),
            count,
            seeds: heap(At { x, y }, count, 0.0),
        }
    };
    let mut ends = [canvas.width + WIDTH / 2, -WIDTH / 2];
    if matches!(board.turns, 1 | 2) != (scene.stores == Some(StoreSide::Left)) {
        ends.reverse();
    }
    held.into_iter().zip(ends).map(store).collect()
}
