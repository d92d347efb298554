use super::FAMILY;
use crate::game::cases::Sample;

const DUEL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="alquerque",columns=5,rows=5}; hunters=1; hunter-start=["e5"]; prey=1; prey-start=["a2"];
        first=prey; step=adjacent; capture=hop; hunters-win=all; blocked-hunters=lose"#,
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
            "hunters",
            "prey",
            "extra-prey",
            "start-stacks",
            "smallest-stack",
            "action-limit"
        ]
    );
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    DUEL.check_faults(&[
        ("board={shape='grid',columns=12,rows=12}", "board"),
        ("prey=25; prey-start=[]", "prey"),
        ("prey=2", "prey-start"),
        ("hunters=3", "hunter-start"),
        ("prey-start=['e5']", "prey-start"),
        ("hunters-only=['a2']", "hunters-only"),
        ("hunter-goal=['e5']", "hunter-goal"),
        ("hunters-win=2", "hunters-win"),
        ("prey=2; start-stacks=[2]", "stacking"),
    ]);
}
