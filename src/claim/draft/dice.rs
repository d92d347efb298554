//! Reads what is thrown, and what each fall of cowries or sticks is worth.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::sheet::Sheet;
use crate::text::{Language, Span, Word, number, words};

/// Between a number of lots and the face that they show.
const IDLE: [&str; 12] = [
    "of", "the", "side", "sides", "face", "faces", "up", "are", "is", "fall", "land", "with",
];

static WORTH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?:=|valued at|is worth|scores?|score is|counts as|equals) ?([0-9]{1,2})(?-u:\\b)")
        .expect("the pattern is well formed")
});

pub fn numbered(sheet: &mut Sheet) -> Option<bool> {
    let hit = sheet.prose.find("dice")?;
    let listed = sheet.prose.beside(&hit, "faces").map(|own| own.numbers);
    let sides = hit
        .numbers
        .last()
        .filter(|_| hit.span.of(sheet.prose.text).contains("sided"));
    let sides = sides.map_or(6, |&sides| sides.min(20));
    let faces = listed.unwrap_or_else(|| (1..=sides).collect());
    let value = format!("{{ dice = {}, faces = {faces:?} }}", hit.number()?);
    Some(sheet.guess("dice", value, &[hit.clause]))
}

pub fn lots(sheet: &mut Sheet) -> Option<bool> {
    let hit = sheet.prose.find("lots")?;
    let is_cowries = sheet.prose.beside(&hit, "cowries").is_some();
    let kind = if is_cowries { "cowries" } else { "sticks" };
    let value = format!("{{ {kind} = {} }}", hit.number()?);
    Some(sheet.guess("dice", value, &[hit.span]))
}

/// From a list such as "one flat side up = 2; all round sides up = 10". A fall that is not in it counts its lots.
pub fn values(sheet: &mut Sheet, lots: usize) {
    let text = sheet.prose.text;
    let (mut values, mut spans) = (vec![None; lots + 1], Vec::new());
    let (mut counted_face, mut from, mut is_sure) = (None, 0, true);
    for worth in WORTH.captures_iter(text) {
        let whole = worth.get_match();
        let before = text[from..whole.start()].trim_end_matches([' ', '.']);
        let start = from + before.rfind([';', ':', '.']).map_or(0, |at| at + 1);
        from = whole.end();
        let words = words(text, Span::new(start, whole.start()));
        let Some((count, face)) = fall(&words, lots) else {
            is_sure = false;
            continue;
        };
        let is_other = face.is_some_and(|face| *counted_face.get_or_insert(face.clone()) != face);
        let is_down = words.iter().any(|word| word.lower == "down");
        let slot = &mut values[if is_other != is_down {
            lots - count
        } else {
            count
        }];
        is_sure &= slot.is_none();
        *slot = slot.or(worth[1].parse::<usize>().ok());
        spans.extend(words.first().map(|first| Span::new(first.span.start, from)));
    }
    if let Some(words) = spans.into_iter().reduce(Span::to) {
        is_sure &= values.iter().all(Option::is_some);
        let values = (0..).zip(values).map(|(up, own)| own.unwrap_or(up));
        let value = format!("{:?}", values.collect_vec());
        sheet.read("throw-values", value, &[words], is_sure);
    }
}

/// How many lots show which face, by the start of the word for it.
fn fall(words: &[Word], lots: usize) -> Option<(usize, Option<String>)> {
    let count = |at: usize| match &*words[at].lower {
        "all" => Some(lots),
        "no" | "none" => Some(0),
        _ => number(&words[at..], Language::English).map(|(own, _)| own.value as usize),
    };
    // "When only the dark sides show" follows a rule that counts the light ones.
    if words.iter().any(|word| word.lower == "only") {
        return Some((0, None));
    }
    let (at, count) = (0..words.len().min(3)).find_map(|at| Some((at, count(at)?)))?;
    let mut rest = words[at + 1..].iter().map(|word| &*word.lower);
    let face = rest.find(|word| !IDLE.contains(word));
    (count <= lots).then(|| (count, face.map(|face| face.chars().take(4).collect())))
}
