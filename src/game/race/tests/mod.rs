use super::FAMILY;
use super::build::build;
use crate::game::Game;
use crate::game::cases::{Sample, legal};

const LANE: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="track",paths=[["a1","h1"]]}; routes=[["a1","h1"],["a1","h1"],["a1","h1"],["a1","h1"]];
        players=2; pieces=2; dice={sticks=3}; throw-values=count; entry-square=by-throw; share-squares=true;
        capture=landing; finish=beyond; win=all-home"#,
};

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let gaps = LANE.check(include_str!("positions.txt"));
    // The odds have a test of their own, and whoever drives a game applies the limit.
    // Only custom rules use other routes, so their tests do.
    assert_eq!(
        gaps.unswitched,
        ["lot-odds", "other-routes", "action-limit"]
    );
    assert_eq!(
        gaps.uncited,
        [
            "board",
            "marks",
            "players",
            "pieces",
            "lot-odds",
            "start",
            "other-routes",
            "action-limit"
        ]
    );
}

/// In 64ths.
fn odds(rules: &str) -> Vec<String> {
    let game = build(&LANE.settings(rules)).unwrap();
    let state = game.start();
    let written = |(name, throw)| format!("{name} {}", game.probability(&state, throw) * 64.0);
    legal(&game, &state).into_iter().map(written).collect()
}

#[test]
fn each_fall_has_its_right_chance() {
    assert_eq!(odds(""), ["t0 8", "t1 24", "t2 24", "t3 8"]);
    assert_eq!(odds("lot-odds=25"), ["t0 27", "t1 27", "t2 9", "t3 1"]);
    assert_eq!(
        odds("lone-lot-values=[1, 1, 9]"),
        ["t0 8", "t2 24", "t3 8", "t1_1 16", "t1_9 8"]
    );
    assert_eq!(
        odds("dice={dice=2,faces=[1,1,1,6]}; throw-values=sum"),
        ["t1_1 36", "t1_6 24", "t6_6 4"]
    );
    assert_eq!(
        odds("dice={dice=[[1,2],[2,3]]}; throw-values=sum"),
        ["t1_2 16", "t1_3 16", "t2_2 16", "t2_3 16"]
    );
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    let war = "win=capture; captured-piece=out; finish=round-again";
    LANE.check_faults(&[
        ("first=3", "first"),
        ("teams=true", "teams"),
        ("win=capture", "captured-piece"),
        ("finish=round-again", "finish"),
        (&format!("{war}; players=3"), "win"),
        (&format!("{war}; capture=none"), "capture"),
        (&format!("{war}; beaten-at=2"), "beaten-at"),
        ("capture=none; capture-gate=4", "capture-gate"),
        ("throw-values=sum", "throw-values"),
        ("throw-values=[1, 2]", "throw-values"),
        ("throw-values=[0, 0, 0, 0]", "throw-values"),
        ("dice={dice=2,faces=[1,2]}", "throw-values"),
        (
            "dice={dice=4,faces=[1,2,3,4,5,6,7,8]}; throw-values=sum",
            "dice",
        ),
        ("lone-lot-values=[4]", "lone-lot-values"),
        (
            "extra-throws=[1, 2, 3]; zero-throw=throw-again",
            "extra-throws",
        ),
        ("entry-throws=[6]", "entry-throws"),
        ("opening-throws=[6]", "opening-throws"),
        ("first-move-throws=[6]", "first-move-throws"),
        ("entry-square=none", "entry-square"),
        (
            "throw-values=[2, 2, 4, 4]; exact-finish=true",
            "exact-finish",
        ),
        (r#"routes=[["a1", "h1"]]"#, "routes"),
        (r#"routes=[["a1", "z9"], ["a1", "h1"]]"#, "routes"),
        (r#"routes=[["a1", "a1"], ["a1", "h1"]]"#, "routes"),
        ("routes=winding", "routes"),
        (r#"other-routes=[[["a1", "h1"]]]"#, "other-routes"),
        ("loop-direction=chosen", "loop-direction"),
        (r#"start=[["a1"], ["b1"]]"#, "start"),
        (
            r#"start=[["a1", "a1"], ["b1", "c1"]]; share-squares=false"#,
            "start",
        ),
        (
            r#"start=[["a1", "h1"], ["b1", "c1"]]; finish=last-square"#,
            "start",
        ),
        ("start=home-row-ends; pieces=9", "start"),
    ]);
}

#[test]
fn a_piece_within_reach_of_an_opponent_is_worth_less() {
    let standing = |rules: &str| {
        let start = r#"pieces=1; first=2; safe-marks=true; start=[["d1"], ["b1"]];"#;
        let game = build(&LANE.settings(&format!("{start}{rules}"))).unwrap();
        game.evaluate(&game.start(), 0)
    };
    let (exposed, safe) = (standing(""), standing(r#"marks=["d1"]"#));
    assert!(safe > 0.0 && safe > exposed, "{safe} {exposed}");
}
