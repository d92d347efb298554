//! What two numbers have in common, whatever their values.

use super::mention::Mention;
use crate::claim::prose::term::Term;

/// Each is 1 or 0 unless it says otherwise.
#[derive(Debug)]
pub struct Likeness {
    same_thing: f32,
    other_thing: f32,
    /// Both are for each of the same: a player, a hole, a row.
    same_per: f32,
    /// They have the same nearest term before them, and after.
    before: f32,
    after: f32,
    /// The weight of the words that stand around both, nearer ones counting for more.
    setting: f32,
    /// How many of the number before and the number after are the same.
    numbers: f32,
    /// How many other numbers their lists share, up to 2.
    in_list: f32,
    /// Only one is an ordinal, and only one is a bound or a guess.
    other_kind: f32,
    other_rough: f32,
}

impl Likeness {
    pub fn new(own: Mention, other: Mention) -> Self {
        let (count, their) = (own.claim.count, other.claim.count);
        let same_thing = own.claim.counts_the_same(other.claim);
        let is_said = |a: Option<&Term>, b: Option<&Term>| {
            f32::from(a.zip(b).is_some_and(|(a, b)| a.is_said_by(b)))
        };
        let is_number = |term: &&Term| term.number.is_some();
        let shared = |(term, nearness): (&Term, f32)| {
            let said = other.setting().filter(|(their, _)| term.is_said_by(their));
            nearness
                * said.map(|(_, nearness)| nearness).fold(0.0, f32::max)
                * f32::from(term.weight).sqrt()
        };
        let is_companion = |value: &&u32| {
            ![own.value, other.value].contains(value) && their.values.contains(value)
        };
        Self {
            same_thing: f32::from(same_thing == Some(true)),
            other_thing: f32::from(same_thing == Some(false)),
            same_per: f32::from(own.claim.same_per(other.claim) == Some(true)),
            before: is_said(own.before().next(), other.before().next()),
            after: is_said(own.after().next(), other.after().next()),
            setting: own.setting().map(shared).sum(),
            numbers: is_said(own.before().find(is_number), other.before().find(is_number))
                + is_said(own.after().find(is_number), other.after().find(is_number)),
            in_list: count.values.iter().filter(is_companion).take(2).count() as f32,
            other_kind: f32::from(count.ordinal != their.ordinal),
            other_rough: f32::from(count.rough != their.rough),
        }
    }

    /// Whether a reader who saw the two side by side would see why they were compared.
    pub fn is_evident(&self) -> bool {
        self.same_thing + self.same_per + self.in_list + self.numbers > 0.0 || self.setting >= 1.0
    }

    /// Log-odds that the two are one statement. The weights are fitted together with those of `Origin`.
    pub fn odds(&self) -> f32 {
        let counted = 0.65 * self.same_thing - self.other_thing + 2.5 * self.same_per;
        let words = 1.4 * self.before + 0.8 * self.after + 0.3 * self.setting;
        let numbers = 0.6 * self.numbers + 1.9 * self.in_list;
        counted + words + numbers - 2.0 * self.other_kind - 1.6 * self.other_rough
    }
}
