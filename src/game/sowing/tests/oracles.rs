//! Published counts, and the moves that the records' own sources work out.

use super::{action, summary};
use crate::game::{AnyGame, Explain, Game};
use crate::play::perft;
use crate::ruleset::{Reading, Ruleset};

fn game(file: &str, reading: Reading) -> Box<super::Sowing> {
    let text =
        std::fs::read_to_string(format!("{}/{file}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    match Ruleset::parse(&text)
        .unwrap()
        .game(&reading.into())
        .unwrap()
    {
        AnyGame::Sowing(game) => game,
        other => panic!("{other:?} is no sowing game"),
    }
}

/// The number of stages in the first move, and the position after it.
fn opened(name: &str, reading: Reading, notation: &str) -> (usize, String) {
    let game = game(&format!("evidence/rulesets/sowing/{name}"), reading);
    let mut state = game.start();
    let action = action(&game, &state, notation);
    let stages = game.stages(&state, action).len();
    game.apply(&mut state, action);
    (stages, summary(&game, &state))
}

#[test]
fn oware_has_its_known_counts() {
    let oware = game("tests/rulesets/oware", Reading::Described);
    assert_eq!(
        perft(&*oware, 8),
        [6, 36, 190, 1014, 5219, 27332, 139_157, 711_414]
    );
}

#[test]
fn leyla_gobale_opens_with_the_five_laps_and_the_capture_of_its_source() {
    let (laps, position) = opened("699-leyla-gobale", Reading::Quoted, "f1_cw");
    assert_eq!(laps, 5);
    assert!(
        position.starts_with("6 1 6 0 7 2 6 6 0 0 6 6|2 0|"),
        "{position}"
    );
}

#[test]
fn motiq_opens_with_three_laps_that_end_where_they_began() {
    let (laps, position) = opened("743-motiq", Reading::Quoted, "a1");
    assert_eq!(laps, 3);
    assert!(
        position.starts_with("1 5 5 5 0 5 5 5 5 0 5 5 5 5|"),
        "{position}"
    );
}

#[test]
fn only_the_quoted_opening_of_lamlameta_leaves_one_four_one() {
    for (reading, holes) in [
        (Reading::Quoted, "0 3 3 0 3 3 0 3 3 0 1 4 1 3 3 0 "),
        (Reading::Described, "3 0 3 3 0 3 3 0 3 0 1 4 4 0 3 3 "),
    ] {
        let (_, position) = opened("1245-lamlameta", reading, "k1");
        assert!(position.starts_with(holes), "{position}");
    }
}
