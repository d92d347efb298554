//! Small positions worked out from the rules, in which one switched rule changes the result.

use super::{SMALL, played, summary};

const CASES: &str = include_str!("positions.txt");
const FOUR_ROWS: &str = r#"board={shape="holes",columns=2,rows=4}; circuit=own-rows"#;

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let unswitched = SMALL.check_by(&CASES.replace("FOUR ROWS", FOUR_ROWS), |rules, rest| {
        let (counts, moves) = rest.split_once('/').unwrap();
        let (game, state) = played(rules, counts.trim(), moves);
        summary(&game, &state)
    });
    // A board has only one circuit that can be played, and whoever drives a game applies the limit.
    assert_eq!(unswitched, ["circuit", "action-limit"]);
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    SMALL.check_faults(&[
        (r#"board={shape="grid",columns=3,rows=2}"#, "board"),
        (r#"board={shape="holes",columns=6,rows=3}"#, "board"),
        (r#"board={shape="holes",columns=25,rows=4}"#, "board"),
        (r#"board={shape="holes",columns=6,rows=4}"#, "circuit"),
        ("circuit=own-rows", "circuit"),
        ("players=4", "players"),
        ("players=3; win=last-to-move", "win"),
        ("players=3; rounds=win-holes", "rounds"),
        (r#"track=["a1", "z9"]"#, "track"),
        (r#"track=["a1", "b1", "a1"]"#, "track"),
        (r#"track=["a1", "b1", "store-3"]"#, "track"),
        (r#"track=["store"]"#, "players"),
        (r#"owners=[["a1"], ["a1"]]"#, "owners"),
        (r#"owners=[["a1"], ["b1"], ["c1"]]"#, "owners"),
        (r#"track=["a1", "b1"]; owners=[["a1"], ["c1"]]"#, "owners"),
        (
            r#"track=["a1", "b1", "store", "b2", "a2"]; store-side=left"#,
            "store-side",
        ),
        ("counters=0", "counters"),
        (&format!("{FOUR_ROWS}; sow-store=true"), "sow-store"),
        (&format!("{FOUR_ROWS}; rounds=win-holes"), "rounds"),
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
    ]);
}
