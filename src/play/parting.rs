//! Looks for a position where two games that differ in a rule part ways.

use std::time::Instant;

use crate::game::{AnyGame, Explain, Random, Turn, with_game};

/// Actions to try in all, and then to spend on finding a shorter way.
const BUDGET: usize = 400_000;
const BUDGET_TO_SHORTEN: usize = 20_000;

/// Moves that are legal in both games, after which the games differ: in the position, in who is to
/// move, in the result, or in what may be done next. It is the shortest that random play found.
pub fn parting(one: &AnyGame, other: &AnyGame, deadline: Instant) -> Option<Vec<String>> {
    with_game!(one, other, (one, other) => shortest(one, other, deadline)).flatten()
}

fn shortest<G: Explain>(one: &G, other: &G, deadline: Instant) -> Option<Vec<String>> {
    if one.board() != other.board() {
        return Some(Vec::new());
    }
    let (mut best, mut left, mut line) = (None, BUDGET, Vec::new());
    let mut longest = one.action_limit().min(other.action_limit()) as usize;
    let mut random = Random::new(0, 0);
    while left > 0 && Instant::now() < deadline {
        let parted = walk(one, other, longest, &mut random, &mut line);
        left = left.saturating_sub(line.len() + 1);
        if parted {
            best = Some(
                line.iter()
                    .map(|(state, action)| one.notation(state, *action))
                    .collect(),
            );
            let Some(shorter) = line.len().checked_sub(1) else {
                break;
            };
            (longest, left) = (shorter, left.min(BUDGET_TO_SHORTEN));
        }
    }
    best
}

/// Plays the same random moves in both games, and says whether they parted. Rare throws come as often as common ones.
fn walk<G: Explain>(
    one: &G,
    other: &G,
    longest: usize,
    random: &mut Random,
    line: &mut Vec<(G::State, G::Action)>,
) -> bool {
    let (mut state, mut twin) = (one.start(), other.start());
    let (mut actions, mut twins) = (Vec::new(), Vec::new());
    line.clear();
    loop {
        let (turn, scene, twin_scene) = (one.turn(&state), one.scene(&state), other.scene(&twin));
        if turn != other.turn(&twin)
            || (scene.stacks, scene.trays, scene.marks)
                != (twin_scene.stacks, twin_scene.trays, twin_scene.marks)
        {
            return true;
        }
        if matches!(turn, Turn::Over(_)) {
            return false;
        }
        actions.clear();
        twins.clear();
        one.actions(&state, &mut actions);
        other.actions(&twin, &mut twins);
        let alike = |(&action, &its_twin): (&G::Action, &G::Action)| {
            one.gesture(&state, action) == other.gesture(&twin, its_twin)
                && one.probability(&state, action) == other.probability(&twin, its_twin)
        };
        if actions.len() != twins.len() || !actions.iter().zip(&twins).all(alike) {
            return true;
        }
        let index = random.below(actions.len());
        let Some((&action, &its_twin)) = actions
            .get(index)
            .zip(twins.get(index))
            .filter(|_| line.len() < longest)
        else {
            return false;
        };
        if one.notation(&state, action) != other.notation(&twin, its_twin) {
            return true;
        }
        line.push((state, action));
        one.apply(&mut state, action);
        other.apply(&mut twin, its_twin);
    }
}
