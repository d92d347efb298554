//! Finds words in a text, and again in a later one.

use itertools::Itertools;

use crate::text::{Span, sentences};

/// Whether two texts are the same but for their spacing and the shape of their quotation marks.
pub fn same(one: &str, other: &str) -> bool {
    let letters = |text| plain(text).map(|(_, letter)| letter);
    letters(one).eq(letters(other))
}

/// Each place where the words stand whole, however they are spaced and whichever quotation marks were typed.
pub fn find(field: &str, wanted: &str) -> Vec<Span> {
    let wanted: String = plain(wanted).map(|(_, letter)| letter).collect();
    let (mut text, mut places) = (String::new(), Vec::new());
    for (span, letter) in plain(field) {
        text.push(letter);
        places.resize(text.len(), span);
    }
    let is_word =
        |letter: Option<char>| letter.is_some_and(|letter| letter.is_ascii_alphanumeric());
    let cuts_a_word = |at: usize| {
        field.split_at_checked(at).is_none_or(|(before, after)| {
            is_word(before.chars().next_back()) && is_word(after.chars().next())
        })
    };
    let place = |(start, found): (usize, &str)| {
        Some(
            places
                .get(start)?
                .to(*places.get(start + found.len().checked_sub(1)?)?),
        )
    };
    text.match_indices(&wanted)
        .filter_map(place)
        .filter(|span| !cuts_a_word(span.start) && !cuts_a_word(span.end))
        .collect()
}

/// The same words in a later text, if every sentence that they lie in is still there unchanged.
///
/// Searching for the words alone would find "5 pieces each" in "15 pieces each".
pub fn carry(earlier: &str, span: Span, later: &str) -> Option<Span> {
    if earlier == later {
        return Some(span);
    }
    let before = sentences(earlier, Span::whole(earlier));
    let touched = before
        .iter()
        .copied()
        .filter(|sentence| sentence.overlaps(span));
    let context = touched.fold(span, Span::to);
    let now = sentences(later, Span::whole(later));
    let whole = |text: &str, sentences: &[Span]| {
        let is_whole = |place: &Span| {
            sentences
                .iter()
                .filter(|sentence| sentence.overlaps(*place))
                .all(|sentence| place.to(*sentence) == *place)
        };
        find(text, context.of(earlier))
            .into_iter()
            .filter(is_whole)
            .collect_vec()
    };
    let nth = |places: Vec<Span>, own: Span| places.iter().position(|place| *place == own);
    let moved = *whole(later, &now).get(nth(whole(earlier, &before), context)?)?;
    let within = Span::new(span.start - context.start, span.end - context.start);
    let places = |sentences: &str| find(sentences, span.of(earlier));
    let inner = *places(moved.of(later)).get(nth(places(context.of(earlier)), within)?)?;
    Some(Span::new(
        moved.start + inner.start,
        moved.start + inner.end,
    ))
}

/// The letters that matter, each with its place. A spreadsheet may change the spacing and curl the quotation marks.
fn plain(text: &str) -> impl Iterator<Item = (Span, char)> {
    text.char_indices()
        .filter(|(_, letter)| !letter.is_whitespace())
        .map(|(at, letter)| {
            let straight = match letter {
                '“' | '”' => '"',
                '‘' | '’' => '\'',
                other => other,
            };
            (Span::new(at, at + letter.len_utf8()), straight)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn carried<'a>(earlier: &str, words: &str, later: &'a str) -> Option<&'a str> {
        carry(earlier, find(earlier, words)[0], later).map(|span| span.of(later))
    }

    #[test]
    fn words_are_found_whatever_their_spacing_but_never_inside_a_word() {
        let field = "Each has 15 men.\r\nThe “red”  side has 5 men.";
        let found = |wanted| {
            find(field, wanted)
                .iter()
                .map(|span| span.of(field))
                .collect_vec()
        };
        assert_eq!(found("men. The \"red\" side"), ["men.\r\nThe “red”  side"]);
        assert_eq!(found("5 men").len(), 1);
        assert!(found(" ").is_empty());
    }

    #[test]
    fn words_outlive_a_change_to_another_sentence() {
        let later = "A new opening. Red starts,\nand blue follows. Blue wins.";
        assert_eq!(
            carried(
                "Red starts, and blue follows. Red wins.",
                "and blue follows.",
                later
            ),
            Some("and blue follows.")
        );
    }

    #[test]
    fn words_do_not_outlive_a_change_to_their_own_sentence() {
        assert_eq!(
            carried(
                "5 men each. Red wins.",
                "5 men each.",
                "15 men each. Red wins."
            ),
            None
        );
        assert_eq!(
            carried(
                "Men may hop. Red wins.",
                "Men may hop.",
                "No Men may hop. Red wins."
            ),
            None
        );
    }
}
