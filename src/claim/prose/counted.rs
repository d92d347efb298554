//! How two counts stand to each other: of one thing or not, and equal in other numbers.

use itertools::Itertools;

use super::Stretch;
use super::concept::Concept;
use super::count::Count;
use super::term::Term;
use super::vocabulary::VOCABULARY;

/// A count with the stretch that it stands in.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub count: &'a Count,
    pub stretch: &'a Stretch,
}

impl<'a> Counted<'a> {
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

    fn is_per_player(self) -> bool {
        self.count.per.has(Concept::Player) || self.count.per.has(Concept::Side)
    }

    /// None unless both say what there are so many for each of.
    pub fn same_per(self, other: Self) -> Option<bool> {
        // A unit that the vocabulary does not count is marked by "each", which by itself tells nothing.
        let unlisted = Concept::Each.into();
        let (own, their) = (self.count.per, other.count.per);
        let stated = [own, their]
            .iter()
            .all(|&per| !per.is_empty() && per != unlisted);
        let same = own.meets(their) && own & their != unlisted;
        stated.then(|| same || self.is_per_player() && other.is_per_player())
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

    /// Whether the two say the same in other numbers.
    pub fn amounts_to(self, other: Self) -> bool {
        // A hole that held one or two seeds holds two or three once the last is sown.
        let (after, before) = (&self.count.values, &other.count.values);
        let after_sowing = after.len() > 1
            && after
                .iter()
                .copied()
                .eq(before.iter().map(|value| value + 1));
        // "More than one" is "two or more".
        let bounds = self.bound().zip(other.bound());
        let is_same_bound =
            bounds.is_some_and(|(a, b)| a.stem != b.stem) && after[0].abs_diff(before[0]) == 1;
        self.is_half_of(other) || other.is_half_of(self) || after_sowing || is_same_bound
    }

    /// The words beside it that make it a limit.
    fn bound(self) -> Option<&'a Term> {
        let terms = self.stretch.terms.iter().take(self.count.at.end + 2);
        terms
            .skip(self.count.at.start.saturating_sub(1))
            .find(|term| term.is(Concept::AtLeast))
    }

    /// Whether the two are lists of three or more that differ in one place alone.
    pub fn is_miscopy_of(self, other: Self) -> bool {
        let (own, their) = (&self.count.values, &other.count.values);
        own.len() > 2
            && own.len() == their.len()
            && own.iter().zip(their).filter(|(a, b)| a != b).count() == 1
    }

    /// What is left of a broken board may be less than the whole.
    pub fn is_remnant_of(self, whole: Self) -> bool {
        self.stretch.implied.has(Concept::Broken) && self.count.values < whole.count.values
    }

    /// Whether it would be a slip, if this one's number stood for the other's.
    pub fn may_be_rivalled_by(self, other: Self) -> bool {
        let own = self.count;
        // "Three per player" against "two players".
        let counts_the_holders = other
            .thing()
            .is_some_and(|thing| own.thing.is_none() && own.per.meets(thing.concepts));
        // Nothing but a number of players can gainsay a number of players.
        let of_players = |own: Self| own.count.is_of(Concept::Player, &own.stretch.terms);
        of_players(self) == of_players(other)
            && !other.is_remnant_of(self)
            && !counts_the_holders
            && !other.is_part_of(self)
    }

    /// Whether this and the counts beside it make up the other, as five, five, five and four make nineteen.
    pub fn is_part_of(self, other: Self) -> bool {
        const LONGEST_SUM: usize = 6;
        let is_a_whole = |&whole: &u32| whole > 8 && other.count.thing.is_some();
        let Some(whole) = other.count.single().filter(is_a_whole) else {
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
                let things = run.iter().map(|&count| Self { count, ..self });
                let of_one_kind = things
                    .into_iter()
                    .all(|part| part.counts_the_same(other) != Some(false));
                run[0].thing.is_some()
                    && (of_one_kind && values().sum::<u32>() == whole || spread == whole)
            })
        })
    }
}
