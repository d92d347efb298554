//! Sets a reconstruction's rules against the records that they name.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Archive, Result, Revision, RulesetListing, authoring, suppression, undoing};
use crate::record::notice::LEFT_OUT;
use crate::record::{Field, Source, game_slug};
use crate::ruleset::{Entry, Footing, Passage, Ruleset, Text};
use crate::store::{Db, revisions};
use crate::text::anchor::Folded;

/// The words behind each rule of a reconstruction, as the archive has them now. Empty for any other ruleset.
#[derive(Default)]
pub struct Trace(HashMap<String, Vec<TracedWords>>);

#[derive(Clone, Serialize, ToSchema)]
pub struct TracedWords {
    pub record: String,
    /// The record's game, if it is not the reconstruction's.
    pub other_game: Option<String>,
    /// `description` or `quotation`.
    pub text: String,
    /// From the record. Where the archive lacks it, as the reconstruction's file copied them, if it did.
    pub words: Vec<String>,
    pub state: WordsState,
    /// The works that the record cites, in short.
    pub sources: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum WordsState {
    Current,
    /// The record has lost them, or changed their sentence.
    Stale,
    /// The archive lacks the record.
    Missing,
    /// The record is withdrawn, or the text suppressed.
    Withheld,
}

/// How much of a reconstruction is attested. The first four count each rule that is played once.
#[derive(Default, Serialize, ToSchema)]
pub struct Attestation {
    pub stated: usize,
    pub by_analogy: usize,
    pub assumed: usize,
    /// Stated or by analogy, but on words that have since changed.
    pub stale: usize,
    /// What records state and it does not play.
    pub unplayed: usize,
    /// The records that it names and the archive lacks. Their words are not checked.
    pub missing_records: Vec<String>,
    /// Those that are withdrawn, or whose text is suppressed. Their words are not checked.
    pub withheld_records: Vec<String>,
}

impl Trace {
    pub fn of(&self, rule: &str) -> &[TracedWords] {
        self.0.get(rule).map_or(&[], Vec::as_slice)
    }

    /// A guess stays a guess, whatever becomes of the words that bore on it.
    pub fn is_stale(&self, entry: &Entry) -> bool {
        let mut states = self.of(&entry.name).iter().map(|own| own.state);
        entry.footing() != Footing::Assumed && states.contains(&WordsState::Stale)
    }

    /// Whether the archive shows a record of the reconstruction's own game.
    pub fn finds_the_game(&self) -> bool {
        let mut all = self.0.values().flatten();
        all.any(|own| own.state == WordsState::Current && own.other_game.is_none())
    }

    pub fn attestation(&self, ruleset: &Ruleset) -> Attestation {
        let records = |state| {
            let all = self.0.values().flatten().filter(|own| own.state == state);
            all.map(|own| own.record.clone()).sorted().dedup().collect()
        };
        let mut counts = Attestation {
            missing_records: records(WordsState::Missing),
            withheld_records: records(WordsState::Withheld),
            ..Attestation::default()
        };
        for entry in ruleset.entries() {
            *match entry.footing() {
                _ if entry.rule.is_none() => &mut counts.unplayed,
                _ if self.is_stale(entry) => &mut counts.stale,
                Footing::Stated => &mut counts.stated,
                Footing::Analogy => &mut counts.by_analogy,
                Footing::Assumed => &mut counts.assumed,
            } += 1;
        }
        counts
    }
}

impl Attestation {
    pub fn played(&self) -> usize {
        self.stated + self.by_analogy + self.assumed + self.stale
    }
}

impl TracedWords {
    fn of(passage: &Passage, revision: Option<&Revision>, game: &str) -> Self {
        let mut traced = Self {
            record: passage.record.clone(),
            other_game: None,
            text: passage.text.to_string(),
            words: Vec::new(),
            sources: Vec::new(),
            state: WordsState::Withheld,
        };
        let Some(record) = revision.map(|own| &own.record) else {
            let copies = passage.anchors.iter().filter_map(|own| own.copy());
            traced.words = copies.map(str::to_owned).collect();
            traced.state = WordsState::Missing;
            return traced;
        };
        let field = match passage.text {
            Text::Description => Field::Rules,
            Text::Quotation => Field::Content,
        };
        let text = authoring::texts(record).of(passage.text);
        if revision.is_some_and(|own| own.withdrawn)
            || record.notice(&field).is_some()
            || text == LEFT_OUT
        {
            return traced;
        }
        traced.sources = record.sources.iter().map(Source::short).collect();
        let folded = Folded::new(text);
        let found = passage.anchors.iter().filter_map(|own| own.locate(&folded));
        let found = found.sorted_by_key(|span| span.start);
        traced.words = found.map(|span| span.of(text).to_owned()).collect();
        traced.other_game =
            (game_slug(&record.game) != game_slug(game)).then(|| record.game.clone());
        traced.state = match traced.words.len() == passage.anchors.len() {
            true => WordsState::Current,
            false => WordsState::Stale,
        };
        traced
    }
}

/// The current revision, withdrawn or not. A record whose import was undone is as good as never there.
fn held(db: &mut Db, id: &str) -> Result<Option<Revision>> {
    match revisions::latest(db, id)? {
        Some(last) if last.withdrawn && undoing::is_taken_back(db, &last)? => Ok(None),
        last => Ok(last),
    }
}

/// A reconstruction outlives any one of its records, but not with that record's words.
pub(super) fn without_withdrawn_words(
    db: &mut Db,
    listing: &RulesetListing,
    mut ruleset: Arc<Ruleset>,
) -> Result<Arc<Ruleset>> {
    let whole = Arc::clone(&ruleset);
    for id in whole
        .records()
        .into_iter()
        .filter(|_| whole.is_reconstruction())
    {
        let last = match listing.bundled {
            true => held(db, id)?,
            false => revisions::latest(db, id)?,
        };
        if last.is_some_and(|last| last.withdrawn) {
            ruleset = suppression::without_words_of(&ruleset, id)?;
        }
    }
    Ok(ruleset)
}

impl Archive {
    pub fn trace(&self, ruleset: &Ruleset) -> Result<Trace> {
        if !ruleset.is_reconstruction() {
            return Ok(Trace::default());
        }
        let records: HashMap<&str, Option<Revision>> = self.read(|db| {
            let ids = ruleset.records().into_iter();
            ids.map(|id| Ok((id, held(db, id)?))).collect()
        })?;
        let traced = |passage: &Passage| {
            let revision = records[passage.record.as_str()].as_ref();
            TracedWords::of(passage, revision, ruleset.game_name())
        };
        let of_rule = |entry: &Entry| {
            let words = entry.passages().iter().map(traced);
            (entry.name.clone(), words.collect())
        };
        Ok(Trace(ruleset.entries().iter().map(of_rule).collect()))
    }
}
