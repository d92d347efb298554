//! Gives a clause its passages, and the verdict that they bear out.

use super::Verdict;
use super::alignment::{Alignment, Keys};
use super::prose::Prose;
use super::signs::{Signs, WHOLE_CLAUSE};
use super::size_check::SizeCheck;
use super::vocabulary::DECISIVE_WEIGHT;

const MOST_PASSAGES: usize = 3;
/// The share of the clause that a further passage must add.
const WORTH_ADDING: f32 = 0.12;

pub struct Support {
    pub verdict: Verdict,
    /// Best first.
    pub passages: Vec<usize>,
    /// The clause's keys that those passages have.
    pub found: Keys,
    /// The log-odds that the clause has support.
    odds: f32,
}

impl Support {
    /// Roughly what the log-odds would be, had so much more of the clause been found.
    pub fn odds_with(&self, share: f32) -> f32 {
        self.odds + WHOLE_CLAUSE * share
    }
}

pub fn weigh(alignments: &[Alignment], description: &Prose, content: &Prose) -> Vec<Support> {
    let weigh_one = |(at, alignment): (usize, &Alignment)| {
        let (passages, found) = passages(alignment);
        let signs = Signs::new(at, alignments, &passages, description, content);
        let odds = signs.odds_of_support();
        let all_found = alignment.share(found) >= 1.0;
        let sized = |wanted: fn(&SizeCheck) -> bool| alignment.sizes.iter().any(wanted);
        let size_found = sized(|size| matches!(size, SizeCheck::Agrees(..) | SizeCheck::Half(..)));
        let absent = !alignment.anywhere();
        let lacks_the_point = alignment
            .terms(absent)
            .any(|key| key.weight == DECISIVE_WEIGHT);
        let is_little_else = lacks_the_point && alignment.share(absent) > 0.5;
        let lacks_the_size = sized(|size| !matches!(size, SizeCheck::Agrees(..)));
        let verdict =
            if passages.is_empty() || (odds < 0.0 || is_little_else) && !all_found && !size_found {
                Verdict::Unattested
            } else if lacks_the_point
                || lacks_the_size
                || signs.odds_of_whole_support() < 0.0 && !all_found
            {
                Verdict::Partly
            } else {
                Verdict::Attested
            };
        Support {
            verdict,
            passages,
            found,
            odds,
        }
    };
    alignments.iter().enumerate().map(weigh_one).collect()
}

/// The best passage, then those near it that add most of what is still missing.
fn passages(alignment: &Alignment) -> (Vec<usize>, Keys) {
    let Some(best) = alignment.best else {
        return (Vec::new(), 0);
    };
    let (mut passages, mut found) = (vec![best], alignment.found[best]);
    while passages.len() < MOST_PASSAGES {
        let gain = |at: usize| {
            alignment.share(alignment.found[at] & !found)
                * if at.abs_diff(best) <= 2 {
                    1.0
                } else {
                    alignment.fits[at]
                }
        };
        let next = (0..alignment.found.len())
            .rev()
            .map(|at| (gain(at), at))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, next)) = next.filter(|&(gain, _)| gain >= WORTH_ADDING) else {
            break;
        };
        passages.push(next);
        found |= alignment.found[next];
    }
    (passages, found)
}
