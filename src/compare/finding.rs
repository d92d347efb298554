//! Something in a record that deserves a scholar's look.

use serde::Serialize;

use super::Passage;
use crate::ruleset::Text;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// Absent when the finding is about another field, or the record as a whole.
    pub passage: Option<Passage>,
    /// The words concerned, verbatim. May be empty.
    pub text: String,
    pub message: String,
    /// From 0 to 100. It orders findings, likeliest fault first, and is not a measured probability.
    pub likelihood: u8,
}

impl Finding {
    pub(super) fn at(
        kind: FindingKind,
        side: Text,
        text: &str,
        span: Span,
        message: String,
        likelihood: u8,
    ) -> Self {
        Self {
            kind,
            passage: Some(Passage { side, span }),
            text: span.of(text).to_owned(),
            message,
            likelihood,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FindingKind {
    Differs,
    Citation,
    Unattested,
    Omitted,
    Pointer,
    Copied,
    Date,
    Source,
    Field,
}

impl FindingKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Differs => "The texts differ",
            Self::Citation => "Citation and source disagree",
            Self::Unattested => "Rules that the quotation lacks",
            Self::Omitted => "Rule that the description drops",
            Self::Pointer => "Points at a figure or another game",
            Self::Copied => "One description, different quotations",
            Self::Date => "Doubtful date",
            Self::Source => "Missing source",
            Self::Field => "Doubtful field",
        }
    }
}
