use super::FAMILY;
use super::build::build;
use crate::game::cases::{Sample, legal};
use crate::game::{Explain, Game};

const SMALL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="tables",columns=4}; pieces=2; dice={dice=2,faces=[1,2,3]}; start={1=2}; routes=opposite;
        closed-by=2; capture=landing; finish=bear-off; home=3; win=all-home"#,
};

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let gaps = SMALL.check(include_str!("positions.txt"));
    // Whoever drives a game applies the limit.
    assert_eq!(gaps.unswitched, ["action-limit"]);
    assert_eq!(gaps.uncited, ["board", "pieces", "start", "action-limit"]);
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    SMALL.check_faults(&[
        ("finish=stay", "finish"),
        ("win=capture", "captured-piece"),
        ("win=capture; captured-piece=out; capture=none", "capture"),
        ("beaten-at=2", "beaten-at"),
        ("capture=pinning; closed-by=0", "closed-by"),
        ("capture=pinning; routes=same", "start"),
        ("dice={cowries=6}", "dice"),
        ("dice={dice=2,faces=[3,3]}", "dice"),
        ("moving-numbers=[6]", "moving-numbers"),
        ("start={1=3}", "start"),
        ("start={9=1}", "start"),
        ("start={z9=1}", "start"),
        ("start={8=2}; win=gathered", "start"),
        (r#"board={shape="grid",columns=4,rows=3}"#, "routes"),
        (r#"board={shape="tables",columns=24}"#, "routes"),
        (r#"routes=[["a1","d1","a1"],["a2","d2"]]"#, "routes"),
    ]);
}

#[test]
fn the_ending_says_what_the_game_is_worth() {
    let ending = |rules: &str| {
        let game =
            build(&SMALL.settings(&format!("pieces=1; start=[{{8=1}},{{2=1}}]; {rules}"))).unwrap();
        let mut state = game.start();
        for _ in 0..2 {
            let (_, first) = legal(&game, &state)[0];
            game.apply(&mut state, first);
        }
        game.ending(&state).text
    };
    assert_eq!(ending(""), "White has borne off every piece.");
    assert!(ending("double-win=waiting").ends_with("The game counts 1 point."));
    assert!(
        ending("double-win=none-off")
            .ends_with("Black has borne nothing off, so the game counts 2 points.")
    );
    assert!(ending("double-win=none-off; triple-win=first-quarter").ends_with("counts 3 points."));
}

#[test]
fn a_lone_piece_within_reach_is_worth_less() {
    let standing = |rules: &str| {
        let game =
            build(&SMALL.settings(&format!("start=[{{1=1,5=1}},{{1=2}}]; {rules}"))).unwrap();
        game.evaluate(&game.start(), 0)
    };
    assert!(standing("") < standing("capture=none"));
}
