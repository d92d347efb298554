//! Words as a reviewer copies them into a file. Review files number the places that `find` gives, so it must not change.

use crate::text::Span;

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
