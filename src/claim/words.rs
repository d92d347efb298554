//! Words of a text with their place in it.

use serde::{Serialize, Serializer};

use crate::text::Span;

/// A verbatim passage. In JSON it is just its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words {
    pub text: String,
    /// Empty when the words have no place in the two texts: a field's, or a ruleset's copy without its record.
    pub span: Span,
}

impl Words {
    pub fn at(field: &str, span: Span) -> Self {
        Self {
            text: span.of(field).to_owned(),
            span,
        }
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl utoipa::PartialSchema for Words {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        String::schema()
    }
}

impl utoipa::ToSchema for Words {}
