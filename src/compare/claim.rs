//! How two counts stand to each other: alike in their setting, in agreement, or rivals.

use itertools::Itertools;

use super::concept::Concept;
use super::count::Count;
use super::prose::Stretch;
use super::term::{Pause, Term};
use super::vocabulary::VOCABULARY;

/// A count with the stretch that it stands in.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub count: &'a Count,
    stretch: &'a Stretch,
}

impl<'a> Claim<'a> {
    pub fn all(stretch: &'a Stretch) -> impl Iterator<Item = Self> {
        stretch
            .counts
            .iter()
            .map(move |count| Self { count, stretch })
    }

    fn thing(self) -> Option<&'a Term> {
        self.count.thing.map(|at| &self.stretch.terms[at])
    }

    /// None when one of them does not name a thing that the vocabulary knows.
    pub fn counts_the_same(self, other: Self) -> Option<bool> {
        let (own, their) = self.thing().zip(other.thing())?;
        let covers = |a: &Term, b: &Term| (a.concepts & VOCABULARY.counted).meets(b.implied);
        let same = own.stem == their.stem || covers(own, their) || covers(their, own);
        (same || !own.is_unlisted() && !their.is_unlisted()).then_some(same)
    }

    /// A number in a table of throws, such as "3=12".
    fn is_score(self) -> bool {
        self.stretch.terms[self.count.at.start..]
            .iter()
            .take(2)
            .any(|term| term.pause == Pause::Equals)
    }

    pub fn has_the_noun_of(self, other: Self) -> bool {
        self.thing()
            .zip(other.thing())
            .is_some_and(|(own, their)| own.stem == their.stem)
    }

    fn is_per_player(self) -> bool {
        self.count.per.has(Concept::Player) || self.count.per.has(Concept::Side)
    }

    /// None unless both say what there are so many for each of.
    pub fn same_per(self, other: Self) -> Option<bool> {
        let stated = !self.count.per.is_empty() && !other.count.per.is_empty();
        stated.then(|| {
            self.count.per.meets(other.count.per) || self.is_per_player() && other.is_per_player()
        })
    }

    fn neighbours(self) -> impl Iterator<Item = &'a Term> {
        let weighty = |term: &&Term| term.weight > 0;
        let (terms, count) = (&self.stretch.terms, self.count);
        let after = count.thing.map_or(count.at.end, |thing| thing + 1);
        terms[..count.at.start]
            .iter()
            .rev()
            .filter(weighty)
            .take(3)
            .chain(terms[after..].iter().filter(weighty).take(3))
    }

    pub fn shared_neighbours(self, other: Self) -> usize {
        self.neighbours()
            .filter(|own| other.neighbours().any(|their| own.is_said_by(their)))
            .count()
    }

    /// The numbers of this list that the other lacks, a repeated one as often as it is left over.
    fn left_over(self, other: Self) -> usize {
        let times =
            |values: &[u32], value: u32| values.iter().filter(|&&listed| listed == value).count();
        let (own, their) = (&self.count.values, &other.count.values);
        own.iter()
            .enumerate()
            .filter(|&(at, &value)| times(&own[..=at], value) > times(their, value))
            .count()
    }

    pub fn shared_numbers(self, other: Self) -> usize {
        self.count.values.len() - self.left_over(other)
    }

    /// How alike the two are in all but their numbers: about 1 when they plainly speak of one thing.
    pub fn likeness(self, other: Self) -> f32 {
        let sign = |same: Option<bool>| same.map_or(0.0, |same| if same { 1.0 } else { -1.0 });
        let in_lists = if self.count.values.len() > 1 {
            self.shared_numbers(other).min(3)
        } else {
            0
        };
        0.4 * (sign(self.counts_the_same(other)) + sign(self.same_per(other)) + in_lists as f32)
            + 0.12 * self.shared_neighbours(other) as f32
    }

    /// Whether this is the share of one player or row, and the other is for both.
    pub fn is_half_of(self, other: Self) -> bool {
        let halved = self
            .count
            .single()
            .zip(other.count.single())
            .is_some_and(|(each, all)| each * 2 == all && each > 1);
        halved
            && (self.is_per_player() || self.count.per.has(Concept::Row))
            && other.count.per.is_empty()
            && self.counts_the_same(other) == Some(true)
    }

    pub fn agrees_with(self, other: Self) -> bool {
        // A hole that held one or two seeds holds two or three once the last is sown.
        let after_sowing = |after: &[u32], before: &[u32]| {
            after.len() > 1
                && after
                    .iter()
                    .copied()
                    .eq(before.iter().map(|value| value + 1))
        };
        self.left_over(other) == 0
            || self.is_half_of(other)
            || other.is_half_of(self)
            || after_sowing(&self.count.values, &other.count.values)
    }

    /// A slip seldom triples a number.
    pub fn is_far_from(self, other: Self) -> bool {
        self.count
            .single()
            .zip(other.count.single())
            .is_some_and(|(a, b)| a.max(b) + 1 > 3 * (a.min(b) + 1))
    }

    /// Whether the other could stand in this one's place, with another number.
    pub fn is_rivalled_by(self, other: Self) -> bool {
        let (own, their) = (self.count, other.count);
        let one_slip = match (own.values.len(), their.values.len()) {
            (1, 1) => their.values != [1],
            _ => {
                self.shared_numbers(other) > 0
                    && (self.left_over(other) == 1 && other.left_over(self) > 0
                        || own.is_range() && their.is_range())
            }
        };
        let comparable = match self.counts_the_same(other) {
            Some(same) => same && own.ordinal == their.ordinal,
            None if self.is_score() => {
                other.thing().is_none_or(Term::is_unlisted) && !their.ordinal
            }
            None => !own.ordinal && !their.ordinal && self.likeness(other) > 0.0,
        };
        // What is left of a broken board may be less than the whole.
        let remnant = other.stretch.implied.has(Concept::Broken) && their.values < own.values;
        one_slip
            && comparable
            && self.same_per(other) != Some(false)
            && !other
                .thing()
                .is_some_and(|thing| own.thing.is_none() && own.per.meets(thing.concepts))
            && !remnant
            && own.rough == their.rough
            && !self.agrees_with(other)
            && !self.is_part_of(other)
            && !other.is_part_of(self)
    }

    /// Whether this and the counts beside it make up the other, as five, five, five and four make nineteen.
    fn is_part_of(self, other: Self) -> bool {
        const LONGEST_SUM: usize = 6;
        let Some(whole) = other.count.single().filter(|&whole| whole > 8) else {
            return false;
        };
        let counts = self
            .stretch
            .counts
            .iter()
            .filter(|count| count.single().is_some_and(|value| value > 1))
            .collect_vec();
        let Some(own) = counts.iter().position(|count| count.at == self.count.at) else {
            return false;
        };
        (2..=LONGEST_SUM).any(|length| {
            let mut runs = counts
                .windows(length)
                .take(own + 1)
                .skip((own + 1).saturating_sub(length));
            runs.any(|run| {
                let values = || run.iter().filter_map(|count| count.single());
                let spread = match values().collect_vec()[..] {
                    [a, b] => a * b,
                    [a, b, rest] => a * b + rest,
                    _ => 0,
                };
                values().sum::<u32>() == whole || spread == whole
            })
        })
    }
}
