//! The signs that a clause's number came from a number of the quotation, or from none.
//!
//! The weights are log-odds, fitted as docs/comparison-method.md says, and rounded.

use super::likeness::Likeness;

#[derive(Debug)]
pub struct Origin {
    pub likeness: Likeness,
    /// The share of the clause's other terms that stand around the quoted number.
    pub around: f32,
    /// How much worse its passage fits the clause than the best does.
    pub behind: f32,
    /// 1 if the clause has the quoted number in another place.
    pub taken_here: f32,
    /// 1 if another clause that rests on its passage has it, and by how much that one is more like it.
    pub taken_elsewhere: f32,
    pub taken_by: f32,
}

impl Origin {
    pub fn odds(&self) -> f32 {
        let taken = 1.1 * self.taken_here + 1.45 * self.taken_elsewhere + 0.45 * self.taken_by;
        self.likeness.odds() + 2.5 * self.around - 0.55 * self.behind - taken
    }
}

/// The signs that one number could have been turned into the other.
#[derive(Debug)]
pub struct Slip {
    /// The ratio of the two, as a logarithm, and 1 if it is more than three.
    pub ratio: f32,
    pub far: f32,
    /// 1 if the quoted number is "one", which is seldom a count.
    pub one: f32,
    /// 1 if its passage has the quoted number more often than the clause does.
    pub unaccounted: f32,
    /// 1 if the clause's list has the quoted number too.
    pub listed: f32,
    /// 1 if the passage has the clause's number too.
    pub both: f32,
    /// 1 if the clause says what it counts, and the quotation does not.
    pub bare: f32,
}

impl Slip {
    pub fn odds(&self) -> f32 {
        let size = 2.0 * self.ratio + 2.8 * self.far + 2.7 * self.one;
        1.5 * self.unaccounted - size - 2.1 * self.listed - self.both - 0.8 * self.bare - 1.8
    }
}

/// The signs that the editors did not take the number from the quotation at all.
#[derive(Debug)]
pub struct Supplied {
    /// The log-odds that the clause has support.
    pub support: f32,
    /// The share of its other terms that the quotation has.
    pub words: f32,
    /// 1 if the quotation has the number somewhere, and 1 if it lacks another number of the clause.
    pub anywhere: f32,
    pub others_absent: f32,
    pub ordinal: f32,
    /// As logarithms: how often the description has the number, the passages, and the clauses on the same passage.
    pub repeats: f32,
    pub passages: f32,
    pub crowd: f32,
}

impl Supplied {
    pub fn odds(&self) -> f32 {
        let number = 0.5 * self.anywhere
            + 2.2 * self.others_absent
            + 1.4 * self.ordinal
            + 2.2 * self.repeats;
        number - self.support + 1.8 * self.words - 0.8 * self.passages - self.crowd + 1.1
    }
}
