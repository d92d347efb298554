//! The files of one import, read and checked against each other before the archive is touched.

use std::collections::HashMap;

use itertools::Itertools;

use super::count;
use crate::import::{self, Batch, Message, ReviewCell, Severity};

pub struct Input {
    /// As the person gave it, for messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) struct Parcel {
    pub input: Input,
    pub batch: Batch,
}

impl Parcel {
    /// Without its folders, which are the keeper's own affair: this name is shown to every visitor.
    pub fn file_name(&self) -> &str {
        self.input
            .name
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
    }
}

pub struct Delivery {
    pub(super) parcels: Vec<Parcel>,
    messages: Vec<Message>,
}

impl Delivery {
    pub fn read(inputs: Vec<Input>) -> Self {
        let mut messages = Vec::new();
        let parcels: Vec<Parcel> = inputs
            .into_iter()
            .map(|input| {
                let mut batch = import::read(&input.name, &input.bytes);
                messages.append(&mut batch.messages);
                Parcel { input, batch }
            })
            .collect();
        messages.extend(repeats(&parcels));
        Self { parcels, messages }
    }

    /// Adds a fault that was met before a file could be read.
    pub fn note(&mut self, message: Message) {
        self.messages.push(message);
    }

    pub fn has_reviews(&self) -> bool {
        self.parcels
            .iter()
            .any(|parcel| !parcel.batch.reviews.is_empty())
    }

    /// Gives the importer's name and reason to the reviews that have none of their own.
    pub fn sign_reviews(&mut self, by: &str, why: &str) {
        for row in self
            .parcels
            .iter_mut()
            .flat_map(|parcel| &mut parcel.batch.reviews)
        {
            row.fill(ReviewCell::Reviewer, by);
            row.fill(ReviewCell::Reason, why);
        }
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    fn errors(&self) -> usize {
        self.messages
            .iter()
            .filter(|message| message.severity == Severity::Error)
            .count()
    }

    pub fn is_refused(&self) -> bool {
        self.errors() > 0
    }

    pub fn refusal(&self) -> String {
        format!(
            "Nothing was stored: {} must be mended first.",
            count(self.errors(), "error")
        )
    }

    pub fn names(&self) -> String {
        match self.parcels.len() {
            0..=3 => self.parcels.iter().map(Parcel::file_name).join(", "),
            many => count(many, "file"),
        }
    }
}

/// Ids that two files share. Each file's reader reports those that it repeats itself.
fn repeats(parcels: &[Parcel]) -> Vec<Message> {
    let mut first_seen = HashMap::new();
    let mut messages = Vec::new();
    for (index, Parcel { input, batch }) in parcels.iter().enumerate() {
        let records = batch
            .drafts
            .iter()
            .map(|draft| ("record", draft.record.id.as_str(), draft.place.as_str()));
        let rulesets = batch
            .rulesets
            .iter()
            .map(|ruleset| ("ruleset", ruleset.id(), "line 1"));
        for (what, id, place) in records.chain(rulesets) {
            let (first, name, first_place) =
                *first_seen
                    .entry((what, id))
                    .or_insert((index, &input.name, place));
            if first != index {
                messages.push(Message {
                    severity: Severity::Error,
                    file: input.name.clone(),
                    place: place.to_owned(),
                    text: format!(
                        "The {what} “{id}” is also in {name}, {first_place}. Give one of them another id, \
                         or import the files one after the other, the newer last."
                    ),
                });
            }
        }
    }
    messages
}
