use super::FAMILY;
use crate::game::cases::Sample;

const DUEL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="grid",columns=5,rows=5}; pieces=1; start=["a2"]; far-start=["e5"]; step=adjacent;
        capture=hop; forced-capture=true; chained-captures=true; stop-chain=false; capture-win=all; blocked=lose"#,
};

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let gaps = DUEL.check(include_str!("positions.txt"));
    // Whoever drives a game applies the limit.
    assert_eq!(gaps.unswitched, ["action-limit"]);
    assert_eq!(
        gaps.uncited,
        [
            "board",
            "pieces",
            "start",
            "far-start",
            "extra-start",
            "action-limit"
        ]
    );
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    DUEL.check_faults(&[
        ("pieces=2", "start"),
        ("start={rows=[9]}", "start"),
        ("pieces=15; start={rows=[1,2,3]}; far-start=[]", "start"),
        ("board={shape='star',tips=5}; start=half-right", "start"),
        ("far-start=['e5', 'd5']", "far-start"),
        ("start=['a5']; kings=short", "kings"),
        ("capture-win={leaving=1}", "capture-win"),
    ]);
}
