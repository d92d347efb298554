use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn found<'a>(text: &'a str, query: &str) -> Vec<&'a str> {
    hits(text, &Search::parse(query).wanted.concat())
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
    assert_eq!(Search::parse(&"s* Š* ".repeat(80)), Search::parse("s*"));
}

#[test]
fn one_word_is_found_however_a_keyboard_or_an_editor_has_spelt_it() {
    for (text, query) in [
        ("کرمان", "كرمان"),
        ("مصطفى", "مصطفي"),
        ("ｲｺﾞ", "イゴ"),
        ("すごろく", "スゴロク"),
        ("\u{110B}\u{1172}\u{11BE}\u{1102}\u{1169}\u{11AF}", "윷놀"),
        ("lus[or]ia", "lusoria"),
        ("calc(ulis", "calculis"),
        ("Nine Men's Morris", "\"nine mens morris\""),
        ("Nine Mens Morris", "\"nine men's morris\""),
    ] {
        assert_eq!(found(text, query), [text]);
    }
    assert!(found("ｲｺ", "イゴ").is_empty());
    assert_eq!(
        key("Tester(1901) (a)mock rows(sic)"),
        "tester 1901 a mock rows sic"
    );
}

#[test]
fn a_word_finds_its_singular_and_its_plural_unless_it_is_quoted() {
    for pair in [
        ["tiger", "tigers"],
        ["box", "boxes"],
        ["cowry", "cowries"],
        ["chessman", "chessmen"],
        ["goose", "geese"],
    ] {
        let text = pair.join(" ");
        assert_eq!([found(&text, pair[0]), found(&text, pair[1])], [pair; 2]);
        assert_eq!(found(&text, &format!("\"{}\"", pair[0])), [pair[0]]);
    }
    assert!(found("has news planes", "ha new plan").is_empty());
}

#[test]
fn or_joins_its_neighbours_and_a_minus_sign_rules_out() {
    let brief = |typed| {
        let Search { wanted, unwanted } = Search::parse(typed);
        let said = |all: &Vec<Phrase>| {
            let each: Vec<_> = all.iter().map(|own| own.words.join(" ")).collect();
            each.join("|")
        };
        let wanted: Vec<_> = wanted.iter().map(said).collect();
        format!("{} - {}", wanted.join(", "), said(&unwanted))
    };
    assert_eq!(brief("a b OR \"c d\" OR e f"), "a, b|c d|e, f - ");
    assert_eq!(brief("a -b -\"c d\" e-f - g"), "a, e f, g - b|c d");
    assert_eq!(brief("OR a or \"OR\" OR"), "a, or - ");
    assert_eq!(brief("OR"), "or - ");
}
