//! Editors mostly keep to one part of their source at a time, so where its neighbours rest tells where a clause does.

use itertools::Itertools;

use crate::compare::weights::Sign;

/// The log-odds at which a passage is as likely as none at all.
const OF_NONE: f32 = 5.7;
/// How many passages on, and how many back, still count as the same part.
const AHEAD: usize = 3;
const BEHIND: usize = 2;

/// The chance that a clause rests on each passage, from its log-odds.
pub fn chances(fits: &[f32]) -> Vec<f32> {
    let odds = fits.iter().map(|fit| libm::expf((fit - OF_NONE).min(30.0)));
    let all = 1.0 + odds.clone().sum::<f32>();
    odds.map(|odds| odds / all).collect()
}

/// For each clause, the signs for each passage. `fits` are the log-odds by the words alone.
pub fn signs(fits: &[Vec<f32>]) -> impl Iterator<Item = Vec<[Sign; 6]>> {
    let chances = fits.iter().map(|fits| chances(fits)).collect_vec();
    let passages = fits.first().map_or(0, Vec::len);
    let taken = (0..passages)
        .map(|at| chances.iter().map(|own| own[at]).sum::<f32>())
        .collect_vec();
    fits.iter().enumerate().map(move |(clause, fits)| {
        // The chance that the clause so many places on rests so many passages on.
        let on = |clauses: isize, at: usize, passages: isize| {
            let row = chances.get(clause.checked_add_signed(clauses)?)?;
            row.get(at.checked_add_signed(passages)?).copied()
        };
        let on = |clauses, at, passages| on(clauses, at, passages).unwrap_or(0.0);
        let both = |clauses: isize, at, passages: isize| {
            on(clauses, at, passages) + on(-clauses, at, -passages)
        };
        let (mut earlier, mut later) = (0.0, (0..passages).map(|at| on(1, at, 0)).sum::<f32>());
        let of_passage = |(at, &fit)| {
            earlier += on(-1, at, 0);
            let in_order = earlier + later;
            later -= on(1, at, 0);
            let ahead = (1..=AHEAD as isize).map(|by| both(1, at, by) + both(2, at, by) / 2.0);
            let behind = (1..=BEHIND as isize).map(|by| both(1, at, -by));
            [
                ("fit", fit),
                ("neighbours on it", both(1, at, 0)),
                ("neighbours near, in order", ahead.sum()),
                ("neighbours near, out of order", behind.sum()),
                ("neighbours in order", in_order),
                ("taken", (taken[at] - chances[clause][at]).min(2.0)),
            ]
        };
        fits.iter().enumerate().map(of_passage).collect()
    })
}
