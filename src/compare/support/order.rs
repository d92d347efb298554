//! Editors mostly follow the order of their source, so among passages that fit alike, the one that keeps it wins.

/// What a clause gains by resting on the same passage as the one before, or on the next.
const STAY: f32 = 0.3;
const STEP: f32 = 1.0;
/// What it loses by going back in the quotation, and by leaping further ahead than a few passages.
const STEP_BACK: f32 = 2.0;
const LEAP: f32 = 1.3;
const NEAR_AHEAD: usize = 3;

/// A passage for each clause, such that the fits less the costs of disorder are greatest (Viterbi's algorithm).
/// `fits` has a row for each clause, with log-odds for each passage.
pub fn best_path(fits: &[Vec<f32>]) -> Vec<usize> {
    let better = |a: (f32, usize), b: (f32, usize)| if b.0 > a.0 { b } else { a };
    let best = |scores: &[f32]| scores.iter().copied().zip(0..).reduce(better);
    let passages = fits.first().map_or(0, Vec::len);
    let mut scores: Vec<f32> = (0..passages)
        .map(|at| if at <= NEAR_AHEAD { 0.0 } else { -LEAP })
        .collect();
    let mut came_from: Vec<Vec<usize>> = Vec::new();
    for fits in fits {
        let Some(overall) = best(&scores) else {
            return Vec::new();
        };
        let mut earlier = (f32::MIN, 0);
        let (next, from) = (0..passages)
            .map(|at| {
                earlier = better(earlier, (scores[at], at));
                let near = (at.saturating_sub(NEAR_AHEAD)..=at)
                    .rev()
                    .zip([STAY, STEP, 0.0, 0.0])
                    .map(|(from, gain)| (scores[from] + gain, from));
                let far = [
                    (earlier.0 - LEAP, earlier.1),
                    (overall.0 - STEP_BACK, overall.1),
                ];
                let (score, from) = near.chain(far).fold((f32::MIN, 0), better);
                (score + fits[at], from)
            })
            .unzip();
        scores = next;
        came_from.push(from);
    }
    let Some((_, mut passage)) = best(&scores) else {
        return Vec::new();
    };
    let mut path: Vec<usize> = came_from
        .iter()
        .rev()
        .map(|from| {
            let before = from[passage];
            std::mem::replace(&mut passage, before)
        })
        .collect();
    path.reverse();
    path
}
