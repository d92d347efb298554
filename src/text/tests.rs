use super::Language::{English, French, German, Portuguese, Spanish};
use super::{Span, number, sentences, words};

#[test]
fn numbers_are_read_in_five_languages() {
    for (language, text, value) in [
        (English, "Twenty-four", 24),
        (English, "three hundred and sixty-one", 361),
        (English, "two and four", 2),
        (English, "twenty, five", 20),
        (English, "64", 64),
        (French, "quatre-vingt-dix-sept", 97),
        (French, "soixante et onze", 71),
        (French, "vingt et quatre", 20),
        (German, "zweiunddreißig", 32),
        (German, "zwo\u{308}lf", 12),
        (Spanish, "veintiséis", 26),
        (Spanish, "treinta y dos", 32),
        (Portuguese, "quarenta e oito", 48),
    ] {
        let read = number(&words(text, Span::whole(text)), language);
        assert_eq!(read.map(|(number, _)| number.value), Some(value), "{text}");
    }
}

#[test]
fn a_number_of_one_language_is_a_word_in_another() {
    let text = "once";
    assert!(number(&words(text, Span::whole(text)), Spanish).is_some());
    assert!(number(&words(text, Span::whole(text)), English).is_none());
}

#[test]
fn sentences_end_at_stops_but_not_at_abbreviations() {
    let text = "See Fig. 4 by A. B. Tester, i.e. the 2.5 cm one. He is \"out.\" No space follows.Some heading\nThe line is\nwrapped";
    let found: Vec<_> = sentences(text, Span::whole(text))
        .iter()
        .map(|span| span.of(text))
        .collect();
    assert_eq!(
        found,
        [
            "See Fig. 4 by A. B. Tester, i.e. the 2.5 cm one.",
            "He is \"out.\"",
            "No space follows.",
            "Some heading",
            "The line is\nwrapped"
        ]
    );
}
