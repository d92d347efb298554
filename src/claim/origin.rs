//! Who says so.

use serde::Serialize;

/// Whose word a claim, a verdict or a finding is. Each outranks those after it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    utoipa::ToSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = VerdictOrigin)]
pub enum Origin {
    Review,
    Ruleset,
    /// A language model's label.
    Model,
    Suggestion,
}

impl Origin {
    /// For people. Data has the variant's name.
    pub fn label(self) -> &'static str {
        match self {
            Self::Review => "review",
            Self::Ruleset => "ruleset",
            Self::Model => "model-labelled",
            Self::Suggestion => "suggestion",
        }
    }
}
