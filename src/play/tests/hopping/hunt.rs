use super::Setup;
use crate::game::with_game;
use crate::play::perft;

fn bagh_chal() -> Setup {
    Setup::new(include_str!("../../../../tests/rulesets/bagh-chal.toml"))
}

/// One tiger, and goats that are all on the board.
fn position(tiger: &str, goats: &[&str]) -> Setup {
    let count = goats.len();
    bagh_chal().with(&format!(
        "hunters=1;hunter-start=['{tiger}'];prey={count};prey-start={goats:?};hunters-win=all"
    ))
}

#[test]
fn bagh_chal_has_its_known_counts() {
    let counts = with_game!(&bagh_chal().game(), game => perft(game, 6));
    assert_eq!(counts, [21, 252, 5052, 68204, 1_304_788, 18_592_000]);
}

#[test]
fn pieces_in_hand_hold_up_their_own_side_both_or_neither() {
    let usual = bagh_chal();
    assert_eq!(usual.forbids("c3 a1-a2 c3-c2"), Some("placing"));
    assert_eq!(
        usual.with("placing=any-time").forbids("c3 a1-a2 c3-c2"),
        None
    );
    assert_eq!(usual.with("placing=all-first").next("c3"), "pass");
}

#[test]
fn hunters_in_hand_are_placed_before_a_block_can_win() {
    let setup = position("a1", &["a2", "a3", "b1", "c1", "b2", "c3", "e5"])
        .with("hunters=2;hunter-start=[];first=hunters");
    assert_eq!(setup.forbids("a2"), Some("placing"));
    assert_eq!(setup.forbids("a1 e5-e4 d4"), None);
}

#[test]
fn further_prey_stand_on_the_extra_points_or_wait_in_hand() {
    let setup = position("e5", &["a1"]).with("prey=2");
    assert_eq!(setup.fault().rule, "prey-start");
    assert_eq!(
        setup.with("extra-prey=['a2','b1']").next(""),
        "a1-b1 a1-b2 a2-a3 a2-b2"
    );
    assert_eq!(setup.with("extra-prey=hand").forbids("c3"), None);
}

#[test]
fn prey_can_be_kept_from_retreating_and_from_the_hunters_points() {
    let setup = position("e5", &["a2"]);
    assert_eq!(setup.next(""), "a2-a1 a2-a3 a2-b2");
    assert_eq!(
        setup.with("prey-direction=no-retreat").next(""),
        "a2-a3 a2-b2"
    );
    assert_eq!(
        setup.with("prey-direction=forward").forbids("a2-b2"),
        Some("prey-direction")
    );
    assert_eq!(
        setup.with("hunters-only=['a3']").forbids("a2-a3"),
        Some("hunters-only")
    );
}

#[test]
fn a_step_between_two_prey_takes_the_pair_that_is_chosen() {
    let setup = position("c2", &["b3", "d3", "b4", "d2"])
        .with("first=hunters;hunters-win=2;forced-capture=true");
    assert_eq!(setup.next(""), "c2-e2");
    assert_eq!(setup.with("capture=between").next(""), "c2-c3_b3 c2-c3_d2");
    let across = setup.with("capture=between-across");
    assert_eq!(across.next(""), "c2-c3");
    assert_eq!(across.next("c2-c3"), "Win(0) by hunters-win");
}

#[test]
fn a_forced_capture_also_forbids_placing() {
    let setup =
        position("a1", &["b1"]).with("hunters=2;hunter-start=[];first=hunters;placing=any-time");
    assert_eq!(setup.forbids("a2 b1-b2 e5"), None);
    assert_eq!(setup.with("forced-capture=true").next("a2 b1-b2"), "a2-c2");
}

#[test]
fn captures_need_not_win() {
    let setup = position("a1", &["b1"]).with("first=hunters");
    assert_eq!(setup.next("a1-c1"), "Win(0) by hunters-win");
    assert_eq!(setup.with("hunters-win=never").next("a1-c1"), "pass");
}

#[test]
fn either_side_can_win_by_reaching_its_goal() {
    let setup = position("e5", &["a1", "a2"]);
    assert_eq!(setup.forbids("a2-b2 e5-e4 a1-a2"), None);
    assert_eq!(
        setup.with("prey-goal=['a1','b2']").next("a2-b2"),
        "Win(1) by prey-goal"
    );
    assert_eq!(
        setup
            .with("prey-goal=['b1','b2'];hunter-goal=['e4','e3']")
            .next("a2-b2 e5-e4"),
        "Win(0) by hunter-goal"
    );
}

#[test]
fn a_hunter_is_confined_once_it_can_neither_walk_nor_hop_out() {
    let setup = position("c5", &["b4", "c4", "d4", "b5", "c3"]).with(
        "board={shape='alquerque',columns=5,rows=5,triangles=['top']};first=hunters;prison=['b6','c6','d6','a7','c7','e7']",
    );
    assert_eq!(setup.next("c5-c6 b5-c5"), "Win(1) by prison");
    assert_eq!(setup.with("prison=[]").forbids("c5-c6 b5-c5 c6-c7"), None);
    assert_eq!(
        setup.forbids("c5-c6 b4-c5 c6-c7"),
        None,
        "from d6 it could hop to b4"
    );
    assert_eq!(
        setup.with("confinement=entered").next("c5-c6"),
        "Win(1) by prison"
    );
}

#[test]
fn a_hunt_that_cannot_be_played_names_the_rule() {
    let cases = [
        ("board={shape='grid',columns=12,rows=12}", "board"),
        ("prey=22", "prey"),
        ("hunters=3", "hunter-start"),
        ("prey=1;hunters-win=all;prey-start=['a1']", "prey-start"),
        (
            "prey=1;hunters-win=all;prey-start=['c3'];hunters-only=['c3']",
            "hunters-only",
        ),
        ("hunter-goal=['a1']", "hunter-goal"),
    ];
    for (switches, rule) in cases {
        assert_eq!(bagh_chal().with(switches).fault().rule, rule, "{switches}");
    }
}
