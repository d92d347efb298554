//! Looks for a position where two games that differ in a rule part ways.

use std::time::Instant;

use super::{Table, table};
use crate::game::{AnyGame, Gesture, Random};

/// Actions to try in all, and then to spend on finding a shorter way.
const BUDGET: usize = 400_000;
const BUDGET_TO_SHORTEN: usize = 20_000;
/// The most actions in a row that are tried as a needless detour.
const LONGEST_DETOUR: usize = 4;

/// Moves that are legal in both games, after which the games differ: in the position, in who is to
/// move, in the result, or in what may be done next. It is the shortest that random play found.
pub fn divergence(one: &AnyGame, other: &AnyGame, deadline: Instant) -> Option<Vec<String>> {
    if one.board() != other.board() {
        return Some(Vec::new());
    }
    let twins = Twins {
        one,
        other,
        deadline,
    };
    let line = twins.without_detours(twins.shortest()?);
    Some(line.into_iter().map(|(_, notation)| notation).collect())
}

struct Twins<'a> {
    one: &'a AnyGame,
    other: &'a AnyGame,
    deadline: Instant,
}

/// Moves by their notation, each with its gesture, by which it is found sooner.
type Line = Vec<(Gesture, String)>;

impl Twins<'_> {
    /// Rare throws are tried as often as common ones.
    fn shortest(&self) -> Option<Line> {
        let (mut best, mut left, mut random) = (None, BUDGET, Random::new(0, 0));
        let mut longest = self.one.action_limit().min(self.other.action_limit()) as usize;
        while left > 0 && Instant::now() < self.deadline {
            let (parted, line) = self
                .walk(&mut |played, table| (played < longest).then(|| random.below(table.open())));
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

    fn without_detours(&self, mut line: Line) -> Line {
        let mut left = 2 * BUDGET_TO_SHORTEN;
        for start in (0..line.len()).rev() {
            for length in 1..=LONGEST_DETOUR {
                if start + length > line.len() || left == 0 || Instant::now() >= self.deadline {
                    break;
                }
                let shorter = [&line[..start], &line[start + length..]].concat();
                let (parted, walked) = self.walk(&mut |played, table| {
                    let (gesture, notation) = shorter.get(played)?;
                    (0..table.open()).find(|&action| {
                        table.gesture(action) == *gesture && table.notation(action) == *notation
                    })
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
    fn walk(&self, choose: &mut dyn FnMut(usize, &dyn Table) -> Option<usize>) -> (bool, Line) {
        let (mut one, mut other, mut line) = (table(self.one), table(self.other), Vec::new());
        while are_alike(&*one, &*other) {
            let is_open = one.open() > 0;
            let Some(action) = is_open.then(|| choose(line.len(), &*one)).flatten() else {
                return (false, line);
            };
            let notation = one.notation(action);
            if notation != other.notation(action) {
                break;
            }
            line.push((one.gesture(action), notation));
            one.play(action);
            other.play(action);
        }
        (true, line)
    }
}

fn are_alike(one: &dyn Table, other: &dyn Table) -> bool {
    let shown = |table: &dyn Table| {
        let scene = table.scene();
        (scene.stacks, scene.trays, scene.marks, scene.figures)
    };
    let offered = |table: &dyn Table, action| (table.gesture(action), table.probability(action));
    (one.turn(), one.open()) == (other.turn(), other.open())
        && shown(one) == shown(other)
        && (0..one.open()).all(|action| offered(one, action) == offered(other, action))
}
