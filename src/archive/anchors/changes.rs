//! What has changed in a record under a ruleset's anchors.

use super::pinning::wordings;
use crate::archive::comparisons::Edition;
use crate::archive::difference::{self, Edit, Run};
use crate::archive::{Archive, Result};
use crate::ruleset::{Ruleset, Text};
use crate::store::revisions;
use crate::text::anchor::{Anchor, Folded, Place, alike, fingerprint, first_place};
use crate::text::{Language, Span, numbers, sentences};

/// Sentences that are less alike than this are not taken for one another.
const LIKENESS: f64 = 0.4;
/// How many sentences are offered in place of lost words.
const OFFERED: usize = 60;

#[derive(Default)]
pub struct Changes {
    /// The texts that no longer read as the ruleset's author saw them.
    pub edited: Vec<Text>,
    pub stale: Vec<StalePart>,
}

/// A statement, count or note that has lost its words.
pub struct StalePart {
    pub path: String,
    pub title: String,
    pub says: String,
    pub text: Text,
    pub lost: Vec<LostWords>,
}

pub struct LostWords {
    /// From the sentence as it was read to the one that now stands for it. Either may be unknown.
    pub difference: Vec<Run>,
    knows_earlier: bool,
    /// Numbers of the rule that its words had. New words cannot say the same without them.
    pub(super) needs: Vec<u32>,
    has_other_number: bool,
    /// The words that now seem to be meant.
    pub likeliest: Option<(Span, String)>,
    pub sentences: Vec<(Span, String)>,
}

impl Archive {
    /// For the ruleset that an edition shows.
    pub fn changes_under(&self, edition: &Edition) -> Result<Changes> {
        let (Some(ruleset), Some(listing), Some(number)) = (
            &edition.shown,
            edition.rulesets.first(),
            edition.comparison.revision,
        ) else {
            return Ok(Changes::default());
        };
        if edition
            .record
            .iter()
            .any(|own| own.notice_of_texts().is_some())
        {
            return Ok(Changes::default());
        }
        let mut history = self.read(|db| Ok(revisions::history(db, &edition.comparison.id)?))?;
        history.retain(|revision| revision.number <= number);
        let mut changes = Changes::default();
        for text in Text::BOTH {
            changes.add(ruleset, text, &wordings(&history, text), listing.change);
        }
        Ok(changes)
    }
}

impl Changes {
    fn add(&mut self, ruleset: &Ruleset, text: Text, wordings: &[(i32, Folded)], stored: i32) {
        let Some(((_, present), earlier)) = wordings.split_last() else {
            return;
        };
        let seen = match ruleset.fingerprint(text) {
            Some(seen) => wordings
                .iter()
                .find(|(_, own)| fingerprint(own.text) == seen),
            None => wordings
                .iter()
                .rfind(|(change, _)| *change <= stored)
                .or(wordings.first()),
        };
        self.edited.extend(
            seen.is_none_or(|(_, seen)| !alike(seen.text, present.text))
                .then_some(text),
        );
        for anchored in ruleset
            .anchored()
            .into_iter()
            .filter(|own| own.text == text)
        {
            let lost = anchored
                .anchors
                .iter()
                .filter(|anchor| anchor.locate(present).is_none());
            let lost: Vec<_> = lost
                .map(|anchor| LostWords::of(anchor, &anchored.says, earlier, present))
                .collect();
            if !lost.is_empty() {
                let (path, title, says) = (anchored.path, anchored.title, anchored.says);
                self.stale.push(StalePart {
                    path,
                    title,
                    says,
                    text,
                    lost,
                });
            }
        }
    }
}

/// In any language, since a quotation may be in one and its rule is in English.
fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    let all = Language::ALL.into_iter();
    all.flat_map(move |language| numbers(text, language))
}

/// A number that the words lack. "One" is as often an article, and is not asked for.
pub(super) fn lacking(needs: &[u32], words: &str) -> Option<u32> {
    let is_lacking = |need: &u32| *need > 1 && !numbers_in(words).any(|own| own == *need);
    needs.iter().copied().find(is_lacking)
}

impl StalePart {
    pub fn can_be_confirmed(&self) -> bool {
        self.lost
            .iter()
            .all(|lost| lost.likeliest.is_some() || !lost.sentences.is_empty())
    }
}

impl LostWords {
    /// What the difference alone does not tell.
    pub fn remark(&self) -> Option<&'static str> {
        match (self.knows_earlier, &self.likeliest) {
            (true, Some(_)) => None,
            (true, None) if self.has_other_number => Some(
                "The sentence no longer has this rule’s number, so the rule itself may need to change.",
            ),
            (true, None) => Some("The text has no such sentence now."),
            (false, Some(_)) => Some(
                "The words are there, but their sentence has changed. This archive does not hold its earlier wording.",
            ),
            (false, None) => Some(
                "The words are not in the text, nor in any wording of it that this archive holds.",
            ),
        }
    }

    pub(super) fn of(
        anchor: &Anchor,
        says: &str,
        earlier: &[(i32, Folded)],
        present: &Folded,
    ) -> Self {
        let then = earlier.iter().rev().find_map(|(_, own)| {
            let words = anchor.locate(own)?;
            Some((words.of(own.text), own.sentence(words).of(own.text)))
        });
        let all = sentences(present.text, Span::whole(present.text));
        let likeliest = match (then, anchor.place(present)) {
            (Some((words, sentence)), place) => successor(words, sentence, place, &all, present),
            (None, Place::SentenceChanged(words)) => Some(words),
            (None, _) => None,
        };
        let now = likeliest.map_or("", |words| present.sentence(words).of(present.text));
        let run = |edit, text: &str| {
            vec![Run {
                edit,
                text: text.to_owned(),
            }]
        };
        let middle =
            all.partition_point(|own| likeliest.is_some_and(|words| own.end <= words.start));
        let offered = all
            .iter()
            .skip(middle.saturating_sub(OFFERED / 2))
            .take(OFFERED);
        let needs: Vec<_> = numbers(says, Language::English)
            .filter(|&said| then.is_some_and(|(words, _)| numbers_in(words).any(|own| own == said)))
            .collect();
        let can_say_it = |span: &Span| lacking(&needs, span.of(present.text)).is_none();
        let with_words = |span: Span| (span, span.of(present.text).to_owned());
        Self {
            difference: match (then, likeliest, anchor.copy()) {
                (Some((_, sentence)), ..) => difference::words(sentence, now),
                (None, Some(_), _) => run(Edit::Kept, now),
                (None, None, Some(copy)) => run(Edit::Removed, copy),
                (None, None, None) => Vec::new(),
            },
            knows_earlier: then.is_some(),
            has_other_number: likeliest.is_some_and(|words| !can_say_it(&words)),
            likeliest: likeliest.filter(can_say_it).map(with_words),
            sentences: offered
                .copied()
                .filter(|own| Some(*own) != likeliest && can_say_it(own))
                .map(with_words)
                .collect(),
            needs,
        }
    }
}

/// The same words in the sentence that is most like their old one, or else all of that sentence.
fn successor(
    words: &str,
    sentence: &str,
    place: Place,
    all: &[Span],
    present: &Folded,
) -> Option<Span> {
    let likeness = |span: Span| strsim::sorensen_dice(sentence, span.of(present.text));
    let scored = all.iter().map(|&own| (likeness(own), own));
    let (best, nearest) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let found = match place {
        Place::SentenceChanged(span)
            if best < LIKENESS || likeness(present.sentence(span)) >= best =>
        {
            span
        }
        _ if best < LIKENESS => return None,
        _ => nearest,
    };
    // "two tigers" is no passage of "twenty-two tigers".
    let sentence = present.sentence(found);
    let inner = first_place(words, &Folded::new(sentence.of(present.text))).current();
    Some(inner.map_or(sentence, |inner| {
        Span::new(sentence.start + inner.start, sentence.start + inner.end)
    }))
}
