//! Looks for a position where two games that differ in a rule part ways.

use std::time::Instant;

use crate::game::{AnyGame, Explain, Random, Turn, with_game};

/// Actions to try in all, and then to spend on finding a shorter way.
const BUDGET: usize = 400_000;
const BUDGET_TO_SHORTEN: usize = 20_000;
/// The most actions in a row that are tried as a needless detour.
const LONGEST_DETOUR: usize = 4;

/// Moves that are legal in both games, after which the games differ: in the position, in who is to
/// move, in the result, or in what may be done next. It is the shortest that random play found.
pub fn divergence(one: &AnyGame, other: &AnyGame, deadline: Instant) -> Option<Vec<String>> {
    with_game!(one, other, (one, other) => Twins { one, other, deadline }.divergence()).flatten()
}

struct Twins<'a, G> {
    one: &'a G,
    other: &'a G,
    deadline: Instant,
}

impl<G: Explain> Twins<'_, G> {
    fn divergence(&self) -> Option<Vec<String>> {
        if self.one.board() != self.other.board() {
            return Some(Vec::new());
        }
        let mut state = self.one.start();
        let notations = self
            .without_detours(self.shortest()?)
            .into_iter()
            .map(|action| {
                let notation = self.one.notation(&state, action);
                self.one.apply(&mut state, action);
                notation
            });
        Some(notations.collect())
    }

    /// Rare throws are tried as often as common ones.
    fn shortest(&self) -> Option<Vec<G::Action>> {
        let (mut best, mut left, mut random) = (None, BUDGET, Random::new(0, 0));
        let mut longest = self.one.action_limit().min(self.other.action_limit()) as usize;
        while left > 0 && Instant::now() < self.deadline {
            let (parted, line) = self
                .walk(|played, actions| (played < longest).then(|| random.below(actions.len())));
            left = left.saturating_sub(line.len() + 1);
            if parted {
                (longest, left) = (
                    line.len().saturating_sub(1),
                    if line.is_empty() {
                        0
                    } else {
                        left.min(BUDGET_TO_SHORTEN)
                    },
                );
                best = Some(line);
            }
        }
        best
    }

    fn without_detours(&self, mut line: Vec<G::Action>) -> Vec<G::Action> {
        let mut left = 2 * BUDGET_TO_SHORTEN;
        for start in (0..line.len()).rev() {
            for length in 1..=LONGEST_DETOUR {
                if start + length > line.len() || left == 0 || Instant::now() >= self.deadline {
                    break;
                }
                let shorter = [&line[..start], &line[start + length..]].concat();
                let (parted, walked) = self.walk(|played, actions| {
                    actions
                        .iter()
                        .position(|action| Some(action) == shorter.get(played))
                });
                left = left.saturating_sub(walked.len());
                if parted {
                    line = walked;
                }
            }
        }
        line
    }

    /// Plays in both games the actions that `choose` points at, and says whether they parted.
    fn walk(
        &self,
        mut choose: impl FnMut(usize, &[G::Action]) -> Option<usize>,
    ) -> (bool, Vec<G::Action>) {
        let Twins { one, other, .. } = *self;
        let (mut state, mut twin) = (one.start(), other.start());
        let (mut actions, mut twins, mut line) = (Vec::new(), Vec::new(), Vec::new());
        let parted = loop {
            let (turn, scene, twin_scene) =
                (one.turn(&state), one.scene(&state), other.scene(&twin));
            let same_scene = (scene.stacks, scene.trays, scene.marks)
                == (twin_scene.stacks, twin_scene.trays, twin_scene.marks)
                && scene.figures == twin_scene.figures;
            if turn != other.turn(&twin) || !same_scene {
                break true;
            }
            if matches!(turn, Turn::Over(_)) {
                break false;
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
                break true;
            }
            let Some((&action, &its_twin)) = choose(line.len(), &actions)
                .and_then(|index| actions.get(index).zip(twins.get(index)))
            else {
                break false;
            };
            if one.notation(&state, action) != other.notation(&twin, its_twin) {
                break true;
            }
            line.push(action);
            one.apply(&mut state, action);
            other.apply(&mut twin, its_twin);
        };
        (parted, line)
    }
}
