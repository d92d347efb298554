use super::FAMILY;
use crate::game::cases::Sample;

const SMALL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="grid",columns=3,rows=3}; pieces=3; movement=step; line-length=3; line-effect=wins; blocked=loses"#,
};

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let gaps = SMALL.check(include_str!("positions.txt"));
    // Whoever drives a game applies the limit.
    assert_eq!(gaps.unswitched, ["action-limit"]);
    assert_eq!(
        gaps.uncited,
        ["board", "first-start", "second-start", "action-limit"]
    );
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    SMALL.check_faults(&[
        (r#"board={shape="grid",columns=12,rows=12}"#, "board"),
        ("pieces=2", "pieces"),
        ("pieces=5", "pieces"),
        ("line-length=4", "line-length"),
        ("line-directions=slanting", "line-directions"),
        ("beaten-at=3", "beaten-at"),
        ("movement=none; lines-in-placing=idle", "lines-in-placing"),
        (r#"opening-points=["z9"]"#, "opening-points"),
        (r#"first-start=["a1", "a2", "b1", "b2"]"#, "first-start"),
        (r#"first-start=["a1"]; second-start=["a1"]"#, "second-start"),
        (r#"second-start=["a1", "b1", "c1"]"#, "starting-line"),
        (
            r#"first-start=["a1", "a2", "b1"]; second-start=["a3", "b2", "c1"]"#,
            "first",
        ),
    ]);
}
