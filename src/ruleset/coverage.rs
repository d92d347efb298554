//! The sentences of a record that a ruleset has nothing to say of.

use std::sync::LazyLock;

use regex::Regex;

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
        let telling = found.filter(|sentence| !is_a_reference(sentence.of(whole)));
        telling.map(move |sentence| (text, sentence))
    });
    let is_touched = |(text, sentence): (Text, Span)| {
        covered
            .iter()
            .any(|&(own, words)| own == text && words.overlaps(sentence))
    };
    all.filter(|&sentence| !is_touched(sentence)).collect()
}

/// A paragraph's number, or a citation such as "Tester 1901: 4-5.", which can hold no rule.
fn is_a_reference(sentence: &str) -> bool {
    static CITATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(\p{Lu}[\p{L}'’.-]*,? (and )?){1,3}[12][0-9]{3}[a-z]?: ?[0-9][0-9 ,–-]*\.?$")
            .expect("the pattern is well formed")
    });
    !sentence.contains(char::is_alphabetic) && !sentence.contains(['=', '×'])
        || CITATION.is_match(sentence)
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

#[cfg(test)]
mod tests {
    use super::is_a_reference;

    #[test]
    fn a_citation_or_a_number_needs_no_rule() {
        for idle in ["7.", "Tester 1901a: 4-5.", "Tester and Prober 1901: 4."] {
            assert!(is_a_reference(idle), "{idle}");
        }
        for telling in [
            "2=25.",
            "Tester 1901: 4 gives six pieces.",
            "Play 1000: 4 win.",
        ] {
            assert!(!is_a_reference(telling), "{telling}");
        }
    }
}
