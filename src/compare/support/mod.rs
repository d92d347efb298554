//! Gives a clause its passages, and the verdict that they bear out.

pub mod alignment;
pub mod keys;
mod order;
mod overlap;
pub mod reason;
mod signs;
pub mod size_check;

use self::alignment::Alignment;
use self::keys::KeySet;
use self::signs::Signs;
use self::size_check::SizeCheck;
use super::Verdict;
use crate::claim::prose::Prose;
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::DECISIVE_WEIGHT;

const MOST_PASSAGES: usize = 3;
/// The share of the clause that a further passage must add.
const WORTH_ADDING: f32 = 0.12;
/// Log-odds past this either way tell no more.
const SURE: f32 = 4.0;

pub struct Support {
    pub verdict: Verdict,
    /// Best first.
    pub passages: Vec<usize>,
    /// The clause's keys that those passages have.
    pub found: KeySet,
    /// The log-odds that the clause has support.
    pub odds: f32,
}

pub fn weigh(alignments: &[Alignment], description: &Prose, content: &Prose) -> Vec<Support> {
    let weigh_one = |(at, alignment): (usize, &Alignment)| {
        let Some(best) = alignment.best else {
            return Support {
                verdict: Verdict::Unattested,
                passages: Vec::new(),
                found: 0,
                odds: -SURE,
            };
        };
        let (passages, found) = passages(alignment, best);
        let signs = Signs::new(at, best, alignments, description, content);
        Support {
            verdict: verdict(alignment, found, &signs),
            passages,
            found,
            odds: signs.odds_of_support().clamp(-SURE, SURE),
        }
    };
    alignments.iter().enumerate().map(weigh_one).collect()
}

fn verdict(alignment: &Alignment, found: KeySet, signs: &Signs) -> Verdict {
    let keys = &alignment.keys;
    let all_found = keys.share(found) >= 1.0;
    let size_found = keys.sizes.iter().any(SizeCheck::is_found);
    let absent = !keys.anywhere();
    // "Two" often goes without saying, as of the players. No other number does.
    let is_decisive = |key: &Term| key.weight == DECISIVE_WEIGHT || key.cardinal() > Some(2);
    let lacks_the_point = keys.terms(absent).any(is_decisive);
    let is_little_else = lacks_the_point && keys.share(absent) > 0.5;
    let lacks_the_size = keys
        .sizes
        .iter()
        .any(|size| !matches!(size, SizeCheck::Agrees(..)));
    if (signs.odds_of_support() < 0.0 || is_little_else) && !all_found && !size_found {
        Verdict::Unattested
    } else if lacks_the_point || lacks_the_size || signs.odds_of_whole_support() < 0.0 && !all_found
    {
        Verdict::Partly
    } else {
        Verdict::Attested
    }
}

/// The best passage, then those near it that add most of what is still missing.
fn passages(alignment: &Alignment, best: usize) -> (Vec<usize>, KeySet) {
    let keys = &alignment.keys;
    let (mut passages, mut found) = (vec![best], keys.found[best]);
    while passages.len() < MOST_PASSAGES {
        let gain = |at: usize| {
            let is_near = at.abs_diff(best) <= 2;
            let trust = if is_near {
                1.0
            } else {
                0.7 * alignment.overlaps[at].share
            };
            keys.share(keys.found[at] & !found) * trust
        };
        let next = (0..keys.found.len())
            .rev()
            .map(|at| (gain(at), at))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, next)) = next.filter(|&(gain, _)| gain >= WORTH_ADDING) else {
            break;
        };
        passages.push(next);
        found |= keys.found[next];
    }
    (passages, found)
}
