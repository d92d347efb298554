//! A comparison under other weights, with the signs that it weighed, for `benches/fit.py`.

use serde_json::{Value, json};

use super::engine::{compare, unmarked};
use super::weights::Weights;
use crate::record::{Field, Record};

pub struct Trial(Weights);

impl Trial {
    /// `weights` is a file like `weights.toml`, and `questions` name some of its tables.
    pub fn new(weights: &str, questions: Vec<String>) -> Result<Self, toml::de::Error> {
        Ok(Self(Weights::read(weights)?.noting(questions)))
    }

    /// `record` has `rules`, `content` and `type`.
    pub fn run(&mut self, record: &Value) -> Value {
        let text = |name: &str| record[name].as_str().unwrap_or_default();
        let typed = Record::from_fields(
            &[(Field::Type, text("type").to_owned())]
                .into_iter()
                .collect(),
        );
        let suggestion = compare(
            text("rules"),
            text("content"),
            unmarked(&typed),
            &[],
            &self.0,
        );
        json!({"suggestion": suggestion, "cases": self.0.take_cases()})
    }
}
