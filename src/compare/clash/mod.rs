//! Whether the quotation has another number, the opposite word or a denial where a clause has its own.
//!
//! Each mention of the same kind in the quotation is a candidate for the one that the clause's came from. The chance of a
//! clash is that of the candidates that disagree, against those that agree and the chance that it came from none.

mod likeness;
mod mention;
mod sentence;
mod swap;
pub mod twins;

use itertools::Itertools;

use self::likeness::{is_plain, likeness, nearness};
use self::mention::{Mention, is_act};
use super::difference::Difference;
use super::support::Support;
use super::support::alignment::Alignment;
use super::support::keys::KeySet;
use super::weights::{Sign, Weights};
use crate::claim::prose::Prose;
use crate::text::Span;

/// Bounds on the work for one clause.
const MOST_PASSAGES: usize = 16;
const MOST_MENTIONS: usize = 60;
const MOST_CANDIDATES: usize = 40;
const MOST_CLAIMANTS: usize = 4;

/// A mention of the quotation, with its passage and whether it agrees.
type Candidate<'a> = (usize, Mention<'a>, bool);

pub struct Clashes<'a> {
    alignments: &'a [Alignment],
    weights: &'a Weights,
    quotation: &'a str,
    /// For each clause, and for each passage.
    described: Vec<Vec<Mention<'a>>>,
    quoted: Vec<Vec<Mention<'a>>>,
}

impl<'a> Clashes<'a> {
    pub fn new(
        alignments: &'a [Alignment],
        description: &'a Prose,
        content: &'a Prose,
        weights: &'a Weights,
    ) -> Self {
        let mentions = |prose: &'a Prose| {
            let of_each = (0..prose.stretches.len()).map(|at| Mention::all(prose, at));
            of_each.update(|all| all.truncate(MOST_MENTIONS)).collect()
        };
        Self {
            alignments,
            weights,
            quotation: content.text,
            described: mentions(description),
            quoted: mentions(content),
        }
    }

    /// The likeliest clash of each of a clause's mentions, however unlikely, with its table of the weights.
    pub fn of(&self, clause: usize, support: &Support) -> Vec<(&'static str, Difference)> {
        let passages = self.alignments[clause]
            .likeliest(MOST_PASSAGES)
            .collect_vec();
        let check = |&own: &Mention<'a>| {
            let candidates = passages.iter().flat_map(|&at| {
                let others = self.quoted[at].iter();
                others.filter_map(move |&other| Some((at, other, own.agrees_with(other)?)))
            });
            // A number that the clause has as well is the origin of that one.
            let candidates = candidates.filter(|&(at, other, agrees)| {
                agrees || own.question() != "number" || self.is_unaccounted(clause, at, other)
            });
            let candidates = candidates.take(MOST_CANDIDATES).collect_vec();
            let is_rivalled = candidates.iter().any(|&(_, _, agrees)| !agrees)
                && !candidates
                    .iter()
                    .any(|&(_, whole, _)| own.is_part_of(whole));
            is_rivalled.then(|| {
                Some((
                    own.question(),
                    self.weigh(clause, own, &candidates, support)?,
                ))
            })?
        };
        self.described[clause].iter().filter_map(check).collect()
    }

    /// Words of the clause that its best passage denies or reverses, and that none of its passages bears out.
    pub fn gainsaid(&self, clause: usize, support: &Support) -> Option<Difference> {
        let &passage = support.passages.first()?;
        let mut firm = self.described[clause].iter().filter(|own| own.is_firm());
        firm.find_map(|&own| {
            let mut quoted = support.passages.iter().flat_map(|&at| &self.quoted[at]);
            let rival = self.quoted[passage]
                .iter()
                .find(|&&other| own.agrees_with(other) == Some(false))?;
            quoted
                .all(|&other| own.agrees_with(other) != Some(true))
                .then(|| Difference {
                    described: own.words(),
                    passage,
                    quoted: rival.words(),
                    chance: 0.0,
                    is_plain: false,
                })
        })
    }

    /// A passage that may give the clause's rule from the other side: play ends when one cannot move, or goes on while all can.
    pub fn converse(&self, clause: usize) -> Option<Difference> {
        let is_of_ending = |mention: &&Mention| mention.contrast() == "turn";
        let own = self.described[clause].iter().find(is_of_ending)?;
        let acts = own.stretch.terms.iter().filter(|term| is_act(term));
        let mut passages = self.alignments[clause].likeliest(MOST_PASSAGES);
        passages.find_map(|passage| {
            let other = self.quoted[passage].iter().find(is_of_ending)?;
            let mut pairs = acts.clone().cartesian_product(&other.stretch.terms);
            let is_converse = own.agrees_with(*other) == Some(false)
                && pairs.any(|(a, b)| a.is_like(b) && a.denied != b.denied);
            is_converse.then(|| Difference {
                described: own.words(),
                passage,
                quoted: other.words(),
                chance: 0.0,
                is_plain: false,
            })
        })
    }

    fn weigh(
        &self,
        clause: usize,
        own: Mention,
        candidates: &[Candidate],
        support: &Support,
    ) -> Option<Difference> {
        let weigh = |answer: Span, signs: &[Sign]| {
            let odds = self.weights.odds(own.question(), own.span(), answer, signs);
            libm::expf(odds.min(40.0))
        };
        let mut all = weigh(
            Span::default(),
            &self.supplied(clause, own, candidates, support),
        );
        let (mut rivals, mut signs) = (Vec::new(), Vec::new());
        for &(passage, other, agrees) in candidates {
            signs.clear();
            likeness(own, other, agrees, &mut signs);
            signs.extend(self.placing(clause, own, passage, other));
            if !agrees {
                signs.extend(self.slip(clause, own, (passage, other, agrees), candidates));
            }
            let weight = weigh(other.span(), &signs);
            all += weight;
            rivals.extend((!agrees).then_some((weight, passage, other)));
        }
        let chance = rivals.iter().map(|rival| rival.0).sum::<f32>() / all;
        let (_, passage, other) = rivals.into_iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
        // A passage that shares little else with a clause that has no support is about something else.
        let closeness = self.closeness(clause, own, self.alignments[clause].keys.found[passage]);
        (support.odds > 0.0 || closeness >= 0.5).then(|| Difference {
            described: own.words(),
            passage,
            quoted: other.words(),
            chance,
            is_plain: is_plain(own, other, !candidates.iter().any(|candidate| candidate.2))
                && !other.departs_from(own, self.quotation),
        })
    }

    /// The share of the clause's terms, but for the mention's own, that are among some keys.
    fn closeness(&self, clause: usize, own: Mention, found: KeySet) -> f32 {
        let keys = &self.alignments[clause].keys;
        let others = !keys.said_by(own.term());
        keys.weight(found & others) / (keys.weight(others) + 1.0)
    }

    /// The signs that the editors did not take the mention from the quotation at all.
    fn supplied(
        &self,
        clause: usize,
        own: Mention,
        candidates: &[Candidate],
        support: &Support,
    ) -> Vec<Sign> {
        let (alignment, keys) = (&self.alignments[clause], &self.alignments[clause].keys);
        let (key, anywhere) = (keys.said_by(own.term()), keys.anywhere());
        let repeats = self.described.iter().flatten();
        let repeats = repeats.filter(|next| next.agrees_with(own) == Some(true));
        let crowd = self
            .alignments
            .iter()
            .filter(|other| other.best == alignment.best);
        let lacks_a_number = keys
            .terms(!key & !anywhere)
            .any(|key| key.cardinal() > Some(1));
        let some_agree = candidates.iter().any(|candidate| candidate.2);
        vec![
            ("none", 1.0),
            ("none: unsupported", f32::from(support.odds < 0.0)),
            (
                "none: firm, and none agree",
                f32::from(own.is_firm() && !some_agree),
            ),
            (own.name(), 1.0),
            (own.contrast(), 1.0),
            ("none: support", support.odds),
            (
                "none: other words found",
                self.closeness(clause, own, anywhere),
            ),
            ("none: said anywhere", f32::from(anywhere & key != 0)),
            (
                "none: said in the support",
                f32::from(support.found & key != 0),
            ),
            ("none: some agree", f32::from(some_agree)),
            ("none: another number lacking", f32::from(lacks_a_number)),
            ("none: repeats", libm::logf(repeats.count().max(1) as f32)),
            ("none: candidates", libm::logf(candidates.len() as f32)),
            ("none: passages", libm::log1pf(self.quoted.len() as f32)),
            ("none: crowd", libm::logf(crowd.count() as f32)),
            (
                "none: clause length",
                libm::logf(own.stretch.terms.len() as f32),
            ),
        ]
    }

    /// The signs in where a candidate stands, and in what else it may be the origin of.
    fn placing(&self, clause: usize, own: Mention, passage: usize, other: Mention) -> [Sign; 7] {
        let (alignment, keys) = (&self.alignments[clause], &self.alignments[clause].keys);
        let best_fit = alignment.fits.iter().copied().fold(f32::MIN, f32::max);
        let lead = |clauses: &mut dyn Iterator<Item = usize>| {
            let claimants = clauses
                .flat_map(|at| &self.described[at])
                .filter(|next| next.agrees_with(other) == Some(true) && next.span() != own.span());
            let nearest = claimants
                .take(MOST_CLAIMANTS)
                .map(|&next| nearness(next, other));
            Some((nearest.reduce(f32::max)? - nearness(own, other)).clamp(-2.0, 2.0))
        };
        let resting = self
            .alignments
            .iter()
            .positions(|next| next.best == Some(passage));
        let here = lead(&mut std::iter::once(clause));
        let elsewhere = lead(&mut resting.filter(|&at| at != clause));
        [
            (
                "words around",
                self.closeness(clause, own, keys.around(passage, 1)),
            ),
            ("best passage", f32::from(alignment.best == Some(passage))),
            (
                "behind the best passage",
                (best_fit - alignment.fits[passage]).min(8.0),
            ),
            ("taken in the clause", f32::from(here.is_some())),
            ("taken in the clause by", here.unwrap_or_default()),
            ("taken by another clause", f32::from(elsewhere.is_some())),
            ("taken by another clause by", elsewhere.unwrap_or_default()),
        ]
    }

    /// Whether a passage says something more often than the clause does.
    fn is_unaccounted(&self, clause: usize, passage: usize, said: Mention) -> bool {
        times(said, &self.quoted[passage]) > times(said, &self.described[clause])
    }

    /// The signs that a candidate which disagrees was turned into the clause's mention.
    fn slip(&self, clause: usize, own: Mention, rival: Candidate, all: &[Candidate]) -> [Sign; 9] {
        let (passage, other, _) = rival;
        let alignment = &self.alignments[clause];
        let has_both = all.iter().any(|&(at, _, agrees)| agrees && at == passage);
        let is_unaccounted = self.is_unaccounted(clause, passage, other);
        let is_described = self.described.iter().any(|all| times(other, all) > 0);
        let closeness = self.closeness(clause, own, alignment.keys.found[passage]);
        [
            ("rival", 1.0),
            (
                "rival: best passage, alone",
                f32::from(alignment.best == Some(passage) && !has_both),
            ),
            ("rival: words in its passage", closeness),
            (
                "rival: few words in its passage",
                f32::from(closeness < 0.4),
            ),
            (
                "rival: its passage covered",
                alignment.overlaps[passage].covered,
            ),
            ("rival: its passage has both", f32::from(has_both)),
            ("rival: unaccounted for", f32::from(is_unaccounted)),
            ("rival: in the description", f32::from(is_described)),
            (
                "rival: other language",
                f32::from(own.stretch.language != other.stretch.language),
            ),
        ]
    }
}

fn times(said: Mention, among: &[Mention]) -> usize {
    let same = |next: &&Mention| next.agrees_with(said) == Some(true);
    among.iter().filter(same).count()
}
