//! Tells whether some prose repeats words that must not be shown.

use std::collections::HashSet;

use crate::text::fold;

/// In a longer text, shorter words than this give nothing away.
const TELLING_LETTERS: usize = 4;
/// In a text of so few words, such as a name or a pair of coordinates, every word tells.
const FEW_WORDS: usize = 6;

/// These stand in any prose about a record, and would hide most reasons.
const COMMON: &str = "about after also been before being both could does each first from game games have here into made more \
    most only other over record records rule rules said same should some source such text than that their them then there \
    these they this those very were what when where which while will with word words would";

/// The words that some texts have and others lack. One of them is enough, since it may be a name.
pub struct Wording(HashSet<String>);

impl Wording {
    pub fn of<'a>(
        hidden: impl Iterator<Item = &'a str>,
        shown: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut telling = HashSet::new();
        for words in hidden.map(words) {
            let is_short = words.len() <= FEW_WORDS;
            // Scripts without spaces are cut into single letters.
            let is_long = |word: &str| word.len() >= TELLING_LETTERS || !word.is_ascii();
            let is_common = |word: &str| COMMON.split(' ').any(|own| own == word);
            let tells = |word: &String| is_short || is_long(word) && !is_common(word);
            telling.extend(words.into_iter().filter(tells));
        }
        for word in shown.flat_map(words) {
            telling.remove(&word);
        }
        Self(telling)
    }

    pub fn is_in(&self, prose: &str) -> bool {
        words(prose).iter().any(|word| self.0.contains(word))
    }
}

fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    fold::each_word(text, |word, _| words.push(word.to_owned()));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_are_shown_nowhere_else_give_a_text_away() {
        let hidden = ["Ur, Iraq", "That was told to us by old Zénobie at the well"];
        let wording = Wording::of(hidden.into_iter(), ["Iraq"].into_iter());
        assert!(wording.is_in("Not at UR after all"));
        assert!(wording.is_in("Spelling of zenobie"));
        assert!(!wording.is_in("Iraq is all that it may say"));
    }
}
