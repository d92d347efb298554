//! Words as a search sees them: without case or accents, in any script.
//!
//! `static/publish-words.js` does the same for a published site.

mod phrase;
mod plural;
mod search;
#[cfg(test)]
mod tests;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

pub use phrase::{Phrase, hits};
pub use plural::{ENDINGS, REGULAR, WORDS, false_numbers};
pub use search::Search;

/// Visits each folded word, with the bytes of its original spelling.
pub fn each_word(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut word = String::new();
    let mut span = 0..0;
    // Scripts without spaces are cut into single letters, and a word of theirs is found as a phrase.
    let mut unspaced = false;
    // Whether a round bracket was opened inside this word.
    let mut bracketed = false;
    let mut flush = |word: &mut String, span: &Range<usize>| {
        if !word.is_empty() {
            visit(word, span.clone());
            word.clear();
        }
    };
    let mut end = 0;
    while let Some(letter) = text[end..].chars().next() {
        let at = end;
        end += letter.len_utf8();
        bracketed &= !word.is_empty();
        match classify(letter) {
            Class::Bracket if (letter != ')' || bracketed) && goes_on(&word, &text[end..]) => {
                bracketed |= letter == '(';
            }
            Class::Gap | Class::Bracket => flush(&mut word, &span),
            Class::Apostrophe if splits_words(&word, &text[end..]) => flush(&mut word, &span),
            Class::Apostrophe | Class::Invisible => {}
            Class::Mark if word.is_empty() => {}
            Class::Mark => {
                push_folded(&mut word, letter);
                span.end = end;
            }
            class @ (Class::Letter | Class::Unspaced) => {
                if unspaced || class == Class::Unspaced {
                    flush(&mut word, &span);
                }
                unspaced = class == Class::Unspaced;
                // Most of any text is runs of plain letters, which are taken at once.
                let plain = text[at..].bytes().take_while(u8::is_ascii_alphanumeric);
                end = end.max(at + plain.count());
                span = if word.is_empty() {
                    at..end
                } else {
                    span.start..end
                };
                if letter.is_ascii() {
                    let from = word.len();
                    word.push_str(&text[at..end]);
                    word[from..].make_ascii_lowercase();
                } else {
                    push_folded(&mut word, letter);
                }
            }
        }
    }
    flush(&mut word, &span);
}

/// The folded words of a text, joined by spaces: a key for sorting and matching names.
pub fn key(text: &str) -> String {
    let mut key = String::new();
    each_word(text, |word, _| key.extend([word, " "]));
    key.pop();
    key
}

/// The same without spaces, so that “Men's” and “Mens” are one name.
pub fn squashed(text: &str) -> String {
    key(text).replace(' ', "")
}

/// The small letters that fold to others although Unicode does not take them apart.
pub fn plain_letters() -> Vec<(char, String)> {
    let is_plain = |&letter: &char| {
        letter.is_alphabetic() && letter.to_lowercase().eq([letter]) && letter.nfkd().eq([letter])
    };
    let letters = ('\u{80}'..='\u{30FF}').filter(is_plain);
    let folded = letters.map(|letter| (letter, key(letter.encode_utf8(&mut [0; 4]))));
    (folded.filter(|(letter, key)| !key.is_empty() && !key.chars().eq([*letter]))).collect()
}

/// As a name is often typed, if it has an apostrophe.
pub fn without_apostrophes(text: &str) -> Option<String> {
    let is_apostrophe = |letter| classify(letter) == Class::Apostrophe;
    text.contains(is_apostrophe)
        .then(|| text.replace(is_apostrophe, ""))
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Unspaced,
    Mark,
    /// Also the signs for ʿayn and hamza, which most people type as an apostrophe or leave out.
    Apostrophe,
    /// An editor puts it round letters that were restored or spelt out.
    Bracket,
    Invisible,
    Gap,
}

#[inline]
fn classify(letter: char) -> Class {
    match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Class::Letter,
        '\'' | '‘' | '’' | '\u{2B9}'..='\u{2BF}' => Class::Apostrophe,
        '[' | ']' | '(' | ')' | '⟨' | '⟩' | '⟦' | '⟧' => Class::Bracket,
        '\0'..='\x7F' => Class::Gap,
        '\u{AD}' | '\u{640}' | '\u{200C}' | '\u{200D}' | '\u{2060}' | '\u{FEFF}' => {
            Class::Invisible
        }
        _ if is_combining_mark(letter) => Class::Mark,
        _ if !letter.is_alphanumeric() => Class::Gap,
        _ => {
            // A letter of half width, or a Hangul syllable, is of the class of its first part.
            let mut first = None;
            decompose_compatible(letter, |part| first = first.or(Some(part)));
            classify_part(first.unwrap_or(letter))
        }
    }
}

fn classify_part(letter: char) -> Class {
    match letter {
        // The voicing marks of kana, and the vowels and last consonants of Hangul.
        '\u{3099}' | '\u{309A}' | '\u{1160}'..='\u{11FF}' => Class::Mark,
        // Thai and Lao; Myanmar; the first consonants of Hangul; Khmer; kana and Han; more Han.
        '\u{E00}'..='\u{EFF}'
        | '\u{1000}'..='\u{109F}'
        | '\u{1100}'..='\u{115F}'
        | '\u{1780}'..='\u{17FF}'
        | '\u{3005}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}'
        | '\u{20000}'..='\u{323AF}' => Class::Unspaced,
        _ => Class::Letter,
    }
}

/// Whether a bracket stands inside one word, as in “tab[ula]”.
fn goes_on(before: &str, after: &str) -> bool {
    before.ends_with(char::is_alphabetic)
        && after.starts_with(char::is_lowercase)
        && !after.starts_with("sic)")
        && !after.starts_with("sic]")
}

/// An apostrophe parts an English possessive or a French elision; anywhere else it is inside one word.
fn splits_words(before: &str, after: &str) -> bool {
    let mut after = after.chars();
    let possessive =
        matches!(after.next(), Some('s' | 'S')) && !after.next().is_some_and(char::is_alphanumeric);
    possessive || before.len() == 1 || before.ends_with("qu")
}

fn push_folded(word: &mut String, letter: char) {
    decompose_compatible(letter, |part| {
        for lower in part.to_lowercase().filter(|&lower| !is_accent(lower)) {
            match lower {
                'ς' => word.push('σ'),
                // Unicode keeps these apart, though Arabic and Persian keyboards give one for the other.
                'ک' => word.push('ك'),
                'ی' | 'ى' => word.push('ي'),
                'ة' | 'ہ' | 'ە' => word.push('ه'),
                'ٱ' => word.push('ا'),
                // Katakana, as hiragana.
                '\u{30A1}'..='\u{30F6}' => word.extend(char::from_u32(u32::from(lower) - 0x60)),
                // Latin letters such as ø, ß and ł have no decomposition.
                '\u{C0}'..='\u{2AF}' => {
                    let plain = deunicode::deunicode_char(lower)
                        .filter(|plain| plain.bytes().all(|byte| byte.is_ascii_alphabetic()));
                    match plain {
                        Some(plain) => word.push_str(&plain.to_ascii_lowercase()),
                        None => word.push(lower),
                    }
                }
                _ if lower.is_alphanumeric() || is_combining_mark(lower) => word.push(lower),
                _ => {}
            }
        }
    });
}

/// Marks that people leave out. The vowel signs of Indic scripts are not among them: they make another word.
fn is_accent(mark: char) -> bool {
    matches!(mark,
        '\u{300}'..='\u{36F}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}' | '\u{FE00}'..='\u{FE2F}'
        // Hebrew points, Arabic vowels, and the Devanagari nukta.
        | '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{65F}' | '\u{670}' | '\u{93C}')
}
