//! Published counts, and the moves that the records' own sources work out, from ruleset files.

use itertools::Itertools;

use super::game;
use crate::game::{Game, Outcome, Turn, with_game};
use crate::play::{Replay, perft};
use crate::ruleset::{Reading, Ruleset};

const TIC_TAC_TOE: &str = include_str!("../../../tests/rulesets/tic-tac-toe.toml");

#[track_caller]
fn assert_counts(file: &str, known: &[u64]) {
    assert_eq!(perft(&game(file, &[]), known.len()), known);
}

#[test]
fn nine_mens_morris_has_its_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/nine-mens-morris.toml"),
        &[24, 552, 12_144, 255_024, 5_100_480],
    );
}

#[test]
fn bagh_chal_has_its_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/bagh-chal.toml"),
        &[21, 252, 5052, 68_204, 1_304_788, 18_592_000],
    );
}

/// Published counts take a whole chain as one move, and agree with ours until the first chain.
#[test]
fn english_draughts_has_its_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/english-draughts.toml"),
        &[7, 49, 302, 1469, 7361, 36_768],
    );
}

#[test]
fn kalah_has_its_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/kalah.toml"),
        &[6, 35, 185, 942, 4690, 23_233],
    );
}

#[test]
fn oware_has_its_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/oware.toml"),
        &[6, 36, 190, 1014, 5219, 27_332, 139_157, 711_414],
    );
}

/// Adds up the first side's wins, the second's, and the draws.
fn tally<G: Game>(game: &G, state: &G::State, results: &mut [u32; 3]) {
    let mut actions = Vec::new();
    match game.turn(state) {
        Turn::Over(Outcome::Win(side)) => results[usize::from(side)] += 1,
        Turn::Over(_) => results[2] += 1,
        _ => game.actions(state, &mut actions),
    }
    for action in actions {
        let mut next = *state;
        game.apply(&mut next, action);
        tally(game, &next, results);
    }
}

#[test]
fn tic_tac_toe_has_its_known_wins_and_draws() {
    let mut results = [0; 3];
    with_game!(&game(TIC_TAC_TOE, &[]), game => tally(game, &game.start(), &mut results));
    assert_eq!(results, [131_184, 77_904, 46_080]);
}

/// A sowing game after its first move: the number of laps, the holes anticlockwise from a1, and the stores.
fn opened(file: &str, reading: Reading, notation: &str) -> (usize, String) {
    let game = Ruleset::parse(file).unwrap().game(&reading.into()).unwrap();
    let mut replay = Replay::new(&game, 0);
    replay.play(notation).unwrap();
    let (scene, points) = (replay.scene(), replay.board().points().collect_vec());
    let (south, north) = points.split_at(points.len() / 2);
    let count = |&point| {
        let stack = scene.stacks.iter().find(|stack| stack.point == point);
        stack.map_or(0, |stack| stack.count)
    };
    let holes = south.iter().chain(north.iter().rev()).map(count).join(" ");
    let stores = scene.trays.iter().map(|tray| tray.count).join(" ");
    (replay.stages().len(), format!("{holes}|{stores}"))
}

#[test]
fn leyla_gobale_opens_with_the_five_laps_and_the_capture_of_its_source() {
    let file = include_str!("../../../evidence/rulesets/sowing/699-leyla-gobale.toml");
    assert_eq!(
        opened(file, Reading::Quoted, "f1_cw"),
        (5, "6 1 6 0 7 2 6 6 0 0 6 6|2 0".to_owned())
    );
}

#[test]
fn motiq_opens_with_three_laps_that_end_where_they_began() {
    let file = include_str!("../../../evidence/rulesets/sowing/743-motiq.toml");
    let (laps, position) = opened(file, Reading::Quoted, "a1");
    assert_eq!(laps, 3);
    assert!(
        position.starts_with("1 5 5 5 0 5 5 5 5 0 5 5 5 5|"),
        "{position}"
    );
}

#[test]
fn only_the_quoted_opening_of_lamlameta_leaves_one_four_one() {
    let file = include_str!("../../../evidence/rulesets/sowing/1245-lamlameta.toml");
    for (reading, holes) in [
        (Reading::Quoted, "0 3 3 0 3 3 0 3 3 0 1 4 1 3 3 0 "),
        (Reading::Described, "3 0 3 3 0 3 3 0 3 0 1 4 4 0 3 3 "),
    ] {
        let (_, position) = opened(file, reading, "k1");
        assert!(position.starts_with(holes), "{position}");
    }
}

/// `benches/stockfish_referee.py` checks whole games, and `benches/perft.py` the deeper counts.
#[test]
fn chess_and_its_kin_have_their_known_counts() {
    assert_counts(
        include_str!("../../../tests/rulesets/chess.toml"),
        &[20, 400, 8902],
    );
    assert_counts(
        include_str!("../../../tests/rulesets/shatranj.toml"),
        &[16, 256, 4176],
    );
    assert_counts(
        include_str!("../../../tests/rulesets/makruk.toml"),
        &[23, 529, 12_012],
    );
    assert_counts(
        include_str!("../../../tests/rulesets/xiangqi.toml"),
        &[44, 1920],
    );
    assert_counts(
        include_str!("../../../tests/rulesets/shogi.toml"),
        &[30, 900],
    );
}
