//! Pieces, stacks and heaps of seeds, laid out on their points.

use std::f32::consts::TAU;

use super::Look;
use super::canvas::{At, Canvas};
use super::figures::Face;
use crate::game::{Scene, Stack};
use crate::rule::Names;

const MOST_LAYERS: u32 = 3;
const MOST_SEEDS: u32 = 19;

pub struct Piece {
    pub at: At,
    /// Smaller where sides share a point.
    pub scale: f32,
    /// How far down each disc under the top one lies, the lowest first.
    pub layers: Vec<u32>,
    pub count: u32,
    pub promoted: bool,
    pub look: Look,
    pub face: Option<Face>,
}

pub struct Seeds {
    pub at: At,
    pub count: u32,
    pub seeds: Vec<At>,
}

pub fn pieces(scene: &Scene, canvas: &Canvas, names: &Names) -> Vec<Piece> {
    let piece = |stack: &Stack| {
        let sharing = scene
            .stacks
            .iter()
            .filter(|other| other.point == stack.point && other.side.is_some());
        let (place, sharers) = (
            sharing.clone().position(|other| other == stack)?,
            sharing.count(),
        );
        let angle = TAU * (place as f32 / sharers as f32 + 0.625);
        let (reach, scale) = if sharers > 1 {
            (16.0, 0.66)
        } else {
            (0.0, 1.0)
        };
        Some(Piece {
            at: canvas
                .at(stack.point)
                .moved(reach * angle.cos(), reach * angle.sin()),
            layers: (1..stack.count.min(MOST_LAYERS))
                .rev()
                .map(|layer| 3 * layer)
                .collect(),
            look: Look::of(names, stack.side?),
            count: stack.count,
            promoted: stack.promoted,
            face: (scene
                .figures
                .iter()
                .find(|figure| figure.point == stack.point))
            .and_then(|figure| Face::on(figure, canvas, names)),
            scale,
        })
    };
    scene
        .stacks
        .iter()
        .filter(|stack| stack.count > 0)
        .filter_map(piece)
        .collect()
}

/// Seeds lie as in a sunflower, which looks natural for any number.
pub fn heap(at: At, count: u32, turned: f32) -> Vec<At> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let shown = count.min(MOST_SEEDS);
    let spacing = (17.0 / (shown as f32).sqrt()).min(5.6);
    let seed = |index: u32| {
        let reach = spacing * (index as f32 + 0.4).sqrt();
        let angle = GOLDEN_ANGLE * index as f32 + turned;
        at.moved(reach * angle.cos(), reach * angle.sin())
    };
    (0..shown).map(seed).collect()
}

pub fn seeds(scene: &Scene, canvas: &Canvas) -> Vec<Seeds> {
    let heap = |stack: &Stack| {
        let at = canvas.at(stack.point);
        Seeds {
            at,
            count: stack.count,
            seeds: heap(at, stack.count, stack.point.into()),
        }
    };
    scene
        .stacks
        .iter()
        .filter(|stack| stack.side.is_none() && stack.count > 0)
        .map(heap)
        .collect()
}
