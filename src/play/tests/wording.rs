//! What accounts say where a reader could be misled.

use super::{PANCHI, SHER_BAKAR, game, moves};
use crate::play::Replay;

const DRAUGHTS: &str = include_str!("../../../tests/rulesets/english-draughts.toml");

fn last_account(file: &str, switches: &[&str], played: &str) -> String {
    let game = game(file, switches);
    let mut replay = Replay::new(&game, 0);
    replay.follow(&moves(played)).unwrap();
    replay.steps().last().unwrap().action.account.text.clone()
}

#[test]
fn goats_are_warned_of_a_tiger_that_shut_itself_in_and_are_not_said_to_block_it() {
    let game = game(SHER_BAKAR, &[]);
    let mut replay = Replay::new(&game, 0);
    let played = "b4-b5 c5-c4 d4-c5 c1-b1 b2-a2 b1-a1 b2-b1 c4-c3 d2-c1 c3-c4 b2-a3 c4-c3";
    replay.follow(&moves(played)).unwrap();
    assert!(
        replay
            .remark()
            .unwrap()
            .text
            .starts_with("The tiger on a1 has no move.")
    );
    let told: Vec<String> = replay
        .legal()
        .into_iter()
        .map(|legal| legal.account.text)
        .collect();
    assert!(told.iter().any(|text| text.contains("was shut in already")));
    assert!(
        !told
            .iter()
            .any(|text| text.contains("This blocks the tiger on a1."))
    );
}

#[test]
fn a_capture_says_whose_piece_was_taken() {
    let told = last_account(
        PANCHI,
        &[],
        "t1 hand-a1 t5 a1-f1 t1 f1-f2 t0 pass t1 hand-k1 t5 k1-f1 t1 f1-f2",
    );
    assert!(told.contains("It captures one of Red’s pieces."), "{told}");
}

#[test]
fn a_leaping_move_names_its_mover() {
    let told = last_account(DRAUGHTS, &[], "c3-d4");
    assert!(told.ends_with("’s piece moves from c3 to d4."), "{told}");
}
