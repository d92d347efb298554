//! One text, variants, turned boards, sentences set aside, and the paths of faults.

use super::*;
use crate::play::address::Link;
use crate::play::diagram::Diagram;

const TEXTS: Texts = Texts {
    description: "",
    quotation: "Test shepherds play it. One wolf hunts three sheep. They go only forward. Some use two wolves and four sheep.",
};

const WOLF: &str = r#"evidence = "Test.1"
game = "Test wolf"
family = "hunt"
title = "A test"
author = "A tester"
texts = ["quotation"]
[rules]
board.assumed = { value = { shape = "draughts", columns = 6, rows = 6 }, why = "Test." }
hunters.quoted = { value = 1, words = "One wolf" }
prey.quoted = { value = 3, words = "three sheep" }
hunter-start.assumed = { value = ["d6"], why = "Test." }
prey-start.assumed = { value = ["a1", "c1", "e1"], why = "Test." }
prey-direction.quoted = { value = "forward", words = "only forward" }
first.assumed = { value = "prey", why = "Test." }
step.assumed = { value = "adjacent", why = "Test." }
capture.assumed = { value = "hop", why = "Test." }
hunters-win.assumed = { value = "all", why = "Test." }
blocked-hunters.assumed = { value = "lose", why = "Test." }
"#;

const PAIR: &str = r#"[variants.pair]
title = "Two wolves"
quoted.words = "two wolves and four sheep"
set = { hunters = 2, hunter-start = ["b6", "f6"], prey = 4, prey-start = ["a1", "c1", "e1", "b2"], forced-capture = true }
"#;

const ASIDE: &str = "[[aside]]\nwhy = 'Who plays.'\nquoted.words = 'Test shepherds'\n";

fn with(more: &str) -> Ruleset {
    Ruleset::parse(&format!("{WOLF}{more}")).unwrap()
}

#[test]
fn one_text_has_one_reading_and_attests_nothing() {
    let ruleset = with("");
    assert_eq!(ruleset.readings(), [Reading::Quoted]);
    let entry = ruleset.entry("prey-direction").unwrap();
    assert_eq!(entry.verdict(), Verdict::Stated);
    for reading in Reading::ALL {
        let basis = entry.ruling(&reading.into()).unwrap().basis;
        assert_eq!(basis, Basis::Stated(Text::Quotation));
    }
    let both = |description| {
        Texts {
            description,
            ..TEXTS
        }
        .folded()
    };
    assert_eq!(
        entry.verdict_in(Some(&both("A later text."))),
        Verdict::Unexamined
    );
    let twice = WOLF.replace("texts = [\"quotation\"]\n", "")
        + "prey.described = { value = 3, words = 'three sheep' }";
    let twice = Ruleset::parse(&twice).unwrap();
    let verdict = |description| {
        twice
            .entry("prey")
            .unwrap()
            .verdict_in(Some(&both(description)))
    };
    assert_eq!(verdict(TEXTS.quotation), Verdict::Stated);
    assert_eq!(verdict("It has three sheep."), Verdict::Attested);
    let emended = with("prey-direction.emended = { value = 'any', why = 'Test.' }");
    assert_eq!(emended.readings(), [Reading::Quoted, Reading::Emended]);
}

#[test]
fn a_variant_is_one_switch_that_an_address_keeps() {
    let ruleset = with(PAIR);
    assert!(
        ruleset
            .game(&ruleset.variant(None, &["prey=2"]).unwrap())
            .is_err()
    );
    let variant = ruleset
        .variant(None, &["prey=2", "variant=pair", "forced-capture=false"])
        .unwrap();
    let ruling = ruleset.entry("prey").unwrap().ruling(&variant).unwrap();
    assert_eq!((ruling.value, ruling.basis), (4.into(), Basis::Varied));
    assert!(ruleset.game(&variant).is_ok());
    let link = Link::start(&ruleset, variant.clone());
    assert!(
        link.query(&[])
            .contains("set=variant%3Dpair&set=forced-capture%3Dfalse")
    );
    assert_eq!(
        Link::read(&link.query(&[]), &ruleset).unwrap().variant,
        variant
    );
    assert!(
        link.rules_in_words(&ruleset)
            .contains("the variant “Two wolves”")
    );
    let left = ruleset
        .variant(None, &["variant=pair", "variant=off"])
        .unwrap();
    assert_eq!(left, Reading::Quoted.into());
    assert!(ruleset.variant(None, &["variant=pear"]).is_err());
}

#[test]
fn a_sentence_is_uncovered_until_it_has_a_rule_or_is_set_aside() {
    let uncovered = |more: &str| -> Vec<&str> {
        let found = with(more).uncovered(TEXTS).into_iter();
        found.map(|(text, span)| span.of(TEXTS.of(text))).collect()
    };
    assert_eq!(
        uncovered(""),
        [
            "Test shepherds play it.",
            "Some use two wolves and four sheep."
        ]
    );
    assert_eq!(uncovered(PAIR), ["Test shepherds play it."]);
    assert!(uncovered(&format!("{PAIR}{ASIDE}")).is_empty());
    let whole = with(&format!("{PAIR}{ASIDE}"));
    let bare = authoring::by_position(&whole, whole.evidence().unwrap(), TEXTS).unwrap();
    assert!(
        !bare.contains("shepherds") && Ruleset::parse(&bare).unwrap().uncovered(TEXTS).is_empty()
    );
    let masked = whole.masked("", "[gone]", |_| true).unwrap().unwrap();
    assert!(!masked.text().contains("shepherds") && !masked.text().contains("wolves"));
    assert_eq!(masked.variants()[0].values, whole.variants()[0].values);
}

#[test]
fn a_turned_board_is_only_drawn_otherwise() {
    let turned = |degrees| Ruleset::parse(&format!("turned = {degrees}\n{WOLF}")).unwrap();
    let drawn = |ruleset: &Ruleset| Diagram::thumbnail(ruleset).unwrap().to_string();
    // The first square drawn is a1.
    for (degrees, corner) in [
        (0, "58 358"),
        (90, "58 58"),
        (180, "358 58"),
        (270, "358 358"),
    ] {
        assert!(
            drawn(&turned(degrees)).contains(&format!("\"M{corner}m-30")),
            "{degrees}"
        );
    }
    let moves = |ruleset: Ruleset| {
        let game = ruleset.game(&Variant::default()).unwrap();
        crate::play::Replay::new(&game, 0).legal().len()
    };
    assert_eq!([moves(turned(0)), moves(turned(180))], [5, 5]);
}

#[test]
fn each_fault_has_the_path_of_its_field() {
    let whole = format!("{WOLF}{PAIR}{ASIDE}");
    for (old, new, path) in [
        ("game = \"Test wolf\"\n", "", "game"),
        ("title = \"A test\"", "turned = 45", "turned"),
        ("value = 3,", "value = 'many',", "rules.prey.quoted.value"),
        (", words = \"One wolf\"", "", "rules.hunters.quoted.words"),
        ("prey.quoted", "prey.described", "rules.prey.described"),
        ("board.assumed", "#", "rules.board"),
        (
            "[\"a1\", \"c1\", \"e1\"]",
            "[\"b6\", \"e5\", \"z9\"]",
            "rules.prey-start",
        ),
        ("prey = 4", "pray = 4", "variants.pair.set.pray"),
        ("prey = 4", "prey = 2", "variants.pair"),
        ("why = 'Who plays.'", "", "aside.0.why"),
    ] {
        assert!(whole.contains(old), "{old}");
        let faults = Ruleset::parse(&whole.replacen(old, new, 1)).unwrap_err();
        assert_eq!(faults[0].path, path, "{faults:?}");
    }
    let upside_down = WOLF
        .replace("[\"d6\"]", "[\"a1\"]")
        .replace("[\"a1\", \"c1\", \"e1\"]", "[\"b6\", \"d6\", \"f6\"]");
    assert_eq!(
        Ruleset::parse(&upside_down).unwrap_err()[0].path,
        "rules.prey-direction"
    );
    let mistyped = Ruleset::parse(&WOLF.replace("three sheep", "?")).unwrap();
    assert_eq!(
        authoring::lost_anchors(&mistyped, mistyped.evidence().unwrap(), TEXTS)[0].path,
        "rules.prey.quoted.words"
    );
}
