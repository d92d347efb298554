//! A ruleset set against its record's texts: each rule with its verdict, its values and its words.

use itertools::Itertools;
use serde::Serialize;

use super::{Origin, Reviewable, Shown, Verdict, Words, as_text};
use crate::rule::{Value, write_value};
use crate::ruleset::{self, Basis, Entry, FoldedTexts, NoteKind, Reading, Ruleset, Text};
use crate::text::Span;
use crate::text::anchor::{Anchor, Folded};

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Collation {
    pub id: String,
    pub revision: String,
    /// Who or what read the rules out of the texts.
    pub labelled: Option<String>,
    pub rules: Vec<CollatedRule>,
    pub counts: Vec<Count>,
    pub notes: Vec<Note>,
    /// Those that pages offer.
    #[serde(skip)]
    pub offered: Vec<Reading>,
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct CollatedRule {
    pub name: String,
    pub title: String,
    pub topic: String,
    /// As it follows from the two values.
    #[schema(value_type = String)]
    pub verdict: Verdict,
    /// What pages show: the verdict, stale, or what outranks it.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub shown: Shown,
    /// Who says otherwise of its words. `verdict` then does not count.
    pub outranked_by: Option<Origin>,
    pub described: Option<Stated>,
    pub quoted: Option<Stated>,
    pub emended: Option<Chosen>,
    pub assumed: Option<Chosen>,
    /// Further values that can be played, in words.
    pub others: Vec<String>,
    /// Why the program cannot play this rule at all.
    pub unplayed: Option<String>,
    pub readings: Vec<Played>,
    pub notes: Vec<Note>,
    /// Whether the record has lost words that the rule stands on, or changed their sentence. `verdict` then does not count.
    pub stale: bool,
    /// Whether it has two values that can be played against each other.
    pub switchable: bool,
}

/// What one text says of a rule.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Stated {
    #[schema(value_type = serde_json::Value)]
    pub value: Option<Value>,
    pub says: String,
    pub words: Vec<Words>,
    pub unplayable: Option<String>,
}

/// A value that the ruleset's author chose.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Chosen {
    #[schema(value_type = serde_json::Value)]
    pub value: Value,
    pub says: String,
    pub why: String,
}

/// The value that one reading plays.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = ReadingValue)]
pub struct Played {
    pub reading: String,
    #[schema(value_type = serde_json::Value)]
    pub value: Value,
    pub basis: String,
    /// Whether the value is something else than what the reading's own text says, or the rule's assumption.
    pub departs: bool,
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = RulesetNote)]
pub struct Note {
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub kind: NoteKind,
    pub text: String,
    pub described: Vec<Words>,
    pub quoted: Vec<Words>,
    pub stale: bool,
}

/// A figure that a text gives, beside the same thing counted from the game as described.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = CountedFact)]
pub struct Count {
    pub title: String,
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub text: Text,
    pub stated: usize,
    pub counted: usize,
    pub words: Vec<Words>,
    pub stale: bool,
    /// Whether reviewers have rejected the difference that it makes.
    pub dismissed: bool,
}

impl Collation {
    pub fn is_model_labelled(&self) -> bool {
        Origin::names_a_model(self.labelled.as_deref())
    }

    /// Nothing tells whether an attached figure is the one that a remark misses, so the remark stays, and is marked.
    pub fn heed_figure(&mut self, has_figure: bool) {
        if !has_figure {
            return;
        }
        let mut texts = self.notes.iter_mut().map(|own| &mut own.text).collect_vec();
        for rule in &mut self.rules {
            texts.extend(rule.notes.iter_mut().map(|own| &mut own.text));
            let chosen = rule.assumed.iter_mut().chain(&mut rule.emended);
            texts.extend(chosen.map(|own| &mut own.why));
        }
        texts.into_iter().for_each(ruleset::heed_figure);
    }

    /// `texts` is `None` when the archive lacks the record.
    pub fn of(ruleset: &Ruleset, texts: Option<&Reviewable>) -> Self {
        let folded = texts.map(|texts| {
            ruleset::Texts {
                description: &texts.rules,
                quotation: &texts.content,
            }
            .folded()
        });
        let fields = Fields(folded.as_ref());
        let count = |count: &ruleset::Count| Count {
            title: count.title.clone(),
            text: count.text,
            stated: count.stated,
            counted: count.counted,
            words: fields.words(count.text, &count.anchors),
            dismissed: false,
            stale: count
                .anchors
                .iter()
                .any(|anchor| fields.has_lost(count.text, anchor)),
        };
        Self {
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            labelled: ruleset.labelled().map(str::to_owned),
            offered: ruleset.readings(),
            rules: ruleset
                .entries()
                .iter()
                .map(|entry| fields.rule(ruleset, entry))
                .collect(),
            counts: ruleset.counts().iter().map(count).collect(),
            notes: ruleset
                .notes()
                .iter()
                .map(|note| fields.note(note))
                .collect(),
        }
    }
}

impl CollatedRule {
    pub fn words(&self, text: Text) -> &[Words] {
        let stated = match text {
            Text::Description => &self.described,
            Text::Quotation => &self.quoted,
        };
        stated.as_ref().map_or(&[], |own| &own.words)
    }

    /// What each text says, if they differ.
    pub fn difference(&self) -> Option<String> {
        let (title, described, quoted) =
            (&self.title, self.described.as_ref()?, self.quoted.as_ref()?);
        (self.verdict == Verdict::Differs && !self.stale).then(|| {
            format!(
                "{title}. As described: {}. As quoted: {}.",
                described.says, quoted.says
            )
        })
    }

    /// Whether its anchors are current, and it stands on words of the description that lie here.
    pub fn speaks_of(&self, clause: Span) -> bool {
        let mut words = self.words(Text::Description).iter();
        !self.stale && words.any(|own| own.span.overlaps(clause))
    }
}

impl Stated {
    /// The value as it is typed in a ruleset, or nothing.
    pub fn typed(&self) -> String {
        self.value.as_ref().map(write_value).unwrap_or_default()
    }
}

impl Count {
    pub fn agrees(&self) -> bool {
        self.stated == self.counted
    }

    pub fn difference(&self) -> Option<String> {
        let Self {
            title,
            text,
            stated,
            counted,
            ..
        } = self;
        (!self.agrees() && !self.stale).then(|| {
            format!("{title}: the {text} says {stated}, but the game as described has {counted}.")
        })
    }
}

#[derive(Clone, Copy)]
struct Fields<'a>(Option<&'a FoldedTexts<'a>>);

impl<'a> Fields<'a> {
    fn get(self, text: Text) -> Option<&'a Folded<'a>> {
        self.0.map(|texts| texts.of(text))
    }

    fn words<'b>(self, text: Text, anchors: impl IntoIterator<Item = &'b Anchor>) -> Vec<Words> {
        let words = |anchor: &Anchor| match self.get(text) {
            Some(field) => anchor.locate(field).map(|span| Words::at(field.text, span)),
            None => anchor.copy().map(|copy| Words {
                text: copy.to_owned(),
                span: Span::default(),
            }),
        };
        anchors.into_iter().filter_map(words).collect()
    }

    fn has_lost(self, text: Text, anchor: &Anchor) -> bool {
        self.get(text)
            .is_some_and(|field| anchor.locate(field).is_none())
    }

    fn note(self, note: &ruleset::Note) -> Note {
        let words = |text| self.words(text, note.anchors_in(text));
        Note {
            kind: note.kind,
            text: note.text.clone(),
            described: words(Text::Description),
            quoted: words(Text::Quotation),
            stale: note
                .anchors
                .iter()
                .any(|(text, anchor)| self.has_lost(*text, anchor)),
        }
    }

    fn rule(self, ruleset: &Ruleset, entry: &Entry) -> CollatedRule {
        let stated = |text| {
            entry.statement(text).map(|statement| Stated {
                value: statement.value.clone(),
                says: statement.says.clone(),
                words: self.words(text, &statement.anchors),
                unplayable: statement.unplayable.clone(),
            })
        };
        let chosen = |decision: &ruleset::Authored| Chosen {
            value: decision.value.clone(),
            says: decision.says.clone(),
            why: decision.why.clone(),
        };
        let played = |reading: Reading| {
            entry.ruling(&reading.into()).map(|ruling| Played {
                reading: reading.to_string(),
                basis: ruling.basis.words(),
                departs: !matches!(ruling.basis, Basis::Stated(_) | Basis::Assumed),
                value: ruling.value,
            })
        };
        let (described, quoted) = (stated(Text::Description), stated(Text::Quotation));
        let has_lost = |text, stated: &Option<Stated>| {
            let both = entry.statement(text).zip(stated.as_ref());
            both.is_some_and(|(own, found)| found.words.len() < own.anchors.len())
        };
        let stale = self.0.is_some()
            && (has_lost(Text::Description, &described) || has_lost(Text::Quotation, &quoted));
        let verdict = entry.verdict_in(self.0);
        CollatedRule {
            name: entry.name.clone(),
            title: entry.title.clone(),
            topic: entry.topic.to_string(),
            verdict,
            shown: Shown::Verdict(if stale { Verdict::Stale } else { verdict }),
            outranked_by: None,
            described,
            quoted,
            emended: entry.emended.as_ref().map(chosen),
            assumed: entry.assumed.as_ref().map(chosen),
            others: entry
                .others
                .iter()
                .map(|value| ruleset.says(&entry.name, value))
                .collect_vec(),
            unplayed: entry.unplayed.clone(),
            readings: Reading::ALL.into_iter().filter_map(played).collect(),
            notes: entry.notes.iter().map(|note| self.note(note)).collect(),
            stale,
            switchable: entry.values().len() > 1,
        }
    }
}
