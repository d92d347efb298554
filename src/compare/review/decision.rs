//! The verdicts that a person can give.

use std::fmt;
use std::str::FromStr;

use super::About;
use crate::compare::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    OnClause(Verdict),
    /// The finding is right.
    Confirmed,
    /// The finding is a false alarm. Of a clause, it says nothing of which verdict is right.
    Dismissed,
}

impl Decision {
    /// Those that can be given on a clause, or on a finding.
    pub fn open_on(about: About) -> Vec<Self> {
        match about {
            About::Clause => [
                &Verdict::OF_CLAUSES.map(Self::OnClause)[..],
                &[Self::Dismissed],
            ]
            .concat(),
            About::Finding(_) => vec![Self::Confirmed, Self::Dismissed],
        }
    }

    pub fn on_clause(self) -> Option<Verdict> {
        match self {
            Self::OnClause(verdict) => Some(verdict),
            Self::Confirmed | Self::Dismissed => None,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::OnClause(verdict) => verdict.sign(),
            Self::Confirmed => "!",
            Self::Dismissed => "×",
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::OnClause(verdict) => verdict.into(),
            Self::Confirmed => "confirmed",
            Self::Dismissed => "dismissed",
        })
    }
}

impl FromStr for Decision {
    type Err = strum::ParseError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "confirmed" => Ok(Self::Confirmed),
            "dismissed" => Ok(Self::Dismissed),
            word => word.parse().map(Self::OnClause),
        }
    }
}
