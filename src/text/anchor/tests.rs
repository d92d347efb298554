use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TEXT: &str = "5x5 board. Red has two test pieces, and Blue has 15. A piece may hop Blue's \"king\". Red starts.";

/// What becomes of some words of one text in another, by a pin that has been written down and read back.
fn fate(earlier: &str, words: &str, later: &str) -> String {
    let start = earlier.rfind(words).unwrap();
    let pin = Pin::new(&Folded::new(earlier), Span::new(start, start + words.len()));
    let pin: Pin = pin.unwrap().to_string().parse().unwrap();
    assert!(pin.is_of(words));
    match pin.place(&Folded::new(later)) {
        Place::Current(span) => span.of(later).to_owned(),
        Place::SentenceChanged(span) => format!("changed: {}", span.of(later)),
        Place::Gone => "gone".to_owned(),
    }
}

#[test]
fn stored_pins_keep_their_form() {
    let pin = Pin::new(&Folded::new(TEXT), Span::new(19, 34)).unwrap();
    let hashes = [
        "two test pieces ",
        "red has two test pieces and blue has 15 ",
    ]
    .map(short_hash);
    assert_eq!(
        pin.to_string(),
        format!("19:2+3+4:{}:{}", &hashes[0][..8], hashes[1])
    );
}

#[test]
fn harmless_edits_leave_an_anchor_current() {
    for later in [
        format!("An opening remark. {TEXT} A closing one."),
        format!("Rules\n{TEXT}"),
        TEXT.replace('\'', "’").replace("\"king\"", "“king”"),
        TEXT.replace('"', ""),
        TEXT.replace(". ", ".\r\n\r\n").replace(", ", " ,  "),
        TEXT.replace(". ", "."),
        TEXT.replace("may hop", "may, hop")
            .replace("pieces,", "pieces"),
        TEXT.replace("5x5", "5 × 5").replace("starts.", "starts"),
        TEXT.to_uppercase(),
        TEXT.to_lowercase(),
    ] {
        for words in [
            "5x5 board",
            "two test pieces",
            "may hop Blue's",
            "Red starts",
        ] {
            let found = fate(TEXT, words, &later);
            assert!(alike(&found, words), "{words}: {found} in {later}");
        }
    }
}

#[test]
fn any_change_of_meaning_in_the_sentence_is_noticed() {
    for (from, to) in [
        ("two", "twenty-two"),
        ("Red has", "Red never has"),
        ("Red has", "Only when losing, Red has"),
        ("15.", "150."),
        ("15.", "15.5."),
        ("15.", "1 5."),
        ("15.", "1,5."),
        ("15.", "15, but not at first."),
        ("15.", "15?"),
        ("board. Red", "board, or else Red"),
    ] {
        let later = TEXT.replacen(from, to, 1);
        assert_eq!(
            fate(TEXT, "two test pieces", &later),
            "changed: two test pieces",
            "{later}"
        );
    }
    assert_eq!(
        fate(TEXT, "two test pieces", &TEXT.replace("two", "ten")),
        "gone"
    );
    assert_eq!(
        fate("5 men each.", "5 men", "2.5 men each."),
        "changed: 5 men"
    );
    assert_eq!(
        fate("No men may hop.", "may hop", "No, men may hop."),
        "changed: may hop"
    );
}

#[test]
fn a_repeated_sentence_does_not_stand_in_for_its_twin() {
    let earlier = "First form. Men may hop. Second form. Men may hop. The end.";
    let later = "First form. Men may hop. Second form. Men may hop once. The end.";
    assert_eq!(fate(earlier, "Men may hop", later), "changed: Men may hop");
}

#[test]
fn words_alone_are_found_as_they_fold_but_never_inside_a_number() {
    let place = |words, text| first_place(words, &Folded::new(text));
    assert_eq!(
        place("blue's men", "All Blue’s  men"),
        Place::Current(Span::new(4, 17))
    );
    assert_eq!(
        place("5 men", "15 men or 5 men"),
        Place::Current(Span::new(10, 15))
    );
    assert_eq!(place("a piec", "a piece"), Place::Current(Span::new(0, 6)));
    for (words, text) in [
        ("two men", "twenty-two men"),
        ("has six", "has sixteen"),
        ("has twenty", "has twenty-one"),
    ] {
        assert!(
            matches!(place(words, text), Place::SentenceChanged(_)),
            "{text}"
        );
    }
}

#[test]
fn a_position_without_a_pin_survives_changes_of_white_space_and_no_others() {
    let anchor = |characters| Anchor {
        written: Written::Position {
            characters,
            fingerprint: Some(fingerprint("Les dés blancs roulent.")),
        },
        pin: None,
    };
    let found = |characters, text| {
        anchor(characters)
            .locate(&Folded::new(text))
            .map(|span| span.of(text))
    };
    assert_eq!(
        found(4..14, " Les\r\n dés\t blancs roulent.\n"),
        Some("dés\t blancs")
    );
    assert_eq!(found(4..14, "Les dés blancs roulent!"), None);
    assert_eq!(found(4..99, "Les dés blancs roulent."), None);
}

#[test]
fn words_are_carried_with_their_marks_past_a_change_to_another_sentence_or_line() {
    let carried = |earlier, words, later| {
        carry(earlier, find(earlier, words)[0], later).map(|span| span.of(later))
    };
    assert_eq!(
        carried(
            "Red starts, and \"blue\" follows. Red wins.",
            "\"blue\" follows.",
            "New. Red starts,\nand “blue” follows. Blue wins."
        ),
        Some("“blue” follows.")
    );
    let list = "Five pieces\nRed starts\nBlue follows";
    assert_eq!(
        carried(list, "Red starts", "Nine pieces\nRed starts\nBlue follows"),
        Some("Red starts")
    );
    assert_eq!(
        carried(list, "Red starts", "Five pieces Red starts Blue follows"),
        Some("Red starts")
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

#[test]
fn typed_words_are_found_whatever_their_spacing_but_never_inside_a_word() {
    let field = "Each has 15 men.\r\nThe “red”  side has 5 men.";
    let found = |wanted| -> Vec<_> {
        find(field, wanted)
            .iter()
            .map(|span| span.of(field))
            .collect()
    };
    assert_eq!(found("men. The \"red\" side"), ["men.\r\nThe “red”  side"]);
    assert_eq!(found("5 men").len(), 1);
    assert!(found(" ").is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 512, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_pin_finds_its_own_words_in_any_text(text in "([aAé1棋]{1,3}[ \n]?[.,?…'\"()]{0,2} ?){1,14}", ends: [prop::sample::Index; 2]) {
        let [start, end] = ends.map(|end| text.floor_char_boundary(end.index(text.len() + 1)));
        let (folded, span) = (Folded::new(&text), Span::new(start.min(end), start.max(end)));
        if let Some(pin) = Pin::new(&folded, span) {
            prop_assert!(pin.place(&folded).current().is_some_and(|found| found.overlaps(span)));
        }
    }
}
