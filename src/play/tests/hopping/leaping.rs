use super::Setup;
use crate::game::with_game;
use crate::play::perft;

fn draughts() -> Setup {
    Setup::new(include_str!(
        "../../../../tests/rulesets/english-draughts.toml"
    ))
}

/// Five by five points without diagonals. Captures go any way, and are forced and chained.
fn position(near: &[&str], far: &[&str]) -> Setup {
    draughts().with(&format!(
        "board={{shape='grid',columns=5,rows=5}};step=adjacent;capture-direction=any;kings=none;pieces={};start={near:?};far-start={far:?}",
        near.len()
    ))
}

/// Published counts take a whole chain as one move, and agree with ours until the first chain.
#[test]
fn english_draughts_has_its_known_counts() {
    let counts = with_game!(&draughts().game(), game => perft(game, 6));
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768]);
}

#[test]
fn each_side_starts_as_the_other_does_from_its_own_seat() {
    let setup = position(&["a1"], &[]).with("pieces=12;start=half-right");
    assert_eq!(setup.next(""), "c2-c3 d3-c3");
    assert_eq!(setup.with("first=far").next(""), "b3-c3 c4-c3");
    assert_eq!(setup.with("start=half-left").next(""), "b3-c3 c2-c3");
    assert_eq!(
        setup
            .with("pieces=11;start={rows=[1,2]};extra-start=['a3','b3']")
            .forbids("a3-b3 e3-d3"),
        None
    );
}

#[test]
fn steps_and_captures_have_their_own_directions() {
    let setup = position(&["a2"], &["e5"]);
    assert_eq!(setup.with("step=no-retreat").next(""), "a2-a3 a2-b2");
    assert_eq!(setup.with("step=forward").next("a2-a3"), "e5-e4");
    let ringed = position(&["c3", "a1", "e1"], &["c2", "b3", "c4"]);
    assert_eq!(ringed.next(""), "c3-a3 c3-c1 c3-c5");
    assert_eq!(
        ringed.with("capture-direction=no-retreat").next(""),
        "c3-a3 c3-c5"
    );
    assert_eq!(
        ringed.with("capture-direction=forward").forbids("c3-a3"),
        Some("capture-direction")
    );
}

#[test]
fn a_hop_over_ones_own_piece_takes_the_piece_it_lands_on() {
    let setup = position(&["a1", "b1"], &["c1", "e5"]);
    assert_eq!(setup.next(""), "b1-d1");
    assert_eq!(setup.with("capture=over-own").next(""), "a1-c1");
    assert_eq!(setup.with("capture=over-own").next("a1-c1"), "e5-d5 e5-e4");
}

#[test]
fn a_missed_capture_is_forbidden_free_or_huffed() {
    let setup = position(&["a1", "e1"], &["a2", "e5"]);
    assert_eq!(setup.forbids("a1-b1"), Some("forced-capture"));
    assert_eq!(
        setup
            .with("forced-capture=false;huffing=true")
            .forbids("a1-b1 b1"),
        Some("first")
    );
    let huffing = setup.with("huffing=true");
    assert_eq!(huffing.forbids("a1-b1 e1"), Some("huffing"));
    assert_eq!(huffing.forbids("e1-e2 a1"), None);
    assert_eq!(huffing.next("a1-b1 b1 e5-e4"), "e1-d1 e1-e2");
}

#[test]
fn a_chain_may_be_absent_optional_or_the_longest() {
    let setup = position(&["a1", "e1", "e2"], &["a2", "b3", "b1"]);
    assert_eq!(setup.next("a1-a3"), "a3-c3");
    assert_eq!(setup.with("stop-chain=true").next("a1-a3"), "a3-c3 stop");
    assert_eq!(
        setup.with("chained-captures=false").forbids("a1-a3 a3-c3"),
        Some("first")
    );
    assert_eq!(setup.forbids("a1-c1"), None);
    assert_eq!(
        setup.with("most-captures=true").forbids("a1-c1"),
        Some("most-captures")
    );
}

#[test]
fn a_king_moves_back_by_one_point_or_by_many() {
    let (setup, played) = (
        position(&["a4"], &["e4"]).with("step=forward"),
        "a4-a5 e4-e3",
    );
    assert_eq!(setup.next(played), "Win(1) by blocked");
    assert_eq!(setup.with("kings=short").next(played), "a5-a4 a5-b5");
    assert_eq!(
        setup.with("kings=long").next(played),
        "a5-a1 a5-a2 a5-a3 a5-a4 a5-b5 a5-c5 a5-d5 a5-e5"
    );
}

#[test]
fn a_piece_promoted_in_a_chain_hops_on_as_a_king() {
    let setup = position(&["a3", "e1"], &["a4", "b5"]).with("kings=long;capture-direction=forward");
    assert_eq!(setup.forbids("a3-a5 a5-c5"), Some("first"));
    let at_once = setup.with("chain-promotion=true");
    assert_eq!(at_once.next("a3-a5"), "a5-c5 a5-d5 a5-e5");
    assert_eq!(
        at_once.with("king-landing=next").forbids("a3-a5 a5-d5"),
        Some("king-landing")
    );
}

#[test]
fn a_long_king_may_be_kept_from_turning_back() {
    let setup =
        position(&["c3", "a1", "e1"], &["c4", "b5", "d5"]).with("kings=long;chain-promotion=true");
    assert_eq!(setup.next("c3-c5 c5-a5"), "a5-e5");
    assert_eq!(
        setup.with("turn-back=false").next("c3-c5 c5-a5"),
        "d5-c5 d5-d4 d5-e5"
    );
}

#[test]
fn a_captured_piece_is_replaced_before_a_move_or_instead_of_it() {
    let setup = position(&["a1"], &["a2"]);
    assert_eq!(setup.next("a1-a3"), "Win(0) by capture-win");
    let reserve = setup.with("pieces=2;replacement=reserve");
    assert_eq!(reserve.next("a1-a3 e5"), "e5-d5 e5-e4");
    assert_eq!(
        reserve.with("replacement-turn=whole").next("a1-a3 e5"),
        "a3-a2 a3-a4 a3-b3"
    );
    assert_eq!(reserve.with("replacement-place=start").next("a1-a3"), "a2");
}

#[test]
fn a_side_may_lose_with_pieces_left() {
    let setup = position(&["a1", "e1"], &["a2", "e5"]);
    assert_eq!(setup.next("a1-a3"), "e5-d5 e5-e4");
    assert_eq!(
        setup.with("capture-win={leaving=1}").next("a1-a3"),
        "Win(0) by capture-win"
    );
}

#[test]
fn a_blocked_side_loses_passes_or_draws() {
    let setup = position(&["a2"], &["e1"]).with("step=forward");
    assert_eq!(setup.next("a2-a3"), "Win(0) by blocked");
    assert_eq!(setup.with("blocked=pass").next("a2-a3"), "pass");
    assert_eq!(setup.with("blocked=draw").next("a2-a3"), "Draw by blocked");
}

#[test]
fn two_hops_round_a_ring_to_one_point_are_told_apart() {
    let setup =
        position(&["a1", "b1"], &["a2", "a4"]).with("board={shape='wheel',rings=2,spokes=4}");
    assert_eq!(setup.next(""), "a1-a3_a2 a1-a3_a4");
}

#[test]
fn a_leaping_game_that_cannot_be_played_names_the_rule() {
    let cases = [
        ("pieces=13", "start"),
        ("start={rows=[9]}", "start"),
        ("pieces=20;start={rows=[1,2,3,4,5]}", "start"),
        ("board={shape='star',tips=5};start=half-right", "start"),
        ("far-start=['h8']", "far-start"),
        ("pieces=4;start={rows=[8]}", "kings"),
        ("capture-win={leaving=12}", "capture-win"),
    ];
    for (switches, rule) in cases {
        assert_eq!(draughts().with(switches).fault().rule, rule, "{switches}");
    }
}
