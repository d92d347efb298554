//! English singulars and plurals, which a search takes for one word.

use rust_stemmers::{Algorithm, Stemmer};

/// Shorter words are mostly names and particles: “Ha” must not find “has”.
const FEWEST_LETTERS: usize = 3;
/// A singular's ending and its plural's, where the stemmer can confirm the pair.
pub const REGULAR: [(&str, &str); 3] = [("", "s"), ("", "es"), ("y", "ies")];
/// Words that also end compounds, such as “chessmen”.
pub const ENDINGS: [(&str, &str); 6] = [
    ("man", "men"),
    ("child", "children"),
    ("wolf", "wolves"),
    ("half", "halves"),
    ("leaf", "leaves"),
    ("calf", "calves"),
];
pub const WORDS: [(&str, &str); 7] = [
    ("die", "dice"),
    ("goose", "geese"),
    ("mouse", "mice"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("ox", "oxen"),
    ("thief", "thieves"),
];

/// The other forms that a folded word may have. Some are no words, and find nothing.
pub fn other_numbers(word: &str) -> Vec<String> {
    if !is_english(word) {
        return Vec::new();
    }
    let swapped = |pair: &(&str, &str)| swapped(word, *pair);
    let regular = regular(word, true);
    // “Die” is also German, so “dice” does not ask for it.
    let is_meant = |(one, many): &&(&str, &str)| word == *one || word == *many && *one != "die";
    let whole = WORDS.iter().filter(is_meant).flat_map(swapped);
    let mut forms: Vec<String> = regular.chain(whole).collect();
    forms.extend(ENDINGS.iter().flat_map(swapped));
    forms.sort_unstable();
    forms.dedup();
    forms
}

/// The forms that only look like its singular or plural, for a search that has no stemmer.
pub fn false_numbers(word: &str) -> impl Iterator<Item = String> {
    regular(word, false).filter(|_| is_english(word))
}

fn is_english(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn regular(word: &str, is_confirmed: bool) -> impl Iterator<Item = String> {
    let stemmer = Stemmer::create(Algorithm::English);
    let stem = stemmer.stem(word).into_owned();
    let forms = REGULAR.into_iter().flat_map(|pair| swapped(word, pair));
    forms.filter(move |form| {
        form.len().min(word.len()) >= FEWEST_LETTERS && (stemmer.stem(form) == stem) == is_confirmed
    })
}

fn swapped(word: &str, (one, many): (&str, &str)) -> impl Iterator<Item = String> + use<> {
    let swap = |from: &str, to: &str| Some(format!("{}{to}", word.strip_suffix(from)?));
    [swap(one, many), swap(many, one)].into_iter().flatten()
}
