//! The sentences of a record that a ruleset has nothing to say of.

use super::{Ruleset, Text, Texts};
use crate::text::{Span, sentences};

/// The sentences that none of these spans touches. A text that only repeats the other is passed over.
pub fn uncovered(texts: Texts, covered: &[(Text, Span)]) -> Vec<(Text, Span)> {
    let only = texts
        .only()
        .map(|only| covered.first().map_or(only, |own| own.0));
    let read = Text::BOTH
        .into_iter()
        .filter(|&text| only.is_none_or(|only| only == text || texts.of(only).trim().is_empty()));
    let all = read.flat_map(|text| {
        let whole = texts.of(text);
        let found = sentences(whole, Span::whole(whole)).into_iter();
        found.map(move |sentence| (text, sentence))
    });
    let is_touched = |(text, sentence): (Text, Span)| {
        covered
            .iter()
            .any(|&(own, words)| own == text && words.overlaps(sentence))
    };
    all.filter(|&sentence| !is_touched(sentence)).collect()
}

impl Ruleset {
    /// The sentences that no rule, count or variant rests on, and that are not set aside.
    pub fn uncovered(&self, texts: Texts) -> Vec<(Text, Span)> {
        let (folded, mut covered) = (texts.folded(), Vec::new());
        let anchored = self.anchored().into_iter();
        for own in anchored.filter(|own| !own.path.starts_with("notes.")) {
            let spans = own
                .anchors
                .iter()
                .filter_map(|anchor| anchor.locate(folded.of(own.text)));
            covered.extend(spans.map(|span| (own.text, span)));
        }
        uncovered(texts, &covered)
    }
}
