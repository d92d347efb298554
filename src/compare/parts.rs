//! Tells the quotation, the short citations and the editors' remarks apart.

use serde::{Deserialize, Serialize};

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub kind: PartKind,
    pub span: Span,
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
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PartKind {
    Quotation,
    Citation,
    Remarks,
}

pub fn parts(content: &str) -> Vec<Part> {
    let part = |kind, start, end| Part {
        kind,
        span: Span::new(start, end).trimmed(content),
    };
    let mut parts = match (content.find('"'), content.rfind('"')) {
        (Some(open), Some(close)) if open < close => vec![
            part(PartKind::Remarks, 0, open),
            part(PartKind::Quotation, open, close + 1),
            part(PartKind::Citation, close + 1, content.len()),
        ],
        _ => vec![part(PartKind::Remarks, 0, content.len())],
    };
    parts.retain(|part| !part.span.is_empty());
    parts
}
