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
    /// Whether a ruleset's note on who wrote it says that a model did.
    pub fn names_a_model(labelled: Option<&str>) -> bool {
        labelled.is_some_and(|by| by.to_lowercase().contains(Self::Model.label()))
    }

    /// Its label, which for a ruleset also says if a model wrote it.
    pub fn credit(self, is_model_labelled: bool) -> &'static str {
        match self {
            Self::Ruleset if is_model_labelled => "model-labelled ruleset",
            _ => self.label(),
        }
    }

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
