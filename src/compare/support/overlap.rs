//! How much of a clause a passage has, and how much of the passage that is.

use itertools::{Itertools, izip};

use super::keys::{KeySet, Keys, bits};
use crate::claim::prose::opposites::Pole;
use crate::claim::prose::term::{Role, Term};
use crate::claim::prose::{Prose, Stretch};

/// How far apart two terms may stand and still be said together: in a clause, and in a passage.
const TOGETHER_IN_CLAUSE: usize = 2;
const TOGETHER_IN_PASSAGE: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Overlap {
    /// The weight of the clause's keys that the passage has, those that few passages have counting for more.
    pub weight: f32,
    /// That weight, as a share of what the whole quotation has of the clause.
    pub share: f32,
    /// The share of the clause's neighbouring keys that the passage has together.
    pub pairs: f32,
    /// The share of the passage's own weight that the clause accounts for.
    pub covered: f32,
    /// The share of the clause that the passage has in the very same words.
    pub verbatim: f32,
    /// The weight that they share, keys that few clauses and few passages have counting for more.
    pub own_weight: f32,
    /// The share of the clause that the passage has in the same order.
    pub in_order: f32,
    /// The share of the clause that both have in a condition, or both in a limit or an exception.
    pub same_roles: f32,
    /// In how many contrasts both take the same side.
    pub same_sides: f32,
    /// The share of the clause that only the rest of the passage's sentence has.
    pub sentence_adds: f32,
}

/// The overlap of a clause with each passage.
pub fn overlaps(
    clause: &Stretch,
    keys: &Keys,
    description: &Prose,
    content: &Prose,
) -> Vec<Overlap> {
    let (weights, own_weights) = rare_weights(keys, description);
    let of_sentence = izip!(&content.stretches, &keys.found)
        .map(|(passage, &found)| (passage.sentence, found))
        .into_grouping_map()
        .reduce(|all, _, found| all | found);
    let sides = clause.poles.iter().filter(|pole| pole.scope.is_anywhere());
    let sides = sides.unique_by(|pole| pole.name).collect_vec();
    let weigh = |keys: KeySet| bits(keys).map(|bit| weights[bit]).sum::<f32>();
    let whole = weigh(keys.anywhere()).max(1.0);
    let neighbours = neighbours(
        &clause
            .telling
            .iter()
            .filter_map(|term| Some(1 << keys.key_of(term)?))
            .collect_vec(),
        TOGETHER_IN_CLAUSE,
    );
    let count =
        |sets: &mut dyn Iterator<Item = KeySet>| sets.map(KeySet::count_ones).sum::<u32>() as f32;
    let all_pairs = count(&mut neighbours.iter().copied()).max(1.0);
    let overlap = |(passage, &found): (&Stretch, &KeySet)| {
        if found == 0 {
            return Overlap::default();
        }
        let said = passage
            .telling
            .iter()
            .map(|term| keys.said_by(term))
            .collect_vec();
        let together = self::neighbours(&said, TOGETHER_IN_PASSAGE);
        let own = passage.telling.iter().map(|term| f32::from(term.weight));
        let covered = own.clone().zip(&said).filter(|&(_, &keys)| keys != 0);
        let (run, all) = in_order(clause.telling.iter(), passage.telling.iter(), passage);
        let has_role = |term: &&Term| {
            let mut others = passage
                .telling
                .iter()
                .filter(|their| their.role == term.role);
            term.role != Role::Statement && others.any(|their| term.is_said_by(their))
        };
        let in_roles = clause.telling.iter().filter(has_role);
        let is_taken = |side: &&&Pole| passage.poles.iter().any(|their| their.name == side.name);
        Overlap {
            own_weight: bits(found).map(|bit| own_weights[bit]).sum(),
            in_order: run / all.max(1.0),
            same_roles: in_roles.map(|term| f32::from(term.weight)).sum::<f32>() / all.max(1.0),
            same_sides: sides.iter().filter(is_taken).count() as f32,
            sentence_adds: keys.share(of_sentence[&passage.sentence] & !found),
            weight: weigh(found),
            share: weigh(found) / whole,
            verbatim: keys.share(found & keys.such(|key| passage.has_word(key))),
            pairs: count(
                &mut neighbours
                    .iter()
                    .zip(together)
                    .map(|(own, their)| own & their),
            ) / all_pairs,
            covered: covered.map(|(weight, _)| weight).sum::<f32>() / own.sum::<f32>().max(1.0),
        }
    };
    content
        .stretches
        .iter()
        .zip(&keys.found)
        .map(overlap)
        .collect()
}

/// Each key's weight by how few passages have it, and by how few passages and clauses do.
fn rare_weights(keys: &Keys, description: &Prose) -> (Vec<f32>, Vec<f32>) {
    let weigh = |(bit, key): (usize, &Term)| {
        let passages = keys.found.iter().filter(|&&found| found >> bit & 1 == 1);
        let clauses = description.stretches.iter().filter(|own| own.says(key));
        let [passages, clauses] = [passages.count(), clauses.count()].map(|n| n.max(1) as f32);
        let weight = f32::from(key.weight);
        (
            weight * libm::log1pf(keys.found.len() as f32 / passages),
            weight / (passages * clauses).sqrt(),
        )
    };
    keys.terms(KeySet::MAX).enumerate().map(weigh).unzip()
}

/// For each key, the other keys that stand within `reach` of it in a run of terms.
fn neighbours(run: &[KeySet], reach: usize) -> [KeySet; KeySet::BITS as usize] {
    let mut neighbours = [0; KeySet::BITS as usize];
    for (at, &keys) in run.iter().enumerate() {
        let before = &run[at.saturating_sub(reach)..at];
        let near = before.iter().chain(run[at + 1..].iter().take(reach));
        let near = near.fold(0, |all, keys| all | keys);
        bits(keys).for_each(|bit| neighbours[bit] |= near & !(1 << bit));
    }
    neighbours
}

/// The weight of the longest run of some terms that others, of a stretch, have in the same order, and the weight of them all.
pub fn in_order<'a>(
    own: impl Iterator<Item = &'a Term>,
    others: impl Iterator<Item = &'a Term> + Clone,
    stretch: &Stretch,
) -> (f32, f32) {
    let (mut longest, mut whole) = (Vec::new(), 0);
    for own in own {
        whole += u32::from(own.weight);
        if !stretch.says(own) {
            continue;
        }
        if longest.is_empty() {
            longest.resize(others.clone().count() + 1, 0_u32);
        }
        let mut without = 0;
        for (at, their) in others.clone().enumerate() {
            let matched = without + u32::from(own.weight) * u32::from(own.is_said_by(their));
            without = longest[at + 1];
            longest[at + 1] = matched.max(without).max(longest[at]);
        }
    }
    (longest.pop().unwrap_or(0) as f32, whole as f32)
}
