//! One of the values that records have in a facet.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Facet;
use super::order::natural_key;
use super::years::PERIODS;
use crate::gazetteer::continent_of;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    /// How many records of the whole catalogue have it.
    pub records: usize,
    /// Shared, like a card's particulars.
    #[serde(with = "super::shared")]
    names: Arc<Names>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Names {
    /// Stands for the value in addresses: the slug of a game or source, and otherwise the text.
    pub key: String,
    /// As the records have it.
    pub text: String,
    /// Short enough for a list of choices.
    pub label: String,
}

impl Value {
    pub(super) fn of(facet: Facet, text: String) -> Self {
        let (key, label) = facet.key_and_label(&text);
        Self {
            records: 0,
            names: Arc::new(Names { key, text, label }),
        }
    }

    pub(super) fn with_records(&self, records: usize) -> Self {
        Self {
            records,
            names: Arc::clone(&self.names),
        }
    }

    /// Adds words to its label that tell it from another work of that author and year.
    pub(super) fn tell_apart(&mut self, words: &str) {
        self.names = Arc::new(Names {
            key: self.key.clone(),
            text: self.text.clone(),
            label: format!("{}, “{words}”", self.label),
        });
    }

    /// Its label, without such words.
    pub fn short(&self) -> &str {
        self.label.split(", “").next().unwrap_or_default()
    }

    /// Periods stand in the order of time, each world region after its continent, and all else in that of names.
    pub(super) fn rank(&self, facet: Facet) -> impl Ord + use<> {
        let period = PERIODS
            .iter()
            .position(|(name, ..)| facet == Facet::Period && *name == self.text);
        let continent = (facet == Facet::Area)
            .then(|| continent_of(&self.text))
            .flatten();
        (
            period,
            continent.map(|own| (own, own != self.text)),
            natural_key(&self.text),
        )
    }
}

impl Deref for Value {
    type Target = Names;

    fn deref(&self) -> &Names {
        &self.names
    }
}
