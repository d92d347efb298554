//! Everything in a ruleset that points at words of its record: statements, counts and notes.

use super::{Entry, Note, Ruleset, Text};
use crate::text::anchor::{Anchor, Pin};

/// One `described` or `quoted` of the file, or one passage of a reconstruction.
#[derive(Clone)]
pub struct Anchored<'a> {
    /// Whose words they are.
    pub record: Option<&'a str>,
    /// The keys that lead to it, as in `rules.board.notes.0.quoted`.
    pub path: String,
    pub title: String,
    /// What the words are taken to say.
    pub says: String,
    pub text: Text,
    pub anchors: Vec<&'a Anchor>,
}

impl Ruleset {
    pub fn anchored(&self) -> Vec<Anchored<'_>> {
        let mut all = Vec::new();
        for text in Text::BOTH {
            let mut add = |path: &str, title: &str, says: &str, anchors: Vec<_>| {
                let (path, title, says) = (
                    format!("{path}.{}", text.key()),
                    title.to_owned(),
                    says.to_owned(),
                );
                all.extend((!anchors.is_empty()).then_some(Anchored {
                    record: self.evidence(),
                    path,
                    title,
                    says,
                    text,
                    anchors,
                }));
            };
            for entry in &self.entries {
                let path = entry.path();
                if let Some(statement) = entry.statement(text) {
                    add(
                        &path,
                        &entry.title,
                        &statement.says,
                        statement.anchors.iter().collect(),
                    );
                }
                for (index, note) in entry.notes.iter().enumerate() {
                    add(
                        &format!("{path}.notes.{index}"),
                        &format!("{}: a note", entry.title),
                        &note.text,
                        note.anchors_in(text),
                    );
                }
            }
            for count in self.counts.iter().filter(|count| count.text == text) {
                add(
                    &format!("counts.{}", count.name),
                    &count.title,
                    &count.stated.to_string(),
                    count.anchors.iter().collect(),
                );
            }
            for own in &self.variants {
                let path = format!("variants.{}", own.name);
                add(&path, "A variant", &own.title, own.grounds.anchors_in(text));
            }
            for (index, aside) in self.asides.iter().enumerate() {
                let path = format!("aside.{index}");
                add(&path, "Set aside", &aside.text, aside.anchors_in(text));
            }
            for (index, note) in self.notes.iter().enumerate() {
                add(
                    &format!("notes.{index}"),
                    "A note on the record",
                    &note.text,
                    note.anchors_in(text),
                );
            }
        }
        for entry in &self.entries {
            let Some(support) = &entry.support else {
                continue;
            };
            let path = format!("{}.{}.from", entry.path(), support.footing.key());
            let passages = support.passages.iter().enumerate();
            all.extend(passages.map(|(index, passage)| Anchored {
                record: Some(&passage.record),
                path: format!("{path}.{index}"),
                title: entry.title.clone(),
                says: support.says.clone(),
                text: passage.text,
                anchors: passage.anchors.iter().collect(),
            }));
        }
        all
    }

    /// Those that point into one record.
    pub fn anchored_in(&self, record: &str) -> Vec<Anchored<'_>> {
        let mut all = self.anchored();
        all.retain(|own| own.record.is_none_or(|own| own == record));
        all
    }

    pub fn is_pinned(&self) -> bool {
        let mut anchors = self.anchored().into_iter().flat_map(|own| own.anchors);
        anchors.all(|anchor| anchor.pin.is_some())
    }

    /// The same revision, with pins for the anchors in one of its records whose file gives none.
    pub fn pinned(&self, record: &str, pin: impl Fn(Text, &Anchor) -> Option<Pin>) -> Ruleset {
        let mut pinned = self.clone();
        let fill = |text, anchor: &mut Anchor| {
            if anchor.pin.is_none() {
                anchor.pin = pin(text, anchor);
            }
        };
        let of_notes = |notes: &mut [Note]| {
            let anchors = notes.iter_mut().flat_map(|note| &mut note.anchors);
            anchors.for_each(|(text, anchor)| fill(*text, anchor));
        };
        of_notes(&mut pinned.notes);
        of_notes(&mut pinned.asides);
        for own in &mut pinned.variants {
            of_notes(std::slice::from_mut(&mut own.grounds));
        }
        for entry in &mut pinned.entries {
            of_notes(&mut entry.notes);
            let passages = entry.support.iter_mut().flat_map(|own| &mut own.passages);
            for passage in passages.filter(|own| own.record == record) {
                let (text, anchors) = (passage.text, passage.anchors.iter_mut());
                anchors.for_each(|anchor| fill(text, anchor));
            }
            for (text, statement) in Text::BOTH
                .into_iter()
                .zip([&mut entry.described, &mut entry.quoted])
            {
                let anchors = statement
                    .iter_mut()
                    .flat_map(|statement| &mut statement.anchors);
                anchors.for_each(|anchor| fill(text, anchor));
            }
        }
        for count in &mut pinned.counts {
            count
                .anchors
                .iter_mut()
                .for_each(|anchor| fill(count.text, anchor));
        }
        pinned
    }
}

impl Entry {
    /// The keys that lead to it in the file.
    fn path(&self) -> String {
        let section = if self.is_custom() {
            "custom"
        } else if self.rule.is_some() {
            "rules"
        } else {
            "unplayed"
        };
        format!("{section}.{}", self.name)
    }
}

impl Note {
    pub fn anchors_in(&self, text: Text) -> Vec<&Anchor> {
        let own = self.anchors.iter().filter(|(own, _)| *own == text);
        own.map(|(_, anchor)| anchor).collect()
    }
}
