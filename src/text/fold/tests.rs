use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn found<'a>(text: &'a str, query: &str) -> Vec<&'a str> {
    hits(text, &Phrase::parse_all(query))
        .into_iter()
        .map(|hit| &text[hit])
        .collect()
}

#[test]
fn case_and_accents_fold_in_every_script() {
    for (spelling, plain) in [
        ("Dablot Prejjesnø", "dablot prejjesno"),
        ("STRAẞE Straße", "strasse strasse"),
        ("Zai\u{308}re", "zaire"),
        ("ΠΕΣΣΌΣ", "πεσσοσ"),
        ("πεσσός", "πεσσοσ"),
        ("Ṭāb Muʿallim", "tab muallim"),
        ("İstanbul", "istanbul"),
        ("شَطْرَنْج", "شطرنج"),
    ] {
        assert_eq!(key(spelling), plain);
    }
}

#[test]
fn an_apostrophe_parts_only_possessives_and_elisions() {
    assert_eq!(
        key("Maharaja’s l'awélé Mu'allim"),
        "maharaja s l awele muallim"
    );
}

#[test]
fn a_devanagari_word_is_whole_and_keeps_its_vowels() {
    assert_eq!(found("यह चतुरंग है", "चतुरंग"), ["चतुरंग"]);
    assert!(found("यह चतुरंग है", "चत").is_empty());
    assert!(found("कुल", "कल").is_empty());
}

#[test]
fn a_short_chinese_word_is_found_inside_a_sentence() {
    assert_eq!(found("古代圍棋盤", "圍棋"), ["圍棋"]);
}

#[test]
fn hits_keep_their_original_spelling() {
    assert_eq!(
        found("Le Jeu d'Awélé, jeux", "awele jeu*"),
        ["Jeu", "Awélé", "jeux"]
    );
    assert_eq!(
        found("red stones, red tokens", "“red tok”*"),
        ["red tokens"]
    );
    assert_eq!(found("a b c", "\"a b\" \"b c\" b"), ["a b c"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn folded_words_are_never_cut_again_by_the_index(text in "\\PC{0,40}") {
        each_word(&text, |word, span| {
            assert!(word.chars().all(|letter| !letter.is_ascii() || letter.is_ascii_alphanumeric()), "{word:?}");
            assert!(text.get(span).is_some());
        });
    }
}

#[test]
fn a_repeated_term_is_searched_for_once() {
    assert_eq!(
        Phrase::parse_all(&"s* Š* ".repeat(80)),
        Phrase::parse_all("s*")
    );
}
