use super::*;
use crate::ruleset::{Ruleset, Verdict};

const PACE: &str = r#"
[rules.pace]
title = "Pace"
topic = "movement"
help = "A test."
silent = "slow"
takes.choice = { slow = "Pieces walk", fast = "Pieces run" }
"#;

#[test]
fn a_misspelling_in_a_declaration_does_not_load() {
    assert!(Rulebook::read(PACE, &[]).is_ok());
    for (right, wrong, blamed) in [
        ("= \"slow\"", "= \"sloe\"", "sloe"),
        ("movement", "movment", "movment"),
        ("silent", "silnet", "silnet"),
        ("takes.choice", "takes.choise", "choise"),
        ("help =", "like = 'bord'\nhelp =", "bord"),
        ("help =", "paired-with = 'peace'\nhelp =", "peace"),
    ] {
        let fault = Rulebook::read(&PACE.replace(right, wrong), &[]).unwrap_err();
        assert!(
            fault.starts_with("[rules.pace]") && fault.contains(blamed),
            "{fault}"
        );
    }
}

#[test]
fn an_engine_cannot_ask_for_a_misspelt_value() {
    #[derive(Debug, strum::EnumString)]
    #[strum(serialize_all = "lowercase")]
    enum Pace {
        Slow,
        Fsat,
    }
    let settings = Settings {
        rules: Rulebook::read(PACE, &[]).unwrap().rules,
        values: [("pace", "slow".into())].into(),
        ..Settings::default()
    };
    assert_eq!(settings.is("pace", "fast"), Ok(false));
    assert!(settings.is("pace", "fsat").is_err());
    assert!(settings.choice::<Pace>("pace").is_err());
}

#[test]
fn the_order_of_starting_points_counts_only_where_their_stacks_differ() {
    let verdict = |stacks: &str, quoted: &str| {
        let file = include_str!("../../tests/rulesets/bagh-chal.toml").replace(
            "prey-start.described.value = []",
            &format!(
                "prey-start = {{ described.value = ['b2', 'd2', 'b4'], quoted.value = {quoted} }}\n\
                 start-stacks.assumed = {{ value = {stacks}, why = 'A test' }}\n\
                 stacking.assumed = {{ value = 'anywhere', why = 'A test' }}\n\
                 extra-prey.assumed = {{ value = 'hand', why = 'A test' }}"
            ),
        );
        Ruleset::parse(&file)
            .unwrap()
            .entry("prey-start")
            .unwrap()
            .verdict()
    };
    assert_eq!(verdict("[5, 5, 4]", "['b4', 'd2', 'b2']"), Verdict::Differs);
    assert_eq!(
        verdict("[5, 5, 4]", "['d2', 'b2', 'b4']"),
        Verdict::Attested
    );
    assert_eq!(verdict("[]", "['b4', 'd2', 'b2']"), Verdict::Attested);
}

#[test]
fn a_game_of_blocking_needs_no_lines() {
    let file = r#"id = "test"
game = "Test"
family = "alignment"
[rules]
board.described.value = { shape = "grid", columns = 2, rows = 3 }
pieces.described.value = 2
movement.described.value = "step"
line-effect.described.value = "none"
blocked.described.value = "loses""#;
    let ruleset = Ruleset::parse(file).unwrap();
    let with_lines = ruleset.variant(None, &["line-effect=wins"]).unwrap();
    assert_eq!(ruleset.game(&with_lines).unwrap_err().rule, "line-length");
    assert!(Ruleset::parse(&file.replace("\"none\"", "\"wins\"")).is_err());
}

#[test]
fn a_new_opening_names_a_hole_for_each_counter() {
    let file = |holes: &str| {
        format!(
            "id = 'test'\ngame = 'Test'\nfamily = 'sowing'\n[rules]\n\
             board.described.value = {{ shape = 'holes', columns = 4, rows = 2 }}\n\
             counters.described.value = 2\n\
             direction.described.value = 'anticlockwise'\n\
             win.described.value = 'most'\n\
             opening-moves.assumed = {{ value = [['a1', {holes}]], why = 'A test' }}"
        )
    };
    assert!(Ruleset::parse(&file("'b1', 'c1'")).is_ok());
    for holes in ["'b1'", "'b1', 'c1', 'd1'"] {
        let fault = Ruleset::parse(&file(holes)).unwrap_err()[0].to_string();
        assert!(fault.contains("one hole for each counter"), "{fault}");
        let stored = Ruleset::stored(&file(holes)).unwrap();
        assert!(stored.game(&Default::default()).is_ok());
    }
}
