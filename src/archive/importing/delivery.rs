//! The files of one import, read and checked against each other before the archive is touched.

use std::collections::HashMap;

use itertools::Itertools;

use super::count;
use crate::import::bundle::Bundle;
use crate::import::folding::{self, Kind};
use crate::import::{self, Batch, Choices, Layout, Message, ReviewCell, Severity};

#[derive(Clone)]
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
        import::folder::own_name(&self.input.name)
    }
}

pub struct Delivery {
    pub(super) parcels: Vec<Parcel>,
    choices: Choices,
    messages: Vec<Message>,
    unlisted: HashMap<Kind, usize>,
}

impl Delivery {
    pub fn read(inputs: Vec<Input>, choices: Choices) -> Self {
        let (mut messages, mut unlisted) = (Vec::new(), HashMap::new());
        let parcels: Vec<Parcel> = inputs
            .into_iter()
            .map(|input| {
                let mut batch = import::read(&input.name, &input.bytes, &choices);
                for (kind, count) in batch.unlisted.drain() {
                    *unlisted.entry(kind).or_default() += count;
                }
                messages.append(&mut batch.messages);
                Parcel { input, batch }
            })
            .collect();
        messages.extend(repeats(&parcels));
        let bundle = parcels.iter().find(|own| own.batch.bundle.is_some());
        messages.extend(bundle.filter(|_| parcels.len() > 1).map(|own| Message {
            severity: Severity::Error,
            file: own.input.name.clone(),
            place: String::new(),
            text: "This is a bundle, which is imported by itself. Import the files one after the other, in any order.".into(),
        }));
        let mut delivery = Self {
            parcels,
            choices,
            messages,
            unlisted,
        };
        let layouts = delivery.layouts().collect_vec();
        // A file that could not be read may well have the columns.
        if !layouts.is_empty() || !(delivery.parcels.is_empty() || delivery.is_refused()) {
            for text in delivery.choices.unmet(&layouts) {
                delivery.note(Message {
                    severity: Severity::Error,
                    file: delivery.names(),
                    place: String::new(),
                    text,
                });
            }
        }
        delivery
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.parcels.iter().map(|own| own.input.clone()).collect()
    }

    /// The bundle that is delivered, unless it is refused.
    pub(super) fn bundle(&self) -> Option<(&Input, &Bundle)> {
        let Parcel { input, batch } = self.parcels.first().filter(|_| !self.is_refused())?;
        Some((input, batch.bundle.as_ref()?))
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.parcels.iter().flat_map(|own| &own.batch.layouts)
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

    pub fn has_rulesets(&self) -> bool {
        self.parcels
            .iter()
            .any(|own| !own.batch.rulesets.is_empty())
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

    /// For people: errors first, and what is repeated as one message.
    pub fn folded_messages(&self) -> Vec<Message> {
        folding::fold(&self.messages, &self.unlisted)
    }

    fn errors(&self) -> usize {
        let listed = self.messages.iter().map(|own| (own.severity, 1));
        let all = listed.chain(self.unlisted.iter().map(|(kind, count)| (kind.0, *count)));
        all.filter(|(severity, _)| *severity == Severity::Error)
            .map(|(_, count)| count)
            .sum()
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
    let (mut first_seen, mut messages) = (HashMap::new(), Vec::new());
    for (index, Parcel { input, batch }) in parcels.iter().enumerate() {
        let stubs = batch.records.stubs.iter();
        let records = stubs.map(|own| ("record", own.id.as_str(), own.place.as_str()));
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
