//! One number of a count, with the words around it.

use crate::claim::prose::Stretch;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::counted::Counted;
use crate::claim::prose::term::{Pause, Term};

/// How many telling terms on each side of a number are its setting.
const REACH: usize = 4;

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub claim: Counted<'a>,
    pub value: u32,
    /// The place of its term.
    pub at: usize,
}

impl<'a> Mention<'a> {
    pub fn all(stretch: &'a Stretch) -> impl Iterator<Item = Self> {
        Counted::all(stretch).flat_map(|claim| {
            claim.count.at.clone().filter_map(move |at| {
                let value = claim.stretch.terms[at].number?.value;
                Some(Self { claim, value, at })
            })
        })
    }

    pub fn is(self, other: Self) -> bool {
        std::ptr::eq(self.claim.stretch, other.claim.stretch) && self.at == other.at
    }

    pub fn before(self) -> impl Iterator<Item = &'a Term> {
        self.claim.stretch.terms[..self.at]
            .iter()
            .rev()
            .filter(|term| term.weight > 0)
    }

    pub fn after(self) -> impl Iterator<Item = &'a Term> {
        self.claim.stretch.terms[self.at + 1..]
            .iter()
            .filter(|term| term.weight > 0)
    }

    /// The words around it, each with a weight that falls with its distance.
    pub fn setting(self) -> impl Iterator<Item = (&'a Term, f32)> {
        let is_word = |term: &&Term| term.number.is_none();
        let nearness = || (1..=REACH).map(|distance| 2.0 / (distance + 1) as f32);
        self.before()
            .filter(is_word)
            .zip(nearness())
            .chain(self.after().filter(is_word).zip(nearness()))
    }

    /// The word for the side of a die that it counts, as in "two mouths up".
    fn face(self) -> Option<&'a Term> {
        let next = self.claim.stretch.terms.get(self.at + 1);
        next.filter(|next| next.is(Concept::FaceUp) && next.pause == Pause::None)
    }

    pub fn agrees_with(self, other: Self) -> bool {
        let (own, their) = (self.claim.count, other.claim.count);
        let within =
            their.is_range() && own.values.len() == 1 && their.values.contains(&self.value);
        self.value == other.value || within || self.claim.amounts_to(other.claim)
    }

    /// Whether it would be a slip, if this number stood for the other.
    pub fn may_be_rivalled_by(self, other: Self) -> bool {
        // So many mouths up are not so many backs up.
        let same_face = self.face().map(|face| face.stem) == other.face().map(|face| face.stem);
        same_face && self.claim.may_be_rivalled_by(other.claim)
    }
}
