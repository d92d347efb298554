//! Brings the many spellings of a date's signs and words to one each, so that the grammar can be small.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::record::{one_line, pattern};

const ORDINALS: [&str; 21] = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
    "twenty-first",
];

/// Applied in this order. `\b` is a boundary of ASCII words, and by now a space parts digits from letters.
#[rustfmt::skip]
const REWRITES: &[(&str, &str)] = &[
    // Eras
    (r"\b(?:b\.? ?c\b\.?(?: ?e\b\.?)?|b\.?ce\b\.?|v\. ?(?:chr|u\. ?z)\b\.?|av(?:ant|\.)? j\.?-?c\b\.?|a\. ?c\b\.?|before christ)", " bce "),
    (r"\b(?:a\.? ?d|c\. ?e|n\. ?chr|(?:apr?\.?|après) j\.?-?c|d\. ?c|anno domini)\b\.?", " ce "),
    (r"\b(?:a\.? ?h|hijri|hijra|hegira)\b\.?|\bh\b\.?", " ah "),
    (r"\b(?:b\.? ?p|ybp|before present)\b\.?", " bp "),
    (r"\b([0-9]{1,3}) (?:ka|kyr|kya)\b(?: +(?:cal\.? +)?bp)?", "${1}000 bp"),
    (r"\b([0-9]{1,3})[. ]([0-9]{3})((?: ?[-–] ?[0-9. ]+)? +(?:bce|bp))", "$1$2$3"),
    (r"\b([0-9]{1,3})[. ]([0-9]{3})( +(?:bce|bp))", "$1$2$3"),
    // Centuries
    (r"\b([0-9]+) (?:st|nd|rd|th|d|e|er|[eè]me)\b", "${1}th"),
    (r"\b(?:siglos?|secolo|saec\.?) ([0-9]{1,2})(?:th)?\b", "${1}th century"),
    (r"\bc ?([0-9]{1,2}th)\b( cent)|\bc\.? ([0-9]{1,2}th)\b( cent)", "~ $1$2$3$4"),
    (r"\bc ([12]?[0-9])(?:th)?( *(?:$|[-–/(]))", "${1}th century$2"),
    (r"\b([0-9]{1,2})(?:th|\.)?[ -]?(?:centur(?:y|ies)|cents?|cen|cc?|jh|jhd|jahrhunderts?|siècles?|secolo)\b\.?", "${1}th century"),
    (r"\b([0-9]{1,2})(?:th|\.)?[ -]?(?:millenn?i(?:um|a)|mill?|jt|jahrtausends?)\b\.?", "${1}th millennium"),
    (r"\b([0-9]+0) ?['’]? ?s\b", "${1}s"),
    (r"\b(?:beginning|start|anfang|début)\b", "early"),
    (r"\b(?:middle|mitte|milieu)\b", "mid"),
    (r"\b(?:end|ende|fin)\b", "late"),
    (r"\b(early|mid|late)-? (to|or) ", "$1 $2 "),
    (r"\b(early|mid|late) ?[-–] ?([~0-9])", "$1 $2"),
    // Doubt
    (r"\b(?:circa|cir|ca|c|about|abt|around|approx|approximately|roughly|um|vers|hacia)\b\.?|≈", "~ "),
    (r"\b(?:probably|prob|possibly|perhaps|likely|presumably|uncertain)\b\.?", "? "),
    // Open ends
    (r"\b(?:not before|no earlier than|not earlier than|since|terminus post quem|tpq)\b:?", "from "),
    (r"\b(?:not after|no later than|not later than|by|up to|terminus ante quem|taq)\b:?", "until "),
    (r"\b(?:pre|ante|prior to|earlier than|bef|vor|avant)\b[-.]? ?([0-9~])", "before $1"),
    (r"\b(?:post|later than|aft|nach|après)\b[-.]? ?([0-9~])", "after $1"),
    (r"\b(?:(?:or|and) (?:later|after)|onwards?)\b|(?:[-–]|\bto) ?(?:the )?(?:present|today|now)\b", " onwards"),
    (r"\b(?:or|and) (?:earlier|before)\b", " backwards"),
    (r"^after (.+?),? (?:and |but )?before ", "$1 to "),
    // Words that say nothing of the time
    (r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b,?", ""),
    (r"\b(?:the|of|in|du|dated|anno|years?|yrs?|cal|calibrated|fl|made|published|printed|exhibited|copyright)\b\.?|©", " "),
    (r"\b(?:spring|summer|autumn|fall|winter)\b,? +([0-9]{4})", "$1"),
    (r"^(?:(?:.*[\[(, ])?i\. ?e\.,? )([^\])]+)[\])]?\.?$", "$1"),
    (r"\b([a-z]{3,9}\.?) ([0-9]{1,2})(?:th)? ?[-–] ?([0-9]{1,2})(?:th)?, ([0-9]{4})", "$2–$3 $1 $4"),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let compile = |(from, _): &(&str, &str)| pattern(&from.replace(r"\b", r"(?-u:\b)"));
    REWRITES.iter().map(compile).collect()
});
/// Most dates of a large file are of this form, and need no rewriting.
static PORTAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-0-9 ]|bce)*$"));
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"[t ][0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?(?: ?[ap]m|z| utc|\+[0-9:]+|-[0-9]{2}:[0-9]{2})?")
});
static THOUSANDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(^|[^0-9])([0-9]{1,3})[,'’]([0-9]{3})($|[^0-9])"));
static WHOLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(^|[ /])(-?[0-9]{1,4})\.0+($|[ /])"));
static UNKNOWN_DIGITS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\[?(?:([12][0-9])(?:--|uu|\?\?|__|\.\.)|([12][0-9]{2})(?:u|_|-\]|-(\?)))(\?)?\]?\.?$",
    )
});
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"twenty[- ]first|m\.[mdclxvi. ]+|\p{L}+"));
static ROMAN: LazyLock<Regex> =
    LazyLock::new(|| pattern("^m{0,2}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})$"));
static UNIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"cent|siècle|siglo|secolo|saec|mill|jh| c\.?$"));

/// Lower case, with plain digits and dashes, and without times of day and thousands separators.
pub fn plain_signs(text: &str) -> String {
    let plain = |c: char| match c {
        '−' | '‐' | '‑' => '-',
        '‒' | '—' | '―' | '〜' => '–',
        '٠'..='٩' | '۰'..='۹' => char::from(b'0' + (u32::from(c) % 16) as u8),
        '०'..='९' => char::from(b'0' + (u32::from(c) - u32::from('०')) as u8),
        _ => c,
    };
    let mut text = text.nfkc().map(plain).collect::<String>().to_lowercase();
    text = TIME.replace_all(&text, "").into_owned();
    // Twice, since two numbers may share the sign between them.
    for _ in 0..2 {
        text = THOUSANDS.replace_all(&text, "$1$2$3$4").into_owned();
        text = WHOLE.replace_all(&text, "$1$2$3").into_owned();
    }
    // As libraries write a decade or a century: [185-?], [18--], 19uu.
    match UNKNOWN_DIGITS.captures(&text) {
        Some(found) => {
            let known = found
                .get(1)
                .or(found.get(2))
                .map_or("", |known| known.as_str());
            let doubt = found
                .get(3)
                .or(found.get(4))
                .map_or("", |doubt| doubt.as_str());
            format!("{known:x<4}{doubt}")
        }
        None => text,
    }
}

/// With `bce`, `ce`, `ah` and `bp` for eras, `19th century`, `~` for “about” and `?` for “perhaps”.
pub fn plain_words(text: &str) -> String {
    if PORTAL.is_match(text) {
        return evenly_spaced(text);
    }
    let has_unit = UNIT.is_match(text);
    let text = WORD.replace_all(text, |word: &Captures| in_digits(&word[0], has_unit));
    let mut text = evenly_spaced(&text.replace("+/-", "±").replace("+-", "±"));
    for (from, (_, to)) in COMPILED.iter().zip(REWRITES) {
        if let Cow::Owned(rewritten) = from.replace_all(&text, *to) {
            text = one_line(&rewritten);
        }
    }
    text
}

/// Parts digits from letters, as in `18thC` and `c1283`, and makes a typed dash one sign.
fn evenly_spaced(text: &str) -> String {
    let mut spaced = String::new();
    for (c, next) in text.chars().chain([' ']).tuple_windows() {
        spaced.push(c);
        let is_glued = |digit: char, letter: char| digit.is_ascii_digit() && letter.is_alphabetic();
        if is_glued(c, next) || is_glued(next, c) {
            spaced.push(' ');
        }
    }
    let dash = if text.starts_with('-') { " - -" } else { "–" };
    one_line(&spaced.replace("--", dash))
}

/// Ordinals, and Roman numerals where they are a century's or a year's.
fn in_digits(word: &str, has_unit: bool) -> String {
    if let Some(index) = ORDINALS
        .iter()
        .position(|own| *own == word.replace(' ', "-"))
    {
        return format!("{}th", index + 1);
    }
    let century = word
        .strip_suffix("th")
        .or(word.strip_suffix('e'))
        .unwrap_or(word);
    match (word, roman(century), roman(&word.replace(['.', ' '], ""))) {
        ("stc" | "ndc" | "rdc" | "thc", ..) => "th century".to_owned(),
        ("v", ..) => word.to_owned(),
        (_, Some(century @ ..=21), _) if has_unit => format!("{century}th"),
        (_, _, Some(year @ 1400..=2100)) if word.len() > 2 => format!("{year} "),
        _ => word.to_owned(),
    }
}

pub fn roman(word: &str) -> Option<i32> {
    ROMAN.find(word)?;
    let value = |letter| Some([1, 5, 10, 50, 100, 500, 1000]["ivxlcdm".find(letter)?]);
    let values: Vec<i32> = word.chars().map(value).collect::<Option<_>>()?;
    let signed = |(own, next): (i32, i32)| if own < next { -own } else { own };
    let sum = values
        .into_iter()
        .chain([0])
        .tuple_windows()
        .map(signed)
        .sum();
    (sum > 0).then_some(sum)
}
