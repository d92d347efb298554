//! Words that a search asks for, and where a text has them.

use std::ops::Range;

use super::each_word;

/// Folded words that must stand next to each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    /// Never empty.
    pub words: Vec<String>,
    /// Whether the last word may go on.
    pub prefix: bool,
}

impl Phrase {
    /// A closing `*` makes a prefix. All other punctuation only parts words.
    pub(super) fn new(text: &str, star_follows: bool) -> Option<Self> {
        let mut words = Vec::new();
        each_word(text, |word, _| words.push(word.to_owned()));
        let prefix = star_follows || text.trim_end().ends_with('*');
        (!words.is_empty()).then_some(Self { words, prefix })
    }

    #[inline]
    fn has_at(&self, position: usize, word: &str) -> bool {
        let open = self.prefix && position + 1 == self.words.len();
        self.words.get(position).is_some_and(|own| {
            if open {
                word.starts_with(own)
            } else {
                word == own
            }
        })
    }
}

/// The stretches of a text that match any phrase, in order and without overlap.
pub fn hits(text: &str, phrases: &[Phrase]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    // Matches under way: the phrase, how many of its words have been seen, and where the first began.
    let mut open: Vec<(&Phrase, usize, usize)> = Vec::new();
    each_word(text, |word, span| {
        for phrase in phrases.iter().filter(|own| own.has_at(0, word)) {
            open.push((phrase, 0, span.start));
        }
        open.retain_mut(|(phrase, seen, start)| {
            if !phrase.has_at(*seen, word) {
                return false;
            }
            *seen += 1;
            if *seen < phrase.words.len() {
                return true;
            }
            let mut hit = *start..span.end;
            while let Some(overlapped) = found.pop_if(|last| last.end > hit.start) {
                hit.start = hit.start.min(overlapped.start);
            }
            found.push(hit);
            false
        });
    });
    found
}
