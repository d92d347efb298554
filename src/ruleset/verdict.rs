//! How a statement stands between the description and the quotation.

use serde::{Deserialize, Serialize};

/// One vocabulary for suggestions, reviews and rulesets.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Attested,
    Partly,
    Unattested,
    Differs,
    Omitted,
    Assumed,
    Unexamined,
    /// The record has one text, so there is nothing to compare.
    Stated,
    /// Shown in place of a rule's verdict while its anchors are not current.
    Stale,
}

impl Verdict {
    /// The verdicts that a clause of a description can have.
    pub const OF_CLAUSES: [Self; 4] = [
        Self::Attested,
        Self::Partly,
        Self::Unattested,
        Self::Differs,
    ];

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Attested => "Both texts say it.",
            Self::Partly => "The quotation says some of it.",
            Self::Unattested => "Only the description says it.",
            Self::Differs => "The two texts say different things.",
            Self::Omitted => "Only the quotation says it.",
            Self::Assumed => "Neither text says it, but play needs it.",
            Self::Unexamined => "One text says it, and nobody has looked in the other.",
            Self::Stated => "The record’s only text says it.",
            Self::Stale => "The record has changed since the rule was read from it.",
        }
    }
}
