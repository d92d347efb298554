//! What people are shown of some words: one verdict, or why there is none.

use std::fmt;

use super::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shown {
    Verdict(Verdict),
    Disputed,
    Dismissed,
    Unchecked,
}

impl Shown {
    /// All that words of the two texts can be marked as, in the order of a legend.
    pub const OF_WORDS: [Self; 8] = [
        Self::Verdict(Verdict::Attested),
        Self::Verdict(Verdict::Partly),
        Self::Verdict(Verdict::Unattested),
        Self::Verdict(Verdict::Differs),
        Self::Verdict(Verdict::Omitted),
        Self::Disputed,
        Self::Dismissed,
        Self::Unchecked,
    ];

    /// As data has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.into(),
            Self::Disputed => "disputed",
            Self::Dismissed => "dismissed",
            Self::Unchecked => "not checked",
        }
    }

    /// Where it stands alone.
    pub fn label(self) -> &'static str {
        if self == Self::Unchecked {
            "Not checked"
        } else {
            self.name()
        }
    }

    pub fn class(self) -> &'static str {
        if self == Self::Unchecked {
            "unchecked"
        } else {
            self.name()
        }
    }

    /// Only a verdict has one.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.sign(),
            _ => "",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.meaning(),
            Self::Disputed => "Its reviewers disagree.",
            Self::Dismissed => "A reviewer rejects the finding, and gives no verdict.",
            Self::Unchecked => "The program is not sure.",
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
