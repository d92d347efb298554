//! What a language model is asked about a record.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::compare::{PartKind, Reviewable, Verdict, suggest};
use crate::record::Record;
use crate::text::one_line;
use crate::text::{Span, sentences};

const MAX_BYTES: usize = 60_000;
const MAX_CLAUSES: usize = 200;
pub(super) const MAX_PASSAGES: usize = 4;
pub(super) const MAX_REASON_CHARS: usize = 300;

/// A record's two texts in numbered pieces. Nothing else of the record is sent.
pub struct Question {
    pub texts: Reviewable,
    pub(super) clauses: Vec<Span>,
    pub(super) passages: Vec<Span>,
}

impl Question {
    pub const INSTRUCTIONS: &str = include_str!("instructions.txt");

    /// `None` unless the record has both texts and may show them.
    pub fn of(record: &Record) -> Option<Self> {
        let (texts, suggestion) = (Reviewable::of(record), suggest(record));
        let parts = suggestion
            .parts
            .iter()
            .filter(|part| part.kind != PartKind::Citation);
        let passages = parts
            .flat_map(|part| sentences(&texts.content, part.span))
            .collect_vec();
        let clauses = suggestion
            .clauses
            .iter()
            .map(|clause| clause.span)
            .collect_vec();
        let has_both =
            record.notice_of_texts().is_none() && !clauses.is_empty() && !passages.is_empty();
        has_both.then_some(Self {
            texts,
            clauses,
            passages,
        })
    }

    /// The record as JSON, so that no words of it can pass for the end of the data.
    pub fn data(&self) -> Result<String, String> {
        let Reviewable { rules, content, .. } = &self.texts;
        if rules.len() + content.len() > MAX_BYTES || self.clauses.len() > MAX_CLAUSES {
            return Err(format!(
                "It is too long to send: the limits are {} kB of text and {MAX_CLAUSES} clauses.",
                MAX_BYTES / 1000
            ));
        }
        let numbered = |spans: &[Span], text: &str| -> Map<_, _> {
            let pieces = (1..).zip(spans);
            pieces
                .map(|(number, span)| (number.to_string(), one_line(span.of(text)).into()))
                .collect()
        };
        Ok(json!({"clauses": numbered(&self.clauses, rules), "passages": numbered(&self.passages, content)}).to_string())
    }

    /// The JSON Schema of an answer.
    pub fn schema(&self) -> Value {
        let object = |properties: Value| {
            let names = properties
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .collect_vec();
            json!({"type": "object", "required": names, "additionalProperties": false, "properties": properties})
        };
        let words = json!({"type": "string", "maxLength": MAX_REASON_CHARS});
        let passage = json!({"type": "integer", "minimum": 1, "maximum": self.passages.len()});
        let clauses = (1..=self.clauses.len())
            .map(|number| (number.to_string(), json!({"$ref": "#/$defs/label"})));
        let mut schema = object(json!({
            "clauses": object(Value::Object(clauses.collect())),
            "omitted": {"type": "array", "maxItems": self.passages.len(), "items": object(json!({"passage": passage, "reason": words}))},
        }));
        schema["$defs"] = json!({"label": object(json!({
            "reason": words,
            "verdict": {"type": "string", "enum": Verdict::OF_CLAUSES},
            "passages": {"type": "array", "maxItems": MAX_PASSAGES, "items": passage},
            "described": words,
            "quoted": words,
        }))});
        schema
    }
}
