//! English singulars and plurals, which a search takes for one word.

use rust_stemmers::{Algorithm, Stemmer};

/// Shorter words are mostly names and particles: “Ha” must not find “has”.
const FEWEST_LETTERS: usize = 3;
/// A singular's ending and its plural's, where the stemmer can confirm the pair.
const REGULAR: [(&str, &str); 3] = [("", "s"), ("", "es"), ("y", "ies")];
/// Words that also end compounds, such as “chessmen”.
const ENDINGS: [(&str, &str); 6] = [
    ("man", "men"),
    ("child", "children"),
    ("wolf", "wolves"),
    ("half", "halves"),
    ("leaf", "leaves"),
    ("calf", "calves"),
];
const WORDS: [(&str, &str); 7] = [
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
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Vec::new();
    }
    let swapped = |&(one, many): &(&str, &str)| {
        let swap = |from: &str, to: &str| Some(format!("{}{to}", word.strip_suffix(from)?));
        [swap(one, many), swap(many, one)].into_iter().flatten()
    };
    let stemmer = Stemmer::create(Algorithm::English);
    let stem = stemmer.stem(word);
    let regular = REGULAR
        .iter()
        .flat_map(swapped)
        .filter(|form| form.len().min(word.len()) >= FEWEST_LETTERS && stemmer.stem(form) == stem);
    // “Die” is also German, so “dice” does not ask for it.
    let is_meant = |(one, many): &&(&str, &str)| word == *one || word == *many && *one != "die";
    let whole = WORDS.iter().filter(is_meant).flat_map(swapped);
    let mut forms: Vec<String> = regular.chain(whole).collect();
    forms.extend(ENDINGS.iter().flat_map(swapped));
    forms.sort_unstable();
    forms.dedup();
    forms
}
