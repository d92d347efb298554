//! Ruleset files: the rules of one game as data, each with where it comes from.

mod anchored;
pub mod authoring;
mod blame;
mod check;
mod coverage;
mod custom;
mod difference;
mod entry;
mod fault;
mod file;
mod head;
mod masking;
mod reader;
mod reading;
mod reconstruction;
mod source_variant;
#[cfg(test)]
mod tests;
mod texts;
mod tried;
mod verdict;

pub use crate::rule::suggestion;
pub use anchored::Anchored;
pub use coverage::Coverage;
pub use difference::difference;
pub use entry::{Authored, Count, Entry, Note, NoteKind, Statement, heed_figure};
pub use fault::Fault;
pub use file::names_in;
pub use head::Head;
pub use masking::Prose;
pub use reading::{Basis, Reading, Variant};
pub use reconstruction::{Footing, Passage, Support};
pub use source_variant::{SourceVariant, VARIANT};
pub use texts::{FoldedTexts, Text, Texts};
pub use verdict::Verdict;

use crate::game::Family;
use crate::rule::{Names, Rule};

/// The largest ruleset file, in bytes.
pub const MAX_SIZE: usize = 256 * 1024;

/// The `labelled` of a draft. A ruleset is one for as long as it says so.
pub const UNCHECKED: &str = "A draft: the program’s own reading, which nobody has checked.";

/// Each of its readings could be played when it was first read.
#[derive(Clone, Debug)]
pub struct Ruleset {
    id: String,
    evidence: Option<String>,
    game: String,
    title: Option<String>,
    author: Option<String>,
    labelled: Option<String>,
    /// Its record's text, if there is just one.
    only: Option<Text>,
    /// How far its board is drawn turned, in degrees clockwise.
    turned: i64,
    variants: Vec<SourceVariant>,
    asides: Vec<Note>,
    /// Of the texts that its author saw, where the file says.
    fingerprints: [Option<String>; 2],
    family: &'static Family,
    /// Those of its family, for its own kinds of piece.
    rules: &'static [Rule],
    names: Names,
    entries: Vec<Entry>,
    notes: Vec<Note>,
    counts: Vec<Count>,
    text: String,
    revision: String,
    tried: tried::Tried,
    is_reconstruction: bool,
}

impl Ruleset {
    /// Reads and checks a new file, and reports all its faults at once.
    pub fn parse(text: &str) -> Result<Ruleset, Vec<Fault>> {
        check::playable(Self::unchecked(text)?)
    }

    /// Reads a text that passed the checks of its day. Checks that have grown stricter since do not apply to it.
    pub fn stored(text: &str) -> Result<Ruleset, Vec<Fault>> {
        check::stored(Self::unchecked(text)?)
    }

    fn unchecked(text: &str) -> Result<Ruleset, Vec<Fault>> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        if text.len() > MAX_SIZE {
            return Err(vec![
                Fault::at(
                    &text,
                    0,
                    format!("a ruleset may be at most {} KiB long", MAX_SIZE / 1024),
                )
                .about(""),
            ]);
        }
        file::read(&text).map_err(|faults| Fault::located(faults, &text))
    }

    /// Its own id, or else that of its record.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id of the record that it reads, which an archive need not hold.
    pub fn evidence(&self) -> Option<&str> {
        self.evidence.as_deref()
    }

    pub fn game_name(&self) -> &str {
        &self.game
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The text that it reads, if it says that its record has just one.
    pub fn only_text(&self) -> Option<Text> {
        self.only
    }

    /// Sentences that give no rule. Each note's text says why.
    pub fn asides(&self) -> &[Note] {
        &self.asides
    }

    /// Who or what read the rules out of the texts, as a sentence for the page.
    pub fn labelled(&self) -> Option<&str> {
        // Files that `ruleset new` once wrote ask this of their author.
        let labelled = self.labelled.as_deref();
        labelled.map(|own| own.trim_end_matches(" Say here who has checked it."))
    }

    pub fn is_draft(&self) -> bool {
        self.labelled.as_deref() == Some(UNCHECKED)
    }

    pub fn family_name(&self) -> &'static str {
        self.family.name
    }

    /// That of its family's engine, which replay addresses carry.
    pub fn engine_version(&self) -> u32 {
        self.family.version
    }

    pub fn fingerprint(&self, text: Text) -> Option<&str> {
        self.fingerprints[text as usize].as_deref()
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Every rule that it states or assumes, and those that the engine cannot play, by topic.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// A rule of its family, whether or not the ruleset names it, or a custom rule of its own.
    pub fn rule(&self, name: &str) -> Option<&'static Rule> {
        let own = self.entry(name).and_then(|entry| entry.rule);
        own.or_else(|| self.declared(name))
    }

    /// The rules of its family that it leaves to their defaults, and does not show as assumed.
    pub fn unnamed(&self) -> impl Iterator<Item = &'static Rule> {
        let unnamed = (self.rules.iter()).filter(|rule| self.entry(rule.name).is_none());
        unnamed.filter(|rule| !check::is_needless(rule, self.entries()))
    }

    /// A rule of its family, or of one of its kinds of piece.
    fn declared(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }

    /// Notes on the record as a whole.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The texts' own figures, beside those counted from the game as described.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// The same in every archive for the same text, whatever its line ends.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// The file, without a byte order mark and with plain line ends.
    pub fn text(&self) -> &str {
        &self.text
    }
}
