//! One rule of a ruleset: what each text says of it, and the verdict that follows.

use super::Verdict;
use super::{FoldedTexts, Reading, Support, Text};
use crate::rule::{Rule, Topic, Value};
use crate::text::anchor::Anchor;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub title: String,
    pub topic: Topic,
    /// `None` for a rule of the texts that the engine cannot play.
    pub rule: Option<&'static Rule>,
    /// Why the engine cannot play it.
    pub unplayed: Option<String>,
    pub described: Option<Statement>,
    pub quoted: Option<Statement>,
    pub emended: Option<Authored>,
    pub assumed: Option<Authored>,
    /// Only in a reconstruction.
    pub support: Option<Support>,
    /// Further values that are worth trying.
    pub others: Vec<Value>,
    /// What a reading plays where its text is silent. Without one, it borrows from the other text.
    pub silent: Option<Value>,
    pub notes: Vec<Note>,
    /// The values of the rule that this one is paired with.
    pub(super) paired: Vec<Value>,
    /// The texts that the author has read through, and so may call silent.
    pub(super) examined: [bool; 2],
    /// The record's text, if there is just one.
    pub(super) only: Option<Text>,
    /// Its value in each of the source's variants that changes it.
    pub(super) varied: Vec<(String, Value)>,
    /// Where it stands in the file.
    pub(super) offset: usize,
}

/// What one text says.
#[derive(Clone, Debug)]
pub struct Statement {
    /// `None` where what the text says cannot be played.
    pub value: Option<Value>,
    /// In plain words, without a full stop.
    pub says: String,
    /// Why it cannot be played.
    pub unplayable: Option<String>,
    pub anchors: Vec<Anchor>,
}

/// A value that the ruleset's author chose.
#[derive(Clone, Debug)]
pub struct Authored {
    pub value: Value,
    /// In plain words, without a full stop.
    pub says: String,
    pub why: String,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
    pub anchors: Vec<(Text, Anchor)>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum NoteKind {
    Remark,
    /// The quotation rests on a figure that the record lacks.
    Figure,
    /// A text sits badly with itself.
    Tension,
    /// The short citation and the source disagree.
    Citation,
}

/// Marks a remark which says that the record lacks a figure, for a record that has one attached.
pub fn heed_figure(remark: &mut String) {
    let lower = remark.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|own| lower.contains(own));
    if has(&["record"])
        && has(&["figure", "diagram", "drawing", "plate", "picture"])
        && has(&["lack", "neither", "not in", "not have", "has no", "missing"])
    {
        *remark = format!("Perhaps out of date, since the record now has a figure: “{remark}”");
    }
}

/// A figure that a text gives, beside the same thing counted from the game as described.
#[derive(Clone, Debug)]
pub struct Count {
    pub name: String,
    pub title: String,
    pub text: Text,
    pub stated: usize,
    pub counted: usize,
    pub anchors: Vec<Anchor>,
    pub(super) offset: usize,
}

impl Entry {
    pub fn statement(&self, text: Text) -> Option<&Statement> {
        match text {
            Text::Description => self.described.as_ref(),
            Text::Quotation => self.quoted.as_ref(),
        }
    }

    /// Whether the file names the rule, and does not just leave it to convention.
    pub fn is_written(&self) -> bool {
        self.offset > 0
    }

    /// Whether the file gives nothing from a text, and nobody has looked.
    pub fn is_unexamined(&self, text: Text) -> bool {
        !self.examined[text as usize] && self.statement(text).is_none()
    }

    /// A rule has one value in each text, so unlike a clause of prose it is never partly attested.
    pub fn verdict(&self) -> Verdict {
        match (&self.described, &self.quoted) {
            (Some(described), Some(quoted)) => {
                let agree = match (&described.value, &quoted.value) {
                    (Some(one), Some(other)) => self.same(one, other),
                    (None, None) => described.says == quoted.says,
                    _ => false,
                };
                if agree {
                    Verdict::Attested
                } else {
                    Verdict::Differs
                }
            }
            (Some(_), None) | (None, Some(_)) if self.only.is_some() => Verdict::Stated,
            _ if Text::BOTH.into_iter().any(|text| self.is_unexamined(text))
                && (self.described.is_some() || self.quoted.is_some()) =>
            {
                Verdict::Unexamined
            }
            (Some(_), None) => Verdict::Unattested,
            (None, Some(_)) => Verdict::Omitted,
            (None, None) => Verdict::Assumed,
        }
    }

    /// As the record stands: a text does not attest itself, and one that came later has not been examined.
    pub fn verdict_in(&self, texts: Option<&FoldedTexts>) -> Verdict {
        match (self.verdict(), texts.map(|texts| texts.plain().only())) {
            (Verdict::Attested, Some(Some(_))) => Verdict::Stated,
            (Verdict::Stated, Some(None)) => Verdict::Unexamined,
            (verdict, _) => verdict,
        }
    }

    /// The text that a reading follows.
    pub fn text_of(&self, reading: Reading) -> Text {
        self.only.unwrap_or(reading.text())
    }

    pub fn same(&self, one: &Value, other: &Value) -> bool {
        self.rule
            .is_some_and(|rule| rule.same_beside(one, other, &self.paired))
    }

    /// Whether the record has lost words that this rule stands on, or changed their sentence.
    pub fn is_stale(&self, texts: &FoldedTexts) -> bool {
        Text::BOTH.into_iter().any(|text| {
            let mut anchors = self
                .statement(text)
                .into_iter()
                .flat_map(|own| &own.anchors);
            anchors.any(|anchor| anchor.locate(texts.of(text)).is_none())
        })
    }
}
