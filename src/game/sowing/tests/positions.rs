//! Small positions worked out from the rules, in which one switched rule changes the result.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{RULES, played, summary, try_game};

const CASES: &str = include_str!("positions.txt");
const FOUR_ROWS: &str = r#"board={shape="holes",columns=2,rows=4}; circuit=own-rows"#;

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let mut untested: BTreeSet<&str> = RULES.iter().map(|rule| rule.name).collect();
    for case in CASES.split("\n\n").skip(1) {
        let mut lines = case.lines();
        let (rules, counts, moves) = lines
            .next()
            .unwrap()
            .split('/')
            .map(str::trim)
            .collect_tuple()
            .unwrap();
        let result = |switch: &str| {
            let (game, state) = played(
                &format!("{}; {switch}", rules.replace("FOUR ROWS", FOUR_ROWS)),
                counts,
                moves,
            );
            summary(&game, &state)
        };
        let plain = lines.next().unwrap();
        assert_eq!(result(""), plain, "\n{case}");
        for (switch, expected) in lines.map(|line| line.split_once(": ").unwrap()) {
            assert_ne!(expected, plain);
            assert_eq!(result(switch), expected, "with {switch} in\n{case}");
            untested.remove(switch.split_once('=').unwrap().0);
        }
    }
    // A board has only one circuit that can be played, and the driver of a game applies the action limit.
    assert_eq!(Vec::from_iter(untested), ["action-limit", "circuit"]);
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    for (rules, fault) in [
        (r#"board={shape="grid",columns=3,rows=2}"#, "board"),
        (r#"board={shape="holes",columns=6,rows=3}"#, "board"),
        (r#"board={shape="holes",columns=25,rows=2}"#, "board"),
        (r#"board={shape="holes",columns=6,rows=4}"#, "circuit"),
        ("circuit=own-rows", "circuit"),
        ("FOUR ROWS; sow-store=true", "sow-store"),
        ("FOUR ROWS; rounds=win-holes", "rounds"),
        ("counters=43", "counters"),
        ("counters=[1, 2, 3, 4]", "counters"),
        ("counters=1; single-counters=false", "counters"),
        ("filled-holes=4", "filled-holes"),
        (r#"opening-holes=["a2"]"#, "opening-holes"),
        (r#"counters=[0, 3]; opening-holes=["a1"]"#, "opening-holes"),
        (r#"opening-moves=[["a1", "z9"]]"#, "opening-moves"),
        (r#"opening-moves=[["a2", "a1"]]"#, "opening-moves"),
        ("opening-reply=copy", "opening-reply"),
        ("first-captures=[1]", "first-captures"),
        ("few-left=12", "few-left"),
        ("rounds=win-holes; counters=[1, 2]", "rounds"),
        ("rounds=close-holes; remainder=uncounted", "remainder"),
    ] {
        let error = try_game(&rules.replace("FOUR ROWS", FOUR_ROWS)).unwrap_err();
        assert_eq!(error.rule, fault, "{rules}: {error}");
    }
}
